package rules

import (
	"slices"

	"github.com/ontokern/ontokern/internal/bitset"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason/datatype"
	"github.com/ontokern/ontokern/internal/slice"
)

// A Family is a set of data properties whose values can meet, through the hierarchy or disjointness.
// Values of different families are independent.
type Family struct {
	ID int32
	// Partition is nil if no axiom constrains or inspects the family's values.
	Partition  *datatype.Partition
	Universal  []Atom      // the Data atoms that hold everywhere
	ValueTests []ValueTest // the atoms that a value gives its subject
	Compared   bool        // some key or rule has one of the properties
}

// A ValueTest says that a value of Property in Cells gives its subject Atom. Nil cells stand for any value.
type ValueTest struct {
	Property owl.DataPropertyID
	Cells    bitset.Set[datatype.Cell]
	Atom     Atom
}

// A rangeID is a place in the compiler's ranges. The first is rdfs:Literal.
type rangeID int32

const anyValue rangeID = 0

func (c *compiler) dataRange(r owl.DataRange) (rangeID, error) {
	key := owl.Text(r)
	id, ok := c.rangeOf[key]
	if !ok {
		compiled, err := datatype.Compile(r, c.datatypes)
		if err != nil {
			return anyValue, err
		}
		id = rangeID(len(c.ranges))
		c.rangeOf[key], c.ranges, c.rangeSources = id, append(c.ranges, compiled), append(c.rangeSources, r)
	}
	return id, nil
}

// bound returns an atom for ≥n p.values, or for its negation. The cells come later, with the partition.
func (c *compiler) bound(s shape, negated bool) Atom {
	b := datatype.Bound{AtMost: negated, N: int(s.n), Property: s.property}
	if negated {
		b.N--
	} else if one, _ := c.rangeSources[s.values].(owl.DataOneOf); len(one) == 1 {
		v, _ := datatype.Parse(one[0])
		b.Sole = &v
	}
	c.Bounds, c.boundRanges = append(c.Bounds, b), append(c.boundRanges, s.values)
	return c.atom(Definition{Kind: Data, N: int32(len(c.Bounds) - 1)})
}

type valueTest struct {
	shape
	atom Atom
}

// recogniseValue makes ∃p.values imply a. A stated value gives a at once. For a value that is only
// known to exist, the element chooses between a and ∀p.¬values.
func (c *compiler) recogniseValue(s shape, a Atom) {
	c.valueTests = append(c.valueTests, valueTest{s, a})
	if s.values != anyValue {
		some := s
		some.values = anyValue
		c.emit([]Atom{c.recognise(c.share(some, nil))}, []Atom{a, c.holds(c.share(s, nil).not()).Atom()})
	}
}

// groupProperties forms the families.
func (c *compiler) groupProperties() {
	related := make([][]owl.DataPropertyID, len(c.Properties.Supers))
	for p := range owl.DataPropertyID(len(related)) {
		for _, others := range []bitset.Set[owl.DataPropertyID]{c.Properties.Supers[p], c.Properties.Disjoint[p]} {
			for q := range others.All() {
				related[p], related[q] = append(related[p], q), append(related[q], p)
			}
		}
	}
	c.Families = make([]*Family, len(related))
	for p, members := range closure(related) {
		if c.Families[p] == nil {
			family := &Family{ID: int32(p)}
			for q := range members.All() {
				c.Families[q] = family
			}
		}
	}
	for _, key := range c.Keys {
		c.ruleProperties = append(c.ruleProperties, key.Properties...)
	}
	for _, p := range c.ruleProperties {
		c.Families[p].Compared = true
	}
}

// finishData partitions each family's values, and states every bound and value test in cells.
func (c *compiler) finishData() error {
	c.groupProperties()
	used := make([][]rangeID, len(c.Families)) // by family
	use := func(p owl.DataPropertyID, r rangeID) { used[c.Families[p].ID] = append(used[c.Families[p].ID], r) }
	for p, family := range c.Families {
		if family.Compared || c.Properties.Disjoint[p] != nil {
			use(owl.DataPropertyID(p), anyValue)
		}
	}
	for i, b := range c.Bounds {
		use(b.Property, c.boundRanges[i])
	}
	for id := range used {
		if used[id] = slices.Compact(slices.Sorted(slices.Values(used[id]))); len(used[id]) > 0 {
			partition, err := datatype.NewPartition(slice.Map(used[id], func(r rangeID) *datatype.Range { return c.ranges[r] }))
			if err != nil {
				return err
			}
			c.Families[id].Partition = partition
		}
	}
	cells := func(p owl.DataPropertyID, r rangeID) bitset.Set[datatype.Cell] {
		at, _ := slices.BinarySearch(used[c.Families[p].ID], r)
		return c.Families[p].Partition.Ranges[at]
	}
	for i, b := range c.Bounds {
		c.Bounds[i].Cells = cells(b.Property, c.boundRanges[i])
	}
	for _, test := range c.valueTests {
		w := ValueTest{Property: test.property, Atom: test.atom}
		if test.values != anyValue {
			w.Cells = cells(test.property, test.values)
		}
		c.Families[w.Property].ValueTests = append(c.Families[w.Property].ValueTests, w)
	}
	for i, b := range c.Bounds {
		for _, w := range c.Families[b.Property].ValueTests {
			if !b.AtMost && c.Properties.Supers[b.Property].Has(w.Property) && (w.Cells == nil || w.Cells.Common(b.Cells) == b.Cells.Len()) {
				c.imply(c.atomOf[Definition{Kind: Data, N: int32(i)}], w.Atom.Literal())
			}
		}
	}
	return nil
}
