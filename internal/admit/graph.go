package admit

import (
	"cmp"
	"slices"

	"github.com/ontokern/ontokern/internal/hierarchy"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
	"github.com/ontokern/ontokern/internal/slice"
)

// A graph adds links to a hierarchy while that makes no cycle and puts no class below two disjoint ones.
// It keeps the classes in an order with parents first, and mends that order locally, as Pearce and Kelly do.
type graph struct {
	node     []owl.ClassID // by class: the first that is equivalent
	up       [][]owl.ClassID
	disjoint *hierarchy.Disjointness[owl.ClassID]
	rank     []int
	seen     []int
	search   int
}

func newGraph(o *owl.Ontology, h *reason.Hierarchy) *graph {
	n := o.Classes.Len()
	g := &graph{node: make([]owl.ClassID, n), up: make([][]owl.ClassID, n), rank: make([]int, n), seen: make([]int, n)}
	for c := range owl.ClassID(n) {
		g.node[c] = slices.Min(append(h.Equivalents(c), c))
	}
	down := make([][]owl.ClassID, n)
	for c := range owl.ClassID(n) {
		supers := h.Supers(c)
		if g.rank[c] = len(supers)*n + int(c); g.node[c] == c {
			for _, p := range h.MostSpecific(supers) {
				g.up[c], down[g.node[p]] = append(g.up[c], g.node[p]), append(down[g.node[p]], c)
			}
		}
	}
	var sets [][]owl.ClassID
	for _, s := range o.Axioms {
		operands, _ := s.Axiom.(owl.DisjointClasses)
		if union, ok := s.Axiom.(owl.DisjointUnion); ok {
			operands = union.Operands
		}
		var set []owl.ClassID
		for _, x := range operands {
			class, _ := x.(owl.Class)
			if c, ok := o.Classes.ID(class); ok && !h.Empty(c) {
				set = append(set, g.node[c])
			}
		}
		if set != nil {
			sets = append(sets, set)
		}
	}
	g.disjoint = hierarchy.NewDisjointness(down, sets)
	return g
}

// reach returns a node and those that edges lead to from it, through nodes that pass a test.
func (g *graph) reach(from owl.ClassID, edges [][]owl.ClassID, pass func(owl.ClassID) bool) []owl.ClassID {
	g.search++
	g.seen[from] = g.search
	found := []owl.ClassID{from}
	for i := 0; i < len(found); i++ {
		for _, next := range edges[found[i]] {
			if g.seen[next] != g.search {
				if g.seen[next] = g.search; pass(next) {
					found = append(found, next)
				}
			}
		}
	}
	return found
}

// add reports whether it took the link.
func (g *graph) add(sub, super owl.ClassID) bool {
	c, p := g.node[sub], g.node[super]
	if !g.order(c, p) {
		return false
	}
	_, ok := g.disjoint.Add([2]owl.ClassID{c, p})
	if ok {
		g.up[c] = append(g.up[c], p)
	}
	return ok
}

// order ranks p before c, unless p is at or below c.
func (g *graph) order(c, p owl.ClassID) bool {
	if g.rank[p] < g.rank[c] {
		return true
	}
	below := g.reach(c, g.disjoint.Children, func(d owl.ClassID) bool { return g.rank[d] <= g.rank[p] })
	if slices.Contains(below, p) {
		return false
	}
	above := g.reach(p, g.up, func(d owl.ClassID) bool { return g.rank[d] > g.rank[c] })
	byRank := func(a, b owl.ClassID) int { return cmp.Compare(g.rank[a], g.rank[b]) }
	slices.SortFunc(above, byRank)
	slices.SortFunc(below, byRank)
	moved := append(above, below...)
	ranks := slice.Map(moved, func(d owl.ClassID) int { return g.rank[d] })
	slices.Sort(ranks)
	for i, d := range moved {
		g.rank[d] = ranks[i]
	}
	return true
}
