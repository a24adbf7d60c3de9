package tableau

import (
	"slices"

	"github.com/ontokern/ontokern/internal/reason/rules"
)

// propagate draws the consequences of the facts on the trail that need no choice.
func (t *Tableau) propagate() {
	for ; t.processed < len(t.trail) && !t.failed; t.processed++ {
		f := t.trail[t.processed]
		s := t.variable(f).statement
		x, y := t.nodes[s.x], t.nodes[s.y]
		switch s.predicate {
		case memberFact:
			if x.state == active { // a merge took the label along
				t.touch(x)
				t.onMember(x, rules.Atom(s.what), f)
			}
		case edgeFact:
			if !f.negated() {
				t.onEdge(x, rules.Role(s.what), y, f)
			}
		case equalFact:
			t.onEquality(x, y, f)
		case valueFact:
			t.onValue(x, s.what, f)
		}
		t.visitWatchers(f.not())
	}
}

// give derives that n has l.
func (t *Tableau) give(n *node, l rules.Literal, because ...fact) {
	if !t.isOther(n) {
		t.imply(t.member(n, l), because...)
	} else if n.base.Has(l.Not()) {
		t.fail(because...)
	} else if !n.base.Has(l) {
		t.affectOther(because...)
	}
}

func (t *Tableau) onMember(n *node, a rules.Atom, f fact) {
	effects := &t.rules.Effects[a]
	if f.negated() {
		for _, id := range effects.Options {
			t.fire(n, id, false)
		}
		return
	}
	if g, ok := t.excluder(n, a); ok {
		t.fail(f, g)
		return
	}
	for _, l := range effects.Implies {
		t.imply(t.member(n, l), f)
	}
	for _, id := range effects.Clauses {
		t.fire(n, id, true)
	}
	if effects.Frequent {
		t.fireFrequent(n, a)
	}
	for _, limit := range effects.Qualifies {
		t.onQualified(n, limit, f)
	}
	if t.rules.Atoms[a].Kind != rules.Plain {
		t.onRestriction(n, a, f)
	}
}

// excluder returns a fact of n that rules an atom out.
func (t *Tableau) excluder(n *node, a rules.Atom) (fact, bool) {
	effects := &t.rules.Effects[a]
	if effects.Excludes == nil && effects.Groups == nil {
		return always, false
	}
	t.literals = t.literals[:0]
	for i := 0; i < len(n.label) && effects.Groups != nil; i++ {
		t.literals = append(t.literals, t.literalOf(n.label[i]))
	}
	other, ok := t.rules.Excluder(a, func(b rules.Atom) bool { _, ok := t.has(n, b.Literal()); return ok }, n.base.Literals, t.literals)
	if !ok {
		return always, false
	}
	return t.has(n, other.Literal())
}

// fireFrequent finds a frequent atom's clauses through the other atoms of the node.
func (t *Tableau) fireFrequent(n *node, a rules.Atom) {
	through := func(other rules.Atom) {
		if effects := &t.rules.Effects[other]; !effects.Frequent {
			for _, id := range effects.Clauses {
				if slices.Contains(t.rules.Clauses[id].Body, a) {
					t.fire(n, id, true)
				}
			}
		}
	}
	for _, l := range n.base.Literals {
		through(l.Atom())
	}
	for _, f := range n.label {
		through(t.atomOf(f))
	}
}

// body appends the facts of a clause's body, if they all hold at n.
func (t *Tableau) body(n *node, clause *rules.Clause, because []fact) ([]fact, bool) {
	for _, a := range clause.Body {
		f, ok := t.has(n, a.Literal())
		if !ok {
			return because, false
		}
		because = append(because, f)
	}
	return because, true
}

// fire derives a clause's head if only one is left, and otherwise may put the choice on the agenda.
func (t *Tableau) fire(n *node, id rules.ClauseID, schedule bool) {
	clause := &t.rules.Clauses[id]
	because, ok := t.body(n, clause, t.because[:0])
	if t.because = because; !ok {
		return
	}
	if len(clause.Head) == 1 {
		t.imply(t.member(n, clause.Head[0].Literal()), because...)
	} else if t.narrow(n, clause) >= 0 && schedule {
		t.scheduleChoice(n, id)
	}
}

// narrow settles a clause whose body's facts are in t.because and returns −1, or returns the first
// of several open heads.
func (t *Tableau) narrow(n *node, clause *rules.Clause) rules.Atom {
	best, open := rules.Atom(-1), 0
	for _, a := range clause.Head {
		switch f := n.stored(a); {
		case f == 0 && n.base.Has(a.Literal()) || f != 0 && t.isTrue(f):
			return -1
		case f == 0 && n.base.Has(a.Literal().Not()):
		case f != 0 && t.isFalse(f):
			t.because = append(t.because, f.not())
		default:
			if open++; open == 1 || t.variable(f).fixed > 0 {
				best = a
			}
		}
	}
	switch open {
	case 0:
		t.fail(t.because...)
	case 1:
		t.imply(t.member(n, best.Literal()), t.because...)
	default:
		return best
	}
	return -1
}

