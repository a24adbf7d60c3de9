package tableau

import (
	"slices"

	"github.com/ontokern/ontokern/internal/reason/rules"
)

// A neighbour is counted by a restriction, because of an edge and its filler.
type neighbour struct {
	*node
	edge, filler fact
}

// counted lists n's neighbours that a restriction counts, each once. It stops at limit.
func (t *Tableau) counted(n *node, d rules.Definition, limit int, accept func(*node) bool) []neighbour {
	found := t.neighbours[:0]
	t.stamp++
	for to, e := range t.edgesOf(n, d.Role) {
		if f, ok := t.has(to, d.Filler); ok && to.stamp != t.stamp && accept(to) {
			to.stamp = t.stamp
			if found = append(found, neighbour{to, e.fact, f}); len(found) == limit {
				break
			}
		}
	}
	t.neighbours = found
	return found
}

// nonSuccessor reports whether m is a tree node that reaches the root n without being its child. Blocking
// may leave any number of copies of such a node in the model, or none.
func nonSuccessor(n, m *node) bool { return n.root() && !m.root() && m.parent != n.id }

// differing moves neighbours that all differ to the front, up to limit, and returns their number. It
// also returns two that need not differ, if it meets any.
func (t *Tableau) differing(all []neighbour, limit int, byLabels bool) (size int, x, y neighbour) {
	for i := 0; i < len(all) && size < limit; i++ {
		alike := slices.IndexFunc(all[:size], func(m neighbour) bool {
			_, ok := t.distinct(m.node, all[i].node, t.because[:0], byLabels)
			return !ok
		})
		if alike < 0 {
			all[size], all[i] = all[i], all[size]
			size++
		} else if x.node == nil {
			x, y = all[alike], all[i]
		}
	}
	return size, x, y
}

// satisfied reports whether n has the neighbours that an AtLeast atom asks for.
func (t *Tableau) satisfied(n *node, a rules.Atom) bool {
	if id, ok := t.skolems[skolem{n.id, a, 0}]; ok && t.nodes[id].state != absent {
		return true
	}
	d := t.rules.Atoms[a]
	// Of many neighbours a few are tried: making successors instead is never wrong.
	limit := 1
	if d.N > 1 {
		limit = 4 * int(d.N)
	}
	found := t.counted(n, d, limit, func(m *node) bool { return !nonSuccessor(n, m) })
	if len(found) < int(d.N) {
		return false
	}
	size, _, _ := t.differing(found, int(d.N), false)
	return size == int(d.N)
}

// generate makes the successors of an AtLeast atom.
func (t *Tableau) generate(n *node, a rules.Atom) {
	d := t.rules.Atoms[a]
	f, _ := t.has(n, a.Literal())
	if t.exceeds(n, d, f) {
		return
	}
	if !t.finite && !t.rules.Counted.Has(d.Role) && len(t.rules.Nominals) == 0 {
		d.N = 1 // nothing can tell one successor from N copies of it
	}
	for i := int32(0); i < d.N && !t.exhausted(); i++ {
		child := t.skolemNode(skolem{n.id, a, i})
		child.parent, child.order = n.id, int32(len(t.tree))
		n.children, t.tree = append(n.children, child.id), append(t.tree, child.id)
		t.activate(child)
		t.link(n, d.Role, child, f)
		t.give(child, d.Filler, f)
		t.open(child)
	}
}

// exceeds finds the clash of ≥n r.C with ≤m r.C for m < n without making n successors.
func (t *Tableau) exceeds(n *node, some rules.Definition, f fact) bool {
	if some.N > 1 {
		t.eachCounter(n, some.Role, func(a rules.Atom, g fact) {
			d := t.rules.Atoms[a]
			if d.Kind == rules.AtMost && d.N < some.N && (d.Filler == some.Filler || d.Filler == rules.Top.Literal()) {
				t.fail(f, g)
			}
		})
	}
	return t.failed
}

// eachCounter visits n's AtLeast and AtMost atoms that count the edges of a role.
func (t *Tableau) eachCounter(n *node, role rules.Role, visit func(rules.Atom, fact)) {
	try := func(a rules.Atom, f fact) {
		if d := &t.rules.Atoms[a]; (d.Kind == rules.AtLeast || d.Kind == rules.AtMost) && t.rules.Under(role, d.Role) {
			visit(a, f)
		}
	}
	for _, atoms := range [...][]rules.Atom{n.base.AtLeasts, n.base.AtMosts, t.rules.Limits[role]} {
		for _, a := range atoms {
			try(a, always)
		}
	}
	for _, f := range n.restrictions {
		try(t.atomOf(f), f)
	}
}

