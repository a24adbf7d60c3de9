package reason

import (
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/bitset"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason/rules"
	"github.com/ontokern/ontokern/internal/reason/tableau"
)

// Emptiness tells which classes can have no member.
type Emptiness struct {
	Empty, Undecided bitset.Set[owl.ClassID]
	// RootCauses explains the empty classes, except each whose explanation holds that of another.
	RootCauses []RootCause
}

// A RootCause is an empty class that would stay empty if the other empty classes were mended.
type RootCause struct {
	Class       owl.ClassID
	Explanation Explanation // by axioms of [Reasoner.Ontology]; nil past the time limit
}

// Emptiness finds and explains the empty classes. It is less work than [Reasoner.Hierarchy], since
// one model shows many classes to have a member.
func (r *Reasoner) Emptiness(ctx context.Context) (*Emptiness, error) {
	limit, release := r.limited(ctx)
	defer release()
	w := r.checked
	results, err := w.consequences(ctx, limit)
	if err != nil {
		return nil, err
	}
	results = results[:w.Rules.Classes]
	e := &Emptiness{Empty: bitset.New[owl.ClassID](len(results)), Undecided: bitset.New[owl.ClassID](len(results))}
	for c, result := range results {
		if result.Empty {
			e.Empty.Add(owl.ClassID(c))
		} else if !result.Satisfiable {
			e.Undecided.Add(owl.ClassID(c))
		}
	}
	if w.outcome == tableau.Found {
		w.findMembers(limit, e)
	}
	e.RootCauses = r.rootCauses(limit, undemanding(r.rest, e.Empty))
	return e, ctx.Err()
}

// findMembers looks for a model with a member of each undecided class.
func (w *checkedABox) findMembers(limit context.Context, e *Emptiness) {
	t := tableau.New(limit, w.ABox, w.components)
	for c := range e.Undecided.All() {
		assumption := rules.Membership{Individual: w.Rules.Anyone, Literal: rules.ClassAtom(c).Literal()}
		if !e.Undecided.Has(c) || limit.Err() != nil || t.Solve([]owl.IndividualID{assumption.Individual}, []rules.Membership{assumption}, true) != tableau.Found {
			continue
		}
		if e.Undecided.Remove(c); !t.Has(assumption.Individual, assumption.Literal) {
			e.Empty.Add(c)
		}
		for l := range t.Literals(assumption.Individual) {
			if other, ok := w.Rules.Class(l.Atom()); ok && !l.Negated() {
				e.Undecided.Remove(other)
			}
		}
	}
}

func (r *Reasoner) rootCauses(limit context.Context, candidates []owl.ClassID) []RootCause {
	s := newMinimiser(limit, r.rest, r.checked.Rules)
	s.subject = s.rules.Anyone
	var found []RootCause
	for _, c := range candidates {
		s.goal, s.goalLiterals, s.gaveUp = r.rest.Classes.At(c), []rules.Literal{rules.ClassAtom(c).Literal()}, false
		explanation, _ := s.explanation(s.goal)
		found = append(found, RootCause{c, explanation})
	}
	derived := func(c RootCause) bool {
		return slices.ContainsFunc(found, func(other RootCause) bool {
			outside := func(id owl.AxiomID) bool { return !slices.Contains(c.Explanation, id) }
			return other.Explanation != nil && len(other.Explanation) < len(c.Explanation) && !slices.ContainsFunc(other.Explanation, outside)
		})
	}
	return slices.DeleteFunc(slices.Clone(found), derived)
}

// undemanding returns the empty classes whose own axioms do not demand a member of another empty
// class. Of classes that demand each other in a circle it returns one.
func undemanding(o *owl.Ontology, empty bitset.Set[owl.ClassID]) (roots []owl.ClassID) {
	demands := map[owl.ClassID][]owl.ClassID{}
	var demand func(c owl.ClassID, x owl.ClassExpression)
	demand = func(c owl.ClassID, x owl.ClassExpression) {
		switch x := x.(type) {
		case owl.Class:
			if d, ok := o.Classes.ID(x); ok && d != c && empty.Has(d) {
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
		if c, ok := o.Classes.ID(class); ok && empty.Has(c) {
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
		for c := start; empty.Has(c); c = demands[c][0] {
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
