package tableau

import (
	"context"
	"iter"
	"slices"

	"github.com/ontokern/ontokern/internal/bitset"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason/abox"
	"github.com/ontokern/ontokern/internal/reason/datatype"
	"github.com/ontokern/ontokern/internal/reason/rules"
	"github.com/ontokern/ontokern/internal/sparse"
)

// A finite model may have so many unnamed elements for each individual, and in all at least so many. More would
// prove more inputs consistent, and waste more time where every model is infinite.
const (
	finiteRatio = 20
	finiteFloor = 20_000
)

// A Model is one model of all individuals, which other axioms can be tested on.
type Model struct {
	t          *Tableau
	values     sparse.Rows[owl.ValueFact]
	incomplete bitset.Set[rules.Role]
}

// FindModel returns nil if the search finds none. It prefers a finite model, since all of that can be seen.
func FindModel(ctx context.Context, a *abox.ABox) *Model {
	t := New(ctx, a, nil).Uncached()
	t.finite, t.maxNodes = true, min(maxNodes, finiteFloor+finiteRatio*a.Individuals)
	if t.Solve(a.Same, nil, false) != Found {
		if t = New(ctx, a, nil).Uncached(); t.Solve(a.Same, nil, false) != Found {
			return nil
		}
	}
	m := &Model{t: t, incomplete: bitset.New[rules.Role](len(a.Rules.Supers))}
	for _, id := range t.tree {
		for _, e := range t.nodes[id].edges {
			if !t.finite {
				m.incomplete.Or(a.Rules.Supers[e.role])
				m.incomplete.Or(a.Rules.Supers[e.role.Inverse()])
			}
		}
	}
	m.values = sparse.Gather(len(t.nodes), func(add func(int, owl.ValueFact)) {
		for _, v := range a.Values {
			add(int(m.ElementOf(v.Subject)), v)
		}
	})
	return m
}

// Elements yields the nodes that are there.
func (m *Model) Elements() iter.Seq[rules.Element] {
	return func(yield func(rules.Element) bool) {
		for _, n := range m.t.nodes[1:] {
			if n.state == active && !yield(rules.Element(n.id)) {
				return
			}
		}
	}
}

// ElementOf returns the element that an individual names.
func (m *Model) ElementOf(i owl.IndividualID) rules.Element {
	n, _ := m.t.find(m.t.nodeOf(i), m.t.because[:0])
	return rules.Element(n.id)
}

// Has reports whether an element has an atom.
func (m *Model) Has(x rules.Element, a rules.Atom) bool {
	_, ok := m.t.has(m.t.nodes[x], a.Literal())
	return ok
}

// Neighbours implements [rules.Model].
func (m *Model) Neighbours(x rules.Element, role rules.Role) iter.Seq[rules.Element] {
	return func(yield func(rules.Element) bool) {
		for to := range m.t.edgesOf(m.t.nodes[x], role) {
			if !yield(rules.Element(to.id)) {
				return
			}
		}
	}
}

// Incomplete reports whether a role leads to or from nodes that stand for many elements.
func (m *Model) Incomplete(role rules.Role) bool { return m.incomplete.Has(role) }

// Values implements [rules.Model].
func (m *Model) Values(x rules.Element, p owl.DataPropertyID) (values []owl.Literal, all bool) {
	r := m.t.rules
	for _, v := range m.values.Row(int(x)) {
		if r.Properties.Supers[v.Property].Has(p) {
			values = append(values, m.t.abox.Literal(v.Value))
		}
	}
	family := r.Families[p]
	if family.Partition == nil {
		return values, true
	}
	data := m.t.dataOf(m.t.nodes[x], family)
	metByStated := func(b datatype.Bound) bool {
		return b.N == 1 && slices.ContainsFunc(data, func(d datum) bool {
			stated := d.fact != (datatype.Fact{}) || d.bound.Cells == nil
			return stated && d.cause == always && r.Properties.Supers[d.fact.Property].Has(b.Property) &&
				(b.Cells.Has(d.fact.Cell) || b.Cells.Len() == len(family.Partition.Sizes))
		})
	}
	return values, len(m.t.nodes[x].values) == 0 && !slices.ContainsFunc(data, func(d datum) bool {
		return d.bound.Cells != nil && !d.bound.AtMost && !metByStated(d.bound)
	})
}

// Accepts reports whether a stated value of an unknown datatype fits the model, whichever value it is.
func (m *Model) Accepts(v owl.ValueFact) bool {
	r := m.t.rules
	family := r.Families[v.Property]
	if family.Partition == nil {
		return true
	}
	if family.Compared || r.Properties.Disjoint[v.Property] != nil || slices.ContainsFunc(family.ValueTests, func(t rules.ValueTest) bool { return t.Cells != nil }) {
		return false
	}
	x := m.ElementOf(v.Subject)
	for _, d := range slices.Clone(m.t.dataOf(m.t.nodes[x], family)) {
		if b := d.bound; b.AtMost && r.Properties.Supers[v.Property].Has(b.Property) && !b.Cells.Empty() {
			if values, all := m.Values(x, b.Property); !all || len(values) > b.N {
				return false
			}
		}
	}
	return true
}
