package check

import (
	"context"
	"errors"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
	"github.com/ontokern/ontokern/internal/syntax/manchester"
)

// An Explanation tells what is proved about an individual, or every member of a class, and a class expression.
type Explanation struct {
	Subject display.Entity `json:"subject"`
	// Expression is the question in the Manchester syntax, with labels.
	Expression string        `json:"expression"`
	Answer     reason.Answer `json:"answer"`
	// Proof entails a Yes or No, and does not without any one of its axioms. It is in reading order.
	Proof []display.Axiom `json:"proof"`
}

// Err wraps [reason.ErrUndecided] if the answer is undecided.
func (e *Explanation) Err() error {
	if e.Answer == reason.Undecided {
		return reason.StayedUndecided(1, "answer")
	}
	return nil
}

// Explain proves that an individual or a class is in a class expression, or that it is not.
func Explain(ctx context.Context, r *reason.Reasoner, subject owl.Entity, x owl.ClassExpression) (Explanation, error) {
	o := r.Ontology()
	e := Explanation{Subject: display.EntityOf(o, subject.IRI), Expression: manchester.Class(x, manchester.Labels(o)), Proof: []display.Axiom{}}
	prove := func(x owl.ClassExpression) (reason.Explanation, bool, error) {
		if u, _ := o.Individuals.ID(owl.Individual(subject.IRI)); subject.Kind == owl.IndividualKind {
			return r.ExplainMember(ctx, u, x)
		}
		return r.ExplainSubClass(ctx, owl.Class(subject.IRI), x)
	}
	for _, side := range []struct {
		answer reason.Answer
		x      owl.ClassExpression
	}{{reason.Yes, x}, {reason.No, owl.ObjectComplementOf{Operand: x}}} {
		switch proof, entailed, err := prove(side.x); {
		case errors.Is(err, reason.ErrUndecided):
			e.Answer = reason.Undecided
		case err != nil:
			return e, err
		case entailed:
			e.Answer, e.Proof = side.answer, display.Axioms(o, proof)
			return e, nil
		}
	}
	return e, nil
}
