package tableau

import (
	"iter"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason/rules"
)

// A nodeID is a place in the tableau's nodes. 0 is no node.
type nodeID int32

type nodeState uint8

const (
	absent nodeState = iota
	active
	merged
	pruned
)

// An edge is one that the ABox does not have, with the fact that states it.
type edge struct {
	to   nodeID
	role rules.Role
	fact fact
}

// A skolem names a successor, or a root that an AtMost atom makes.
type skolem struct {
	owner nodeID
	atom  rules.Atom
	index int32
}

type node struct {
	skolem
	id         nodeID
	individual owl.IndividualID // −1 for a Skolem term
	parent     nodeID           // 0 for a root
	base       *rules.Label     // what holds without any fact on the trail
	state      nodeState
	touched    bool  // a root that the model must cover
	opened     bool  // its base label's demands are on the agenda
	reached    bool  // a root that is the neighbour of a tree node other than its children
	born       int32 // the level at which it was made
	stamp      uint32
	order      int32  // among the tree nodes that are there
	blocker    nodeID // as findBlockers left it
	into       nodeID
	equality   fact // why it was merged
	assumption fact
	slots      []slot
	filled     int32
	hash       uint64 // of the atoms in label

	label        []fact // member facts of either sign
	restrictions []fact // those of label that are positive and not plain
	values       []fact
	edges        []edge
	apart        []fact // false equalities of the node or of one merged into it
	children     []nodeID
	members      []nodeID     // merged into it, where they bring values or are known to differ from others
	uncached     []rules.Atom // whose cached successors have proved not to do
	waiting      []task       // until it is opened
}

func (n *node) root() bool { return n.parent == 0 }

// newNode reuses the memory of a node from before the last reset.
func (t *Tableau) newNode(base *rules.Label) *node {
	id := len(t.nodes)
	if id == len(t.pool) {
		block := make([]node, min(id+4, 1024))
		for i := range block {
			t.pool = append(t.pool, &block[i])
		}
	}
	t.nodes = t.pool[:id+1]
	n := t.nodes[id]
	if len(n.slots) > 256 {
		n.slots = nil
	}
	clear(n.slots)
	*n = node{
		id: nodeID(id), slots: n.slots, individual: -1, base: base, label: n.label[:0], restrictions: n.restrictions[:0], values: n.values[:0],
		edges: n.edges[:0], apart: n.apart[:0], children: n.children[:0], members: n.members[:0], waiting: n.waiting[:0],
	}
	return n
}

// nodeOf returns the node of an individual, which may have been merged.
func (t *Tableau) nodeOf(i owl.IndividualID) *node {
	i = t.abox.Same[i]
	if id := t.individuals[i]; id != 0 {
		return t.nodes[id]
	}
	n := t.newNode(t.abox.Label[i])
	n.individual, n.state, t.individuals[i] = i, active, n.id
	return n
}

func (t *Tableau) skolemNode(s skolem) *node {
	if id, ok := t.skolems[s]; ok {
		return t.nodes[id]
	}
	n := t.newNode(t.rules.Universal)
	n.skolem, t.skolems[s] = s, n.id
	return n
}

// find follows merges from n, and appends the equalities on the way.
func (t *Tableau) find(n *node, because []fact) (*node, []fact) {
	for n.state == merged {
		n, because = t.nodes[n.into], append(because, n.equality)
	}
	return n, because
}

// A slot is an entry of a node's hash table from atoms to variables. It is free while fact is 0.
type slot struct {
	atom rules.Atom
	fact fact
}

// slotOf returns the slot that has an atom, or would get it. The table's size is a power of two.
func (n *node) slotOf(a rules.Atom) *slot {
	for at := uint32(a) * 0x9E3779B1 >> 12; ; at++ {
		if s := &n.slots[at&uint32(len(n.slots)-1)]; s.atom == a || s.fact == 0 {
			return s
		}
	}
}

