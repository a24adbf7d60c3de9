package similarity

import (
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/hierarchy"
	"github.com/ontokern/ontokern/internal/lanes"
)

// How much of a term's meaning one link passes up.
const (
	wangIsA   = 0.8
	wangOther = 0.6
)

type wang struct {
	ancestors [][]hierarchy.Term
	shares    [][]float64 // by term, beside its ancestors: Sₜ(c)
	totals    []float64
}

// Wang compares terms by Σ (Sₐ(c) + S_b(c)) over their common ancestors c, divided by the same sum over all their
// ancestors. Sₜ(c) is the greatest product of weights along a path from t up to c.
func Wang(g *hierarchy.Graph) Measure {
	m := wang{make([][]hierarchy.Term, g.Len()), make([][]float64, g.Len()), make([]float64, g.Len())}
	share := make([]float64, g.Len())
	var queue []hierarchy.Term
	for t := range hierarchy.Term(g.Len()) {
		queue, share[t] = append(queue[:0], t), 1
		for next := 0; next < len(queue); next++ {
			for _, link := range g.Parents(queue[next]) {
				weight := wangOther
				if link.IsA {
					weight = wangIsA
				}
				if s := weight * share[queue[next]]; s > share[link.Parent] {
					queue, share[link.Parent] = append(queue, link.Parent), s
				}
			}
		}
		m.ancestors[t], m.shares[t] = g.Ancestors(t), make([]float64, len(g.Ancestors(t)))
		for i, c := range m.ancestors[t] {
			m.shares[t][i], share[c] = share[c], 0
			m.totals[t] += m.shares[t][i]
		}
	}
	return m
}

func (m wang) Pair(a, b Item) float64 {
	var sum float64
	eachShared(m.ancestors[a], m.ancestors[b], func(i, j int) { sum += m.shares[a][i] + m.shares[b][j] })
	return sum / (m.totals[a] + m.totals[b])
}

// Scorer keeps two rows for each ancestor c: Sₐ(c), and 1 where that is not 0, which the target weights by S_b(c).
func (m wang) Scorer(_ context.Context, targets []Item) Scorer {
	var terms numbering
	lists, weights := terms.placesOfSets(m.ancestors, targets), make([][]float64, len(targets))
	n := int32(len(terms.items))
	for j, t := range targets {
		lists[j] = slices.Concat(lists[j], lists[j])
		weights[j] = append(slices.Repeat([]float64{1}, len(m.shares[t])), m.shares[t]...)
		for i := range m.shares[t] {
			lists[j][len(m.shares[t])+i] += n
		}
	}
	table, scores := make([]lanes.Row, 2*n), make([]lanes.Row, len(targets))
	spread := func(queries []Item, present float64) {
		for l, query := range queries {
			for i, c := range m.ancestors[query] {
				if place := terms.place(c); place >= 0 {
					table[place][l], table[n+place][l] = present*m.shares[query][i], present
				}
			}
		}
	}
	return func(queries []Item) []lanes.Row {
		spread(queries, 1)
		totals := valuesOf(m.totals, queries)
		for j, target := range targets {
			lanes.Sum(&scores[j], table, lists[j], weights[j])
			lanes.Ratio(&scores[j], &scores[j], &totals, 1, m.totals[target], 0)
		}
		spread(queries, 0)
		return scores
	}
}
