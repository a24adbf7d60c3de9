package rules

import (
	"slices"

	"github.com/ontokern/ontokern/internal/slice"
)

func (c *compiler) fresh() Atom {
	c.Atoms, c.Effects = append(c.Atoms, Definition{}), append(c.Effects, Effects{})
	return Atom(len(c.Atoms) - 1)
}

// atom returns the one atom with a definition.
func (c *compiler) atom(d Definition) Atom {
	a, ok := c.atomOf[d]
	if !ok {
		a = c.fresh()
		c.Atoms[a], c.atomOf[d] = d, a
	}
	return a
}

func (c *compiler) imply(a Atom, l Literal) {
	if l != Top.Literal() {
		c.Effects[a].Implies = append(c.Effects[a].Implies, l)
	}
}

func (c *compiler) exclude(a, b Atom) {
	c.Effects[a].Excludes, c.Effects[b].Excludes = append(c.Effects[a].Excludes, b), append(c.Effects[b].Excludes, a)
}

// emit files a clause under the atoms that can fire it.
func (c *compiler) emit(body, head []Atom) {
	body = slices.Compact(slices.Sorted(slices.Values(append(body, Top))))
	if len(body) > 1 {
		body = body[1:]
	}
	head = slices.Compact(slices.Sorted(slices.Values(head)))
	switch {
	case slices.ContainsFunc(head, func(a Atom) bool { return a == Top || slices.Contains(body, a) }):
	case len(body) == 1 && len(head) == 0:
		c.imply(body[0], Bottom)
	case len(body) == 1 && len(head) == 1:
		c.imply(body[0], head[0].Literal())
	case len(body) == 2 && len(head) == 0:
		c.exclude(body[0], body[1])
	default:
		id := ClauseID(len(c.Clauses))
		c.Clauses = append(c.Clauses, Clause{Body: body, Head: head})
		for _, a := range body {
			c.Effects[a].Clauses = append(c.Effects[a].Clauses, id)
		}
		for _, a := range head {
			if len(head) > 1 {
				c.Effects[a].Options = append(c.Effects[a].Options, id)
			}
		}
	}
}

// require emits clauses for "where all of body hold, x holds". Each disjunct of x whose negation can
// be recognised moves to the body.
func (c *compiler) require(body []Atom, x concept) {
	if x == thing {
		return
	}
	if parts := c.conjuncts(x); len(parts) > 1 {
		for _, part := range parts {
			c.require(body, part)
		}
		return
	}
	body = slices.Clone(body)
	var rest, absorbed []concept
	for _, negation := range c.conjuncts(x.not()) {
		if c.recognisable(negation) {
			absorbed = append(absorbed, negation)
		} else {
			rest = append(rest, negation.not())
		}
	}
	// A → ∀r.¬B is better left as it is: it costs nothing until an A turns up.
	if last := len(absorbed) - 1; len(rest) == 0 && last >= 0 && c.node(absorbed[last]).form > conjunction &&
		(last+len(body) > 0 || c.node(absorbed[last]).form == dataAtLeast) {
		rest, absorbed = append(rest, absorbed[last].not()), absorbed[:last]
	}
	for _, negation := range absorbed {
		body = append(body, c.recognise(negation))
	}
	if len(rest) == 1 && len(c.conjuncts(rest[0])) > 1 {
		c.require(body, rest[0])
		return
	}
	var head []Atom
	for _, disjunct := range rest {
		head = append(head, c.holds(disjunct).Atom())
		if len(rest) > 1 {
			body = append(body, c.recognise(c.necessary(disjunct.not())))
		}
	}
	c.emit(body, head)
}

