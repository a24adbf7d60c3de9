package feature

import (
	"iter"
	"slices"

	"github.com/ontokern/ontokern/internal/bitset"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
)

// Individuals is a set of individuals.
type Individuals = bitset.Set[owl.IndividualID]

// A Graph holds each individual's proved classes, its values, and its links in both directions, with those
// that inverse, symmetric and super-properties imply. Individuals that are the same share one node.
type Graph struct {
	Ontology *owl.Ontology
	// Members holds the proved members of each class.
	Members []Individuals

	node    []owl.IndividualID                      // the lowest individual that is the same
	aliases map[owl.IndividualID][]owl.IndividualID // the others, by node
	standIn []Role
	implied [][]Role
	types   lists[owl.ClassID]
	values  lists[Value]
	groups  lists[group]
	targets []owl.IndividualID
}

// A Value is a data property assertion without its subject.
type Value struct {
	Property owl.DataPropertyID
	Literal  owl.LiteralID
}

// A group is the links of one node by one role: targets[start:end].
type group struct {
	role       Role
	start, end int32
}

// lists hold one list for each individual, as compressed rows.
type lists[T any] struct {
	starts []int32
	items  []T
}

func (l lists[T]) of(u owl.IndividualID) []T { return l.items[l.starts[u]:l.starts[u+1]:l.starts[u+1]] }

// gather files pairs under their individual. It reads them twice, to allocate once.
func gather[T any](n int, pairs func(add func(owl.IndividualID, T))) lists[T] {
	starts := make([]int32, n+2)
	pairs(func(u owl.IndividualID, _ T) { starts[u+2]++ })
	for i := 2; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	items := make([]T, starts[n+1])
	pairs(func(u owl.IndividualID, item T) {
		items[starts[u+1]] = item
		starts[u+1]++
	})
	return lists[T]{starts[:n+1], items}
}

// NewGraph indexes a reasoner's ontology. same gives the lowest individual that each one is proved equal to.
func NewGraph(r *reason.Reasoner, members []Individuals, same func(owl.IndividualID) owl.IndividualID) *Graph {
	return NewGraphOf(r, r.Ontology(), members, same)
}

// NewGraphOf is [NewGraph] for other facts under the reasoner's axioms.
func NewGraphOf(r *reason.Reasoner, o *owl.Ontology, members []Individuals, same func(owl.IndividualID) owl.IndividualID) *Graph {
	n := o.Individuals.Len()
	g := &Graph{Ontology: o, Members: members, node: make([]owl.IndividualID, n), aliases: map[owl.IndividualID][]owl.IndividualID{}}
	for u := range owl.IndividualID(n) {
		if g.node[u] = same(u); g.node[u] != u {
			g.aliases[g.node[u]] = append(g.aliases[g.node[u]], u)
		}
	}
	g.types = gather(n, func(add func(owl.IndividualID, owl.ClassID)) {
		for c, set := range members {
			for u := range set.All() {
				add(u, owl.ClassID(c))
			}
		}
	})
	impliedData := make([][]owl.DataPropertyID, o.DataProperties.Len())
	for p := range impliedData {
		impliedData[p] = r.ImpliedData(owl.DataPropertyID(p))
	}
	g.values = gather(n, func(add func(owl.IndividualID, Value)) {
		for _, f := range o.Values {
			for _, p := range impliedData[f.Property] {
				add(g.node[f.Subject], Value{p, f.Value})
			}
		}
	})
	g.standIn, g.implied = roleClosure(r)
	g.indexLinks()
	return g
}

func (g *Graph) indexLinks() {
	edges := gather(g.Len(), func(add func(owl.IndividualID, uint64)) {
		for _, f := range g.Ontology.Links {
			from, to := g.node[f.Subject], g.node[f.Object]
			for _, r := range g.implied[2*f.Property] {
				add(from, uint64(r)<<32|uint64(to))
			}
			for _, r := range g.implied[2*f.Property+1] {
				add(to, uint64(r)<<32|uint64(from))
			}
		}
	})
	g.groups.starts, g.targets = make([]int32, g.Len()+1), make([]owl.IndividualID, 0, len(edges.items))
	for u := range owl.IndividualID(g.Len()) {
		own := edges.of(u)
		slices.Sort(own)
		own = slices.Compact(own)
		for i, edge := range own {
			if i == 0 || edge>>32 != own[i-1]>>32 {
				g.groups.items = append(g.groups.items, group{role: Role(edge >> 32), start: int32(len(g.targets))})
			}
			g.targets = append(g.targets, owl.IndividualID(uint32(edge)))
			g.groups.items[len(g.groups.items)-1].end = int32(len(g.targets))
		}
		g.groups.starts[u+1] = int32(len(g.groups.items))
	}
}

// Len returns the number of individuals.
func (g *Graph) Len() int { return len(g.node) }

// Node returns the lowest individual that is the same as u.
func (g *Graph) Node(u owl.IndividualID) owl.IndividualID { return g.node[u] }

// Types returns u's proved classes, ascending.
func (g *Graph) Types(u owl.IndividualID) []owl.ClassID { return g.types.of(u) }

// Values returns u's data values.
func (g *Graph) Values(u owl.IndividualID) []Value { return g.values.of(g.node[u]) }

// Links yields each of u's roles with the nodes that it leads to.
func (g *Graph) Links(u owl.IndividualID) iter.Seq2[Role, []owl.IndividualID] {
	return func(yield func(Role, []owl.IndividualID) bool) {
		for _, group := range g.groups.of(g.node[u]) {
			if !yield(group.role, g.targets[group.start:group.end]) {
				return
			}
		}
	}
}

// Fillers returns the nodes that one role leads to from u.
func (g *Graph) Fillers(u owl.IndividualID, r Role) []owl.IndividualID {
	for _, group := range g.groups.of(g.node[u]) {
		if group.role == r {
			return g.targets[group.start:group.end]
		}
	}
	return nil
}

// degree returns the number of a node's links.
func (g *Graph) degree(v owl.IndividualID) int32 {
	groups := g.groups.of(v)
	if len(groups) == 0 {
		return 0
	}
	return groups[len(groups)-1].end - groups[0].start
}

// Names returns all individuals that are the same as u, itself included.
func (g *Graph) Names(u owl.IndividualID) []owl.IndividualID {
	return append([]owl.IndividualID{g.node[u]}, g.aliases[g.node[u]]...)
}
