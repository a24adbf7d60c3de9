package rules

import (
	"iter"

	"github.com/ontokern/ontokern/internal/owl"
)

// CompilePaths returns rules that serve only to [Follow] some roles.
func CompilePaths(o *owl.Ontology, roles ...Role) *Rules {
	c := newCompiler(o)
	c.followLater(roles...)
	return c.Rules
}

// followLater makes the automata of some roles, for [Rules.Follow].
func (c *compiler) followLater(roles ...Role) {
	if c.paths == nil {
		c.paths, c.target = map[Role]Literal{}, c.fresh()
	}
	for _, r := range roles {
		c.paths[r] = c.all(r, c.target.Literal())
	}
}

// Follow yields the elements that a role of a rule or of an unused axiom leads to, along its chains too, each with the
// edges of one path. The function edges yields the single edges of an element whose role is under the given one.
func Follow[E comparable, Edge any](r *Rules, role Role, from []E, edges func(E, Role) iter.Seq2[E, Edge]) iter.Seq2[E, iter.Seq[Edge]] {
	type position struct {
		at    E
		state Atom
	}
	type visit struct {
		position
		previous int // the last visit on the way that took an edge, plus one
		edge     Edge
		tookEdge bool
	}
	return func(yield func(E, iter.Seq[Edge]) bool) {
		var visits []visit
		seen := map[position]bool{}
		reach := func(v visit) {
			if !seen[v.position] {
				seen[v.position], visits = true, append(visits, v)
			}
		}
		for _, x := range from {
			reach(visit{position: position{x, r.paths[role].Atom()}})
		}
		for n := 0; n < len(visits); n++ { //nolint:intrange // the list grows
			v, last := visits[n], visits[n].previous
			if v.tookEdge {
				last = n + 1
			}
			path := func(yield func(Edge) bool) {
				for at := last; at > 0 && yield(visits[at-1].edge); {
					at = visits[at-1].previous
				}
			}
			switch d := r.Atoms[v.state]; {
			case v.state == r.target:
				if !yield(v.at, path) {
					return
				}
			case d.Kind == All:
				for to, e := range edges(v.at, d.Role) {
					reach(visit{position{to, d.Filler.Atom()}, last, e, true})
				}
			default:
				for _, state := range r.Effects[v.state].Implies {
					reach(visit{position: position{v.at, state.Atom()}, previous: last})
				}
			}
		}
	}
}

// Simple reports whether single edges are all that [Follow] would find for a role.
func (r *Rules) Simple(role Role) bool { return r.Atoms[r.paths[role].Atom()].Kind == All }
