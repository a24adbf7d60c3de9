package reason

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason/datatype"
	"github.com/ontokern/ontokern/internal/reason/rules"
	"github.com/ontokern/ontokern/internal/reason/tableau"
	"github.com/ontokern/ontokern/internal/slice"
)

// An Explanation is a set of axioms that entails something, and does not without any one of them.
// They stand in the order in which a person would follow them.
type Explanation []owl.AxiomID

// ExplainClashes explains each of [Reasoner.Clashes] by axioms of the given ontology. Past the time
// limit an explanation holds only the assertions.
func (r *Reasoner) ExplainClashes(ctx context.Context) ([]Explanation, error) {
	return r.ExplainConflicts(ctx, slice.Map(r.clashes, func(c Clash) []owl.AxiomID { return c.Assertions }))
}

// ExplainConflicts is [Reasoner.ExplainClashes] for any minimal sets of assertions, such as a clash's Overlapping.
func (r *Reasoner) ExplainConflicts(ctx context.Context, conflicts [][]owl.AxiomID) ([]Explanation, error) {
	limit, release := r.limited(ctx)
	defer release()
	s := newMinimiser(limit, r.given, r.givenRules)
	explanations := make([]Explanation, len(conflicts))
	for n, assertions := range conflicts {
		var classAxioms []owl.AxiomID
		if s.gaveUp = false; !r.illTyped(assertions) && limit.Err() == nil {
			classAxioms, _ = s.classAxiomsFor(assertions)
		}
		explanations[n] = s.readingOrder(slices.Concat(assertions, classAxioms), nil)
	}
	return explanations, ctx.Err()
}

// Statements returns the assertions of one conflict. A long list of different individuals is cut to those that take part.
func (r *Reasoner) Statements(conflict []owl.AxiomID) []owl.Statement {
	return (&minimiser{o: r.given, rules: r.givenRules}).narrowed(conflict)
}

func (r *Reasoner) illTyped(assertions []owl.AxiomID) bool {
	if len(assertions) != 1 || assertions[0] < r.given.ValueID(0) {
		return false
	}
	_, err := datatype.Parse(r.given.Literals[r.given.Values[assertions[0]-r.given.ValueID(0)].Value])
	return errors.Is(err, datatype.ErrIllTyped)
}

// ExplainMember explains, by axioms of [Reasoner.Ontology], why an individual is in a class expression.
// It reports false if that is not entailed.
func (r *Reasoner) ExplainMember(ctx context.Context, i owl.IndividualID, x owl.ClassExpression) (Explanation, bool, error) {
	return r.explain(ctx, i, owl.ObjectComplementOf{Operand: x}, r.rest.Individuals.At(i))
}

// ExplainSubClass is [Reasoner.ExplainMember] for a subsumption.
func (r *Reasoner) ExplainSubClass(ctx context.Context, sub, super owl.ClassExpression) (Explanation, bool, error) {
	return r.explain(ctx, r.checked.Rules.Anyone, owl.ObjectIntersectionOf{sub, owl.ObjectComplementOf{Operand: super}}, sub)
}

// explain finds the axioms that keep subject out of goal.
func (r *Reasoner) explain(ctx context.Context, subject owl.IndividualID, goal owl.ClassExpression, start owl.Object) (Explanation, bool, error) {
	if r.checked.outcome == tableau.Clash { // the clashes were not all set aside in time
		return nil, false, ErrUndecided
	}
	limit, release := r.limited(ctx)
	defer release()
	compiled := r.checked.Rules
	literals, named := r.literalsOf(goal)
	if !named {
		var err error
		if compiled, err = rules.Compile(r.rest, goal); err != nil {
			return nil, false, err
		}
		literals = compiled.Probes
	}
	s := newMinimiser(limit, r.rest, compiled)
	s.goal, s.goalLiterals, s.subject, s.mentionedIn = goal, literals, subject, r.premises
	explanation, ok := s.explanation(start)
	if s.gaveUp {
		return nil, false, cmp.Or(ctx.Err(), ErrUndecided)
	}
	return explanation, ok, nil
}

// literalsOf spares compiling the ontology again for an intersection of named classes and their complements.
func (r *Reasoner) literalsOf(x owl.ClassExpression) (literals []rules.Literal, ok bool) {
	if parts, ok := x.(owl.ObjectIntersectionOf); ok {
		for _, part := range parts {
			more, ok := r.literalsOf(part)
			if literals = append(literals, more...); !ok {
				return nil, false
			}
		}
		return literals, true
	}
	complement, negated := x.(owl.ObjectComplementOf)
	if negated {
		x = complement.Operand
	}
	class, _ := x.(owl.Class)
	c, ok := r.rest.Classes.ID(class)
	switch {
	case !ok:
		return nil, negated && class == owl.Nothing
	case negated:
		says, _ := r.checked.Rules.Negation(c)
		return []rules.Literal{says}, true
	}
	return []rules.Literal{rules.ClassAtom(c).Literal()}, true
}

func (r *Reasoner) premises() map[owl.Entity][]*premise {
	index, _ := r.mentionedIn.Get(func() (map[owl.Entity][]*premise, error) {
		return (&minimiser{o: r.rest, rules: r.checked.Rules}).indexPremises(), nil
	})
	return index
}

// explanation finds the axioms that keep the subject out of the goal.
func (s *minimiser) explanation(start owl.Object) (Explanation, bool) {
	assertions, ok := s.minimal(nil, s.assertionsNear(func(owl.AxiomID) bool { return false }, s.subject), 0, s.assertionsClash)
	if !ok {
		return nil, false
	}
	classAxioms, ok := s.classAxiomsFor(assertions)
	if !ok {
		return nil, false
	}
	return s.readingOrder(slices.Concat(assertions, classAxioms), start), true
}

// readingOrder puts the assertions first. Each next axiom is the one that takes up the name which
// came up last, so that chains read from one end to the other.
func (s *minimiser) readingOrder(ids []owl.AxiomID, start owl.Object) Explanation {
	axioms := map[owl.AxiomID]owl.Axiom{}
	for n, statement := range s.narrowed(ids) {
		axioms[ids[n]] = statement.Axiom
	}
	cameUp := map[owl.Entity]int{}
	mention := func(e owl.Entity) {
		if cameUp[e] == 0 {
			cameUp[e] = len(cameUp) + 1
		}
	}
	if start != nil {
		owl.Entities(start, mention)
	}
	rank := func(id owl.AxiomID) (score [3]int) {
		a, complete := axioms[id], 1
		if owl.IsAssertion(a) {
			score[0] = 2 // above any other
		}
		var start owl.Object = a
		if inclusion, ok := a.(owl.SubClassOf); ok {
			start = inclusion.Sub
		}
		owl.Entities(start, func(e owl.Entity) {
			if score[2] = max(score[2], cameUp[e]); cameUp[e] == 0 {
				complete = 0
			}
		})
		if _, closes := a.(owl.DisjointClasses); !closes {
			score[1] = complete
			score[0] += min(1, score[2])
		}
		return score
	}
	left := slices.Sorted(slices.Values(ids))
	var ordered Explanation
	for len(left) > 0 {
		best, bestScore := 0, rank(left[0])
		for at := 1; at < len(left) && len(ids) <= 500; at++ { // nobody reads a longer one in order
			if score := rank(left[at]); slices.Compare(score[:], bestScore[:]) > 0 {
				best, bestScore = at, score
			}
		}
		owl.Entities(axioms[left[best]], mention)
		ordered, left = append(ordered, left[best]), slices.Delete(left, best, best+1)
	}
	return ordered
}
