package graph

import (
	"slices"

	"github.com/ontokern/ontokern/internal/reason/rules"
)

// An edge leads to the successor for an AtLeast atom, or for several that an AtMost atom merges.
type edge struct {
	to     *Node
	some   rules.Atom
	merged *merger
}

// A merger holds the further AtLeast atoms of an edge, and the AtMost atoms that make them share it.
type merger struct{ somes, limits []rules.Atom }

// anySome visits the edge's AtLeast atoms until visit returns true, and reports whether it did.
func (e edge) anySome(visit func(rules.Atom) bool) bool {
	return visit(e.some) || e.merged != nil && slices.ContainsFunc(e.merged.somes, visit)
}

// under reports whether the edge, or with flip = 1 its inverse, has a role.
func (g *Graph) under(e edge, flip, super rules.Role) bool {
	if e.merged == nil {
		return g.Under(g.Atoms[e.some].Role^flip, super)
	}
	return e.anySome(func(a rules.Atom) bool { return g.Under(g.Atoms[a].Role^flip, super) })
}

// findEdges lists the successors of the label in hand, and reports whether it agrees with them. If not, the node has
// more to assume, or there is a conflict.
func (g *Graph) findEdges(n *Node) bool {
	c, somes := g.upper, n.base.needed
	if len(c.somes) > len(n.base.somes) {
		somes = g.neededOf(c.somes)
	} else if somes == nil {
		somes = g.neededOf(c.somes)
		n.base.needed = somes
	}
	g.edges = g.edges[:0]
	for _, a := range somes {
		g.edges = append(g.edges, edge{some: a})
	}
	g.mergeEdges()
	decided := len(n.decisions)
	for at := 0; at < len(g.edges) && !c.failed; at++ {
		g.follow(n, &g.edges[at])
	}
	return !c.failed && len(n.decisions) == decided
}

// follow finds the end of an edge.
func (g *Graph) follow(n *Node, e *edge) {
	c, base := g.upper, g.successorOf(e.some).context
	core := g.core[:0]
	for _, a := range c.alls {
		if all := &g.Atoms[a]; g.under(*e, 0, all.Role) {
			core = append(core, all.Filler)
		}
	}
	if e.merged != nil {
		for _, a := range e.merged.somes {
			core = append(append(core, g.Atoms[a].Filler), g.Range[g.Atoms[a].Role]...)
		}
	}
	g.core = core
	for size, decided := -1, len(n.decisions); size < len(core); {
		if e.to = g.node(base, append(g.sorted[:0], core...)); e.to.refuted {
			g.failThrough(*e)
			return
		}
		size, n.decisions = len(core), n.decisions[:decided]
		g.demandsOnParent(*e, func(a rules.Atom, deniable bool) {
			switch l := g.Atoms[a].Filler; {
			case c.has(l.Not()):
				if deniable && !slices.Contains(core, a.Literal().Not()) {
					core = append(core, a.Literal().Not())
				}
			case !c.has(l) && !l.Negated():
				n.decisions = append(n.decisions, l)
			}
		})
	}
}

// demandsOnParent visits the restrictions of an edge's end whose filler the parent must have. Where the parent cannot,
// a deniable one is false of the successor.
func (g *Graph) demandsOnParent(e edge, visit func(a rules.Atom, deniable bool)) {
	lists := [2][]rules.Atom{e.to.alls}
	if e.merged != nil { // otherwise the context has sent its own already
		lists[1] = e.to.base.alls
	}
	for _, alls := range lists {
		for _, a := range alls {
			if g.under(e, 1, g.Atoms[a].Role) {
				visit(a, true)
			}
		}
	}
	if !e.anySome(func(a rules.Atom) bool { return g.Counted.Has(g.Atoms[a].Role) }) {
		return
	}
	// Where the parent is the only neighbour of some role, it is the one that each ∃ on that role speaks of.
	for _, limit := range g.limitsOn(slices.Concat(e.to.base.others, e.to.others), []edge{e}, 1) {
		if d := g.Atoms[limit]; d.N == 1 && d.Filler == rules.Top.Literal() {
			for _, a := range slices.Concat(e.to.base.somes, e.to.somes) {
				if g.Under(g.Atoms[a].Role, d.Role) {
					visit(a, g.Filed.Has(limit))
				}
			}
		}
	}
}

// failThrough turns a successor's conflict into one between the literals that made it.
func (g *Graph) failThrough(e edge) {
	c, causes := g.upper, []rules.Literal{e.some.Literal()}
	if e.merged != nil {
		for _, a := range slices.Concat(e.merged.somes, e.merged.limits) {
			causes = append(causes, a.Literal())
		}
	}
	for _, l := range e.to.conflict {
		sends := func(a rules.Atom) bool { return g.Atoms[a].Filler == l && g.under(e, 0, g.Atoms[a].Role) }
		if at := slices.IndexFunc(c.alls, sends); at >= 0 {
			causes = append(causes, c.alls[at].Literal())
		} else if d := g.Atoms[l.Atom()]; l.Negated() && d.Kind != rules.Plain && c.has(d.Filler.Not()) {
			causes = append(causes, d.Filler.Not())
		}
	}
	c.fail(causes...)
}
