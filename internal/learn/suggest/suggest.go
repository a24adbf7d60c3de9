package suggest

import (
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/learn"
	"github.com/ontokern/ontokern/internal/learn/feature"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/parallel"
)

// A Suggestion is a learned guess about an unknown cell.
type Suggestion struct {
	Individual owl.IndividualID
	Class      owl.ClassID
	Confidence float64
	// Helped says that the confidence counts on confident suggestions about the individual's neighbours.
	Helped bool
}

// Scores are the confidences of all unknown cells.
type Scores struct {
	*Model
	beliefs [][]belief // by node
	helped  []bool
	// assuming is the space in which confident suggestions count as types.
	assuming *feature.Space
}

// trusted is the confidence from which a suggestion is evidence about the individual's neighbours.
const trusted = 0.8

// Score scores every individual, and then those in doubt again, with the confident suggestions about their
// neighbours taken as types. No machine trains on a suggestion.
func (m *Model) Score(ctx context.Context, progress learn.Progress) (*Scores, error) {
	s := &Scores{Model: m, beliefs: make([][]belief, m.Graph.Len()), helped: make([]bool, m.Graph.Len())}
	err := s.eachNode(ctx, m.space, progress, func(scorer *Scorer, u owl.IndividualID) { s.beliefs[u] = scorer.beliefs(u) })
	if err != nil {
		return nil, err
	}
	assumed := map[owl.IndividualID][]owl.ClassID{}
	for u, beliefs := range s.beliefs {
		for _, b := range beliefs {
			if b.confidence >= trusted {
				assumed[owl.IndividualID(u)] = append(assumed[owl.IndividualID(u)], b.target.class)
			}
		}
	}
	if s.assuming = m.space.Assuming(assumed); len(assumed) == 0 {
		return s, nil
	}
	return s, s.eachNode(ctx, s.assuming, nil, func(scorer *Scorer, u owl.IndividualID) {
		if slices.ContainsFunc(s.beliefs[u], func(b belief) bool { return b.confidence > 1-trusted && b.confidence < trusted }) {
			if again := scorer.beliefs(u); !slices.Equal(again, s.beliefs[u]) {
				s.beliefs[u], s.helped[u] = again, true
			}
		}
	})
}

func (m *Model) eachNode(ctx context.Context, space *feature.Space, progress learn.Progress, visit func(*Scorer, owl.IndividualID)) error {
	const batch = 256
	n := m.Graph.Len()
	batches := (n + batch - 1) / batch
	tick := progress.Counter(batches)
	return parallel.Workers(ctx, batches, func() func(int) {
		scorer := m.scorerOn(space)
		return func(i int) {
			for u := owl.IndividualID(i * batch); int(u) < min(n, (i+1)*batch); u++ {
				if m.Graph.Node(u) == u {
					visit(scorer, u)
				}
			}
			tick()
		}
	})
}

// Cell returns the guess about one cell. Its confidence is 0 where there is none.
func (s *Scores) Cell(u owl.IndividualID, c owl.ClassID) Suggestion {
	node := s.Graph.Node(u)
	cell := Suggestion{Individual: u, Class: c, Helped: s.helped[node]}
	for _, b := range s.beliefs[node] {
		if b.target == s.byClass[c] {
			cell.Confidence = b.confidence
		}
	}
	return cell
}

// Candidates returns the guesses about some individuals that reach a confidence.
func (s *Scores) Candidates(least float64, subject func(owl.IndividualID) bool) (all []Suggestion) {
	names := map[*target][]owl.ClassID{}
	for c, t := range s.byClass {
		if t != nil && !s.Ontology.Obsolete(owl.IRI(s.Ontology.Classes.At(owl.ClassID(c)))) {
			names[t] = append(names[t], owl.ClassID(c))
		}
	}
	for u := range owl.IndividualID(s.Ontology.NamedIndividuals) {
		node := s.Graph.Node(u)
		if len(s.beliefs[node]) == 0 || !subject(u) {
			continue
		}
		for _, b := range s.beliefs[node] {
			for _, c := range names[b.target] {
				if b.confidence >= least && b.target.possible.Has(u) {
					all = append(all, Suggestion{u, c, b.confidence, s.helped[node]})
				}
			}
		}
	}
	return all
}

// Silent returns the classes that some individual could be in, but whose members nothing sets apart.
func (m *Model) Silent() (classes []owl.ClassID) {
	for _, t := range m.targets {
		if t.examples != nil && !t.speaks && t.possible.Meets(t.population) {
			classes = append(classes, t.class)
		}
	}
	slices.Sort(classes)
	return classes
}

// Learned reports whether any class had enough members to learn from.
func (m *Model) Learned() bool {
	return slices.ContainsFunc(m.targets, func(t *target) bool { return t.examples != nil })
}
