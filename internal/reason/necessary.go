package reason

import (
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
)

// An explanation along a chain has as many axioms as the chain, and one test for each would take quadratic time. But
// an axiom that alone connects a necessary one to the rest is necessary too, and that takes no test.

// connectors returns, for some axioms that clash together with fixed ones, a function from one of them to others
// without each of which it has no effect.
func (s *minimiser) connectors(fixed, ids []owl.AxiomID) func(owl.AxiomID) []owl.AxiomID {
	if first := ids[0]; first >= s.o.TypeID(0) || s.rules.Assertions[first] != nil {
		return s.linkConnectors(fixed, ids)
	}
	// An axiom that holds if a class is empty has no effect unless another gives that class a member.
	introducers, inGoal := map[owl.Class][]owl.AxiomID{}, map[owl.Class]bool{}
	eachClass := func(x owl.Object, visit func(owl.Class)) {
		owl.Entities(x, func(e owl.Entity) {
			if e.Kind == owl.ClassKind && !e.IRI.Builtin() {
				visit(owl.Class(e.IRI))
			}
		})
	}
	if s.goal != nil {
		eachClass(s.goal, func(c owl.Class) { inGoal[c] = true })
	}
	for _, id := range slices.Concat(fixed, ids) {
		a := s.o.Statement(id).Axiom
		eachClass(a, func(c owl.Class) {
			if list := introducers[c]; !holdsIfEmpty(a, c) && (len(list) == 0 || list[len(list)-1] != id) {
				introducers[c] = append(list, id)
			}
		})
	}
	return func(id owl.AxiomID) (found []owl.AxiomID) {
		a := s.o.Statement(id).Axiom
		eachClass(a, func(c owl.Class) {
			if !inGoal[c] && len(introducers[c]) == 1 && holdsIfEmpty(a, c) {
				found = append(found, introducers[c][0])
			}
		})
		return found
	}
}

func holdsIfEmpty(a owl.Axiom, c owl.Class) bool {
	var empty func(owl.ClassExpression) bool
	empty = func(x owl.ClassExpression) bool {
		switch x := x.(type) {
		case owl.Class:
			return x == c
		case owl.ObjectIntersectionOf:
			return slices.ContainsFunc(x, empty)
		case owl.ObjectSomeValuesFrom:
			return empty(x.Filler)
		}
		return false
	}
	inclusion, ok := a.(owl.SubClassOf)
	return ok && empty(inclusion.Sub)
}

// linkConnectors is connectors for assertions, in the order of [minimiser.assertionsNear]. Where they form a tree, the
// link that leads from the subject towards an assertion connects it to the goal.
func (s *minimiser) linkConnectors(fixed, ids []owl.AxiomID) func(owl.AxiomID) []owl.AxiomID {
	reachedBy, through := map[owl.IndividualID][]owl.AxiomID{s.subject: nil}, map[owl.AxiomID][]owl.AxiomID{}
	tree := s.goal != nil && len(fixed) == 0 && s.rules.Nominals == nil && s.rules.Joining == nil
	for n := 0; n < len(ids) && tree; n++ {
		var known, fresh []owl.IndividualID
		s.individualsOf(ids[n], func(i owl.IndividualID) {
			if _, ok := reachedBy[i]; ok {
				known = append(known, i)
			} else {
				fresh = append(fresh, i)
			}
		})
		if tree = len(known) == 1; tree {
			through[ids[n]] = reachedBy[known[0]]
		}
		for _, i := range fresh {
			reachedBy[i] = ids[n : n+1]
		}
	}
	if !tree {
		clear(through)
	}
	return func(id owl.AxiomID) []owl.AxiomID { return through[id] }
}
