package match

import (
	"context"
	"math"
)

const (
	// minConfidence is the least that a threshold adapts to.
	minConfidence = 0.25
	// negligible is the confidence below which a pair adds nothing to the expected F1.
	negligible = 0.05
	// The slack of further partners grows from 0 to maxSlack as the share of terms with spare namesakes grows from fewSpares to manySpares.
	maxSlack              = 2.0
	fewSpares, manySpares = 0.15, 0.25
)

// oneToOne takes the pairs greedily, down to a confidence.
func (m *matcher) oneToOne(least float64) (taken []*candidate) {
	full := newSlotTable[bool](m.union)
	for _, c := range m.strongestFirst(func(c *candidate) bool { return c.status != Rejected && c.confidence() >= least }) {
		if s := m.slots(c.pair); c.status == Confirmed || !*full.at(s[0]) && !*full.at(s[1]) {
			*full.at(s[0]), *full.at(s[1]) = true, true
			taken = append(taken, c)
		}
	}
	return taken
}

// threshold returns the confidence that gives the best expected F1, which is half of that F1.
func threshold(ranked []*candidate) float64 {
	expected := 0.0
	for _, c := range ranked {
		expected += c.confidence()
	}
	best, right := 0.0, 0.0
	for i, c := range ranked {
		right += c.confidence()
		best = max(best, 2*right/(float64(i+1)+expected))
	}
	return max(minConfidence, best/2)
}

// slack returns how far a further partner's log odds may fall short of the first's. Where one ontology
// is finer than the other, many matched terms share a name with a term that has no partner.
func (m *matcher) slack(taken []*candidate) float64 {
	switch m.options.Partners {
	case One:
		return 0
	case Many:
		return math.Inf(1)
	}
	full := newSlotTable[bool](m.union)
	for _, c := range taken {
		for _, s := range m.slots(c.pair) {
			*full.at(s) = true
		}
	}
	spares := 0
	for i := range m.candidates {
		c := &m.candidates[i]
		if s := m.slots(c.pair); c.Same && c.status == Candidate && *full.at(s[0]) != *full.at(s[1]) {
			*full.at(s[0]), *full.at(s[1]) = true, true
			spares++
		}
	}
	const assumed = 50 // pairs without spares, so that a few say little
	share := float64(spares) / float64(len(taken)+assumed)
	return maxSlack * max(0, min(1, (share-fewSpares)/(manySpares-fewSpares)))
}

// choose selects the pairs, strongest first, and repairs the selection.
func (m *matcher) choose(ctx context.Context) error {
	r := &m.result
	if r.Threshold = m.options.Threshold; r.Threshold == 0 {
		r.Threshold = threshold(m.oneToOne(negligible))
	}
	r.Slack = m.slack(m.oneToOne(r.Threshold))
	disjoint := m.disjointness()
	holders := newSlotTable[*candidate](m.union)
	for _, c := range m.strongestFirst(func(c *candidate) bool { return c.status != Rejected && c.confidence() >= r.Threshold }) {
		if err := ctx.Err(); err != nil {
			return err
		}
		slots := m.slots(c.pair)
		first, second := holders.at(slots[0]), holders.at(slots[1])
		if c.status != Confirmed && !m.hasRoom(c, *first, *second) {
			continue
		}
		if !m.options.NoRepair {
			if empty, ok := disjoint.Add([2]termID{c.b, c.a}, [2]termID{c.a, c.b}); !ok && c.status != Confirmed {
				m.drop(c, m.terms[empty].Entity)
				continue
			}
		}
		if c.status != Confirmed {
			c.status = Selected
		}
		for _, holder := range []**candidate{first, second} {
			if *holder == nil {
				*holder = c
			}
		}
	}
	if m.options.NoRepair {
		return nil
	}
	return m.repair(ctx)
}

// hasRoom reports whether a pair may be taken, given the strongest pairs that hold its two slots.
func (m *matcher) hasRoom(c, first, second *candidate) bool {
	if first == nil {
		first, second = second, nil
	}
	if first == nil || m.options.Partners == Many {
		return true
	}
	return second == nil && c.Same && first.logOdds-c.logOdds < m.result.Slack && m.result.Slack > 0
}
