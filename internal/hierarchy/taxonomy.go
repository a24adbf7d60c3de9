package hierarchy

import (
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/sparse"
)

// A Taxonomy says which terms are above which. Its lists are by term, and sorted if the parents are.
type Taxonomy struct {
	Parents, Children [][]Term
	// Ancestors are the terms that one link or more leads to, so a term is its own ancestor only on a cycle.
	Ancestors [][]Term
}

// NewTaxonomy takes the parents of each term, without repeats, and keeps them.
func NewTaxonomy(ctx context.Context, parents [][]Term) (*Taxonomy, error) {
	n := len(parents)
	g := &Taxonomy{parents, make([][]Term, n), make([][]Term, n)}
	reachedFrom := slices.Repeat([]Term{-1}, n)
	var found []Term
	for t := range Term(n) {
		if t%256 == 0 && ctx.Err() != nil {
			break
		}
		for _, p := range parents[t] {
			g.Children[p], reachedFrom[p] = append(g.Children[p], t), t
		}
		found = append(found[:0], parents[t]...)
		for next := 0; next < len(found); next++ {
			for _, p := range parents[found[next]] {
				if reachedFrom[p] != t {
					found, reachedFrom[p] = append(found, p), t
				}
			}
		}
		slices.Sort(found)
		g.Ancestors[t] = slices.Clone(found)
	}
	return g, ctx.Err()
}

// Below reports whether super is an ancestor of t.
func (g *Taxonomy) Below(t, super Term) bool { return sparse.Has(g.Ancestors[t], super) }

// Lowest returns those of some terms that are above none of the others, sorted. It reorders them.
func (g *Taxonomy) Lowest(terms []Term) []Term {
	terms = slice.Set(terms)
	return slices.DeleteFunc(slices.Clone(terms), func(a Term) bool {
		return slices.ContainsFunc(terms, func(t Term) bool { return t != a && g.Below(t, a) })
	})
}

// Isolated reports whether a term has neither parents nor children.
func (g *Taxonomy) Isolated(t Term) bool { return len(g.Parents[t])+len(g.Children[t]) == 0 }