// holds returns a literal that implies x. It is negated only if x is a negated atom.
func (c *compiler) holds(x concept) Literal {
	n := c.node(x)
	if n.form == atomic {
		return n.atom.Literal() ^ Literal(x&1)
	}
	if known := n.holds[x&1]; known != 0 {
		return known - 1
	}
	var l Literal
	switch {
	case n.form == conjunction:
		a := c.fresh()
		c.require([]Atom{a}, x)
		l = a.Literal()
	case n.form == defined:
		a := n.atom
		if x.negated() {
			a = c.fresh()
		}
		c.require([]Atom{a}, n.filler^x&1)
		l = a.Literal()
	case n.form == dataAtLeast:
		l = c.bound(n.shape, x.negated()).Literal()
	case !x.negated():
		l = c.atom(Definition{Kind: AtLeast, N: n.n, Role: n.role, Filler: c.holds(n.filler)}).Literal()
	case n.n == 1:
		l = c.all(n.role, c.holds(n.filler.not()))
	default:
		l = c.atMost(n.n-1, n.role, n.filler).Literal()
	}
	n.holds[x&1] = l + 1
	if opposite := n.holds[1-x&1]; opposite != 0 {
		c.emit([]Atom{l.Atom(), (opposite - 1).Atom()}, nil)
	}
	return l
}

// atMost counts the neighbours that have an atom which every filler gets. Where no Horn rule can
// give them one, each neighbour chooses: ≤n r.C becomes ≤n r.F ⊓ ∀r.(¬C ⊔ F).
func (c *compiler) atMost(n int32, r Role, filler concept) Atom {
	if c.recognisable(filler) {
		return c.atom(Definition{Kind: AtMost, N: n, Role: r, Filler: c.recognise(filler).Literal()})
	}
	counted, ok := c.counted[filler]
	if !ok {
		counted = c.fresh()
		c.counted[filler] = counted
	}
	a := c.fresh()
	c.imply(a, c.atom(Definition{Kind: AtMost, N: n, Role: r, Filler: counted.Literal()}).Literal())
	c.imply(a, c.all(r, c.holds(c.or(filler.not(), c.atomic(counted)))))
	return a
}

// recognisable reports whether rules that fire only on derived atoms can find every member of x.
func (c *compiler) recognisable(x concept) bool { return c.necessary(x) == x }

// necessary returns a recognisable concept that holds wherever x does, at worst owl:Thing.
func (c *compiler) necessary(x concept) concept {
	n := c.node(x)
	if n.form == atomic && (x == nothing || !x.negated()) {
		return x
	}
	if known, ok := c.necessaries[x]; ok {
		return known
	}
	found := thing
	switch {
	case n.form == conjunction && x.negated():
		found = c.or(slice.Map(slice.Map(n.operands, concept.not), c.necessary)...)
	case n.form == defined:
		found = c.necessary(n.filler ^ x&1)
	case x.negated():
	case n.form == conjunction:
		found = c.and(slice.Map(n.operands, c.necessary)...)
	case n.form == atLeast:
		found = c.atLeast(1, n.role, c.necessary(n.filler))
	case n.form == dataAtLeast:
		some := n.shape
		some.n = 1
		found = c.share(some, nil)
	}
	c.necessaries[x] = found
	return found
}

// recognise returns an atom that is derived wherever the recognisable x holds.
func (c *compiler) recognise(x concept) Atom {
	n := c.node(x)
	if n.form == atomic && !x.negated() {
		return n.atom
	}
	if known := n.recognised[x&1]; known != 0 {
		return known - 1
	}
	a := c.fresh()
	n.recognised[x&1] = a + 1
	switch {
	case n.form == conjunction && x.negated():
		for _, operand := range n.operands {
			c.imply(c.recognise(operand.not()), a.Literal())
		}
	case n.form == conjunction:
		c.emit(slice.Map(n.operands, c.recognise), []Atom{a})
	case n.form == atLeast:
		c.imply(c.recognise(n.filler), c.all(n.role.Inverse(), a.Literal()))
	case n.form == dataAtLeast:
		c.recogniseValue(n.shape, a)
	}
	return a
}
