package graph

import (
	"slices"

	"github.com/ontokern/ontokern/internal/reason/rules"
)

// A closure is the label of one element while it is worked on: the universal literals, those of a context, and then
// the assumed and derived ones with their causes.
type closure struct {
	*Graph
	// back returns what an AtLeast atom's successor is known to imply of its parent.
	back func(rules.Atom) []rules.Literal

	position     []int32 // by literal: its place in list, plus one
	list         []rules.Literal
	given, fired int // how many of list need no cause, and have had their effects
	causes       []rules.Literal
	ends         []int32 // of each further literal's causes. It has none if it was assumed
	assumed      []bool
	restrictions
	loopedOthers, loopedAlls int  // how many of each followLoops has seen
	rescan                   bool // a frequent atom has come, whose clauses are listed under other atoms
	failed                   bool
	conflict                 []rules.Literal
	scratch                  []rules.Literal
}

// restrictions sorts out what in a label concerns more than its plain atoms.
type restrictions struct {
	somes, alls, others []rules.Atom
	choices             []rules.ClauseID // whose body holds, and none of whose heads does
}

func (r *restrictions) set(from restrictions) {
	r.somes, r.alls, r.others = append(r.somes[:0], from.somes...), append(r.alls[:0], from.alls...), append(r.others[:0], from.others...)
	r.choices = append(r.choices[:0], from.choices...)
}

func newClosure(g *Graph, back func(rules.Atom) []rules.Literal) *closure {
	c := &closure{Graph: g, back: back, position: make([]int32, 2*len(g.Atoms)), list: slices.Clone(g.Universal.Literals)}
	for n, l := range c.list {
		c.position[l] = int32(n + 1)
	}
	return c
}

// load starts afresh from a context.
func (c *closure) load(from *context) {
	universal := len(c.Universal.Literals)
	for _, l := range c.list[universal:] {
		c.position[l] = 0
	}
	c.list = append(c.list[:universal], from.label...)
	for n, l := range from.label {
		c.position[l] = int32(universal + n + 1)
	}
	c.set(from.restrictions)
	if c.loopedOthers, c.loopedAlls = 0, len(c.alls); from.started {
		c.loopedOthers = len(c.others)
	}
	c.given, c.fired, c.failed, c.rescan = len(c.list), len(c.list), from.clash, false
	c.causes, c.ends, c.assumed, c.conflict = c.causes[:0], c.ends[:0], c.assumed[:0], c.conflict[:0]
}

func (c *closure) has(l rules.Literal) bool { return c.position[l] != 0 }
func (c *closure) holds(a rules.Atom) bool  { return c.has(a.Literal()) }

func (c *closure) add(l rules.Literal, causes ...rules.Literal) {
	if c.has(l) || c.failed {
		return
	}
	c.list, c.causes = append(c.list, l), append(c.causes, causes...)
	c.position[l], c.ends, c.assumed = int32(len(c.list)), append(c.ends, int32(len(c.causes))), append(c.assumed, false)
	if c.has(l.Not()) {
		c.fail(l, l.Not())
	}
}

func (c *closure) assume(l rules.Literal) {
	if !c.has(l) && !c.failed {
		c.add(l)
		c.assumed[len(c.assumed)-1] = true
	}
}

func (c *closure) fail(literals ...rules.Literal) {
	if !c.failed {
		c.failed, c.conflict = true, append(c.conflict, literals...)
	}
}

// blamed returns the assumptions that the conflict rests on, in the order in which they were made.
func (c *closure) blamed() (assumptions []rules.Literal) {
	needed := make([]bool, len(c.ends))
	mark := func(literals []rules.Literal) {
		for _, l := range literals {
			if at := int(c.position[l]) - 1 - c.given; at >= 0 {
				needed[at] = true
			}
		}
	}
	mark(c.conflict)
	for at := len(needed) - 1; at >= 0; at-- {
		switch {
		case !needed[at]:
		case c.assumed[at]:
			assumptions = append(assumptions, c.list[c.given+at])
		case at == 0:
			mark(c.causes[:c.ends[0]])
		default:
			mark(c.causes[c.ends[at-1]:c.ends[at]])
		}
	}
	slices.Reverse(assumptions)
	return assumptions
}

