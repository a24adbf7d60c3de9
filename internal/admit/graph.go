package admit

import (
	"cmp"
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
)

// A side is one operand of an axiom of disjoint classes.
type side struct{ axiom, operand int32 }

// A graph adds links to a hierarchy while that makes no cycle and puts no class below two disjoint ones.
// It keeps the classes in an order with parents first, and mends that order locally, as Pearce and Kelly do.
type graph struct {
	node     []owl.ClassID // by class: the first that is equivalent
	up, down [][]owl.ClassID
	rank     []int
	sides    []map[int32]int32 // by node: the operand that it is below, by axiom
	seen     []int
	search   int
}

func newGraph(o *owl.Ontology, h *reason.Hierarchy) *graph {
	n := o.Classes.Len()
	g := &graph{
		node: make([]owl.ClassID, n), up: make([][]owl.ClassID, n), down: make([][]owl.ClassID, n),
		rank: make([]int, n), sides: make([]map[int32]int32, n), seen: make([]int, n),
	}
	for c := range owl.ClassID(n) {
		g.node[c] = slices.Min(append(h.Equivalents(c), c))
	}
	for c := range owl.ClassID(n) {
		supers := h.Supers(c)
		if g.rank[c] = len(supers)*n + int(c); g.node[c] == c {
			for _, p := range h.MostSpecific(supers) {
				g.link(c, g.node[p])
			}
		}
	}
	for id, s := range o.Axioms {
		operands, _ := s.Axiom.(owl.DisjointClasses)
		if union, ok := s.Axiom.(owl.DisjointUnion); ok {
			operands = union.Operands
		}
		for i, x := range operands {
			class, _ := x.(owl.Class)
			if c, ok := o.Classes.ID(class); ok && !h.Empty(c) {
				g.inherit(g.node[c], []side{{int32(id), int32(i)}})
			}
		}
	}
	return g
}

func (g *graph) link(c, p owl.ClassID) {
	g.up[c], g.down[p] = append(g.up[c], p), append(g.down[p], c)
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

// inherit puts a node and all below it on some sides, unless one of them is on another side already.
func (g *graph) inherit(c owl.ClassID, sides []side) bool {
	if len(sides) == 0 {
		return true
	}
	fits := true
	lacks := func(d owl.ClassID) (lacking bool) {
		for _, s := range sides {
			operand, ok := g.sides[d][s.axiom]
			lacking, fits = lacking || !ok, fits && (!ok || operand == s.operand)
		}
		return lacking && fits
	}
	if !lacks(c) {
		return fits
	}
	below := g.reach(c, g.down, lacks)
	if !fits {
		return false
	}
	for _, d := range below {
		if g.sides[d] == nil {
			g.sides[d] = map[int32]int32{}
		}
		for _, s := range sides {
			g.sides[d][s.axiom] = s.operand
		}
	}
	return true
}

// add reports whether it took the link.
func (g *graph) add(sub, super owl.ClassID) bool {
	c, p := g.node[sub], g.node[super]
	if !g.order(c, p) {
		return false
	}
	var sides []side
	for axiom, operand := range g.sides[p] {
		sides = append(sides, side{axiom, operand})
	}
	if !g.inherit(c, sides) {
		return false
	}
	g.link(c, p)
	return true
}

// order ranks p before c, unless p is at or below c.
func (g *graph) order(c, p owl.ClassID) bool {
	if g.rank[p] < g.rank[c] {
		return true
	}
	below := g.reach(c, g.down, func(d owl.ClassID) bool { return g.rank[d] <= g.rank[p] })
	if slices.Contains(below, p) {
		return false
	}
	above := g.reach(p, g.up, func(d owl.ClassID) bool { return g.rank[d] > g.rank[c] })
	byRank := func(a, b owl.ClassID) int { return cmp.Compare(g.rank[a], g.rank[b]) }
	slices.SortFunc(above, byRank)
	slices.SortFunc(below, byRank)
	moved := append(above, below...)
	ranks := make([]int, len(moved))
	for i, d := range moved {
		ranks[i] = g.rank[d]
	}
	slices.Sort(ranks)
	for i, d := range moved {
		g.rank[d] = ranks[i]
	}
	return true
}
