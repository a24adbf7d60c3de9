package types

import (
	"math"
	"slices"
	"testing"

	"github.com/ontokern/ontokern/internal/learn/learntest"
)

func TestTheSearchAgreesWithComparingAllExamples(t *testing.T) {
	m := learntest.Must(input(t, learntest.Kin(3, 120)).Model(t.Context(), &Proposer))(t).(*missing)
	q := m.index.newSearch()
	for _, s := range m.examples {
		var want, got []float64
		for _, other := range m.examples {
			var product float32
			for _, id := range other.features {
				if s.has(id) {
					product += q.squares[id]
				}
			}
			if other.node != s.node && product > 0 {
				want = append(want, -float64(product/q.length(s.features)/q.length(other.features)))
			}
		}
		slices.Sort(want)
		q.compare(&s)
		for _, n := range q.top.Best() {
			got = append(got, -n.Score)
		}
		if !slices.EqualFunc(got, want[:min(len(want), neighbours)], func(a, b float64) bool { return math.Abs(a-b) < 1e-4 }) {
			t.Fatalf("node %d: got %v, want %v", s.node, got, want)
		}
	}
	if len(m.examples) < 100 {
		t.Errorf("only %d examples", len(m.examples))
	}
}

func TestABudgetAdmitsTheRarestFeatures(t *testing.T) {
	m := learntest.Must(input(t, learntest.Kin(3, 120)).Model(t.Context(), &Proposer))(t).(*missing)
	q, cut := m.index.newSearch(), 0
	for i, s := range m.examples {
		var want []uint64
		for _, id := range s.features {
			want = append(want, uint64(len(q.holders.Row(int(id))))<<32|uint64(id))
		}
		slices.Sort(want)
		left := 5 * i
		want = slices.DeleteFunc(want, func(packed uint64) bool { left -= int(packed >> 32); return left < 0 || packed>>32 == 0 })
		if got := q.rarestWithin(s.features, 5*i); !slices.Equal(got, want) {
			t.Fatalf("node %d: got %x, want %x", s.node, got, want)
		} else if len(got) > 0 && left < 0 {
			cut++
		}
	}
	if cut < 20 {
		t.Errorf("the budget cut only %d searches short", cut)
	}
}
