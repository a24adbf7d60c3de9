package match

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/display"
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
		if c.status == Selected || c.status == Confirmed {
			chosen = append(chosen, c.pair)
		}
	}
	m.setPartners(chosen)
	r := &m.result
	for t, term := range m.terms {
		if term.matchable && len(m.partners[t]) == 0 {
			r.Unmatched = append(r.Unmatched, m.term(termID(t)))
		}
	}
	slices.SortStableFunc(r.Unmatched, func(a, b Term) int { return cmp.Compare(a.Input, b.Input) })
	listed := slices.Concat(decided, m.ranked())
	rows := make([]Correspondence, len(listed))
	err := parallel.Workers(ctx, len(listed), func() func(int) {
		var renderers []func(owl.Object) string
		for _, input := range m.inputs {
			renderers = append(renderers, display.Renderer(input.Ontology))
		}
		return func(i int) { rows[i] = m.correspondence(listed[i], renderers) }
	})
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

func (m *matcher) correspondence(c *candidate, renderers []func(owl.Object) string) Correspondence {
	source, target := m.oriented(c.pair)
	var reasons []string
	switch empty := m.empties[c.pair]; {
	case c.status == Confirmed:
		reasons = append(reasons, "confirmed")
	case c.status == Rejected:
		reasons = append(reasons, "rejected")
	case c.status == Dropped && empty.Kind == owl.IndividualKind:
		reasons = append(reasons, fmt.Sprintf("would put '%s' in disjoint classes", m.display(empty.IRI)))
	case c.status == Dropped && empty.IRI == owl.IRI(owl.Thing):
		reasons = append(reasons, "would make the merged ontology inconsistent")
	case c.status == Dropped:
		reasons = append(reasons, fmt.Sprintf("would make '%s' empty", m.display(empty.IRI)))
	}
	if c.likeness > 0 {
		x, y, sign := quoted(m.name(c.nameA)), quoted(m.name(c.nameB)), "~"
		if source != c.a {
			x, y = y, x
		}
		if c.Same {
			sign = "="
		}
		reasons = append(reasons, fmt.Sprintf("%v %s %v", x, sign, y))
	}
	reasons = append(reasons, m.linkageReasons(c, renderers[m.terms[c.a].source])...)
	if neighbours := m.matchedNeighbours(source, target); neighbours != "" {
		reasons = append(reasons, neighbours)
	}
	return Correspondence{m.term(source), m.term(target), c.status, m.predicate(c, source), c.confidence(), strings.Join(reasons, "; ")}
}

func quoted(n text.Name) string {
	return [...]string{text.Label: "", text.Synonym: "synonym ", text.LooseSynonym: "loose synonym "}[n.Scope] + "'" + n.Text + "'"
}

func (m *matcher) display(iri owl.IRI) string {
	for _, input := range m.inputs {
		if label := input.Ontology.Label(iri); label != "" {
			return label
		}
	}
	return m.inputs[0].Ontology.Display(iri)
}

func (m *matcher) matchedNeighbours(source, target termID) string {
	var shown []string
	count := 0
	for _, a := range m.terms[source].neighbours {
		for _, b := range m.partners[a] {
			if sparse.Has(m.terms[target].neighbours, b) {
				if count++; count <= shownNeighbours {
					x, y := &m.terms[a], &m.terms[b]
					shown = append(shown, shownPair(m.inputs[x.source].Ontology, x.IRI, m.inputs[y.source].Ontology, y.IRI))
				}
			}
		}
	}
	if count == 0 {
		return ""
	}
	return neighboursReason(shown, count)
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

func (m *matcher) predicate(c *candidate, source termID) owl.IRI {
	switch {
	case m.predicates[c.pair] != "":
		return m.predicates[c.pair]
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
		return map[bool]owl.IRI{true: Broad, false: Narrow}[narrower[0] == (source == c.a)]
	case loose:
		return Close
	}
	return Exact
}
