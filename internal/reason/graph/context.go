package graph

import (
	"slices"

	"github.com/ontokern/ontokern/internal/reason/rules"
	"github.com/ontokern/ontokern/internal/sparse"
)

// A context holds what follows for any element with one literal, and perhaps with the range of one role.
type context struct {
	contextKey
	id    int32
	label []rules.Literal // without the universal ones; sorted once it is saturated
	restrictions
	clash    bool
	incoming []*successor
	started  bool  // the label has the literal and the range
	read     int32 // the time at which it last took what its successors imply
	// needed are the somes that no other implies, once that is asked.
	needed []rules.Atom
}

type contextKey struct {
	literal rules.Literal
	role    rules.Role // or noRole
}

const noRole rules.Role = -1

// A successor is the context of an AtLeast atom's filler, with what it implies of the parent.
type successor struct {
	*context
	role    rules.Role
	back    []rules.Literal
	seen    int   // of the context's alls
	changed int32 // the time at which back last grew
	// implied are the AtLeast atoms that this one makes redundant, once hasImplied.
	implied    []rules.Atom
	hasImplied bool
	plain      *Node // with no further literals
}

func (x *context) has(l rules.Literal) bool { return sparse.Has(x.label, l) }

// saturated returns the finished context of a literal.
func (g *Graph) saturated(l rules.Literal) *context {
	x := g.context(contextKey{l, noRole})
	g.saturate()
	return x
}

// successorOf returns the finished successor of an AtLeast atom.
func (g *Graph) successorOf(a rules.Atom) *successor {
	if g.successors[a] == nil {
		g.addSuccessor(a)
		g.saturate()
	}
	return g.successors[a]
}

// context makes a context after those that it needs, so that without cycles each is worked on about twice.
func (g *Graph) context(key contextKey) *context {
	if x := g.contexts[key]; x != nil {
		return x
	}
	x := &context{contextKey: key, id: int32(len(g.contexts))}
	g.contexts[key] = x
	// Starting from the largest of the direct superclasses spares deriving its label again.
	start := g.empty
	consider := func(l rules.Literal) {
		if super := g.context(contextKey{l, noRole}); super.started && len(super.label) >= len(start.label) {
			start = super
		}
	}
	if key.role != noRole {
		consider(key.literal)
	} else if !key.literal.Negated() {
		for _, l := range g.Effects[key.literal.Atom()].Implies {
			if _, named := g.Class(l.Atom()); named && !l.Negated() {
				consider(l)
			} else if !l.Negated() && g.Atoms[l.Atom()].Kind == rules.AtLeast {
				g.addSuccessor(l.Atom())
			}
		}
	}
	x.label, x.clash, x.read = start.label, start.clash, start.read
	x.restrictions = start.restrictions
	g.update(x)
	g.unfinished = append(g.unfinished, x)
	return x
}

func (g *Graph) addSuccessor(a rules.Atom) {
	if g.successors[a] != nil {
		return
	}
	d := g.Atoms[a]
	key := contextKey{d.Filler, noRole}
	if len(g.Range[d.Role]) > 0 {
		key.role = d.Role
	}
	s := &successor{role: d.Role}
	g.successors[a] = s
	s.context = g.context(key)
	s.incoming = append(s.incoming, s)
	g.sendBack(s)
}

// sendBack passes a context's new restrictions on its parent to one successor.
func (g *Graph) sendBack(s *successor) {
	before := len(s.back)
	for _, a := range s.alls[s.seen:] {
		if all := &g.Atoms[a]; g.Under(s.role.Inverse(), all.Role) {
			s.back = append(s.back, all.Filler)
		}
	}
	if s.seen = len(s.alls); s.clash && !slices.Contains(s.back, rules.Bottom) {
		s.back = append(s.back, rules.Bottom)
	}
	if len(s.back) > before {
		g.time++
		s.changed = g.time
	}
}

// update adds to a context what its successors have come to imply, and reports whether it has changed.
func (g *Graph) update(x *context) (changed bool) {
	news := func(a rules.Atom) bool { return g.successors[a] != nil && g.successors[a].changed > x.read }
	for !x.started || !x.clash && slices.ContainsFunc(x.somes, news) {
		c := g.lower
		c.load(x)
		if c.add(x.literal); x.role != noRole {
			for _, l := range g.Range[x.role] {
				c.add(l)
			}
		}
		for _, a := range x.somes {
			if news(a) {
				for _, l := range g.successors[a].back {
					c.add(l)
				}
			}
		}
		c.propagate()
		if x.read = g.time; len(c.list) > c.given || c.failed || !x.started {
			x.started = true
			x.label, x.clash, changed = slices.Clone(c.list[len(g.Universal.Literals):]), c.failed, true
			x.restrictions = restrictions{grown(x.somes, c.somes), grown(x.alls, c.alls), grown(x.others, c.others), slices.Clone(c.choices)}
			for _, s := range x.incoming {
				g.sendBack(s)
			}
		}
		for _, a := range x.somes {
			g.addSuccessor(a)
		}
	}
	return changed
}

// grown shares a list with the context that it was taken from, for as long as it stays the same.
func grown(before, after []rules.Atom) []rules.Atom {
	if len(before) == len(after) {
		return before
	}
	return slices.Clone(after)
}

// saturate finishes the new contexts. Only cycles leave work for it. It turns after each round, since consequences
// travel along a cycle in either direction.
func (g *Graph) saturate() {
	for changed := len(g.unfinished) > 0; changed && g.ctx.Err() == nil; slices.Reverse(g.unfinished) {
		changed = false
		for n := 0; n < len(g.unfinished); n++ { //nolint:intrange // the list grows
			changed = g.update(g.unfinished[n]) || changed
		}
	}
	for _, x := range g.unfinished {
		if !slices.IsSorted(x.label) {
			x.label = slices.Sorted(slices.Values(x.label))
		}
	}
	g.unfinished = g.unfinished[:0]
}

// neededOf drops the AtLeast atoms that another makes true, as ∃r.B does ∃r.A for B ⊑ A.
func (g *Graph) neededOf(somes []rules.Atom) []rules.Atom {
	g.stamp++
	for _, a := range somes {
		for _, b := range g.impliedBy(a) {
			g.marks[b] = g.stamp
		}
	}
	return slices.DeleteFunc(slices.Clone(somes), func(a rules.Atom) bool { return g.marks[a] == g.stamp })
}

func (g *Graph) impliedBy(a rules.Atom) []rules.Atom {
	s := g.successorOf(a)
	if s.hasImplied {
		return s.implied
	}
	s.hasImplied = true
	rank := func(a rules.Atom) []int { // of two that imply each other, one must stay
		return []int{len(g.successorOf(a).label), g.Supers[g.Atoms[a].Role].Len(), int(g.Atoms[a].N), int(a)}
	}
	for _, l := range append(slices.Clip(s.label), rules.Top.Literal()) {
		for _, b := range g.somesWith[l] {
			if g.Under(s.role, g.Atoms[b].Role) && slices.Compare(rank(a), rank(b)) > 0 {
				s.implied = append(s.implied, b)
			}
		}
	}
	return s.implied
}
