package link

import (
	"cmp"
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/sparse"
)

// A graph indexes some of the data's links, and all its types, from both ends.
type graph struct {
	*Data
	edges   int
	targets []Node
	groups  sparse.Rows[group] // by node, sorted by role
	degree  []int32
	// sources lists the nodes that have each role, those with most links of it first.
	sources sparse.Rows[Node]
	usage   []usage // by role
	// A mark is a role or a class that a node has. marked counts the nodes with each, and with those that also have a role.
	marked []int32
	with   sparse.Matrix[float32]
}

// A group is the links of one role from one node: targets[start:end], sorted.
type group struct {
	role       Role
	start, end int32
}

// usage counts a role's links, the loops and those whose ends are also joined otherwise, and the nodes with just one.
type usage struct{ links, loops, parallel, single int }

func newGraph(d *Data, links []Link) *graph {
	g := &graph{Data: d, edges: 2 * (len(links) + len(d.types)), degree: make([]int32, d.nodes()), usage: make([]usage, d.roles())}
	from := sparse.Gather(d.nodes(), func(add func(Node, Link)) {
		for _, part := range [][]Link{links, d.types} {
			for _, l := range part {
				add(l.From, l)
				add(l.To, l.Reversed())
			}
		}
	})
	g.targets = make([]Node, 0, g.edges)
	var groups []group
	joins := make([]int32, d.nodes())
	for n := range d.nodes() {
		own := from.Row(n)
		slices.SortFunc(own, func(a, b Link) int { return cmp.Or(cmp.Compare(a.Role, b.Role), cmp.Compare(a.To, b.To)) })
		groups, g.degree[n] = groups[:0], int32(len(own))
		for i, l := range own {
			if i == 0 || l.Role != own[i-1].Role {
				groups = append(groups, group{l.Role, int32(len(g.targets)), 0})
			}
			g.targets = append(g.targets, l.To)
			groups[len(groups)-1].end = int32(len(g.targets))
			joins[l.To]++
		}
		for _, l := range own {
			u := &g.usage[l.Role]
			u.links, u.loops, u.parallel = u.links+1, u.loops+count(l.To == l.From), u.parallel+count(joins[l.To] > 1)
		}
		for _, l := range own {
			joins[l.To] = 0
		}
		g.groups.Append(groups...)
	}
	g.indexSources()
	g.countMarks()
	return g
}

func count(holds bool) int { return int(fit.Flag(holds)) }

func (g *graph) indexSources() {
	g.sources = sparse.Gather(g.roles(), func(add func(Role, Node)) {
		for n := range g.nodes() {
			for _, own := range g.groups.Row(n) {
				add(own.role, Node(n))
			}
		}
	})
	sizes := make([]int, g.nodes())
	for r := range g.usage {
		for _, n := range g.sources.Row(r) {
			sizes[n] = len(g.to(n, Role(r)))
			g.usage[r].single += count(sizes[n] == 1)
		}
		slices.SortStableFunc(g.sources.Row(r), func(a, b Node) int { return sizes[b] - sizes[a] })
	}
}

func (g *graph) countMarks() {
	g.marked = make([]int32, g.roles()+g.Ontology.Classes.Len())
	for n := range Node(g.nodes()) {
		g.eachMark(n, func(mark int32) { g.marked[mark]++ })
	}
	counts := make([]float32, len(g.marked))
	for r := range g.roles() {
		var marks []int32
		for _, n := range g.sources.Row(r) {
			g.eachMark(n, func(mark int32) {
				if counts[mark]++; counts[mark] == 1 {
					marks = append(marks, mark)
				}
			})
		}
		values := make([]float32, len(marks))
		for i, mark := range marks {
			values[i], counts[mark] = counts[mark], 0
		}
		g.with.Append(marks, values)
	}
}

func (g *graph) eachMark(n Node, visit func(mark int32)) {
	for _, own := range g.groups.Row(int(n)) {
		if own.role != g.typeRole() {
			visit(int32(own.role))
			continue
		}
		for _, class := range g.of(own) {
			visit(int32(g.roles()) + int32(class-g.firstClass()))
		}
	}
}

// condition returns a mark as a role and where it leads.
func (g *graph) condition(mark int32) (Role, Node) {
	if class := int(mark) - g.roles(); class >= 0 {
		return g.typeRole(), g.firstClass() + Node(class)
	}
	return Role(mark), anyNode
}

func (g *graph) of(own group) []Node { return g.targets[own.start:own.end] }

func (g *graph) group(n Node, r Role) group {
	for _, own := range g.groups.Row(int(n)) {
		if own.role == r {
			return own
		} else if own.role > r {
			break
		}
	}
	return group{}
}

// to returns the nodes that a role leads to from one, sorted.
func (g *graph) to(n Node, r Role) []Node { return g.of(g.group(n, r)) }

// Has reports whether a link is there.
func (g *graph) Has(l Link) bool { return sparse.Has(g.to(l.From, l.Role), l.To) }

// stride returns the step that takes at most limit of n items, evenly spread.
func stride(n, limit int) int { return max(1, (n+limit-1)/limit) }

// A table holds a value for some nodes, and is cleared in the time that it took to fill.
type table[T any] struct {
	place  []int32 // by node, plus one
	nodes  []Node
	values []T
}

func newTable[T any](nodes int) table[T] { return table[T]{place: make([]int32, nodes)} }

// at returns a node's value, which starts as zero. It is valid until another node is added.
func (t *table[T]) at(n Node) *T {
	if t.place[n] == 0 {
		var zero T
		t.nodes, t.values = append(t.nodes, n), append(t.values, zero)
		t.place[n] = int32(len(t.nodes))
	}
	return &t.values[t.place[n]-1]
}

func (t *table[T]) has(n Node) bool { return t.place[n] != 0 }

func (t *table[T]) clear() {
	for _, n := range t.nodes {
		t.place[n] = 0
	}
	t.nodes, t.values = t.nodes[:0], t.values[:0]
}
