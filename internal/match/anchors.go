package match

import (
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
)

func (m *matcher) findShared() {
	for i := range m.terms {
		t := &m.terms[i]
		for _, ids := range m.ids[t.source+1:] {
			if other, ok := ids[t.Entity]; ok {
				m.shared = append(m.shared, pair{termID(i), other})
			}
		}
	}
	m.result.Shared = len(m.shared)
}

// findKnown looks the known pairs up. Of two verdicts on one pair, the later holds, except that one about the
// [Relations] leaves a confirmed sameness alone. The matcher takes a pair that is only related for a rejected one.
func (m *matcher) findKnown() {
	m.known, m.verdicts = map[pair]Status{}, map[pair]Known{}
	for i, k := range m.options.Known {
		status, found, related := Confirmed, false, slices.Contains(Relations, k.Predicate)
		if k.Rejected || related {
			status = Rejected
		}
		for _, a := range m.find(k.A) {
			for _, b := range m.find(k.B) {
				if x, y := &m.terms[a], &m.terms[b]; x.source != y.source && x.Kind == y.Kind {
					if found = true; k.A != k.B && (!related || m.known[pairOf(a, b)] != Confirmed) {
						m.known[pairOf(a, b)], m.verdicts[pairOf(a, b)] = status, k
					}
				}
			}
		}
		if !found {
			m.result.Unplaced = append(m.result.Unplaced, i)
		}
	}
}

func (m *matcher) find(iri owl.IRI) (terms []termID) {
	for _, ids := range m.ids {
		for _, kind := range owl.TermKinds {
			if id, ok := ids[owl.Entity{Kind: kind, IRI: iri}]; ok {
				terms = append(terms, id)
			}
		}
	}
	return terms
}

// findAnchors pairs the terms that are each other's best namesakes.
func (m *matcher) findAnchors(ctx context.Context) error {
	var same []finding
	for t := range m.terms {
		if t%1024 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		same = m.namesakes(same, termID(t))
	}
	m.setCandidates(same)
	var anchors []pair
	leads := m.leads(anyCandidate)
	for i, c := range m.candidates {
		if c.status == Confirmed || c.status != Rejected && leads[i] > 0 {
			anchors = append(anchors, c.pair)
		}
	}
	m.setPartners(anchors)
	m.namesakePartners = m.partners
	return nil
}

func (m *matcher) setPartners(pairs []pair) {
	m.partners = make([][]termID, len(m.terms))
	for _, p := range slices.Concat(pairs, m.shared) {
		m.partners[p.a], m.partners[p.b] = append(m.partners[p.a], p.b), append(m.partners[p.b], p.a)
	}
}

func (m *matcher) anchors() (pairs []pair) {
	for a, partners := range m.partners {
		for _, b := range partners {
			if termID(a) < b {
				pairs = append(pairs, pair{termID(a), b})
			}
		}
	}
	slices.SortFunc(pairs, pair.compare)
	return pairs
}
