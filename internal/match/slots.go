package match

import (
	"cmp"
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
)

// A slot is a term's place for a partner from one other ontology.
type slot struct {
	term   termID
	source int32
}

func (m *matcher) slots(p pair) [2]slot {
	return [2]slot{{p.a, m.terms[p.b].source}, {p.b, m.terms[p.a].source}}
}

// slotTable holds a value for each slot.
type slotTable[T any] struct {
	values  []T
	sources int
}

func newSlotTable[T any](u *union) slotTable[T] {
	return slotTable[T]{make([]T, len(u.terms)*len(u.inputs)), len(u.inputs)}
}

func (t slotTable[T]) at(s slot) *T { return &t.values[int(s.term)*t.sources+int(s.source)] }

// leads returns by how much each candidate's likeness beats that of the best other one that counts, for either of its slots.
func (m *matcher) leads(counts func(*candidate) bool) []float64 {
	best := newSlotTable[[2]float64](m.union)
	for i := range m.candidates {
		if c := &m.candidates[i]; c.status != Rejected && counts(c) {
			for _, s := range m.slots(c.pair) {
				two, x := best.at(s), c.likeness
				two[0], two[1] = max(two[0], x), max(two[1], min(two[0], x))
			}
		}
	}
	leads := make([]float64, len(m.candidates))
	for i := range m.candidates {
		c := &m.candidates[i]
		x, rival := c.likeness, 0.0
		for _, s := range m.slots(c.pair) {
			if two := best.at(s); two[0] == x && c.status != Rejected && counts(c) {
				rival = max(rival, two[1])
			} else {
				rival = max(rival, two[0])
			}
		}
		leads[i] = x - rival
	}
	return leads
}

func anyCandidate(*candidate) bool { return true }

// strongestFirst returns the candidates that pass a test: the confirmed ones, then by falling confidence.
func (m *matcher) strongestFirst(keep func(*candidate) bool) (sorted []*candidate) {
	for i := range m.candidates {
		if keep(&m.candidates[i]) {
			sorted = append(sorted, &m.candidates[i])
		}
	}
	slices.SortFunc(sorted, stronger)
	return sorted
}

func stronger(c, d *candidate) int {
	if c.status == Confirmed || d.status == Confirmed {
		return cmp.Or(cmp.Compare(fit.Indicator(d.status == Confirmed), fit.Indicator(c.status == Confirmed)), c.compare(d.pair))
	}
	return cmp.Or(cmp.Compare(d.logOdds, c.logOdds), c.compare(d.pair))
}

func (c *candidate) confidence() float64 {
	if c.status == Confirmed {
		return 1
	}
	return fit.Expit(c.logOdds)
}

func (c *candidate) chosen() bool { return c.status == Selected || c.status == Confirmed }
