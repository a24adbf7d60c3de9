package reason

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason/rules"
	"github.com/ontokern/ontokern/internal/reason/tableau"
	"github.com/ontokern/ontokern/internal/slice"
)

// Entails says of each logical axiom of the conclusion, by id, whether the reasoner's ontology entails
// it: Yes, Unknown where a model shows that it does not, or Undecided. Anonymous individuals mean "some
// individual", so the assertions that one of them joins share their answer.
func (r *Reasoner) Entails(ctx context.Context, conclusion *owl.Ontology) ([]Answer, error) {
	limit, release := r.limited(ctx)
	defer release()
	q := newTranslator(r.rest, conclusion)
	o := q.Build()
	expressions := slice.Map(q.counters, func(c counterexample) owl.ClassExpression { return c.expression })
	w, err := checkWith(ctx, limit, o, expressions)
	for refused := new(rules.ProbeError); errors.As(err, &refused); {
		q.leaveOpen(q.counters[refused.Probe].axioms...)
		expressions[refused.Probe] = owl.Nothing
		w, err = checkWith(ctx, limit, o, expressions)
	}
	if err != nil || w.outcome != tableau.Found {
		return slices.Repeat([]Answer{Undecided}, conclusion.Len()), err
	}
	t := tableau.New(limit, w.ABox, w.components)
	for n, c := range q.counters {
		assumption := rules.Membership{Individual: w.Rules.Anyone, Literal: w.Rules.Probes[n]}
		if c.individual != "" {
			assumption.Individual, _ = o.Individuals.ID(c.individual)
		}
		if t.Solve(nil, []rules.Membership{assumption}, true) != tableau.Found {
			q.leaveOpen(c.axioms...)
		} else if !t.Refutes(assumption.Individual, assumption.Literal) {
			for _, id := range c.axioms {
				q.answers[id] = Unknown
			}
		}
	}
	for id, s := range conclusion.Axioms {
		if key, ok := s.Axiom.(owl.HasKey); ok {
			if q.answers[id], err = r.entailsKey(ctx, limit, key); err != nil {
				return nil, err
			}
		}
	}
	for id, answer := range q.answers {
		if answer == Unknown && !r.UsesAll() { // the model that shows it may break an axiom that is not used
			q.answers[id] = Undecided
		}
	}
	return q.answers, ctx.Err()
}

// entailsKey looks for two named individuals that differ and yet agree on the key. A shared data value
// is one of the stated ones or of a few samples. That can show a key not to hold, but not to hold: for
// that, its data properties must include those of a stated key that does the work.
func (r *Reasoner) entailsKey(ctx, limit context.Context, key owl.HasKey) (Answer, error) {
	samples := append([]owl.Literal{owl.String("sample"), {Text: "1", Datatype: owl.XSDInteger}, {Text: "true", Datatype: owl.XSDBoolean}}, r.rest.Literals...)
	samples = samples[:min(len(samples), 32)]
	if key.DataProperties == nil {
		samples = samples[:1]
	}
	for _, value := range samples {
		if outcome, err := r.checkKeyPair(ctx, limit, key, value, nil); err != nil || outcome != tableau.Clash {
			return map[tableau.Outcome]Answer{tableau.Found: Unknown, tableau.GaveUp: Undecided}[outcome], err
		}
	}
	if key.DataProperties == nil {
		return Yes, nil
	}
	var narrowed []owl.Axiom
	for _, s := range r.rest.Axioms {
		stated, ok := s.Axiom.(owl.HasKey)
		if ok && !slices.ContainsFunc(stated.DataProperties, func(p owl.DataProperty) bool { return !slices.Contains(key.DataProperties, p) }) {
			narrowed = append(narrowed, owl.HasKey{Class: owl.ObjectIntersectionOf{stated.Class, keyPair}, ObjectProperties: stated.ObjectProperties})
		}
	}
	key.DataProperties = nil
	outcome, err := r.checkKeyPair(ctx, limit, key, owl.Literal{}, narrowed)
	if outcome == tableau.Clash {
		return Yes, err
	}
	return Undecided, err
}

const keyPair owl.Class = owl.Ontokern + "Twin"

// checkKeyPair settles the ontology with two different individuals that agree on a key.
func (r *Reasoner) checkKeyPair(ctx, limit context.Context, key owl.HasKey, value owl.Literal, further []owl.Axiom) (tableau.Outcome, error) {
	both := owl.DifferentIndividuals{owl.Ontokern + "twin1", owl.Ontokern + "twin2"}
	axioms := append(further, both)
	for _, i := range both {
		axioms = append(axioms, owl.ClassAssertion{Class: owl.ObjectIntersectionOf{key.Class, keyPair}, Individual: i})
		for n, p := range key.ObjectProperties {
			axioms = append(axioms, owl.ObjectPropertyAssertion{Property: p, Subject: i, Object: owl.Individual(fmt.Sprint(owl.Ontokern, "value", n))})
		}
		for _, p := range key.DataProperties {
			axioms = append(axioms, owl.DataPropertyAssertion{Property: p, Subject: i, Value: value})
		}
	}
	q := copyOf(r.rest)
	for _, a := range axioms {
		q.Add(owl.Statement{Axiom: a})
	}
	w, err := checkWith(ctx, limit, q.Build(), nil)
	if err != nil {
		return tableau.GaveUp, err
	}
	return w.outcome, nil
}