func (t *Tableau) onRestriction(n *node, a rules.Atom, f fact) {
	switch d := t.rules.Atoms[a]; d.Kind {
	case rules.All:
		t.applyAll(n, d, f)
	case rules.AtLeast:
		if nominal, ok := t.rules.Value(d); !ok {
			t.schedule(n, task{successorQueue, n.id, int32(a)})
			if t.cacheable(a) {
				for _, l := range t.graph.Implied(a) {
					t.give(n, l, f)
				}
			}
		} else if value, because := t.find(t.nodeOf(t.abox.Nominals[nominal]), append(t.because[:0], f)); !t.linked(n, d.Role, value) {
			t.link(n, d.Role, value, because...)
		}
	case rules.AtMost:
		t.schedule(n, task{limitQueue, n.id, int32(a)})
	case rules.Nominal:
		individual, because := t.find(t.nodeOf(t.abox.Nominals[d.N]), append(t.because[:0], f))
		t.equate(n, individual, because...)
	case rules.Self:
		if !t.linked(n, d.Role, n) {
			t.link(n, d.Role, n, f)
		}
	case rules.Data:
		t.schedule(n, task{dataQueue, n.id, t.rules.Families[t.rules.Bounds[d.N].Property].ID})
	case rules.Keyed, rules.Ruled:
		t.onJoining(n, a, f)
	}
}

// applyAll applies ∀r.C(n), r(n, m) ⟹ C(m). A neighbour whose saturated label has C needs no node.
func (t *Tableau) applyAll(n *node, all rules.Definition, f fact) {
	for _, e := range n.edges {
		if to := t.nodes[e.to]; to.state == active && t.rules.Under(e.role, all.Role) {
			t.give(to, all.Filler, f, e.fact)
		}
	}
	if n.individual < 0 {
		return
	}
	for _, e := range t.abox.Edges.Of(n.individual) {
		if t.rules.Under(e.Role, all.Role) && !t.abox.Label[e.To].Has(all.Filler) {
			if to := t.nodeOf(e.To); to.state == active {
				t.give(to, all.Filler, f)
			}
		}
	}
}

// between yields the edges from x to y, looking from the end that has fewer.
func (t *Tableau) between(x, y *node, yield func(rules.Role, fact) bool) {
	from, to, flip := x, y, rules.Role(0)
	if len(y.edges) < len(x.edges) {
		from, to, flip = y, x, 1
	}
	for _, e := range from.edges {
		if e.to == to.id && !yield(e.role^flip, e.fact) {
			return
		}
	}
	if x.individual >= 0 && y.individual >= 0 {
		for _, e := range t.abox.Between(x.individual, y.individual) {
			if !yield(e.Role, always) {
				return
			}
		}
	}
}

func (t *Tableau) linked(x *node, role rules.Role, y *node) (found bool) {
	t.between(x, y, func(r rules.Role, _ fact) bool {
		found = t.rules.Under(r, role)
		return !found
	})
	return found
}

// link derives an edge between two active nodes.
func (t *Tableau) link(x *node, role rules.Role, y *node, because ...fact) {
	if t.isOther(x) || t.isOther(y) {
		t.affectOther(because...)
		return
	}
	if role&1 != 0 {
		x, role, y = y, role.Inverse(), x
	}
	t.imply(t.factOf(statement{edgeFact, x.id, y.id, int32(role)}), because...)
}

func (t *Tableau) onEdge(x *node, role rules.Role, y *node, f fact) {
	if x.state != active || y.state != active {
		x, because := t.find(x, append(t.because[:0], f))
		if y, because := t.find(y, because); x.state == active && y.state == active {
			t.link(x, role, y, because...)
		}
		return
	}
	t.addEdge(x, edge{y.id, role, f})
	t.addEdge(y, edge{x.id, role.Inverse(), f})
	if x == y {
		for _, self := range t.rules.Loops[role] {
			t.give(x, self.Literal(), f)
		}
	}
	if disjoint := t.rules.Disjoint[role]; disjoint != nil {
		t.between(x, y, func(other rules.Role, g fact) bool {
			if disjoint.Has(other) {
				t.fail(f, g)
			}
			return true
		})
	}
}

func (t *Tableau) addEdge(from *node, e edge) {
	to, r := t.nodes[e.to], t.rules
	from.edges = append(from.edges, e)
	t.log(gotEdge, from)
	t.touch(from)
	if from.root() && !to.root() && to.parent != from.id && !from.reached {
		from.reached = true
		t.log(wasReached, from)
	}
	for _, l := range r.Range[e.role] {
		t.give(to, l, e.fact)
	}
	if r.Fillers[e.role] == nil {
		return
	}
	apply := func(a rules.Atom, f fact) {
		if d := &r.Atoms[a]; d.Kind == rules.All && r.Under(e.role, d.Role) {
			t.give(to, d.Filler, f, e.fact)
		} else if d.Kind == rules.AtMost && r.Under(e.role, d.Role) {
			t.schedule(from, task{limitQueue, from.id, int32(a)})
		}
	}
	for _, atoms := range [...][]rules.Atom{from.base.Alls, from.base.AtMosts, r.Limits[e.role]} {
		for _, a := range atoms {
			apply(a, always)
		}
	}
	for _, f := range from.restrictions {
		apply(t.atomOf(f), f)
	}
}

// open puts the demands of a node's base label on the agenda.
func (t *Tableau) open(n *node) {
	n.opened = true
	t.log(wasOpened, n)
	base := n.base
	for _, id := range base.Choices {
		t.scheduleChoice(n, id)
	}
	for _, atoms := range [...][]rules.Atom{base.Others, base.AtLeasts, base.AtMosts, base.Data} {
		for _, a := range atoms {
			t.onRestriction(n, a, always)
		}
	}
	for _, waiting := range n.waiting {
		t.schedule(n, waiting)
	}
	if n.individual < 0 {
		return
	}
	limits := t.atoms[:0]
	for _, e := range t.abox.Edges.Of(n.individual) {
		for _, a := range t.rules.Limits[e.Role] {
			if !slices.Contains(limits, a) {
				limits = append(limits, a)
				t.schedule(n, task{limitQueue, n.id, int32(a)})
			}
		}
	}
	t.atoms = limits
	t.scheduleValues(n, n)
}
