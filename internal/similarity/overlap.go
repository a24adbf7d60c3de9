package similarity

import (
	"context"
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/lanes"
)

// An overlap gives the weight that two items' sets share.
type overlap struct {
	sets   [][]int32 // by item, ascending
	weight []float64 // by member
	totals []float64 // by item
}

func newOverlap(sets [][]int32, weight []float64) overlap {
	totals := make([]float64, len(sets))
	for item, set := range sets {
		for _, member := range set {
			totals[item] += weight[member]
		}
	}
	return overlap{sets, weight, totals}
}

func (o overlap) Pair(a, b Item) (shared float64) {
	eachShared(o.sets[a], o.sets[b], func(i, _ int) { shared += o.weight[o.sets[a][i]] })
	return shared
}

func (o overlap) Scorer(_ context.Context, targets []Item) Scorer {
	var members numbering
	lists := members.placesOfSets(o.sets, targets)
	table, scores := make([]lanes.Row, len(members.items)), make([]lanes.Row, len(targets))
	ones := slices.Repeat([]float64{1}, len(members.items))
	spread := func(queries []Item, factor float64) {
		for l, query := range queries {
			for _, member := range o.sets[query] {
				if place := members.place(member); place >= 0 {
					table[place][l] = factor * o.weight[member]
				}
			}
		}
	}
	return func(queries []Item) []lanes.Row {
		spread(queries, 1)
		for j, list := range lists {
			lanes.Sum(&scores[j], table, list, ones)
		}
		spread(queries, 0)
		return scores
	}
}

func valuesOf(byItem []float64, queries []Item) (row lanes.Row) {
	for l, query := range queries {
		row[l] = byItem[query]
	}
	return row
}

type jaccard struct{ shared overlap }

// Jaccard returns the weight of the intersection of two items' sets over that of their union. On closures it is the
// Jaccard index with weights of 1, and SimGIC with information content.
func Jaccard(sets [][]int32, weight []float64) Measure { return jaccard{newOverlap(sets, weight)} }

func (m jaccard) Pair(a, b Item) float64 {
	shared := m.shared.Pair(a, b)
	return ratio(shared, m.shared.totals[a]+m.shared.totals[b]-shared)
}

func (m jaccard) Scorer(ctx context.Context, targets []Item) Scorer {
	shared := m.shared.Scorer(ctx, targets)
	return func(queries []Item) []lanes.Row {
		scores, totals := shared(queries), valuesOf(m.shared.totals, queries)
		for j, target := range targets {
			lanes.Ratio(&scores[j], &scores[j], &totals, 1, m.shared.totals[target], -1)
		}
		return scores
	}
}

type cosines struct {
	parts  []overlap
	scales [][]float64 // by part and item: 1/√total
}

// Kernel returns the mean, over several kinds of set, of the cosine between vectors that hold √weight for each member.
// On closures and direct terms, with information content, it is K = (c·c′ + d·d′)/2.
func Kernel(weight []float64, kinds ...[][]int32) Measure {
	var m cosines
	for _, sets := range kinds {
		part := newOverlap(sets, weight)
		scale := make([]float64, len(sets))
		for item, total := range part.totals {
			scale[item] = ratio(1, math.Sqrt(total*float64(len(kinds))))
		}
		m.parts, m.scales = append(m.parts, part), append(m.scales, scale)
	}
	return m
}

func (m cosines) Pair(a, b Item) (sum float64) {
	for p, part := range m.parts {
		sum += part.Pair(a, b) * (m.scales[p][a] * m.scales[p][b])
	}
	return sum
}

func (m cosines) Scorer(ctx context.Context, targets []Item) Scorer {
	sums, parts := make([]lanes.Row, len(targets)), make([]Scorer, len(m.parts))
	for p, part := range m.parts {
		parts[p] = part.Scorer(ctx, targets)
	}
	return func(queries []Item) []lanes.Row {
		clear(sums)
		for p, part := range parts {
			shared, scales := part(queries), valuesOf(m.scales[p], queries)
			for j, target := range targets {
				sum, row, scale := &sums[j], &shared[j], m.scales[p][target]
				for l := range lanes.Wide {
					sum[l] += row[l] * (scales[l] * scale)
				}
			}
		}
		return sums
	}
}
