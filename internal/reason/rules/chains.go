package rules

import (
	"slices"

	"github.com/ontokern/ontokern/internal/bitset"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/slice"
)

// A chain says that a path of roles implies a role.
type chain struct {
	path  []Role
	super Role
	axiom owl.AxiomID
}

// keepRegular takes the chains, shortest first, that leave the hierarchy regular: expanding a role
// into its paths must come to an end.
func (c *compiler) keepRegular(chains []chain) {
	c.complex = bitset.New[Role](len(c.Supers))
	c.chains = make([][]chain, len(c.Supers))
	slices.SortStableFunc(chains, func(a, b chain) int { return len(c.inner(a)) - len(c.inner(b)) })
	needs := make([][]Role, len(c.Supers)) // the roles that expanding a role expands
	for _, forward := range chains {
		backward := chain{slice.Map(forward.path, Role.Inverse), forward.super.Inverse(), forward.axiom}
		slices.Reverse(backward.path)
		before := slices.Clone(needs)
		for _, ch := range []chain{forward, backward} {
			for super := range c.Supers[ch.super].All() {
				needs[super] = append(slices.Clip(needs[super]), c.inner(ch)...)
			}
		}
		if reaches(needs, c.inner(forward), c.Supers[forward.super]) {
			needs, c.irregular = before, append(c.irregular, forward)
			continue
		}
		for _, ch := range []chain{forward, backward} {
			c.complex.Or(c.Supers[ch.super])
			for super := range c.Supers[ch.super].All() {
				c.chains[super] = append(c.chains[super], ch)
			}
		}
	}
}

// inner returns a chain's path without the implied role itself at either end.
func (c *compiler) inner(ch chain) []Role {
	first, last := c.equivalent(ch.path[0], ch.super), c.equivalent(ch.path[len(ch.path)-1], ch.super)
	switch {
	case first && last && len(ch.path) == 2:
		return nil
	case first:
		return ch.path[1:]
	case last:
		return ch.path[:len(ch.path)-1]
	}
	return ch.path
}

// reaches reports whether a goal, or the inverse of one, can be reached from some start.
func reaches(next [][]Role, starts []Role, goals bitset.Set[Role]) bool {
	seen := bitset.New[Role](len(next))
	for todo := slices.Clone(starts); len(todo) > 0; {
		at := todo[len(todo)-1]
		if todo = todo[:len(todo)-1]; goals.Has(at) || goals.Has(at.Inverse()) {
			return true
		}
		if !seen.Has(at) {
			seen.Add(at)
			todo = append(todo, next[at]...)
		}
	}
	return false
}

// all returns a literal that implies ∀r.filler, along chains too. For a role with chains it builds the
// automaton of Horrocks and Sattler, with an atom for each state:
//
//	start —r→ end      start —s₁…sₙ→ end     for s₁∘…∘sₙ ⊑ r
//	end —ε→ start      for r∘r ⊑ r           end —s₂…sₙ→ end   for r∘s₂∘…∘sₙ ⊑ r
//	                                         start —s₁…sₙ₋₁→ start   for s₁∘…∘sₙ₋₁∘r ⊑ r
func (c *compiler) all(r Role, filler Literal) Literal {
	if filler == Top.Literal() {
		return filler
	}
	key := Definition{Kind: All, Role: r, Filler: filler}
	if len(c.chains[r]) == 0 {
		return c.atom(key).Literal()
	}
	if start, ok := c.automata[key]; ok {
		return start.Literal()
	}
	start, end := c.fresh(), c.fresh()
	c.automata[key] = start
	c.imply(end, filler)
	c.imply(start, c.atom(Definition{Kind: All, Role: r, Filler: end.Literal()}).Literal())
	along := func(from Atom, path []Role, to Atom) {
		l := to.Literal()
		for _, step := range slices.Backward(path) {
			l = c.all(step, l)
		}
		c.imply(from, l)
	}
	for _, ch := range c.chains[r] {
		switch inner := c.inner(ch); {
		case !c.equivalent(ch.super, r):
			along(start, []Role{ch.super}, end)
		case len(inner) == len(ch.path):
			along(start, inner, end)
		case len(inner) == 0:
			along(end, nil, start)
		case c.equivalent(ch.path[0], r):
			along(end, inner, end)
		default:
			along(start, inner, start)
		}
	}
	return start.Literal()
}

// dropIdleChains forgets the chains with a step that no edge can take. An imported ontology of
// relations brings many such, and each would multiply the automata.
func (c *compiler) dropIdleChains(probes []owl.ClassExpression) {
	taken := bitset.New[Role](len(c.Supers))
	take := func(r Role) {
		if !taken.Has(r) {
			taken.Or(c.Supers[r])
			taken.Or(c.Supers[r.Inverse()])
		}
	}
	mentioned := func(x owl.Object) {
		owl.Entities(x, func(e owl.Entity) {
			if e.Kind != owl.ObjectPropertyKind {
				return
			}
			if p, ok := c.o.ObjectProperties.ID(owl.ObjectProperty(e.IRI)); ok {
				take(p.Forward())
			}
		})
	}
	take(c.hub)
	for _, ch := range c.irregular {
		take(ch.super)
	}
	for _, l := range c.o.Links {
		take(l.Property.Forward())
	}
	for _, x := range probes {
		mentioned(x)
	}
	for _, s := range c.o.Axioms {
		mentioned(edgeMaker(s.Axiom))
	}
	idle := func(ch chain) bool { return slices.ContainsFunc(ch.path, func(r Role) bool { return !taken.Has(r) }) }
	for size := 0; size < taken.Len(); {
		size = taken.Len()
		for r, chains := range c.chains {
			if slices.ContainsFunc(chains, func(ch chain) bool { return !idle(ch) }) {
				take(Role(r))
			}
		}
	}
	for r := range c.chains {
		c.chains[r] = slices.DeleteFunc(c.chains[r], idle)
	}
}

// edgeMaker returns the part of an axiom that might call for an edge.
func edgeMaker(a owl.Axiom) owl.Object {
	switch a := a.(type) {
	case owl.ObjectPropertyDomain:
		return a.Domain
	case owl.ObjectPropertyRange:
		return a.Range
	case owl.ObjectPropertyCharacteristic:
		if a.Characteristic != owl.Reflexive {
			return owl.Thing
		}
	case owl.SubObjectPropertyOf, owl.SubPropertyChainOf, owl.EquivalentObjectProperties, owl.InverseObjectProperties, owl.DisjointObjectProperties:
		return owl.Thing
	}
	return a
}

// everyTarget returns a literal for ∀r.filler that is to hold everywhere. If every chain ends in an r-step,
// as transitivity does, then single edges reach all that the chains reach.
func (c *compiler) everyTarget(r Role, filler Literal) Literal {
	if filler == Top.Literal() || slices.ContainsFunc(c.chains[r], func(ch chain) bool { return !c.Under(ch.path[len(ch.path)-1], r) }) {
		return c.all(r, filler)
	}
	return c.atom(Definition{Kind: All, Role: r, Filler: filler}).Literal()
}
