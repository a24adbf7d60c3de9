package reason

import (
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason/rules"
)

// A RootCause is an empty class that would stay empty if the other empty classes were mended.
type RootCause struct {
	Class       owl.ClassID
	Explanation Explanation // by axioms of [Reasoner.Ontology]; nil past the time limit
}

// RootCauses explains the empty classes, except each whose explanation holds that of another.
func (r *Reasoner) RootCauses(ctx context.Context, h *Hierarchy) ([]RootCause, error) {
	candidates := undemanding(r.rest, h)
	if len(candidates) == 0 {
		return nil, nil
	}
	limit, release := r.limited(ctx)
	defer release()
	s := newShrinker(limit, r.rest, r.world.Rules)
	s.subject = s.rules.Anyone
	var found []RootCause
	for _, c := range candidates {
		s.goal, s.goalLiteral = r.rest.Classes.At(c), rules.ClassAtom(c).Literal()
		explanation, _ := s.explanation(s.goal)
		found = append(found, RootCause{c, explanation})
	}
	derived := func(c RootCause) bool {
		return slices.ContainsFunc(found, func(other RootCause) bool {
			outside := func(id owl.AxiomID) bool { return !slices.Contains(c.Explanation, id) }
			return other.Explanation != nil && len(other.Explanation) < len(c.Explanation) && !slices.ContainsFunc(other.Explanation, outside)
		})
	}
	return slices.DeleteFunc(slices.Clone(found), derived), ctx.Err()
}

// undemanding returns the empty classes whose own axioms do not demand a member of another empty
// class. Of classes that demand each other in a circle it returns one.
func undemanding(o *owl.Ontology, h *Hierarchy) (roots []owl.ClassID) {
	demands := map[owl.ClassID][]owl.ClassID{}
	var demand func(c owl.ClassID, x owl.ClassExpression)
	demand = func(c owl.ClassID, x owl.ClassExpression) {
		switch x := x.(type) {
		case owl.Class:
			if d, ok := o.Classes.ID(x); ok && d != c && h.Empty(d) {
				demands[c] = append(demands[c], d)
			}
		case owl.ObjectIntersectionOf:
			for _, part := range x {
				demand(c, part)
			}
		case owl.ObjectSomeValuesFrom:
			demand(c, x.Filler)
		}
	}
	include := func(sub owl.ClassExpression, supers ...owl.ClassExpression) {
		class, _ := sub.(owl.Class)
		if c, ok := o.Classes.ID(class); ok && h.Empty(c) {
			demand(c, owl.ObjectIntersectionOf(supers))
		}
	}
	for _, s := range o.Axioms {
		switch a := s.Axiom.(type) {
		case owl.SubClassOf:
			include(a.Sub, a.Super)
		case owl.EquivalentClasses:
			for _, x := range a {
				include(x, a...)
			}
		}
	}
	// Each class follows its first demand, until the path ends, closes or joins an earlier one.
	path := map[owl.ClassID]owl.ClassID{}
	for start := range owl.ClassID(o.Classes.Len()) {
		for c := start; h.Empty(c); c = demands[c][0] {
			from, seen := path[c]
			if seen && from != start {
				break
			}
			if path[c] = start; seen || demands[c] == nil {
				roots = append(roots, c)
				break
			}
		}
	}
	slices.Sort(roots)
	return roots
}