// stored returns the variable for an atom at a node, or 0.
func (n *node) stored(a rules.Atom) fact {
	if n.filled == 0 {
		return 0
	}
	return n.slotOf(a).fact
}

// member returns the fact that n has l.
func (t *Tableau) member(n *node, l rules.Literal) fact {
	a := l.Atom()
	f := n.stored(a)
	switch {
	case f != 0:
	case n.base.Has(l):
		return always
	case n.base.Has(l.Not()):
		return never
	default:
		if n.filled++; 2*int(n.filled) > len(n.slots) {
			old := n.slots
			n.slots = make([]slot, max(16, 2*len(old)))
			for _, s := range old {
				if s.fact != 0 {
					*n.slotOf(s.atom) = s
				}
			}
		}
		f = t.newVariable(statement{memberFact, n.id, n.id, int32(a)})
		*n.slotOf(a) = slot{a, f}
	}
	return f | fact(l&1)
}

// has returns the true fact that n has l, if there is one.
func (t *Tableau) has(n *node, l rules.Literal) (fact, bool) {
	if f := n.stored(l.Atom()); f != 0 {
		f |= fact(l & 1)
		return f, t.isTrue(f)
	}
	return always, n.base.Has(l)
}

func (t *Tableau) atomOf(f fact) rules.Atom { return rules.Atom(t.variable(f).what) }

func (t *Tableau) literalOf(f fact) rules.Literal { return t.atomOf(f).Literal() | rules.Literal(f&1) }

// edgesOf yields the edges from n whose role is under the given one, or all if that is negative.
func (t *Tableau) edgesOf(n *node, under rules.Role) iter.Seq2[*node, edge] {
	return func(yield func(*node, edge) bool) {
		for _, e := range n.edges {
			if to := t.nodes[e.to]; to.state == active && (under < 0 || t.rules.Under(e.role, under)) && !yield(to, e) {
				return
			}
		}
		if n.individual < 0 {
			return
		}
		for _, e := range t.abox.Edges.Of(n.individual) {
			if under < 0 || t.rules.Under(e.Role, under) {
				if to := t.nodeOf(e.To); to.state == active && !yield(to, edge{to.id, e.Role, always}) {
					return
				}
			}
		}
	}
}

// A change is a step on the graph that backtracking undoes.
type change struct {
	kind changeKind
	node nodeID
}

type changeKind uint8

const (
	wasBorn changeKind = iota
	wasRemoved
	wasTouched
	wasOpened
	wasReached
	gotEdge
	gotApart
	gotMember
	gotValue
	gotTask
	gotPostponed
	gotCache
	lostCache
	gotEffect
	includedComponent // node is the component
)

func (t *Tableau) log(kind changeKind, n *node) { t.changes = append(t.changes, change{kind, n.id}) }

func pop[T fact | edge | nodeID | task | cachedSuccessor | rules.Atom](list *[]T) {
	*list = (*list)[:len(*list)-1]
}

func (t *Tableau) undo(c change) {
	if c.kind == includedComponent {
		t.included.Remove(component(c.node))
		return
	}
	switch n := t.nodes[c.node]; c.kind {
	case wasBorn:
		if n.state = absent; !n.root() {
			pop(&t.nodes[n.parent].children)
			pop(&t.tree)
		}
	case wasRemoved:
		n.state = active
	case wasTouched:
		n.touched = false
	case wasOpened:
		n.opened = false
	case wasReached:
		n.reached = false
	case gotEdge:
		pop(&n.edges)
	case gotApart:
		pop(&n.apart)
	case gotMember:
		pop(&n.members)
	case gotValue:
		pop(&n.values)
	case gotTask:
		pop(&n.waiting)
	case gotPostponed:
		pop(&t.postponed)
	case gotCache:
		pop(&t.cached)
	case lostCache:
		pop(&n.uncached)
	case gotEffect:
		t.effect = t.effect[:0]
	}
}
