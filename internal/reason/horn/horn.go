// Package horn classifies by consequences, as ELK and Kazakov's Horn-SHIQ procedure do.
//
// A context stands for any element with some literals. All classes share the contexts of their
// successors, so each is worked out once:
//
//	∃r.C, ∀r.D₁ … ∀r.Dₙ ∈ A        A —r→ B,  ∀r⁻.E ∈ B        A —r→ B,  ⊥ ∈ B
//	────────────────────────        ───────────────────        ───────────────
//	  A —r→ {C, D₁ … Dₙ}                   E ∈ A                    ⊥ ∈ A
//
// The result is sound for any ontology. Where a context reaches no choice, nominal, data restriction
// or number restriction that binds, the contexts form a model, and the result is complete too.
package horn

import (
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason/rules"
)

// A Result holds what every member of a class has.
type Result struct {
	Label *rules.Label
	// Satisfiable says that the class is shown to have a member, and Complete that Label has all its superclasses.
	Satisfiable, Complete bool
}

type element struct {
	label        *rules.Label
	successors   []*element // one for each of the label's AtLeasts
	predecessors []*element
	queued       bool
	incomplete   bool
}

type classifier struct {
	*rules.Rules
	labels   *rules.Labels
	byCore   map[int32]*element
	elements []*element
	todo     []*element
}

// Classify returns a result for each class.
func Classify(ctx context.Context, r *rules.Rules) ([]Result, error) {
	c := &classifier{Rules: r, labels: rules.NewLabels(r), byCore: map[int32]*element{}}
	roots := make([]*element, r.Classes)
	for class := range roots {
		roots[class] = c.element(c.labels.Add(r.Universal, rules.ClassAtom(owl.ClassID(class)).Literal()))
		for len(c.todo) > 0 {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			e := c.todo[len(c.todo)-1]
			c.todo, e.queued = c.todo[:len(c.todo)-1], false
			c.expand(e)
		}
	}
	c.markIncomplete()
	results := make([]Result, len(roots))
	for class, e := range roots {
		untold := func(l rules.Lazy) bool {
			return e.label.Has(l.Necessary.Literal()) && !e.label.Has(rules.ClassAtom(l.Class).Literal()) && !e.label.Has(l.Negation.Literal())
		}
		results[class] = Result{e.label, !e.label.Clash && !e.incomplete, e.label.Clash || !e.incomplete && !slices.ContainsFunc(r.Lazy, untold)}
	}
	return results, nil
}

func (c *classifier) element(core *rules.Label) *element {
	e, ok := c.byCore[core.ID]
	if !ok {
		e = &element{label: core}
		c.byCore[core.ID], c.elements = e, append(c.elements, e)
		c.enqueue(e)
	}
	return e
}

func (c *classifier) enqueue(e *element) {
	if !e.queued {
		e.queued, c.todo = true, append(c.todo, e)
	}
}

// expand links e to its successors, and takes what they send back.
func (c *classifier) expand(e *element) {
	var gained []rules.Literal
	before := e.successors
	e.successors = make([]*element, len(e.label.AtLeasts))
	for i, a := range e.label.AtLeasts {
		some := c.Atoms[a]
		core := c.labels.Add(c.Universal, some.Filler)
		for _, l := range c.along(some.Role, e.label, slices.Clip(c.Range[some.Role])) {
			core = c.labels.Add(core, l)
		}
		next := c.element(core)
		if e.successors[i] = next; !slices.Contains(before, next) {
			next.predecessors = append(next.predecessors, e)
		}
		if gained = c.along(some.Role.Inverse(), next.label, gained); next.label.Clash {
			gained = append(gained, rules.Bottom)
		}
	}
	if gained = slices.DeleteFunc(gained, e.label.Has); len(gained) == 0 {
		return
	}
	sent := len(e.label.Alls)
	if e.label = c.labels.AddAll(e.label, gained); e.label.Clash || len(e.label.Alls) > sent {
		for _, p := range e.predecessors {
			c.enqueue(p)
		}
	}
	c.enqueue(e)
}

// along appends what a label's All atoms send over an edge.
func (c *classifier) along(role rules.Role, from *rules.Label, literals []rules.Literal) []rules.Literal {
	for _, a := range from.Alls {
		if all := c.Atoms[a]; c.Under(role, all.Role) {
			literals = append(literals, all.Filler)
		}
	}
	return literals
}

func (c *classifier) markIncomplete() {
	var todo []*element
	for _, e := range c.elements {
		if e.incomplete = !c.isModel(e); e.incomplete {
			todo = append(todo, e)
		}
	}
	for len(todo) > 0 {
		e := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		for _, p := range e.predecessors {
			if !p.incomplete && slices.Contains(p.successors, e) {
				p.incomplete, todo = true, append(todo, p)
			}
		}
	}
}

// isModel reports whether e, with a fresh copy of each successor, meets all of its label.
func (c *classifier) isModel(e *element) bool {
	label := e.label
	if len(label.Choices)+len(label.Others)+len(label.Data) > 0 {
		return false
	}
	for i, a := range label.AtLeasts {
		role := c.Atoms[a].Role
		if c.Disjoint[role].Has(role) || c.overfull(label, role, 0) || c.overfull(e.successors[i].label, role.Inverse(), 1) {
			return false
		}
	}
	return true
}

// overfull reports whether an AtMost atom on a role may count too many: all successors, and some parents.
func (c *classifier) overfull(label *rules.Label, role rules.Role, parents int) bool {
	exceeded := func(a rules.Atom) bool {
		limit, count := c.Atoms[a], parents
		for _, b := range label.AtLeasts {
			if some := c.Atoms[b]; c.Under(some.Role, limit.Role) {
				count += int(some.N)
			}
		}
		return c.Under(role, limit.Role) && count > int(limit.N)
	}
	return slices.ContainsFunc(label.AtMosts, exceeded) || slices.ContainsFunc(c.Limits[role], exceeded)
}
