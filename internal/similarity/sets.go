package similarity

import (
	"context"
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/lanes"
	"github.com/ontokern/ontokern/internal/sparse"
)

// A product is Σ left(a, i) · right(b, i) over the members i that two items' sets share.
type product struct {
	sets        [][]int32   // by item, ascending
	left, right [][]float64 // beside them
}

func (p product) Pair(a, b Item) (sum float64) {
	sparse.EachShared(p.sets[a], p.sets[b], func(i, j int) { sum = math.FMA(p.left[a][i], p.right[b][j], sum) })
	return sum
}

// A member is common if one in so many targets has it. Most blocks of queries then have it too.
const commonShare = 40

// A weighted list holds places, each with a weight.
type weighted struct {
	places  []int32
	weights []float64
}

// Scorer treats common members in all lanes at once, from a table that stays in the cache. A rare member would leave
// most lanes empty, so each query that has it goes to its few targets instead.
func (p product) Scorer(_ context.Context, targets []Item) Scorer {
	common, byTarget, rare, byMember := p.divide(targets)
	table, scores := make([]lanes.Row, len(common.items)), make([]lanes.Row, len(targets))
	return func(queries []Item) []lanes.Row {
		clear(table)
		for l, query := range queries {
			for i, member := range p.sets[query] {
				if place := common.place(member); place >= 0 {
					table[place][l] = p.left[query][i]
				}
			}
		}
		for j, list := range byTarget {
			lanes.Sum(&scores[j], table, list.places, list.weights)
		}
		for l, query := range queries {
			for i, member := range p.sets[query] {
				if place := rare.place(member); place >= 0 {
					left, list := p.left[query][i], byMember[place]
					for k, j := range list.places {
						scores[j][l] += left * list.weights[k]
					}
				}
			}
		}
		return scores
	}
}

// divide lists the common members of each target, and the targets of each rare member.
func (p product) divide(targets []Item) (common numbering, byTarget []weighted, rare numbering, byMember []weighted) {
	var all numbering
	var counts []int
	total := 0
	for _, target := range targets {
		for _, member := range p.sets[target] {
			if int(all.add(member)) == len(counts) {
				counts = append(counts, 0)
			}
			counts[all.place(member)]++
			total++
		}
	}
	places, weights := make([]int32, total), make([]float64, total) // one list after another, as they are read
	reserve := func(n int) (list weighted) {
		list, places, weights = weighted{places[:0:n], weights[:0:n]}, places[n:], weights[n:]
		return list
	}
	for i, member := range all.items {
		if counts[i]*commonShare < len(targets) {
			rare.add(member)
			byMember = append(byMember, reserve(counts[i]))
		}
	}
	byTarget = make([]weighted, len(targets))
	for j, target := range targets {
		n := 0
		for i, member := range p.sets[target] {
			if place := rare.place(member); place >= 0 {
				list := &byMember[place]
				list.places, list.weights = append(list.places, int32(j)), append(list.weights, p.right[target][i])
			} else {
				places[n], weights[n] = common.add(member), p.right[target][i]
				n++
			}
		}
		byTarget[j] = weighted{places[:n], weights[:n]}
		reserve(n)
	}
	return common, byTarget, rare, byMember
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

// Dot returns the dot product of sparse vectors, each given as ascending places and their values.
func Dot(places [][]int32, values [][]float64) Measure { return product{places, values, values} }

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
	return Dot(members, values)
}
