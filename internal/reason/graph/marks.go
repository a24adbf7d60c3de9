package graph

import (
	"iter"
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason/datatype"
	"github.com/ontokern/ontokern/internal/reason/rules"
)

// marks say what keeps the graph below a node from being a model by itself.
type marks uint8

const (
	doubtful       marks = 1 << iota // it may break a restriction that the graph does not enforce
	reachesNominal                   // it needs [Graph.Confirm]
)

// Refuted reports whether no element can have the node's literals.
func (n *Node) Refuted() bool { return n.refuted || n.base.clash }

// Satisfied reports whether the graph holds a model of a node. That takes [Graph.Confirm] if there are nominals.
func (g *Graph) Satisfied(n *Node) bool {
	return !g.stopped && !n.Refuted() && n.marks&doubtful == 0 && g.nominalOf(n) < 0
}

// Independent reports whether the graph holds a model of a node that involves no individual.
func (g *Graph) Independent(n *Node) bool { return g.Satisfied(n) && n.marks == 0 }

// nominalOf returns the nominal that a node is, or −1.
func (g *Graph) nominalOf(n *Node) int32 {
	for _, others := range [...][]rules.Atom{n.base.others, n.others} {
		for _, a := range others {
			if g.Atoms[a].Kind == rules.Nominal {
				return g.Atoms[a].N
			}
		}
	}
	return -1
}

// spreadMarks marks the nodes that were worked on, now that their successors are final.
func (g *Graph) spreadMarks() {
	for _, n := range g.worked {
		if n.worked = false; g.stopped || n.refuted {
			continue
		}
		if g.nominalOf(n) < 0 {
			g.mark(n, g.ownMarks(n))
		} else if !n.listed {
			n.listed, g.named = true, append(g.named, n)
		}
	}
	g.worked = g.worked[:0]
}

// mark marks a node and all that reach it. A nominal passes nothing on: the ABox's model stands in for its successors.
func (g *Graph) mark(start *Node, m marks) {
	for todo := []*Node{start}; len(todo) > 0; {
		n := todo[len(todo)-1]
		if todo = todo[:len(todo)-1]; n.marks&m == m || g.nominalOf(n) >= 0 {
			continue
		}
		n.marks |= m
		for _, p := range n.parents {
			if p.marks&m != m && slices.ContainsFunc(p.edges, func(e edge) bool { return e.to == n }) {
				todo = append(todo, p.Node)
			}
		}
	}
}

func (g *Graph) ownMarks(n *Node) (m marks) {
	if n.gaveUp || !g.withinLimits(n) || !g.meetsOthers(slices.Concat(n.base.others, n.others)) {
		return doubtful
	}
	for _, e := range n.edges {
		named, counted := g.nominalOf(e.to) >= 0, false
		unsure := e.anySome(func(a rules.Atom) bool {
			d := g.Atoms[a]
			counted = counted || g.Counted.Has(d.Role)
			clashes := func(b rules.Atom) bool { return g.Disjoint[d.Role].Has(g.Atoms[b].Role) }
			return d.N > 1 && (named || e.merged != nil) || g.Disjoint[d.Role] != nil && (named || e.anySome(clashes))
		})
		switch {
		case unsure || counted && !named && !g.withinLimits(e.to, neighbour{n, e, 1, 1}):
			return doubtful
		case named:
			m |= reachesNominal
		default:
			m |= e.to.marks
		}
	}
	return m
}

// meetsOthers reports whether an element's loops are harmless, and its data restrictions can be met.
func (g *Graph) meetsOthers(others []rules.Atom) bool {
	var families []*rules.Family
	for _, a := range others {
		switch d := g.Atoms[a]; d.Kind {
		case rules.Self:
			if g.Counted.Has(d.Role) || g.Disjoint[d.Role] != nil || g.Disjoint[d.Role.Inverse()] != nil {
				return false
			}
		case rules.Keyed, rules.Ruled:
			return false
		case rules.Data:
			if b := g.Bounds[d.N]; !b.AtMost && !slices.Contains(families, g.Families[b.Property]) {
				families = append(families, g.Families[b.Property])
			}
		}
	}
	for _, family := range families {
		var bounds []datatype.Bound
		for _, a := range slices.Concat(family.Universal, others) {
			if d := g.Atoms[a]; d.Kind == rules.Data && g.Families[g.Bounds[d.N].Property] == family {
				bounds = append(bounds, g.Bounds[d.N])
			}
		}
		if _, ok, _ := datatype.Solve(g.limit, &g.Properties, family.Partition.Sizes, bounds, nil); !ok {
			return false
		}
	}
	return true
}

// demands returns what the parents of a nominal's node need its individual to have.
func (g *Graph) demands(n *Node) (owl.IndividualID, []rules.Literal) {
	literals := append(slices.Clip(n.core), n.base.literal)
	if n.base.role != noRole {
		literals = append(literals, g.Range[n.base.role]...)
	}
	return g.abox.Nominals[g.nominalOf(n)], literals
}

// edgesInto yields the edges that lead to a node from nodes that are no nominals.
func (g *Graph) edgesInto(n *Node) iter.Seq2[*Node, edge] {
	return func(yield func(*Node, edge) bool) {
		for _, p := range n.parents {
			for _, e := range p.edges {
				if e.to == n && p.holders > 0 && g.nominalOf(p.Node) < 0 && !yield(p.Node, e) {
					return
				}
			}
		}
	}
}

// A Solver looks for one model of the ABox that covers some individuals, and meets as many assumptions as it can.
// It returns the positive literals of each covered individual there, or nil.
type Solver func(cover []owl.IndividualID, assumptions []rules.Membership) (label func(owl.IndividualID) []rules.Literal)

// Confirm joins the graph with a model of the ABox. A node is doubtful unless each individual that it links to has
// there what the node needs, needs nothing that the node lacks, and does not count such links.
func (g *Graph) Confirm(solve Solver) {
	var cover []owl.IndividualID
	var assumptions []rules.Membership
	named := slices.DeleteFunc(slices.Clone(g.named), func(n *Node) bool { return n.refuted || g.nominalOf(n) < 0 })
	for _, n := range named {
		for range g.edgesInto(n) {
			i, literals := g.demands(n)
			cover = append(cover, i)
			for _, l := range literals {
				assumptions = append(assumptions, rules.Membership{Individual: i, Literal: l})
			}
			break
		}
	}
	if len(cover) == 0 {
		return
	}
	labelOf := solve(cover, assumptions)
	for _, n := range named {
		var label []rules.Literal
		i, literals := g.demands(n)
		for p, e := range g.edgesInto(n) {
			if label == nil && labelOf != nil {
				label = labelOf(i)
			}
			lacks := func(l rules.Literal) bool { return slices.Contains(label, l.Atom().Literal()) == l.Negated() }
			objects := func(l rules.Literal) bool {
				d := g.Atoms[l.Atom()]
				return (d.Kind == rules.AtMost || d.Kind == rules.All && !g.Holds(p, d.Filler)) && g.under(e, 1, d.Role)
			}
			if label == nil || slices.ContainsFunc(literals, lacks) || slices.ContainsFunc(label, objects) {
				g.mark(p, doubtful)
			}
		}
	}
}
