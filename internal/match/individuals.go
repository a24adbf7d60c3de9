package match

import (
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/hierarchy"
	"github.com/ontokern/ontokern/internal/linkage"
	"github.com/ontokern/ontokern/internal/owl"
)

// minDescribed is the number of individuals with values or links from which these say more than names do. Fewer are
// matched by their names and places, as classes are, and so are the concepts of a thesaurus.
const minDescribed = 20

// allDescribed reports whether the individuals of the inputs are matched by their values and links.
func allDescribed(inputs []Input) bool {
	for _, input := range inputs {
		o, subjects := input.Ontology, map[owl.IndividualID]bool{}
		for n := 0; n < len(o.Values) && len(subjects) < minDescribed; n++ {
			subjects[o.Values[n].Subject] = true
		}
		for n := 0; n < len(o.Links) && len(subjects) < minDescribed; n++ {
			subjects[o.Links[n].Subject] = true
		}
		hasKey := slices.ContainsFunc(o.Axioms, func(s owl.Statement) bool { _, is := s.Axiom.(owl.HasKey); return is })
		if len(subjects) < minDescribed && !hasKey || 2*len(hierarchy.Concepts(o)) >= o.NamedIndividuals {
			return false
		}
	}
	return true
}

func (m *matcher) individualTerms(source int) []termID {
	o := m.inputs[source].Ontology
	terms := slices.Repeat([]termID{-1}, o.Individuals.Len())
	for i, individual := range o.Individuals.All() {
		if t, ok := m.ids[source][owl.Entity{Kind: owl.IndividualKind, IRI: owl.IRI(individual)}]; ok {
			terms[i] = t
		}
	}
	return terms
}

func (m *matcher) individual(t termID) owl.IndividualID {
	id, _ := m.inputs[m.terms[t].source].Ontology.Individuals.ID(owl.Individual(m.terms[t].IRI))
	return id
}

// linkIndividuals matches the described individuals of each two inputs, and notes the terms that their pairs share.
func (m *matcher) linkIndividuals(ctx context.Context) error {
	if !m.described {
		return nil
	}
	m.linkages, m.shares = map[[2]int32]*linkage.Result{}, map[pair]linkage.TermMatch{}
	for a := range m.inputs {
		for b := a + 1; b < len(m.inputs); b++ {
			terms, known := [2][]termID{m.individualTerms(a), m.individualTerms(b)}, map[linkage.Pair]bool{}
			for p, status := range m.known {
				if x, y := &m.terms[p.a], &m.terms[p.b]; x.Kind == owl.IndividualKind && int(x.source) == a && int(y.source) == b {
					known[linkage.Pair{A: m.individual(p.a), B: m.individual(p.b)}] = status == Confirmed
				}
			}
			graph := func(side, source int) linkage.Graph {
				return linkage.Graph{Ontology: m.inputs[source].Ontology, Pairable: func(i owl.IndividualID) bool {
					return terms[side][i] >= 0 && m.terms[terms[side][i]].matchable
				}}
			}
			found, err := linkage.Align(ctx, graph(0, a), graph(1, b), known, m.options.Seed, m.options.Form != NoGraph)
			if err != nil {
				return err
			}
			m.linkages[[2]int32{int32(a), int32(b)}] = found
			for _, match := range found.Matches {
				m.linked = append(m.linked, scoredPair{pair{terms[0][match.A], terms[1][match.B]}, match.LogOdds})
			}
			for _, match := range found.Terms {
				x, okX := m.ids[a][match.A]
				if y, okY := m.ids[b][match.B]; okX && okY && match.A != match.B && m.canPair(x, y) {
					m.shares[pair{x, y}] = match
				}
			}
		}
	}
	return nil
}

type scoredPair struct {
	pair
	logOdds float64
}

// addLinked makes candidates of the pairs of individuals, and raises the classes and properties that they share.
func (m *matcher) addLinked(context.Context) error {
	const doubt = 3 // cases that are taken to disagree, so that a few say little
	for i := range m.candidates {
		c := &m.candidates[i]
		if share, ok := m.shares[c.pair]; ok {
			c.logOdds = max(c.logOdds, fit.Logit(float64(share.Agree)/float64(share.Such+doubt)))
		}
	}
	for _, p := range m.linked {
		if m.known[p.pair] == Candidate {
			m.candidates = append(m.candidates, candidate{pair: p.pair, nameA: noNames, nameB: noNames, logOdds: p.logOdds})
		}
	}
	m.linked = nil
	return nil
}
