package match

import (
	"cmp"
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/linkage"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/parallel"
	"github.com/ontokern/ontokern/internal/sparse"
	"github.com/ontokern/ontokern/internal/text"
)

// shownNeighbours is how many matched neighbours a reason names.
const shownNeighbours = 2

func (m *matcher) report(ctx context.Context) (*Result, error) {
	var chosen []pair
	decided := m.strongestFirst(func(c *candidate) bool { return c.status != Candidate })
	for _, c := range decided {
		if c.chosen() {
			chosen = append(chosen, c.pair)
		}
	}
	m.setPartners(chosen)
	for _, c := range decided {
		if c.status == Rejected && !m.verdicts[c.pair].Rejected { // accepted as related
			c.status = Confirmed
		}
	}
	slices.SortFunc(decided, stronger)
	r := &m.result
	for t, term := range m.terms {
		if term.matchable && len(m.partners[t]) == 0 {
			r.Unmatched = append(r.Unmatched, m.term(termID(t)))
		}
	}
	slices.SortStableFunc(r.Unmatched, func(a, b Term) int { return cmp.Compare(a.Input, b.Input) })
	listed := slices.Concat(decided, m.ranked())
	rows := make([]Correspondence, len(listed))
	err := parallel.For(ctx, len(listed), func(i int) { rows[i] = m.correspondence(listed[i]) })
	r.Correspondences, r.Ranked = slices.Clip(rows[:len(decided)]), rows[len(decided):]
	result := *r // the matcher's tables are not kept alive
	return &result, err
}

func (m *matcher) term(t termID) Term { return Term{m.order[m.terms[t].source], m.terms[t].Entity} }

// oriented returns the term of the earlier input first.
func (m *matcher) oriented(p pair) (source, target termID) {
	if m.term(p.a).Input > m.term(p.b).Input {
		return p.b, p.a
	}
	return p.a, p.b
}

// ranked returns the best candidates for each source's slots.
func (m *matcher) ranked() []*candidate {
	if m.options.Top == 0 {
		return nil
	}
	slotOf := func(c *candidate) slot {
		source, target := m.oriented(c.pair)
		return slot{source, m.terms[target].source}
	}
	counts := newSlotTable[int](m.union)
	all := m.strongestFirst(func(c *candidate) bool {
		return c.status != Rejected && (c.likeness > 0 || c.status == Confirmed || m.described)
	})
	all = slices.DeleteFunc(all, func(c *candidate) bool {
		*counts.at(slotOf(c))++
		return *counts.at(slotOf(c)) > m.options.Top
	})
	slices.SortStableFunc(all, func(c, d *candidate) int {
		s, t := slotOf(c), slotOf(d)
		return cmp.Or(cmp.Compare(m.term(s.term).Input, m.term(t.term).Input), cmp.Compare(s.term, t.term), cmp.Compare(m.order[s.source], m.order[t.source]))
	})
	return all
}

func (m *matcher) correspondence(c *candidate) Correspondence {
	source, target := m.oriented(c.pair)
	share := m.shares[c.pair]
	e := Evidence{Emptied: m.empties[c.pair], SameWords: c.Same, Agree: share.Agree, Such: share.Such}
	if c.likeness > 0 {
		if e.Names = [2]text.Name{m.name(c.nameA), m.name(c.nameB)}; source != c.a {
			slices.Reverse(e.Names[:])
		}
	}
	neighbour := func(x, y Term) {
		if e.MatchedNeighbours++; e.MatchedNeighbours <= shownNeighbours {
			e.Neighbours = append(e.Neighbours, [2]Term{x, y})
		}
	}
	if x, y := m.terms[c.a].source, m.terms[c.b].source; m.described && m.terms[c.a].Kind == owl.IndividualKind {
		found, p := m.linkages[[2]int32{x, y}], linkage.Pair{A: m.individual(c.a), B: m.individual(c.b)}
		e.Values, e.ValuesOf = linkage.Telling(found.Compare(p)), m.order[x]
		for _, n := range found.Neighbours(p) {
			neighbour(Term{m.order[x], owl.EntityOf(m.inputs[x].Ontology.Individuals.At(n.A))}, Term{m.order[y], owl.EntityOf(m.inputs[y].Ontology.Individuals.At(n.B))})
		}
	}
	for _, a := range m.terms[source].neighbours {
		for _, b := range m.partners[a] {
			if sparse.Has(m.terms[target].neighbours, b) {
				neighbour(m.term(a), m.term(b))
			}
		}
	}
	return Correspondence{m.term(source), m.term(target), c.status, m.predicate(c, source), c.confidence(), e}
}

// firmLikeness is the likeness at which labels and exact synonyms carry a pair by themselves.
const firmLikeness = 0.85

// The predicates that a guess can have. A broad match has the broader term as its target.
const (
	Exact  owl.IRI = owl.SKOS + "exactMatch"
	Close  owl.IRI = owl.SKOS + "closeMatch" // it rests on related synonyms
	Broad  owl.IRI = owl.SKOS + "broadMatch"
	Narrow owl.IRI = owl.SKOS + "narrowMatch"
)

// Related is a predicate that only a person gives.
const Related owl.IRI = owl.SKOS + "relatedMatch"

func (m *matcher) predicate(c *candidate, source termID) owl.IRI {
	switch {
	case m.verdicts[c.pair].Predicate != "":
		return m.verdicts[c.pair].Predicate
	case c.status == Confirmed || c.status == Rejected:
		return Exact
	}
	narrower, loose := c.Narrower, c.scope == text.LooseSynonym && m.comparePair(c.pair, text.Synonym).likeness < firmLikeness
	if loose {
		x, y := m.name(c.nameA), m.name(c.nameB)
		narrower = [2]bool{x.Broader || y.Narrower, y.Broader || x.Narrower}
	}
	switch {
	case narrower[0] != narrower[1] && m.terms[c.a].Kind == owl.ClassKind:
		if narrower[0] == (source == c.a) {
			return Broad
		}
		return Narrow
	case loose:
		return Close
	}
	return Exact
}
