package evaluate

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/bitset"
	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/learn"
	"github.com/ontokern/ontokern/internal/learn/suggest"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
)

// HideOptions steer [Hide], [HideParents] and [PlantTypes].
type HideOptions struct {
	// Fraction is the share of the typed individuals that lose their stated types.
	Fraction float64
	// Coarse leaves the direct superclasses in place of the types.
	Coarse        bool
	MinConfidence float64
	Seed          uint64
	Reasoning     reason.Options
	Progress      learn.Progress
}

// A Tally counts suggestions, those of them that are right, and the cells that there were to find.
type Tally struct {
	Suggested, Right, Lost int
	// Confidence is the sum of the suggestions' confidences.
	Confidence float64
}

// Add counts a suggestion.
func (t *Tally) Add(confidence float64, right bool) {
	t.Suggested++
	if t.Confidence += confidence; right {
		t.Right++
	}
}

// Bands is the number of equal ranges that confidences are counted in.
const Bands = 10

// A Recovery says how well hidden types were put back.
type Recovery struct {
	Hidden  int // individuals or classes
	Overall Tally
	ByClass []Tally
	// ByBand also counts the suggestions below the least confidence. Its Lost is the overall one.
	ByBand [Bands]Tally
	Firsts []First
}

// Hide removes the stated types of some individuals, and compares what is then suggested for them, superclasses
// included, with what is no longer proved.
func Hide(ctx context.Context, k *learn.Knowledge, options HideOptions) (*Recovery, error) {
	hierarchy, err := k.Reasoner.Hierarchy(ctx)
	if err != nil {
		return nil, err
	}
	o, hidden := k.Ontology, chooseHidden(k, hierarchy, options)
	if hidden.Empty() {
		return nil, errors.New("no named individual has a stated type to hide")
	}
	rest := o.Filter(func(id owl.AxiomID) bool {
		return id < o.TypeID(0) || id >= o.LinkID(0) || !hidden.Has(o.Types[id-o.TypeID(0)].Individual)
	})
	if options.Coarse {
		rest = rest.WithTypes(parentsOf(k, hierarchy, hidden))
	}
	after, suggestions, err := suggestFor(ctx, rest, hidden, options)
	if err != nil {
		return nil, err
	}
	r := &Recovery{Hidden: hidden.Len(), ByClass: make([]Tally, len(k.Table))}
	for c, column := range k.Table {
		r.ByClass[c].Lost = column.Yes.Common(hidden) - after.Table[c].Yes.Common(hidden)
		r.Overall.Lost += r.ByClass[c].Lost
	}
	for _, s := range suggestions {
		right := k.Table[s.Class].Yes.Has(s.Individual)
		r.ByBand[min(int(s.Confidence*Bands), Bands-1)].Add(s.Confidence, right)
		if s.Confidence >= options.MinConfidence {
			r.Overall.Add(s.Confidence, right)
			r.ByClass[s.Class].Add(s.Confidence, right)
		}
	}
	for band := range r.ByBand {
		r.ByBand[band].Lost = r.Overall.Lost
	}
	return r, nil
}

// chooseHidden passes over individuals whose stated types all have subclasses in use. They may lack a
// type already, and a right suggestion for them would count as wrong.
func chooseHidden(k *learn.Knowledge, hierarchy *reason.Hierarchy, options HideOptions) bitset.Set[owl.IndividualID] {
	inner := bitset.New[owl.ClassID](len(k.Table))
	for _, f := range k.Ontology.Types {
		for _, super := range hierarchy.Supers(f.Class) {
			inner.Add(super)
		}
	}
	typed, hidden := bitset.New[owl.IndividualID](k.Graph.Len()), bitset.New[owl.IndividualID](k.Graph.Len())
	for _, f := range k.Ontology.Types {
		if int(f.Individual) < k.Ontology.NamedIndividuals && !k.Guessed.Has(f.Individual) && !inner.Has(f.Class) {
			typed.Add(k.Graph.Node(f.Individual))
		}
	}
	nodes := slices.Collect(typed.All())
	for _, node := range fit.Sample(fit.SeedFor(options.Seed, "damaged subjects"), nodes, int(math.Ceil(options.Fraction*float64(len(nodes))))) {
		for _, u := range k.Graph.Names(node) {
			hidden.Add(u)
		}
	}
	return hidden
}

func parentsOf(k *learn.Knowledge, hierarchy *reason.Hierarchy, hidden bitset.Set[owl.IndividualID]) (parents []owl.TypeFact) {
	for _, f := range k.Ontology.Types {
		if hidden.Has(f.Individual) {
			for _, parent := range hierarchy.Parents(f.Class) {
				parents = append(parents, owl.TypeFact{Individual: f.Individual, Class: parent})
			}
		}
	}
	return parents
}

func suggestFor(ctx context.Context, o *owl.Ontology, hidden bitset.Set[owl.IndividualID], options HideOptions) (*learn.Knowledge, []suggest.Suggestion, error) {
	r, err := reason.New(ctx, o, reason.Options{})
	if err != nil {
		return nil, nil, err
	}
	k, err := learn.Know(ctx, r)
	if err != nil {
		return nil, nil, err
	}
	model, err := suggest.Train(ctx, k, suggest.Options{Seed: options.Seed, Progress: options.Progress})
	if err != nil {
		return nil, nil, err
	}
	scores, err := model.Score(ctx, nil)
	if err != nil {
		return nil, nil, err
	}
	suggestions, err := scores.Suggest(ctx, suggest.Filter{MinConfidence: min(options.MinConfidence, 1.0/Bands), Implied: true, Subject: hidden.Has})
	return k, suggestions, err
}
