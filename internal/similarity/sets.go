package similarity

import (
	"context"
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/lanes"
)

// A product is Σ left(a, i) · right(b, i) over the members i that two items' sets share.
type product struct {
	sets        [][]int32   // by item, ascending
	left, right [][]float64 // beside them
}

func (p product) Pair(a, b Item) (sum float64) {
	eachShared(p.sets[a], p.sets[b], func(i, j int) { sum = math.FMA(p.left[a][i], p.right[b][j], sum) })
	return sum
}

func (p product) Scorer(_ context.Context, targets []Item) Scorer {
	var members numbering
	lists := members.placesOfSets(p.sets, targets)
	table, scores := make([]lanes.Row, len(members.items)), make([]lanes.Row, len(targets))
	spread := func(queries []Item, factor float64) {
		for l, query := range queries {
			for i, member := range p.sets[query] {
				if place := members.place(member); place >= 0 {
					table[place][l] = factor * p.left[query][i]
				}
			}
		}
	}
	return func(queries []Item) []lanes.Row {
		spread(queries, 1)
		for j, list := range lists {
			lanes.Sum(&scores[j], table, list, p.right[targets[j]])
		}
		spread(queries, 0)
		return scores
	}
}

// A quotient is p/(total(a) + total(b) + c·p), for a product p.
type quotient struct {
	product
	totals []float64
	c      float64
}

func (q quotient) Pair(a, b Item) float64 {
	p := q.product.Pair(a, b)
	return ratio(p, q.totals[a]+q.totals[b]+q.c*p)
}

func (q quotient) Scorer(ctx context.Context, targets []Item) Scorer {
	products := q.product.Scorer(ctx, targets)
	return func(queries []Item) []lanes.Row {
		scores, totals := products(queries), valuesOf(q.totals, queries)
		for j, target := range targets {
			lanes.Ratio(&scores[j], &scores[j], &totals, 1, q.totals[target], q.c)
		}
		return scores
	}
}

func valuesOf(byItem []float64, queries []Item) (row lanes.Row) {
	for l, query := range queries {
		row[l] = byItem[query]
	}
	return row
}

// Jaccard returns the weight of the intersection of two items' sets over that of their union. On closures it is the
// Jaccard index with weights of 1, and SimGIC with information content.
func Jaccard(sets [][]int32, weight []float64) Measure {
	n, ones := len(sets), slices.Repeat([]float64{1}, len(weight))
	q := quotient{product{sets, make([][]float64, n), make([][]float64, n)}, make([]float64, n), -1}
	for item, set := range sets {
		q.left[item], q.right[item] = make([]float64, len(set)), ones[:len(set)]
		for i, member := range set {
			q.left[item][i] = weight[member]
			q.totals[item] += weight[member]
		}
	}
	return q
}

// Kernel returns the mean, over several kinds of set, of the cosine between vectors that hold √weight for each member.
// On closures and direct terms, with information content, it is K = (c·c′ + d·d′)/2.
func Kernel(weight []float64, kinds ...[][]int32) Measure {
	members, values := make([][]int32, len(kinds[0])), make([][]float64, len(kinds[0]))
	for kind, sets := range kinds {
		for item, set := range sets {
			total := 0.0
			for _, member := range set {
				total += weight[member] * float64(len(kinds))
			}
			members[item], values[item] = slices.Grow(members[item], len(set)), slices.Grow(values[item], len(set))
			for _, member := range set {
				if weight[member] > 0 {
					members[item] = append(members[item], int32(kind*len(weight))+member)
					values[item] = append(values[item], math.Sqrt(weight[member]/total))
				}
			}
		}
	}
	return product{members, values, values}
}