func (t *Tableau) activate(n *node) {
	n.state, n.born = active, int32(len(t.frames))
	t.log(wasBorn, n)
}

// onQualified has the neighbours count again that n may now count for. An individual that is not in
// the model yet may have the AtMost atom in its own model, so it is drawn in.
func (t *Tableau) onQualified(n *node, limit rules.Atom, f fact) {
	for m, e := range t.edgesOf(n, t.rules.Atoms[limit].Role.Inverse()) {
		if t.isOther(m) {
			t.affectOther(f, e.fact)
			return
		}
		t.touch(m)
		if _, ok := t.has(m, limit.Literal()); ok {
			t.schedule(m, task{limitQueue, m.id, int32(limit)})
		}
	}
}

// checkLimit takes one step to make an AtMost atom hold, and reports whether it holds already. With
// choose false it leaves any decision for later.
func (t *Tableau) checkLimit(n *node, a rules.Atom, choose bool) (done bool) {
	d := t.rules.Atoms[a]
	f, _ := t.has(n, a.Literal())
	all := t.counted(n, d, -1, func(*node) bool { return true })
	outsider := slices.IndexFunc(all, func(m neighbour) bool { return nonSuccessor(n, m.node) })
	if outsider < 0 && len(all) <= int(d.N) {
		return true
	}
	if slices.ContainsFunc(all, func(m neighbour) bool { return t.isOther(m.node) }) {
		t.affectOther(t.countedBecause(f, all)...)
		return true
	}
	if outsider >= 0 {
		if d.N > 1 && !choose {
			t.schedule(n, task{mergeQueue, n.id, int32(a)})
			return true
		}
		t.nominalise(n, a, all[outsider], f)
		return false
	}
	if d.N == 1 {
		for _, m := range all[1:] {
			t.equate(all[0].node, m.node, f, all[0].edge, all[0].filler, m.edge, m.filler)
		}
		return true
	}
	size, x, y := t.differing(all, int(d.N)+1, d.N >= minNamesToCount)
	switch {
	case size > int(d.N):
		t.fail(t.allDiffer(all[:size], t.countedBecause(f, all[:size]))...)
	case !choose:
		t.schedule(n, task{mergeQueue, n.id, int32(a)})
		return true
	case len(all) > int(d.N)+maxSingleMerges:
		t.mergeAll(all[:size], all[size:])
	default:
		t.try(t.equality(x.node, y.node))
	}
	return false
}

// maxSingleMerges is the most merges that are chosen one at a time. That sees each one's consequences before the
// next, but lists all neighbours anew.
const maxSingleMerges = 16

// mergeAll tries to merge each of the rest into one of the kept neighbours, until there is a conflict.
func (t *Tableau) mergeAll(kept, rest []neighbour) {
	for _, m := range rest {
		for _, into := range kept {
			if t.failed || m.state != active || into.state != active {
				continue
			}
			if _, differ := t.differ(into.node, m.node, t.because[:0]); !differ && t.variable(t.equality(into.node, m.node)).value == 0 {
				t.try(t.equality(into.node, m.node))
				t.propagate()
			}
		}
	}
}

// try decides an open fact. If the opposite is known to be entailed, it derives that.
func (t *Tableau) try(f fact) {
	if t.isFalse(f) {
		t.imply(f.not())
	} else {
		t.decide(f)
	}
}

func (t *Tableau) countedBecause(f fact, all []neighbour) []fact {
	because := append(t.because[:0], f)
	for _, m := range all {
		because = append(because, m.edge, m.filler)
	}
	return because
}

// nominalise makes a nonSuccessor one of the N roots that stand for the neighbours which the root n counts.
func (t *Tableau) nominalise(n *node, a rules.Atom, m neighbour, f fact) {
	because := []fact{f, m.edge, m.filler}
	count := t.rules.Atoms[a].N
	for i := range count {
		stand := t.skolemNode(skolem{n.id, a, i})
		if stand.state == absent {
			t.activate(stand)
			t.touch(stand)
		}
		stand, because = t.find(stand, because)
		same := t.equality(m.node, stand)
		switch {
		case t.isFalse(same):
			because = append(because, same.not())
			continue
		case i == count-1:
			t.imply(same, because...)
		default:
			t.decide(same)
		}
		return
	}
	t.fail(because...)
}
