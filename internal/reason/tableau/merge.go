package tableau

func (t *Tableau) equality(x, y *node) fact {
	return t.factOf(statement{predicate: equalFact, x: min(x.id, y.id), y: max(x.id, y.id)})
}

// equate derives that two active nodes are one.
func (t *Tableau) equate(x, y *node, because ...fact) {
	switch {
	case x == y:
	case t.isOther(x) || t.isOther(y):
		t.affectOther(because...)
	default:
		t.imply(t.equality(x, y), because...)
	}
}

func (t *Tableau) onEquality(x, y *node, f fact) {
	if x.state != active || y.state != active {
		x, because := t.find(x, append(t.because[:0], f))
		y, because := t.find(y, because)
		switch {
		case x.state != active || y.state != active:
		case !f.negated():
			t.equate(x, y, because...)
		case x == y:
			t.fail(because...)
		default:
			t.imply(t.equality(x, y).not(), because...)
		}
		return
	}
	if f.negated() {
		t.addApart(x, f)
		t.addApart(y, f)
		return
	}
	if because, ok := t.differ(x, y, append(t.because[:0], f)); ok {
		t.fail(because...)
	} else if !t.mergeable(x, y) {
		return
	} else if t.outranks(x, y) {
		t.merge(y, x, f)
	} else {
		t.merge(x, y, f)
	}
}

// mergeable reports whether a merge keeps the forest's shape. A learned clause can equate other
// nodes, but no rule needs them merged.
func (t *Tableau) mergeable(x, y *node) bool {
	above := func(a, b *node) bool { return b.parent == a.id || t.nodes[b.parent].parent == a.id }
	return x.root() || y.root() || x.parent == y.parent || above(x, y) || above(y, x)
}

// outranks reports whether x survives a merge with y: a root, else the ancestor or older sibling.
// Of two roots the one with more edges stays, which copies less.
func (t *Tableau) outranks(x, y *node) bool {
	if x.root() != y.root() {
		return x.root()
	}
	if !x.root() {
		return x.order < y.order
	}
	if (x.individual < 0) != (y.individual < 0) {
		return y.individual < 0
	}
	return x.individual < 0 || len(t.abox.Edges.Of(x.individual)) >= len(t.abox.Edges.Of(y.individual))
}

func (t *Tableau) addApart(n *node, f fact) {
	n.apart = append(n.apart, f)
	t.log(gotApart, n)
}

// merge moves all that is known of from to into, and removes from with its successors.
func (t *Tableau) merge(from, into *node, f fact) {
	from.state, from.into, from.equality = merged, into.id, f
	t.log(wasRemoved, from)
	t.prune(from)
	t.touch(into)
	if from.root() {
		t.touch(from)
		t.include(t.components.keyed)
		for _, l := range from.base.Literals {
			t.give(into, l, f)
		}
	}
	for _, g := range from.label {
		t.give(into, t.literalOf(g), f, g)
	}
	for _, g := range from.values {
		t.imply(t.factOf(statement{valueFact, into.id, into.id, t.variable(g).what})|g&1, f, g)
	}
	from.state = active // for the moment, so that its loops are listed
	for to, e := range t.edgesOf(from, -1) {
		if to == from {
			to = into
		}
		t.link(into, e.role, to, f, e.fact)
	}
	from.state = merged
	for _, g := range from.apart {
		t.addApart(into, g)
	}
	for _, member := range from.members {
		t.addMember(into, t.nodes[member])
	}
	if i := from.individual; i >= 0 && len(t.abox.Data.Of(i))+len(t.abox.Groups.Of(i)) > 0 || t.grouped(from) {
		t.addMember(into, from)
	}
}

func (t *Tableau) addMember(n, member *node) {
	n.members = append(n.members, member.id)
	t.log(gotMember, n)
	t.scheduleValues(n, member)
}

func (t *Tableau) prune(n *node) {
	for _, id := range n.children {
		if child := t.nodes[id]; child.state == active {
			child.state = pruned
			t.log(wasRemoved, child)
			t.prune(child)
		}
	}
}

// grouped reports whether n is one of several successors of one restriction, which all differ.
func (t *Tableau) grouped(n *node) bool { return !n.root() && t.rules.Atoms[n.atom].N > 1 }

// differ reports whether two active nodes are known to differ, and if so appends why.
func (t *Tableau) differ(x, y *node, because []fact) ([]fact, bool) {
	if len(y.apart) < len(x.apart) {
		x, y = y, x
	}
	for _, f := range x.apart {
		v := t.variable(f)
		u, why := t.find(t.nodes[v.x], append(because, f))
		if w, why := t.find(t.nodes[v.y], why); u == x && w == y || u == y && w == x {
			return why, true
		}
	}
	if len(y.members) < len(x.members) {
		x, y = y, x
	}
	for i := -1; i < len(x.members); i++ {
		u := t.memberAt(x, i)
		for j := -1; j < len(y.members) && (u.individual >= 0 && len(t.abox.Groups.Of(u.individual)) > 0 || t.grouped(u)); j++ {
			w := t.memberAt(y, j)
			if f, ok := t.bornApart(u, w); ok {
				_, because = t.find(u, append(because, f))
				_, because = t.find(w, because)
				return because, true
			}
		}
	}
	return because, false
}

// memberAt returns one of the nodes merged into n, or n itself for −1.
func (t *Tableau) memberAt(n *node, i int) *node {
	if i < 0 {
		return n
	}
	return t.nodes[n.members[i]]
}

// bornApart reports whether two nodes are stated to differ, or are successors of one restriction. An
// isolated individual does not see stated differences, since the rest of its kind need not share them.
func (t *Tableau) bornApart(u, w *node) (fact, bool) {
	if u.individual >= 0 {
		return always, w.individual >= 0 && t.isolated == nil && t.abox.Different(u.individual, w.individual)
	}
	if u.parent != w.parent || u.atom != w.atom {
		return always, false
	}
	return t.has(t.nodes[u.parent], u.atom.Literal())
}