// propagate adds all that follows without a choice, and reports whether that is free of clashes.
func (c *closure) propagate() bool {
	for size := -1; size < len(c.list) && !c.failed; {
		for ; c.fired < len(c.list) && !c.failed; c.fired++ {
			if l := c.list[c.fired]; !l.Negated() {
				c.fire(l.Atom())
			}
		}
		size = len(c.list)
		if c.rescan {
			c.rescan = false
			for _, l := range c.list {
				if e := &c.Effects[l.Atom()]; !l.Negated() && !e.Frequent {
					c.fireClauses(e.Clauses)
				}
			}
		}
		c.narrowChoices()
		c.followLoops()
	}
	return !c.failed
}

func (c *closure) fire(a rules.Atom) {
	cause, e := a.Literal(), &c.Effects[a]
	for _, l := range e.Implies {
		c.add(l, cause)
	}
	c.fireClauses(e.Clauses)
	c.rescan = c.rescan || e.Frequent
	if other, ok := c.excluder(a); ok {
		c.fail(cause, other)
	}
	var implied []rules.Literal
	switch d := &c.Atoms[a]; d.Kind {
	case rules.Plain:
	case rules.All:
		c.alls = append(c.alls, a)
	case rules.AtLeast:
		c.somes, implied = append(c.somes, a), c.back(a)
	case rules.Nominal:
		c.others, implied = append(c.others, a), c.known(d.N)
	default:
		c.others = append(c.others, a)
	}
	for _, l := range implied {
		c.add(l, cause)
	}
}

// excluder returns a literal of the label that rules an atom out.
func (c *closure) excluder(a rules.Atom) (rules.Literal, bool) {
	if c.has(a.Literal().Not()) {
		return a.Literal().Not(), true
	}
	if e := &c.Effects[a]; e.Excludes == nil && e.Groups == nil {
		return 0, false
	}
	other, ok := c.Excluder(a, c.holds, c.list)
	return other.Literal(), ok
}

func (c *closure) fireClauses(ids []rules.ClauseID) {
clauses:
	for _, id := range ids {
		clause := &c.Clauses[id]
		for _, a := range clause.Body {
			if !c.holds(a) {
				continue clauses
			}
		}
		switch {
		case slices.ContainsFunc(clause.Head, c.holds):
		case len(clause.Head) == 1:
			c.add(clause.Head[0].Literal(), c.body(clause)...)
		case !slices.Contains(c.choices, id):
			c.choices = append(c.choices, id)
		}
	}
}

func (c *closure) body(clause *rules.Clause) []rules.Literal {
	c.scratch = c.scratch[:0]
	for _, a := range clause.Body {
		c.scratch = append(c.scratch, a.Literal())
	}
	return c.scratch
}

// narrowChoices drops the open clauses that are met, and derives the head where only one is left.
func (c *closure) narrowChoices() {
	c.choices = slices.DeleteFunc(c.choices, func(id rules.ClauseID) bool {
		clause := &c.Clauses[id]
		if slices.ContainsFunc(clause.Head, c.holds) {
			return true
		}
		causes, options, option := c.body(clause), 0, rules.Top
		for _, a := range clause.Head {
			if other, excluded := c.excluder(a); excluded {
				causes = append(causes, other)
			} else if options, option = options+1, a; options > 1 {
				return false
			}
		}
		if options == 0 {
			c.fail(causes...)
		} else {
			c.add(option.Literal(), causes...)
		}
		return true
	})
}

// firstOption returns the cheapest head that is left of the oldest open clause.
func (c *closure) firstOption() rules.Literal {
	head := c.Clauses[c.choices[0]].Head
	return head[slices.IndexFunc(head, func(a rules.Atom) bool { _, excluded := c.excluder(a); return !excluded })].Literal()
}

// followLoops applies the element's own restrictions along the loops that its Self atoms make.
func (c *closure) followLoops() {
	for n, self := range c.others {
		if c.Atoms[self].Kind != rules.Self {
			continue
		}
		alls := c.alls[c.loopedAlls:]
		for _, role := range [...]rules.Role{c.Atoms[self].Role, c.Atoms[self].Role.Inverse()} {
			if n >= c.loopedOthers {
				alls = c.alls
				for _, l := range c.Range[role] {
					c.add(l, self.Literal())
				}
				for _, a := range c.Loops[role] {
					c.add(a.Literal(), self.Literal())
				}
			}
			for _, a := range alls {
				if all := &c.Atoms[a]; c.Under(role, all.Role) {
					c.add(all.Filler, self.Literal(), a.Literal())
				}
			}
		}
	}
	c.loopedOthers, c.loopedAlls = len(c.others), len(c.alls)
}
