package similarity

import (
	"context"

	"github.com/ontokern/ontokern/internal/lanes"
	"github.com/ontokern/ontokern/internal/parallel"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/spectral"
)

// An Item is the number of something that is compared.
type Item = int32

// A Measure compares items. Goroutines may share it.
type Measure interface {
	// Pair returns the similarity of a query to a target.
	Pair(query, target Item) float64
	// Scorer prepares one goroutine to compare queries with some distinct targets. Its results are void once ctx is cancelled.
	Scorer(ctx context.Context, targets []Item) Scorer
}

// A Scorer compares up to lanes.Wide queries. Lane l of row j holds Pair(queries[l], targets[j]), until the next call.
type Scorer func(queries []Item) []lanes.Row

// Pairwise is a measure that has only a formula.
type Pairwise func(query, target Item) float64

// Pair implements Measure.
func (p Pairwise) Pair(query, target Item) float64 { return p(query, target) }

// Scorer implements Measure.
func (p Pairwise) Scorer(_ context.Context, targets []Item) Scorer {
	scores := make([]lanes.Row, len(targets))
	return func(queries []Item) []lanes.Row {
		for j, target := range targets {
			for l, query := range queries {
				scores[j][l] = p(query, target)
			}
		}
		return scores
	}
}

// eachBlock scores the queries, a block of lanes at a time and on all cores. A visit is given the place of its first query.
func eachBlock(ctx context.Context, m Measure, queries, targets []Item, start func() (visit func(first int, block []Item, scores []lanes.Row))) error {
	return parallel.Workers(ctx, (len(queries)+lanes.Wide-1)/lanes.Wide, func() func(int) {
		score, visit := m.Scorer(ctx, targets), start()
		return func(i int) {
			block := queries[i*lanes.Wide : min((i+1)*lanes.Wide, len(queries))]
			visit(i*lanes.Wide, block, score(block))
		}
	})
}

// Gram returns the similarity of each query to each of some targets, which may repeat.
func Gram(ctx context.Context, m Measure, queries, targets []Item) (spectral.Dense, error) {
	gram, columns := spectral.NewDense(len(queries), len(targets)), newNumbering(targets)
	places := columns.placesOf(targets)
	fill := func(first int, block []Item, scores []lanes.Row) {
		for l := range block {
			row := gram.Row(first + l)
			for j, place := range places {
				row[j] = scores[place][l]
			}
		}
	}
	return gram, eachBlock(ctx, m, queries, columns.items, func() func(int, []Item, []lanes.Row) { return fill })
}

// A numbering gives distinct items the places 0, 1, 2 … in the order in which it meets them.
type numbering struct {
	items  []Item
	places []int32 // by item: its place + 1, or 0
}

func newNumbering(items []Item) *numbering {
	n := &numbering{}
	n.placesOf(items)
	return n
}

// add returns an item's place, which is the next one if it is new.
func (n *numbering) add(item Item) int32 {
	if missing := int(item) + 1 - len(n.places); missing > 0 {
		n.places = append(n.places, make([]int32, missing)...)
	}
	if n.places[item] == 0 {
		n.items = append(n.items, item)
		n.places[item] = int32(len(n.items))
	}
	return n.places[item] - 1
}

func (n *numbering) placesOf(items []Item) []int32 {
	return slice.Map(items, n.add)
}

// place returns −1 for an item that was not added.
func (n *numbering) place(item Item) int32 {
	if int(item) >= len(n.places) {
		return -1
	}
	return n.places[item] - 1
}

// placesOfSets adds the members of some sets, and returns each set as places. They lie one after another in memory.
func (n *numbering) placesOfSets(sets [][]int32, chosen []Item) [][]int32 {
	total := 0
	for _, item := range chosen {
		total += len(sets[item])
	}
	all, lists := make([]int32, 0, total), make([][]int32, len(chosen))
	for j, item := range chosen {
		for _, member := range sets[item] {
			all = append(all, n.add(member))
		}
		lists[j] = all[len(all)-len(sets[item]):]
	}
	return lists
}

// ratio is a/b, and 0 where there is nothing to compare.
func ratio(a, b float64) float64 {
	if b > 0 {
		return a / b
	}
	return 0
}
