package rules

import (
	"cmp"
	"slices"

	"github.com/ontokern/ontokern/internal/bitset"
)

// index files the finished atoms under the roles that they concern.
func (c *compiler) index() {
	roles := len(c.Supers)
	subs := make([][]Role, roles)
	for sub, supers := range c.Supers {
		for super := range supers.All() {
			subs[super] = append(subs[super], Role(sub))
		}
	}
	for _, clause := range c.Clauses {
		slices.SortStableFunc(clause.Head, func(a, b Atom) int { return cmp.Compare(c.cost(a), c.cost(b)) })
	}
	c.Range, c.Limits, c.Loops = make([][]Literal, roles), make([][]Atom, roles), make([][]Atom, roles)
	c.Fillers = make([]bitset.Set[Atom], roles)
	c.Universal = NewLabels(c.Rules).universal()
	c.Filed = bitset.New[Atom](len(c.Atoms))
	for i, d := range c.Atoms {
		a := Atom(i)
		universal := c.Universal.Has(a.Literal())
		if universal {
			c.Filed.Add(a)
		}
		switch d.Kind {
		case Plain, Nominal, Keyed:
			continue
		case Data:
			if family := c.Families[c.Bounds[d.N].Property]; universal {
				family.Universal = append(family.Universal, a)
			}
			continue
		case AtMost:
			c.MaxAtMost = max(c.MaxAtMost, int(d.N))
			if filler := d.Filler.Atom(); filler != Top {
				c.Effects[filler].Qualifies = append(c.Effects[filler].Qualifies, a)
			}
		}
		for _, r := range subs[d.Role] {
			switch {
			case d.Kind == Self:
				c.Loops[r], c.Loops[r.Inverse()] = append(c.Loops[r], a), append(c.Loops[r.Inverse()], a)
				continue
			case d.Kind == All && universal:
				c.Range[r] = append(c.Range[r], d.Filler)
				continue
			case d.Kind == AtMost && universal:
				c.Limits[r] = append(c.Limits[r], a)
			}
			c.looksAlong(r).Add(d.Filler.Atom())
			if d.Kind == AtMost {
				c.looksAlong(r.Inverse()) // an element that comes to count wakes its neighbour
			}
		}
	}
	for a, d := range c.Atoms {
		if d.Kind == AtLeast { // the domain follows before any successor is made
			c.Effects[a].Implies = append(c.Effects[a].Implies, c.Range[d.Role.Inverse()]...)
		}
	}
	c.Universal = NewLabels(c.Rules).universal()
}

func (c *compiler) looksAlong(r Role) bitset.Set[Atom] {
	if c.Fillers[r] == nil {
		c.Fillers[r] = bitset.New[Atom](len(c.Atoms))
	}
	return c.Fillers[r]
}

// cost ranks the heads of a clause: first those that add least to a model.
func (c *compiler) cost(a Atom) int {
	switch d := c.Atoms[a]; d.Kind {
	case All, AtMost:
		return 0
	case Data:
		if c.Bounds[d.N].AtMost {
			return 0
		}
		return 2
	case Plain, Keyed:
		return 1
	}
	return 3
}
