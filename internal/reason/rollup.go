package reason

import (
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
)

func anonymousIn(a owl.Axiom) (found []owl.Individual) {
	owl.Entities(a, func(e owl.Entity) {
		if e.Kind == owl.IndividualKind && e.IRI.Blank() {
			found = append(found, owl.Individual(e.IRI))
		}
	})
	return found
}

// rollUp questions the assertions on anonymous individuals. Each tree of them becomes one class
// expression that must have a member. OWL 2 DL allows no other shape, and any other stays undecided.
func (q *translator) rollUp(conclusion *owl.Ontology, ids []owl.AxiomID) {
	about := map[owl.Individual][]owl.AxiomID{}
	for _, id := range ids {
		for _, i := range anonymousIn(conclusion.Statement(id).Axiom) {
			about[i] = append(about[i], id)
		}
	}
	used, visited := map[owl.AxiomID]bool{}, map[owl.Individual]bool{}
	var (
		tree     bool
		anchor   owl.Individual // a named individual that the root is linked to, if any
		fromRoot owl.ObjectPropertyExpression
		describe func(owl.Individual, bool) owl.ClassExpression
	)
	describe = func(i owl.Individual, root bool) owl.ClassExpression {
		if !i.Anonymous() {
			return owl.ObjectOneOf{i}
		}
		tree, visited[i] = tree && !visited[i], true
		parts := owl.ObjectIntersectionOf{owl.Thing}
		for _, id := range about[i] {
			if used[id] {
				continue
			}
			used[id], q.current = true, append(q.current, id)
			switch a := conclusion.Statement(id).Axiom.(type) {
			case owl.ClassAssertion:
				tree, parts = tree && len(anonymousIn(a)) == 1 && a.Individual == i, append(parts, a.Class)
			case owl.DataPropertyAssertion:
				parts = append(parts, owl.DataHasValue{Property: a.Property, Value: a.Value})
			case owl.ObjectPropertyAssertion:
				p, other := a.Property, a.Object
				if a.Subject != i {
					p, other = p.Inverted(), a.Subject
				}
				if root && anchor == "" && !other.Anonymous() {
					anchor, fromRoot = other, p
				} else {
					parts = append(parts, some(p, describe(other, false)))
				}
			default:
				tree = false
			}
		}
		return parts
	}
	// A tree is best entered where it hangs from a named individual: asking that one is a local question.
	hangs := func(id owl.AxiomID) int {
		if a, ok := conclusion.Statement(id).Axiom.(owl.ObjectPropertyAssertion); ok && len(anonymousIn(a)) == 1 {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(ids, func(a, b owl.AxiomID) int { return hangs(a) - hangs(b) })
	for _, id := range ids {
		if used[id] {
			continue
		}
		tree, anchor, q.current = true, "", nil
		switch x := describe(anonymousIn(conclusion.Statement(id).Axiom)[0], true); {
		case !tree:
			q.leaveOpen(q.current...)
		case anchor != "":
			q.refute(anchor, not(some(fromRoot.Inverted(), x)))
		default:
			q.refute("", not(some(owl.TopObjectProperty.Forward(), x)))
		}
	}
}
