package graph

import (
	"slices"

	"github.com/ontokern/ontokern/internal/reason/rules"
	"github.com/ontokern/ontokern/internal/slice"
)

// A Node is an element with a context's literals and some more.
type Node struct {
	base *context
	core []rules.Literal // sorted

	// The search: what was chosen or assumed for a successor, and the sets of literals that cannot hold together.
	decisions []rules.Literal
	nogoods   [][]rules.Literal

	// The result, beyond the context's.
	label               []rules.Literal
	somes, alls, others []rules.Atom
	edges               []edge
	refuted             bool
	conflict            []rules.Literal // the part of core that refutes it

	parents []parent // may hold former ones
	holders int32    // edges and questions that lead here
	marks   marks
	gaveUp  bool

	queued, stale, worked, listed, asked bool
}

type parent struct {
	*Node
	role rules.Role // noRole if any change concerns it
}

// Past these bounds nodes are doubtful, and left to the tableau. They keep the graph within about 2 GB, and one node's
// search, which learns less than the tableau's, within milliseconds.
const (
	maxNodes   = 4 << 20
	maxNogoods = 200
)

// node returns the one node with a context and some literals, which it may reorder.
func (g *Graph) node(base *context, core []rules.Literal) *Node {
	core = slices.DeleteFunc(slice.Set(core), func(l rules.Literal) bool { return base.has(l) || g.Universal.Has(l) })
	g.key = rules.AppendKey(rules.AppendKey(g.key[:0], []int32{base.id}), core)
	n := g.nodes[string(g.key)]
	if n == nil {
		n = &Node{base: base, core: slices.Clone(core), stale: true, gaveUp: len(g.nodes) > maxNodes}
		g.nodes[string(g.key)] = n
	}
	return n
}

func (g *Graph) hold(n *Node) {
	if n.holders++; n.stale {
		g.enqueue(n)
	}
}

func (g *Graph) enqueue(n *Node) {
	if n.stale = false; !n.queued && !n.refuted {
		n.queued, g.todo = true, append(g.todo, n)
	}
}

// has reports whether the node's label has a literal.
func (g *Graph) has(n *Node, l rules.Literal) bool {
	return slices.Contains(n.label, l) || n.base.has(l) || g.Universal.Has(l)
}

// Holds reports whether a literal is true of a node in the model, where an atom that was not derived is false.
func (g *Graph) Holds(n *Node, l rules.Literal) bool {
	return g.has(n, l.Atom().Literal()) != l.Negated()
}

// solve finds a label that the node's successors agree with, as far as they are known, or refutes the node.
func (g *Graph) solve(n *Node) {
	if !n.worked {
		n.worked, g.worked = true, append(g.worked, n)
	}
	c := g.upper
	for !n.gaveUp {
		if g.search(n) {
			g.store(n)
			return
		}
		blamed := c.blamed()
		if !slices.ContainsFunc(blamed, func(l rules.Literal) bool { return !slices.Contains(n.core, l) }) {
			n.refuted, n.conflict = true, blamed
			for _, p := range n.parents {
				g.enqueue(p.Node)
			}
			break
		}
		n.nogoods = append(n.nogoods, blamed)
		n.gaveUp = len(n.nogoods) > maxNogoods
	}
	g.relink(n, nil)
}

// search repeats the node's decisions that are still open, and makes more until nothing is left to decide or there is a conflict.
func (g *Graph) search(n *Node) bool {
	c := g.upper
	c.load(n.base)
	for _, l := range n.core {
		c.assume(l)
	}
	for next := 0; c.propagate(); {
		switch {
		case c.applyNogoods(n.nogoods):
		case next < len(n.decisions):
			if l := n.decisions[next]; !c.has(l.Not()) {
				c.assume(l)
			}
			next++
		case len(c.choices) > 0:
			n.decisions = append(n.decisions, c.firstOption())
		case g.findEdges(n):
			return true
		}
	}
	return false
}

// applyNogoods negates the last open literal of each nogood, and reports whether anything has changed.
func (c *closure) applyNogoods(nogoods [][]rules.Literal) bool {
	before := len(c.list)
	for _, nogood := range nogoods {
		open := slices.IndexFunc(nogood, func(l rules.Literal) bool { return !c.has(l) })
		if open < 0 {
			c.fail(nogood...)
		} else if !slices.ContainsFunc(nogood[open+1:], func(l rules.Literal) bool { return !c.has(l) }) && !c.has(nogood[open].Not()) {
			c.add(nogood[open].Not(), slices.Concat(nogood[:open], nogood[open+1:])...)
		}
	}
	return c.failed || len(c.list) > before
}

// store keeps the label and the edges that were found, and tells the parents that the change concerns.
func (g *Graph) store(n *Node) {
	c := g.upper
	if label := c.list[c.given:]; !slices.Equal(label, n.label) {
		before := n.alls
		n.label, n.somes = slices.Clone(label), slices.Clone(c.somes[len(n.base.somes):])
		n.alls, n.others = slices.Clone(c.alls[len(n.base.alls):]), slices.Clone(c.others[len(n.base.others):])
		gained := slices.DeleteFunc(c.alls[len(n.base.alls):], func(a rules.Atom) bool { return slices.Contains(before, a) })
		for _, p := range n.parents {
			if p.role == noRole || !p.queued && slices.ContainsFunc(gained, func(a rules.Atom) bool { return g.Under(p.role.Inverse(), g.Atoms[a].Role) }) {
				g.enqueue(p.Node)
			}
		}
	}
	g.relink(n, g.edges)
}

func (g *Graph) relink(n *Node, edges []edge) {
	for _, e := range edges {
		if g.hold(e.to); !slices.ContainsFunc(n.edges, func(old edge) bool {
			return old.to == e.to && old.some == e.some && (old.merged == nil) == (e.merged == nil)
		}) {
			p := parent{n, g.Atoms[e.some].Role}
			if e.merged != nil || g.Counted.Has(p.role) {
				p.role = noRole
			}
			e.to.parents = append(e.to.parents, p)
		}
	}
	for _, e := range n.edges {
		e.to.holders--
	}
	n.edges = append(n.edges[:0], edges...)
}
