package types

import (
	"context"
	"fmt"
	"slices"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/reason"
)

// negligible is the confidence below which a type is listed only as an alternative.
const negligible = 0.01

// A suggestion is a guess about one individual.
type suggestion struct {
	individual owl.IndividualID
	guess
}

// Score implements [proposal.Model].
func (m *missing) Score(ctx context.Context, request proposal.Request) (*proposal.Scores, error) {
	o := m.graph.Ontology
	var asked []owl.ClassID
	for _, name := range request.Classes {
		e, err := o.Resolve(name, owl.ClassKind)
		if err != nil {
			return nil, err
		}
		c, ok := o.Classes.ID(owl.Class(e.IRI))
		if !ok {
			return nil, fmt.Errorf("%s is never suggested", name)
		}
		asked = append(asked, c)
	}
	if m.linear.holders[m.linear.constant()].total() < 2 {
		m.in.Noticef("no class has enough members to learn from")
	}
	found, err := m.suggest(ctx, request, asked)
	if err != nil {
		return nil, err
	}
	scores := &proposal.Scores{Candidates: make([]proposal.Candidate, len(found))}
	for i, s := range found {
		scores.Candidates[i] = proposal.Candidate{Change: proposal.Adding(assertion(o, s.individual, s.class)), Confidence: s.confidence, Ref: i}
	}
	scores.Narrow = func(_ context.Context, admitted []proposal.Candidate) ([]proposal.Candidate, error) {
		own := map[owl.IndividualID][]guess{}
		for _, c := range admitted {
			if s := found[c.Ref]; len(m.above[s.class])+len(m.names[m.first[s.class]]) > 1 {
				own[s.individual] = append(own[s.individual], s.guess)
			}
		}
		return slices.DeleteFunc(admitted, func(c proposal.Candidate) bool {
			s := found[c.Ref]
			if asked != nil {
				return !slices.Contains(asked, s.class)
			}
			return !request.Implied && m.implied(s.guess, own[s.individual], request)
		}), nil
	}
	scores.Explain = func(ctx context.Context, listed []proposal.Candidate, all bool) ([]proposal.Evidence, error) {
		claims := make([]claim, len(listed))
		for i, c := range listed {
			claims[i] = claim{individual: found[c.Ref].individual, class: found[c.Ref].class}
		}
		evidence, err := m.explain(ctx, claims, all)
		for i := 0; all && err == nil && i < len(claims); i++ {
			var proved []reason.Column
			if proved, err = m.known.Reasoner.Query(ctx, o.Classes.At(claims[i].class)); err == nil {
				err = m.addNeighbours(ctx, &evidence[i], claims[i].individual, proved[0])
			}
		}
		return evidence, err
	}
	return scores, nil
}

// implied reports whether a guess follows from another. Among alternatives, that one must be nearly as likely.
func (m *missing) implied(g guess, others []guess, request proposal.Request) bool {
	return slices.ContainsFunc(others, func(other guess) bool {
		same := m.first[other.class] == m.first[g.class] && other.class < g.class
		return same || m.above[other.class].has(m.first[g.class]) && (!request.Alternatives() || 2*other.confidence >= g.confidence)
	})
}

// suggest returns the guesses about unknown cells that a request could list, by individual.
func (m *missing) suggest(ctx context.Context, request proposal.Request, asked []owl.ClassID) ([]suggestion, error) {
	least, n, individuals, forced := request.MinConfidence, shortlist, m.chosen(request.Subject), m.set(asked)
	if request.Alternatives() {
		n = max(n, min(request.Top, len(m.first))+shortlist/2)
	} else if least = max(least, negligible); m.Single.X == nil {
		// Nothing shows that an individual can have two types, so one that is typed to the end lacks none.
		individuals = slices.DeleteFunc(individuals, func(u owl.IndividualID) bool {
			stated := m.stated.Row(int(m.graph.Node(u)))
			return len(stated) > 0 && !m.refinable(view{leaves: stated})
		})
	}
	before := len(individuals)
	if individuals = slices.DeleteFunc(individuals, m.known.Types.Undecided); len(individuals) < before {
		m.in.Noticef("the types of %s stayed undecided; nothing is suggested for them", display.Plural(before-len(individuals), "individual"))
	}
	found, err := eachNode(ctx, m.model, "scoring", individuals, func(s *scorer, i int) (found []suggestion) {
		guesses, listed := m.guesses(s, n, least, forced...), 0
		for _, g := range guesses {
			if g.confidence < least || request.Alternatives() && asked == nil && listed >= request.Top+len(m.rejected.Row(int(s.node))) {
				break
			}
			for _, c := range m.names[g.class] {
				found = append(found, suggestion{individuals[i], guess{c, g.confidence}})
			}
			if m.names[g.class] != nil && !slices.ContainsFunc(guesses, func(other guess) bool { return m.above[other.class].has(g.class) }) {
				listed++
			}
		}
		return found
	})
	if err != nil {
		return nil, err
	}
	facts := make([]owl.TypeFact, len(found))
	for i, s := range found {
		facts[i] = owl.TypeFact{Individual: s.individual, Class: s.class}
	}
	excluded, err := m.known.Reasoner.Excluded(ctx, facts)
	kept := found[:0]
	for i, out := range excluded {
		if !out {
			kept = append(kept, found[i])
		}
	}
	return kept, err
}
