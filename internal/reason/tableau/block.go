package tableau

import (
	"slices"

	"github.com/ontokern/ontokern/internal/reason/rules"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/splitmix"
)

// A tree node is blocked by an earlier one that can stand in its place: one with the same atoms, whose
// restrictions count its parent alike. That is weaker than the usual pairwise test, and blocks sooner.

// parentCounters appends the atoms of n that count its parent, sorted. A parent that other nodes reach as
// a nominal is added too, since a blocker may have edges to it of its own.
func (t *Tableau) parentCounters(n *node, atoms []rules.Atom) []rules.Atom {
	parent := t.nodes[n.parent]
	t.between(n, parent, func(role rules.Role, _ fact) bool {
		if t.rules.Fillers[role] != nil {
			t.eachCounter(n, role, func(a rules.Atom, _ fact) {
				if _, ok := t.has(parent, t.rules.Atoms[a].Filler); ok {
					atoms = append(atoms, a)
				}
			})
		}
		return true
	})
	if parent.reached {
		atoms = append(atoms, -rules.Atom(parent.id))
	}
	return slice.Set(atoms)
}

func (t *Tableau) signature(n *node) uint64 {
	hash := n.hash
	t.atoms = t.parentCounters(n, t.atoms[:0])
	for _, a := range t.atoms {
		hash = splitmix.Next(hash ^ uint64(a))
	}
	return hash
}

// canBlock checks exactly what equal signatures suggest.
func (t *Tableau) canBlock(blocker, n *node) bool {
	includes := func(x, y *node) bool {
		return !slices.ContainsFunc(y.label, func(f fact) bool {
			_, ok := t.has(x, t.atomOf(f).Literal())
			return !f.negated() && !ok
		})
	}
	t.atoms = t.parentCounters(n, t.atoms[:0])
	own := len(t.atoms)
	t.atoms = append(t.atoms, t.parentCounters(blocker, t.atoms[own:])...)
	return slices.Equal(t.atoms[:own], t.atoms[own:]) && includes(blocker, n) && includes(n, blocker)
}

// seemsBlocked is a quick guess, which only postpones work: unblock has the last word. It is true
// where two nodes on the path to the root look alike, so the tree stays finite.
func (t *Tableau) seemsBlocked(n *node) bool {
	for ; !n.root(); n = t.nodes[n.parent] {
		signature := t.signature(n)
		first := t.nodes[t.bySignature[signature]]
		if first == n {
			continue
		}
		if first.id != 0 && first.state == active && first.order < n.order && t.signature(first) == signature {
			return true
		}
		t.bySignature[signature] = n.id
	}
	return false
}

// findBlockers sets the blocker of every tree node: 0, an earlier node, or its parent if that is blocked.
func (t *Tableau) findBlockers() {
	clear(t.unblocked)
	for _, id := range t.tree {
		n := t.nodes[id]
		if n.blocker = 0; n.state != active {
			continue
		}
		if t.nodes[n.parent].blocker != 0 {
			n.blocker = n.parent
			continue
		}
		for signature := t.signature(n); n.blocker == 0; signature++ {
			first, ok := t.unblocked[signature]
			if !ok {
				t.unblocked[signature] = id
				break
			}
			if t.canBlock(t.nodes[first], n) {
				n.blocker = first
			}
		}
	}
}

// unblock expands the postponed restrictions of nodes that are not blocked after all, and reports
// whether there were any.
func (t *Tableau) unblock() (expanded bool) {
	if len(t.postponed) == 0 {
		return false
	}
	t.findBlockers()
	for _, postponed := range t.postponed {
		if n := t.nodes[postponed.node]; n.state == active && n.blocker == 0 && !t.failed && !t.satisfied(n, rules.Atom(postponed.what)) {
			t.generate(n, rules.Atom(postponed.what))
			expanded = true
		}
	}
	return expanded
}
