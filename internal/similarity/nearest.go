package similarity

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/ontokern/ontokern/internal/lanes"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/sparse"
)

// heldNeighbours bounds the results that wait to be handed on.
const heldNeighbours = 1 << 22

// A Neighbour is a target with its similarity to a query.
type Neighbour struct {
	Item       Item
	Similarity float64
}

func byRank(a, b Neighbour) int {
	if a.Similarity != b.Similarity {
		return cmp.Compare(b.Similarity, a.Similarity)
	}
	return cmp.Compare(a.Item, b.Item)
}

// A Search finds the best targets of each query, but never the query itself. Among equals the lower item wins.
type Search struct {
	Measure Measure
	Queries []Item
	Targets []Item // ascending
	Top     int
	// Same, unless nil, gives for each item the one that stands for all that the measure cannot tell from it.
	// Only those are compared, so that the work is quadratic in the kinds of item alone.
	Same []Item
	// Approximate compares each query only with the targets around it, and may miss a neighbour.
	Approximate bool
	// Progress, unless nil, is called from several goroutines with the number of queries just finished.
	Progress func(queries int)
}

// Pairs returns how many comparisons the exact search makes.
func (s Search) Pairs() int64 {
	kinds := func(items []Item) int64 {
		if s.Same == nil {
			return int64(len(items))
		}
		var distinct numbering
		for _, item := range items {
			distinct.add(s.Same[item])
		}
		return int64(len(distinct.items))
	}
	return kinds(s.Queries) * kinds(s.Targets)
}

// Nearest calls visit with each query, in order, and its neighbours, best first.
func Nearest(ctx context.Context, s Search, visit func(query Item, neighbours []Neighbour) error) error {
	if s.Top = min(s.Top, len(s.Targets)); s.Progress == nil {
		s.Progress = func(int) {}
	}
	for queries := range slices.Chunk(s.Queries, max(2*lanes.Wide, heldNeighbours/(s.Top+1))) {
		found, err := s.rankKinds(ctx, queries)
		if err != nil {
			return err
		}
		for i, query := range queries {
			others := slices.DeleteFunc(slices.Clone(found[i]), func(n Neighbour) bool { return n.Item == query })
			if err := cmp.Or(ctx.Err(), visit(query, others[:min(s.Top, len(others))])); err != nil {
				return err
			}
		}
	}
	return nil
}

// rankKinds returns Top + 1 neighbours of each query, among which it may be itself.
func (s Search) rankKinds(ctx context.Context, queries []Item) ([][]Neighbour, error) {
	rank := s.rank
	if s.Approximate {
		rank = s.rankInCells
	}
	if s.Same == nil {
		return rank(ctx, queries, s.Targets)
	}
	var kinds, asked numbering
	var members [][]Item
	for _, target := range s.Targets {
		place := int(kinds.add(s.Same[target]))
		if place == len(members) {
			members = append(members, nil)
		}
		if len(members[place]) <= s.Top {
			members[place] = append(members[place], target)
		}
	}
	for _, query := range queries {
		asked.add(s.Same[query])
	}
	byKind, err := rank(ctx, asked.items, kinds.items)
	if err != nil {
		return nil, err
	}
	s.Progress(len(queries) - len(asked.items))
	for i, nearKinds := range byKind {
		var near []Neighbour
		for _, kind := range nearKinds {
			for _, member := range members[kinds.place(kind.Item)] {
				near = append(near, Neighbour{member, kind.Similarity})
			}
		}
		slices.SortFunc(near, byRank)
		byKind[i] = slices.Clone(near[:min(s.Top+1, len(near))])
	}
	return slice.Map(queries, func(query Item) []Neighbour { return byKind[asked.place(s.Same[query])] }), nil
}

// rank returns the Top + 1 best targets of each query. Among equals the earlier target wins.
func (s Search) rank(ctx context.Context, queries, targets []Item) ([][]Neighbour, error) {
	order := sparse.UpTo[int](len(queries))
	if m, ok := s.Measure.(interface{ cost(Item) int }); ok { // a block takes as long as its costliest query
		slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(m.cost(queries[j]), m.cost(queries[i])) })
	}
	sorted := make([]Item, len(queries))
	for place, i := range order {
		sorted[place] = queries[i]
	}
	found := make([][]Neighbour, len(queries))
	return found, eachBlock(ctx, s.Measure, sorted, targets, func() func(int, []Item, []lanes.Row) {
		var best selection
		return func(first int, block []Item, scores []lanes.Row) {
			best.choose(scores, len(block), s.Top+1)
			for l := range block {
				kept := best[l].Best()
				near := slice.Map(kept, func(row sparse.Scored[Item]) Neighbour { return Neighbour{targets[row.Item], row.Score} })
				found[order[first+l]] = near
			}
			s.Progress(len(block))
		}
	})
}

// A selection holds, for each lane, the best rows so far.
type selection [lanes.Wide]sparse.Top[Item]

// choose finds the k best rows of the first n lanes.
func (s *selection) choose(scores []lanes.Row, n, k int) {
	var bar lanes.Row
	for l := range bar {
		if s[l].Reset(k); l >= n {
			s[l].Reset(0)
		}
		bar[l] = s[l].Bar()
	}
	for j := range scores {
		for above := lanes.Above(&scores[j], &bar); above != 0; above &= above - 1 {
			l := bits.TrailingZeros32(above)
			s[l].Offer(Item(j), scores[j][l])
			bar[l] = s[l].Bar()
		}
	}
}
