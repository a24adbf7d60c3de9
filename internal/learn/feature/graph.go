package feature

import (
	"iter"
	"sync/atomic"

	"github.com/ontokern/ontokern/internal/bitset"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/sparse"
)

// Individuals is a set of individuals.
type Individuals = bitset.Set[owl.IndividualID]

// A Graph holds each individual's proved classes, its values, and its links in both directions, with those
// that inverse, symmetric and super-properties imply. Individuals that are the same share one node.
type Graph struct {
	Ontology *owl.Ontology

	node    []owl.IndividualID                      // the lowest individual that is the same
	aliases map[owl.IndividualID][]owl.IndividualID // the others, by node
	standIn []Role
	implied [][]Role
	types   sparse.Rows[owl.ClassID]
	values  sparse.Rows[Value]
	groups  sparse.Rows[group]
	targets []owl.IndividualID
	byClass sparse.Rows[owl.IndividualID]
	members []atomic.Pointer[Individuals] // made on first use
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

// NewGraph indexes some facts under a reasoner's axioms. types gives an individual's proved classes, ascending, and
// same the lowest individual that it is proved equal to.
func NewGraph(r *reason.Reasoner, o *owl.Ontology, types func(owl.IndividualID) []owl.ClassID, same func(owl.IndividualID) owl.IndividualID) *Graph {
	n := o.Individuals.Len()
	g := &Graph{Ontology: o, node: make([]owl.IndividualID, n), aliases: map[owl.IndividualID][]owl.IndividualID{}}
	for u := range owl.IndividualID(n) {
		g.types.Append(types(u)...)
		if g.node[u] = same(u); g.node[u] != u {
			g.aliases[g.node[u]] = append(g.aliases[g.node[u]], u)
		}
	}
	g.members = make([]atomic.Pointer[Individuals], o.Classes.Len())
	g.byClass = sparse.Gather(o.Classes.Len(), func(add func(owl.ClassID, owl.IndividualID)) {
		for u := range owl.IndividualID(n) {
			for _, c := range g.Types(u) {
				add(c, u)
			}
		}
	})
	impliedData := make([][]owl.DataPropertyID, o.DataProperties.Len())
	for p := range impliedData {
		impliedData[p] = r.ImpliedData(owl.DataPropertyID(p))
	}
	g.values = sparse.Gather(n, func(add func(owl.IndividualID, Value)) {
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
	edges := sparse.Gather(g.Len(), func(add func(owl.IndividualID, uint64)) {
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
	var groups []group
	g.targets = make([]owl.IndividualID, 0, len(edges.Items()))
	for u := range owl.IndividualID(g.Len()) {
		own := edges.Row(int(u))
		own, groups = slice.Set(own), groups[:0]
		for i, edge := range own {
			if i == 0 || edge>>32 != own[i-1]>>32 {
				groups = append(groups, group{role: Role(edge >> 32), start: int32(len(g.targets))})
			}
			g.targets = append(g.targets, owl.IndividualID(uint32(edge)))
			groups[len(groups)-1].end = int32(len(g.targets))
		}
		g.groups.Append(groups...)
	}
}

// Len returns the number of individuals.
func (g *Graph) Len() int { return len(g.node) }

// Node returns the lowest individual that is the same as u.
func (g *Graph) Node(u owl.IndividualID) owl.IndividualID { return g.node[u] }

// Types returns u's proved classes, ascending.
func (g *Graph) Types(u owl.IndividualID) []owl.ClassID { return g.types.Row(int(u)) }

// Size returns the number of a class's proved members.
func (g *Graph) Size(c owl.ClassID) int { return len(g.byClass.Row(int(c))) }

// Members returns a class's proved members, which the caller must not change.
func (g *Graph) Members(c owl.ClassID) Individuals {
	if g.members[c].Load() == nil {
		set := bitset.New[owl.IndividualID](g.Len())
		for _, u := range g.byClass.Row(int(c)) {
			set.Add(u)
		}
		g.members[c].Store(&set)
	}
	return *g.members[c].Load()
}

// Values returns u's data values.
func (g *Graph) Values(u owl.IndividualID) []Value { return g.values.Row(int(g.node[u])) }

// Links yields each of u's roles with the nodes that it leads to.
func (g *Graph) Links(u owl.IndividualID) iter.Seq2[Role, []owl.IndividualID] {
	return func(yield func(Role, []owl.IndividualID) bool) {
		for _, group := range g.groups.Row(int(g.node[u])) {
			if !yield(group.role, g.targets[group.start:group.end]) {
				return
			}
		}
	}
}

// Fillers returns the nodes that one role leads to from u.
func (g *Graph) Fillers(u owl.IndividualID, r Role) []owl.IndividualID {
	for _, group := range g.groups.Row(int(g.node[u])) {
		if group.role == r {
			return g.targets[group.start:group.end]
		}
	}
	return nil
}

// Degree returns the number of an individual's links.
func (g *Graph) Degree(u owl.IndividualID) int {
	groups := g.groups.Row(int(g.node[u]))
	if len(groups) == 0 {
		return 0
	}
	return int(groups[len(groups)-1].end - groups[0].start)
}

// Names returns all individuals that are the same as u, itself included.
func (g *Graph) Names(u owl.IndividualID) []owl.IndividualID {
	return append([]owl.IndividualID{g.node[u]}, g.aliases[g.node[u]]...)
}
