package rules

import (
	"context"
	"iter"
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason/datatype"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/sparse"
)

// An Element is a member of the domain of a [Model].
type Element int32

// A Model is a finished model of the rules and of all assertions.
type Model interface {
	Elements() iter.Seq[Element]
	ElementOf(owl.IndividualID) Element
	Has(Element, Atom) bool
	// Neighbours yields the ends of the single edges whose role is under the given one.
	Neighbours(Element, Role) iter.Seq[Element]
	// Incomplete reports whether the model has edges of a role that Neighbours does not show.
	Incomplete(Role) bool
	// Values returns the stated values of a property, and whether the element needs no other.
	Values(Element, owl.DataPropertyID) (values []owl.Literal, all bool)
}

// maxEvaluationSteps bounds the paths that are followed for one model, at some seconds.
const maxEvaluationSteps = 100_000_000

// An evaluator tests axioms on a model. Whatever it cannot tell counts as a failure.
type evaluator struct {
	Model
	rules  *Rules
	unsure bool
	steps  int
	keyed  map[Atom]int
}

// Unconfirmed returns those of the unused axioms that are not shown to hold in a model.
func (r *Rules) Unconfirmed(ctx context.Context, m Model) (ids []owl.AxiomID) {
	e := &evaluator{Model: m, rules: r, keyed: map[Atom]int{}}
	fails := func(d demand) bool {
		if d.of != everyone {
			return !d.holds(e, m.ElementOf(d.of)) || e.unsure
		}
		for x := range m.Elements() {
			if !d.holds(e, x) || e.unsure || ctx.Err() != nil {
				return true
			}
		}
		return false
	}
	for _, u := range r.Unused {
		if e.unsure = false; u.demands == nil || slices.ContainsFunc(u.demands, fails) {
			ids = append(ids, u.Axiom)
		}
	}
	return ids
}

// targets returns the elements that a role leads to from some others, along its chains too, sorted.
func (e *evaluator) targets(r Role, from ...Element) (found []Element) {
	edges := func(at Element, role Role) iter.Seq2[Element, struct{}] {
		return func(yield func(Element, struct{}) bool) {
			e.unsure = e.unsure || e.Incomplete(role) || e.steps > maxEvaluationSteps
			for to := range e.Neighbours(at, role) {
				if e.steps++; e.unsure || !yield(to, struct{}{}) {
					return
				}
			}
		}
	}
	for to := range Follow(e.rules, r, from, edges) {
		found = append(found, to)
	}
	slices.Sort(found)
	return found
}

// common counts the elements of a that the sorted b has too.
func common(a, b []Element) (n int) {
	for _, x := range a {
		if sparse.Has(b, x) {
			n++
		}
	}
	return n
}

// A test reports whether an element is certainly in a concept.
type test = func(*evaluator, Element) bool

func (c *compiler) test(x concept, known map[concept]test) test {
	if known[x] == nil {
		known[x] = c.newTest(x, known)
	}
	return known[x]
}

func (c *compiler) newTest(x concept, known map[concept]test) test {
	n, positive := c.node(x), !x.negated()
	if u, ok := c.unknown[x&^1]; ok {
		return countValues(u.n, u.property, u.values, positive)
	}
	switch n.form {
	case defined:
		return c.test(n.filler^x&1, known)
	case dataAtLeast:
		return countValues(int(n.n), n.property, datatype.NewTest(c.rangeSources[n.values], c.datatypes), positive)
	case conjunction:
		operands := slice.Map(n.operands, func(operand concept) test { return c.test(operand^x&1, known) })
		return func(e *evaluator, at Element) bool {
			return slices.ContainsFunc(operands, func(holds test) bool { return holds(e, at) != positive }) != positive
		}
	case atLeast:
		c.followLater(n.role)
		filler := c.test(n.filler^x&1, known)
		return func(e *evaluator, at Element) bool {
			// A lower bound counts the certain members of the filler, and an upper bound the possible ones.
			counted := slices.DeleteFunc(e.targets(n.role, at), func(to Element) bool { return filler(e, to) != positive })
			return len(counted) >= int(n.n) == positive
		}
	}
	if d := c.Atoms[n.atom]; d.Kind == Self {
		c.followLater(d.Role)
		return func(e *evaluator, at Element) bool { return slices.Contains(e.targets(d.Role, at), at) == positive }
	}
	return func(e *evaluator, at Element) bool { return e.Has(at, n.atom) == positive }
}

// countValues tests ≥n p.values or its negation. Two literals may be one value, so only one is ever certain.
func countValues(n int, p owl.DataPropertyID, test datatype.Test, positive bool) test {
	return func(e *evaluator, at Element) bool {
		values, all := e.Values(at, p)
		certain, possible := 0, 0
		for _, l := range values {
			if in, out := test(l); in {
				certain, possible = 1, possible+1
			} else if !out {
				possible++
			}
		}
		return positive && certain >= n || !positive && all && possible < n
	}
}
