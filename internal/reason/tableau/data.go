package tableau

import (
	"slices"

	"github.com/ontokern/ontokern/internal/bitset"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason/abox"
	"github.com/ontokern/ontokern/internal/reason/datatype"
	"github.com/ontokern/ontokern/internal/reason/rules"
)

// A datum is a bound on a node's data values or, if it has no cells, a fact about one of them.
type datum struct {
	bound datatype.Bound
	fact  datatype.Fact
	cause fact
	owner *node // the individual that states it, which was merged into the node
}

// scheduleValues has n check the stated values of an individual that it is, or has taken in.
func (t *Tableau) scheduleValues(n, member *node) {
	if member.individual >= 0 {
		for _, v := range t.abox.Data.Of(member.individual) {
			t.schedule(n, task{dataQueue, n.id, t.rules.Families[v.Property].ID})
		}
	}
}

// dataOf lists all that is known of a node's values in one family.
func (t *Tableau) dataOf(n *node, family *rules.Family) []datum {
	r, data := t.rules, t.data[:0]
	addBound := func(a rules.Atom, f fact) {
		if d := r.Atoms[a]; d.Kind == rules.Data && r.Families[r.Bounds[d.N].Property] == family {
			data = append(data, datum{bound: r.Bounds[d.N], cause: f, owner: n})
		}
	}
	for _, atoms := range [...][]rules.Atom{family.Universal, n.base.Data} {
		for _, a := range atoms {
			addBound(a, always)
		}
	}
	for _, f := range n.restrictions {
		addBound(t.atomOf(f), f)
	}
	for _, f := range n.values {
		if v := t.points[t.variable(f).what]; r.Families[v.Property] == family {
			data = append(data, datum{fact: datatype.Fact{Point: v.Point, Property: v.Property, Denied: f.negated()}, cause: f, owner: n})
		}
	}
	for i := -1; i < len(n.members); i++ {
		member := t.memberAt(n, i)
		if member.individual < 0 {
			continue
		}
		for _, v := range t.abox.Data.Of(member.individual) {
			if r.Families[v.Property] != family {
				continue
			}
			d := datum{fact: datatype.Fact{Point: v.Point, Property: v.Property}, owner: member}
			if v.Cell == abox.Opaque {
				d.bound = datatype.Bound{N: 1, Property: v.Property, Cells: bitset.Full[datatype.Cell](len(family.Partition.Sizes))}
			}
			data = append(data, d)
		}
	}
	t.data = data
	return data
}

func (t *Tableau) solveData(family *rules.Family, data []datum) ([]datatype.ValueGroup, bool) {
	t.undone += joinCost * len(data)
	t.bounds, t.dataFacts = t.bounds[:0], t.dataFacts[:0]
	for _, d := range data {
		if d.bound.Cells != nil {
			t.bounds = append(t.bounds, d.bound)
		} else {
			t.dataFacts = append(t.dataFacts, d.fact)
		}
	}
	if len(t.dataFacts) == 0 && !slices.ContainsFunc(t.bounds, func(b datatype.Bound) bool { return !b.AtMost }) {
		return nil, true
	}
	values, found, sure := datatype.Solve(t.ctx, &t.rules.Properties, family.Partition.Sizes, t.bounds, t.dataFacts)
	t.gaveUp = t.gaveUp || !found && !sure
	return values, found
}

// checkData looks for values that meet a node's restrictions, and reports whether that is finished.
func (t *Tableau) checkData(n *node, family *rules.Family) (done bool) {
	data := t.dataOf(n, family)
	if groups, ok := t.solveData(family, data); ok {
		return !family.Compared || t.nameKeyValues(n, family, groups, data)
	}
	// Blame only what the clash needs.
	for i := len(data) - 1; i >= 0 && !t.gaveUp; i-- {
		if d := data[i]; t.variable(d.cause).level > 0 || d.owner != n {
			rest := slices.Delete(slices.Clone(data), i, i+1)
			if _, ok := t.solveData(family, rest); !ok {
				data = rest
			}
		}
	}
	if t.gaveUp {
		return false
	}
	because := t.because[:0]
	for _, d := range data {
		_, because = t.find(d.owner, append(because, d.cause))
	}
	t.fail(because...)
	return false
}

// valueFact returns the fact that n has a data value.
func (t *Tableau) valueFact(n *node, point datatype.Point, p owl.DataPropertyID) fact {
	v := abox.Value{Point: point, Property: p}
	id, ok := t.pointIDs[v]
	if !ok {
		id = int32(len(t.points))
		t.pointIDs[v], t.points = id, append(t.points, v)
	}
	return t.factOf(statement{valueFact, n.id, n.id, id})
}

func (t *Tableau) onValue(n *node, point int32, f fact) {
	if n.state != active {
		if n, because := t.find(n, append(t.because[:0], f)); n.state == active {
			t.imply(t.factOf(statement{valueFact, n.id, n.id, point})|f&1, because...)
		}
		return
	}
	n.values = append(n.values, f)
	t.log(gotValue, n)
	t.touch(n)
	t.schedule(n, task{dataQueue, n.id, t.rules.Families[t.points[point].Property].ID})
}
