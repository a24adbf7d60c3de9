package tableau

import (
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/sparse"
)

// A component is a place in Components.members. 0 is none.
type component int32

// Components records which individuals' parts of one model depend on each other.
//
// An individual in no component has a model of its own that fits whatever the others do. So has each
// component as a whole. A later search may therefore leave out every individual that it does not
// reach, as long as it takes in the whole component of one that it does.
type Components struct {
	of      []component
	members [][]owl.IndividualID
	keyed   component // of the individuals under a key or a rule
}

// Holds reports whether an individual is in a component.
func (c *Components) Holds(i owl.IndividualID) bool { return c.of != nil && c.of[i] != 0 }

func (t *Tableau) include(c component) {
	if c == 0 || t.included.Has(c) || t.isolated != nil {
		return
	}
	t.included.Add(c)
	t.changes = append(t.changes, change{includedComponent, nodeID(c)})
	for _, i := range t.components.members[c] {
		t.queues[includeQueue].push(task{queue: includeQueue, what: int32(i)})
	}
}

// Components divides the individuals of the model that was just found.
func (t *Tableau) Components() *Components {
	t.findBlockers()
	parts := sparse.NewPartition[nodeID](len(t.nodes))
	for _, postponed := range t.postponed {
		for n := t.nodes[postponed.node]; n.blocker != 0; n = t.nodes[n.parent] {
			parts.Join(n.id, n.blocker)
		}
	}
	keyed := nodeID(0)
	for _, n := range t.nodes[1:] {
		if n.state == absent || n.individual >= 0 && !n.touched {
			continue
		}
		if n.owner != 0 {
			parts.Join(n.id, n.owner)
		}
		if n.state == merged {
			parts.Join(n.id, n.into)
		}
		if n.state != active {
			continue
		}
		for _, e := range n.edges {
			parts.Join(n.id, e.to)
		}
		t.joinNeighbours(n, parts)
		for _, a := range t.rules.Joining {
			if _, ok := t.has(n, a.Literal()); ok {
				if keyed == 0 {
					keyed = n.id
				}
				parts.Join(n.id, keyed)
			}
		}
	}
	c := &Components{of: make([]component, t.abox.Individuals), members: [][]owl.IndividualID{nil}}
	numbers := make([]component, len(t.nodes))
	for i := range t.Covered() {
		part := parts.Find(t.individuals[i])
		if numbers[part] == 0 {
			numbers[part], c.members = component(len(c.members)), append(c.members, nil)
		}
		c.of[i] = numbers[part]
		c.members[c.of[i]] = append(c.members[c.of[i]], i)
	}
	c.keyed = numbers[parts.Find(keyed)]
	return c
}

// joinNeighbours joins n with the individuals whose facts it may rely on through a stated link: those
// that have, beyond their saturated label, an atom that a restriction on the link's role tests.
func (t *Tableau) joinNeighbours(n *node, parts sparse.Partition[nodeID]) {
	if n.individual < 0 {
		return
	}
	for _, e := range t.abox.Edges.Of(n.individual) {
		for _, f := range t.nodes[t.individuals[e.To]].label {
			if t.rules.Fillers[e.Role].Has(t.atomOf(f)) {
				parts.Join(n.id, t.individuals[e.To])
				break
			}
		}
	}
}
