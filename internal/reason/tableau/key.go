package tableau

import (
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason/abox"
	"github.com/ontokern/ontokern/internal/reason/datatype"
	"github.com/ontokern/ontokern/internal/reason/rules"
)

// onJoining draws in all individuals under a key or a rule, since any two of them may meet.
func (t *Tableau) onJoining(n *node, a rules.Atom, f fact) {
	if t.isolated != nil {
		t.affectOther(f)
		return
	}
	t.include(t.components.keyed)
	if t.rules.Atoms[a].Kind == rules.Ruled {
		t.schedule(n, task{ruleQueue, n.id, int32(a)})
		return
	}
	for _, p := range t.rules.Keys[t.rules.Atoms[a].N].Properties {
		t.schedule(n, task{dataQueue, n.id, t.rules.Families[p].ID})
	}
}

// nameKeyValues turns the values that the data solver chose for a key property into facts, one
// decision at a time, so that keys can compare them. A value from a cell with one to spare for every
// individual can always be made to differ, and stays unnamed. It reports whether none was left.
func (t *Tableau) nameKeyValues(n *node, family *rules.Family, groups []datatype.ValueGroup, data []datum) (done bool) {
	properties := &t.rules.Properties
	stated := func(point datatype.Point, test func(datatype.Fact) bool) bool {
		return slices.ContainsFunc(data, func(d datum) bool { return d.bound.Cells == nil && d.fact.Point == point && test(d.fact) })
	}
	for _, key := range t.rules.Keys {
		if _, ok := t.has(n, key.Atom.Literal()); !ok || t.isolated != nil {
			continue
		}
		for _, p := range key.Properties {
			for _, group := range groups {
				point := group.Point
				switch {
				case t.rules.Families[p] != family || !properties.Has(&group, p):
					continue
				case point.Index >= 0:
					if stated(point, func(f datatype.Fact) bool { return !f.Denied && properties.Supers[f.Property].Has(p) }) {
						continue
					}
				case family.Partition.Sizes[point.Cell] > 1<<30:
					continue
				default:
					for point.Index = 0; stated(point, func(datatype.Fact) bool { return true }); {
						point.Index++
					}
				}
				t.try(t.valueFact(n, point, p))
				return false
			}
		}
	}
	return true
}

// A keyValue is a named neighbour or a data value, with the facts that give it to a node.
type keyValue struct {
	value   [2]int32
	because []fact
}

func (t *Tableau) keyNeighbours(n *node, role rules.Role) (values []keyValue) {
	for m, e := range t.edgesOf(n, role) {
		if f, ok := t.has(m, t.rules.Named.Literal()); ok {
			values = append(values, keyValue{[2]int32{int32(m.id)}, []fact{e.fact, f}})
		}
	}
	return values
}

func (t *Tableau) keyData(n *node, p owl.DataPropertyID) (values []keyValue) {
	for _, d := range t.dataOf(n, t.rules.Families[p]) {
		if f := d.fact; d.bound.Cells == nil && !f.Denied && f.Cell != abox.Opaque && t.rules.Properties.Supers[f.Property].Has(p) {
			_, because := t.find(d.owner, []fact{d.cause})
			values = append(values, keyValue{[2]int32{int32(f.Cell), f.Index}, because})
		}
	}
	return values
}

// applyKeys equates the nodes that share a value of each property of a key, and reports whether
// there were any. It joins the nodes on one property after another.
func (t *Tableau) applyKeys() (found bool) {
	type candidate struct {
		*node
		because []fact
	}
	for _, key := range t.rules.Keys {
		var keyed []candidate
		for _, root := range t.queues[rootQueue].tasks {
			n := t.nodes[root.node]
			if f, ok := t.has(n, key.Atom.Literal()); ok && n.state == active {
				keyed = append(keyed, candidate{n, []fact{f}})
			}
		}
		groups := [][]candidate{keyed}
		split := func(valuesOf func(*node) []keyValue) {
			var next [][]candidate
			for _, group := range groups {
				at := map[[2]int32]int{}
				for _, c := range group {
					for _, v := range valuesOf(c.node) {
						if _, ok := at[v.value]; !ok {
							at[v.value], next = len(next), append(next, nil)
						}
						next[at[v.value]] = append(next[at[v.value]], candidate{c.node, slices.Concat(c.because, v.because)})
					}
				}
			}
			groups = slices.DeleteFunc(next, func(group []candidate) bool { return len(group) < 2 })
		}
		for _, p := range key.Properties {
			split(func(n *node) []keyValue { return t.keyData(n, p) })
		}
		for _, role := range key.Roles {
			split(func(n *node) []keyValue { return t.keyNeighbours(n, role) })
		}
		for _, group := range groups {
			for _, c := range group {
				if c.node != group[0].node {
					t.equate(group[0].node, c.node, slices.Concat(group[0].because, c.because)...)
					found = true
				}
			}
		}
	}
	return found
}
