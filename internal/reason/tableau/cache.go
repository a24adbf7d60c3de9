package tableau

import (
	"slices"

	"github.com/ontokern/ontokern/internal/reason/graph"
	"github.com/ontokern/ontokern/internal/reason/rules"
)

// A successor that no restriction counts needs no node where the class graph has a model of it that involves no
// individual. In an ontology with many existential restrictions, that spares thousands of nodes for each individual.

// A cachedSuccessor stands for the successor of an AtLeast atom, for as long as the node's label has the same hash.
type cachedSuccessor struct {
	node nodeID
	atom rules.Atom
	hash uint64
}

// Share has the tableau use a graph of the same rules that earlier ones have used. It must have no ABox.
func (t *Tableau) Share(g *graph.Graph) *Tableau {
	t.graph = g
	return t
}

// Uncached has the tableau make a node for every successor.
func (t *Tableau) Uncached() *Tableau {
	t.uncached = true
	return t
}

func (t *Tableau) cacheable(a rules.Atom) bool {
	role := t.rules.Atoms[a].Role
	if t.uncached || t.rules.Counted.Has(role) || t.rules.Disjoint[role] != nil {
		return false
	}
	if t.graph == nil {
		t.graph = graph.New(t.ctx, t.ctx, t.rules, nil)
	}
	return t.graph.Serves(a)
}

// useCache takes a step towards a successor from the graph. It reports false if only a node will do.
func (t *Tableau) useCache(n *node, a rules.Atom) (possible, done bool) {
	role := t.rules.Atoms[a].Role
	some, _ := t.has(n, a.Literal())
	core, causes := t.core[:0], t.causes[:0]
	send := func(b rules.Atom, f fact) {
		if d := &t.rules.Atoms[b]; d.Kind == rules.All && t.rules.Under(role, d.Role) {
			core, causes = append(core, d.Filler), append(causes, f)
		}
	}
	for _, b := range n.base.Alls {
		send(b, always)
	}
	for _, f := range n.restrictions {
		send(t.atomOf(f), f)
	}
	t.core, t.causes = core, causes
	for {
		successor := t.graph.Successor(a, core)
		if successor.Refuted() {
			because := append(t.because[:0], some)
			for _, l := range successor.Conflict() {
				because = append(because, causes[slices.Index(core, l)])
			}
			t.fail(because...)
			return true, false
		}
		if !t.graph.Independent(successor) {
			return false, false
		}
		size, missing := len(core), rules.Top.Literal()
		for b := range t.graph.Demands(a, successor) {
			l := t.rules.Atoms[b].Filler
			if f, denied := t.has(n, l.Not()); denied {
				core, causes = append(core, b.Literal().Not()), append(causes, f)
			} else if _, ok := t.has(n, l); !ok && !l.Negated() {
				missing = l
			}
		}
		switch {
		case len(core) > size:
		case missing != rules.Top.Literal():
			t.try(t.member(n, missing))
			return true, false
		default:
			return true, true
		}
	}
}

// recheckCache looks again at the cached successors of nodes whose labels have grown, and reports whether that changed anything.
func (t *Tableau) recheckCache() bool {
	for i := range t.cached {
		c := &t.cached[i]
		n := t.nodes[c.node]
		if n.state != active || n.hash == c.hash || t.satisfied(n, c.atom) || slices.Contains(n.uncached, c.atom) {
			continue
		}
		possible, done := t.useCache(n, c.atom)
		if done {
			c.hash = n.hash
			continue
		}
		if !possible {
			n.uncached = append(n.uncached, c.atom)
			t.log(lostCache, n)
			t.postpone(task{successorQueue, n.id, int32(c.atom)})
		}
		return true
	}
	return false
}
