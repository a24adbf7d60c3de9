package graph

import (
	"slices"

	"github.com/ontokern/ontokern/internal/reason/rules"
	"github.com/ontokern/ontokern/internal/slice"
)

// limitsOn returns the AtMost atoms, among some others or universal, that count one of some edges or, with flip = 1,
// of their inverses.
func (g *Graph) limitsOn(others []rules.Atom, edges []edge, flip rules.Role) (limits []rules.Atom) {
	for _, e := range edges {
		e.anySome(func(some rules.Atom) bool {
			role := g.Atoms[some].Role ^ flip
			if !g.Counted.Has(role) {
				return false
			}
			limits = append(limits, g.Limits[role]...)
			for _, a := range others {
				if d := &g.Atoms[a]; d.Kind == rules.AtMost && g.Under(role, d.Role) {
					limits = append(limits, a)
				}
			}
			return false
		})
	}
	return slice.Set(limits)
}

// mergeEdges makes one edge of those that a ≤1 restriction certainly counts, and finds a ≥n that exceeds a ≤m.
func (g *Graph) mergeEdges() {
	c := g.upper
	for _, limit := range g.limitsOn(c.others, g.edges, 0) {
		d, first := g.Atoms[limit], -1
		fills := func(a rules.Atom) bool { return g.Universal.Has(d.Filler) || g.successorOf(a).has(d.Filler) }
		for at := 0; at < len(g.edges); at++ {
			switch e := g.edges[at]; {
			case !g.under(e, 0, d.Role) || !e.anySome(fills):
			case g.Atoms[e.some].N > d.N && e.merged == nil:
				c.fail(e.some.Literal(), limit.Literal())
			case d.N > 1:
			case first < 0:
				first = at
			default:
				m := &merger{[]rules.Atom{e.some}, []rules.Atom{limit}}
				for _, old := range []*merger{e.merged, g.edges[first].merged} {
					if old != nil {
						m.somes, m.limits = append(m.somes, old.somes...), append(m.limits, old.limits...)
					}
				}
				g.edges[first].merged, g.edges = m, slices.Delete(g.edges, at, at+1)
				at--
			}
		}
	}
}

// A neighbour is some copies of a node at the end of an edge or, with flip = 1, at its start.
type neighbour struct {
	*Node
	by     edge
	flip   rules.Role
	copies int32
}

// withinLimits reports whether a node can meet its number restrictions, below a parent if one is given. It takes the
// most specific successors first, and leaves out those whose restriction the earlier neighbours meet.
func (g *Graph) withinLimits(n *Node, parents ...neighbour) bool {
	others := slices.Concat(n.base.others, n.others)
	limits := g.limitsOn(others, n.edges, 0)
	for _, p := range parents {
		limits = append(limits, g.limitsOn(others, []edge{p.by}, 1)...)
	}
	if len(limits) == 0 {
		return true
	}
	kept := parents
	count := func(d rules.Definition) (total int32) {
		for _, k := range kept {
			// The individual that a nominal stands for may have more atoms than its node, and has no copies.
			if named := g.nominalOf(k.Node) >= 0; g.under(k.by, k.flip, d.Role) && (named && d.Kind == rules.AtMost || !named && g.Holds(k.Node, d.Filler)) {
				total = min(total+k.copies, 1e9+1)
			}
		}
		return total
	}
	size := func(e edge) int { return len(e.to.base.label) + len(e.to.label) }
	for _, e := range slices.SortedStableFunc(slices.Values(n.edges), func(a, b edge) int { return size(b) - size(a) }) {
		missing := int32(0)
		e.anySome(func(a rules.Atom) bool {
			missing = max(missing, g.Atoms[a].N-count(g.Atoms[a]))
			return false
		})
		if missing > 0 {
			kept = append(kept, neighbour{e.to, e, 0, missing})
		}
	}
	return !slices.ContainsFunc(limits, func(a rules.Atom) bool { return count(g.Atoms[a]) > g.Atoms[a].N })
}
