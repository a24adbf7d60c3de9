package rules

import (
	"cmp"
	"slices"

	"github.com/ontokern/ontokern/internal/bitset"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/slice"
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
	costs := make([]float32, len(c.Atoms))
	for _, clause := range c.Clauses {
		head := slices.Clone(clause.Head)
		slices.SortStableFunc(head, func(a, b Atom) int { return cmp.Compare(c.cost(a.Literal(), costs), c.cost(b.Literal(), costs)) })
		copy(clause.Head, head)
	}
	c.lazyWith = map[Literal][]owl.ClassID{}
	for _, lazy := range c.Lazy {
		c.lazyWith[lazy.Necessary.Literal()] = append(c.lazyWith[lazy.Necessary.Literal()], lazy.Class)
	}
	capacities := map[Atom]int32{}
	for id := 0; id < len(c.Clauses) && c.Nominals != nil; id++ {
		if clause := &c.Clauses[id]; len(clause.Head) > 1 {
			clause.Capacity = c.capacity(clause.Head, capacities)
		}
	}
	c.markFrequent()
	c.Range, c.Limits, c.Loops = make([][]Literal, roles), make([][]Atom, roles), make([][]Atom, roles)
	c.Fillers, c.Counted = make([]bitset.Set[Atom], roles), bitset.New[Role](roles)
	c.Universal = NewLabels(c.Rules).universal()
	c.Filed = bitset.New[Atom](len(c.Atoms))
	for i, d := range c.Atoms {
		a := Atom(i)
		universal := c.Universal.Has(a.Literal())
		if universal {
			c.Filed.Add(a)
		}
		switch d.Kind {
		case Plain, Nominal, Keyed, Ruled:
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
				c.Counted.Add(r)
				c.Counted.Add(r.Inverse())
				c.looksAlong(r.Inverse()) // an element that comes to count brings its neighbour into the model
			}
		}
	}
	for a, d := range c.Atoms {
		if d.Kind == AtLeast { // the domain follows before any successor is made
			c.Effects[a].Implies = append(c.Effects[a].Implies, c.Range[d.Role.Inverse()]...)
		}
	}
	c.Universal = NewLabels(c.Rules).universal()
	bare := NewLabels(c.Rules).Add(c.Universal, c.Named.Literal())
	c.BareIsInert = c.Nominals == nil && c.Joining == nil || len(bare.Choices)+len(bare.AtLeasts)+len(bare.Others)+len(bare.Data) == 0
}

// capacity returns a bound on the number of elements that have one of some atoms, or 0 if it finds none.
func (c *compiler) capacity(atoms []Atom, known map[Atom]int32) (total int32) {
	for _, a := range atoms {
		if _, ok := known[a]; !ok {
			known[a] = 0
			least := func(options ...Atom) {
				if n := c.capacity(options, known); n > 0 && (known[a] == 0 || n < known[a]) {
					known[a] = n
				}
			}
			for _, l := range c.Effects[a].Implies {
				if !l.Negated() {
					least(l.Atom())
				}
			}
			for _, id := range c.Effects[a].Clauses {
				if len(c.Clauses[id].Body) == 1 {
					least(c.Clauses[id].Head...)
				}
			}
			if c.Atoms[a].Kind == Nominal {
				known[a] = 1
			}
		}
		if total += known[a]; known[a] == 0 || total > 1<<29 {
			return 0
		}
	}
	return total
}

// frequent is the number of clauses from which it is quicker to go through a label than through them.
const frequent = 128

func (c *compiler) markFrequent() {
	for a := range c.Effects {
		c.Effects[a].Frequent = len(c.Effects[a].Clauses) > frequent
	}
	rare := func(a Atom) bool { return !c.Effects[a].Frequent }
	for a := range c.Effects {
		if e := &c.Effects[a]; e.Frequent {
			e.Clauses = slices.DeleteFunc(e.Clauses, func(id ClauseID) bool { return slices.ContainsFunc(c.Clauses[id].Body, rare) })
		}
	}
}

func (c *compiler) looksAlong(r Role) bitset.Set[Atom] {
	if c.Fillers[r] == nil {
		c.Fillers[r] = bitset.New[Atom](len(c.Atoms))
	}
	return c.Fillers[r]
}

// cost estimates how much an atom adds to a model, so that clauses try their cheapest head first. A
// new node weighs most. The costs are kept in known, plus one; a cycle counts for nothing.
func (c *compiler) cost(l Literal, known []float32) float32 {
	a := l.Atom()
	if l.Negated() || known[a] > 0 {
		return max(0, known[a]-1) * float32(1-l&1)
	}
	known[a] = 1
	total := float32(0.01)
	switch d := c.Atoms[a]; d.Kind {
	case All:
		total = c.cost(d.Filler, known) / 2
	case AtLeast:
		total = float32(d.N) * (1 + c.cost(d.Filler, known))
	case Nominal, Self:
		total = 1
	case Data:
		if c.Bounds[d.N].AtMost {
			total = 0
		}
	}
	for _, implied := range c.Effects[a].Implies {
		total += c.cost(implied, known)
	}
	for _, id := range c.Effects[a].Clauses {
		if clause := c.Clauses[id]; len(clause.Body) == 1 {
			total += slices.Min(slice.Map(clause.Head, func(h Atom) float32 { return c.cost(h.Literal(), known) }))
		}
	}
	known[a] = 1 + min(total, 1e6)
	return known[a] - 1
}
