package graph

import (
	stdcontext "context"
	"iter"
	"slices"

	"github.com/ontokern/ontokern/internal/reason/abox"
	"github.com/ontokern/ontokern/internal/reason/rules"
)

// A Graph holds the contexts and nodes that the questions so far have needed. It serves one goroutine.
type Graph struct {
	*rules.Rules
	abox *abox.ABox // nil if its labels are not known to be right
	// Saturation ends with ctx, and the search for models with limit.
	ctx, limit stdcontext.Context

	lower, upper *closure
	empty        *context
	contexts     map[contextKey]*context
	successors   []*successor // by AtLeast atom
	somesWith    map[rules.Literal][]rules.Atom
	unfinished   []*context
	time         int32

	nodes   map[string]*Node
	todo    []*Node
	worked  []*Node // since the marks were last spread
	named   []*Node
	stopped bool

	// Scratch space.
	marks        []uint32 // by atom
	stamp        uint32
	key          []byte
	edges        []edge
	core, sorted []rules.Literal
}

// New returns an empty graph. If an ABox is given, each nominal has its individual's label there.
func New(ctx, limit stdcontext.Context, r *rules.Rules, a *abox.ABox) *Graph {
	u := r.Universal
	g := &Graph{
		Rules: r, abox: a, ctx: ctx, limit: limit, contexts: map[contextKey]*context{}, nodes: map[string]*Node{},
		successors: make([]*successor, len(r.Atoms)), somesWith: map[rules.Literal][]rules.Atom{}, marks: make([]uint32, len(r.Atoms)),
		empty: &context{clash: u.Clash, restrictions: restrictions{somes: u.AtLeasts, others: slices.Concat(u.Others, u.Data), choices: u.Choices}},
	}
	for a, d := range r.Atoms {
		if d.Kind == rules.AtLeast && d.N == 1 {
			g.somesWith[d.Filler] = append(g.somesWith[d.Filler], rules.Atom(a))
		}
	}
	g.lower = newClosure(g, func(a rules.Atom) []rules.Literal {
		if s := g.successors[a]; s != nil {
			return s.back
		}
		return nil
	})
	g.sorted = make([]rules.Literal, 0, 1024)
	g.upper = newClosure(g, func(a rules.Atom) []rules.Literal { return g.successorOf(a).back })
	return g
}

// known returns the literals of a nominal's individual.
func (g *Graph) known(nominal int32) []rules.Literal {
	if g.abox == nil {
		return nil
	}
	return g.abox.Label[g.abox.Same[g.abox.Nominals[nominal]]].Literals
}

// Ask returns the node of an element with some literals. It has its answer after the next [Graph.Solve].
func (g *Graph) Ask(first rules.Literal, further ...rules.Literal) *Node {
	n := g.node(g.saturated(first), slices.Clone(further))
	g.hold(n)
	return n
}

// Solve works until no node changes. If the time limit comes first, every node that is not refuted is doubtful.
func (g *Graph) Solve() {
	for steps := 0; len(g.todo) > 0 && !g.stopped; steps++ {
		n := g.todo[0]
		if g.todo, n.queued = g.todo[1:], false; n.holders == 0 {
			n.stale = true
			continue
		}
		g.stopped = steps%64 == 0 && g.limit.Err() != nil
		g.solve(n)
	}
	g.stopped = g.stopped || g.ctx.Err() != nil
	g.spreadMarks()
}

// Implied returns what an AtLeast atom's successor is known to imply of its parent.
func (g *Graph) Implied(some rules.Atom) []rules.Literal { return g.successorOf(some).back }

// Serves reports whether the graph settles the successor of an AtLeast atom, at least for a parent that asks no more.
func (g *Graph) Serves(some rules.Atom) bool {
	s := g.successorOf(some)
	if s.plain == nil {
		s.plain = g.Successor(some, nil)
	}
	return s.plain.Refuted() || g.Independent(s.plain)
}

// Successor returns the solved node for the successor of an AtLeast atom with some further literals.
func (g *Graph) Successor(some rules.Atom, further []rules.Literal) *Node {
	n := g.node(g.successorOf(some).context, append(g.sorted[:0], further...))
	if !n.asked {
		n.asked = true
		g.hold(n)
		g.Solve()
	}
	return n
}

// Demands yields the All atoms of a successor that reach its parent, beyond those of [Graph.Implied].
func (g *Graph) Demands(some rules.Atom, n *Node) iter.Seq[rules.Atom] {
	return func(yield func(rules.Atom) bool) {
		for _, a := range n.alls {
			if g.Under(g.Atoms[some].Role.Inverse(), g.Atoms[a].Role) && !yield(a) {
				return
			}
		}
	}
}

// Conflict returns those of a refuted node's further literals that cannot hold together.
func (n *Node) Conflict() []rules.Literal { return n.conflict }
