package ontokern

import (
	"context"
	"errors"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
	"github.com/ontokern/ontokern/internal/syntax/manchester"
)

// An Explanation tells why an individual, or every member of a class, is or is not in a class expression.
type Explanation struct {
	Subject Entity `json:"subject"`
	// Expression is the question in the Manchester syntax, with labels.
	Expression string `json:"expression"`
	Answer     Answer `json:"answer"`
	// Proof entails a Yes or No, and does not without any one of its axioms. It is in reading order.
	Proof []Axiom `json:"proof"`
	// Evidence is what speaks for a guess where the answer is Unknown, if anything does.
	Evidence *Evidence `json:"suggestion,omitempty"`
	// Doubt is what speaks against a stated type, if much does.
	Doubt *Doubt `json:"doubt,omitempty"`
}

// Err wraps [ErrUndecided] if the answer is undecided.
func (e *Explanation) Err() error {
	if e.Answer == Undecided {
		return undecided(1, "answer")
	}
	return nil
}

// ExplainIndividual explains whether an individual is in a class expression.
func (o *Ontology) ExplainIndividual(ctx context.Context, individual, expression string) (*Explanation, error) {
	subject, err := o.model.Resolve(individual, owl.IndividualKind)
	if err != nil {
		return nil, err
	}
	i, _ := o.model.Individuals.ID(owl.Individual(subject.IRI))
	var asked owl.ClassExpression
	e, err := o.explain(ctx, subject.IRI, expression, func(r *reason.Reasoner, x owl.ClassExpression) (reason.Explanation, bool, error) {
		if asked == nil {
			asked = x
		}
		return r.ExplainMember(ctx, i, x)
	})
	if err == nil && e.Answer == Unknown {
		e.Evidence, err = o.evidence(ctx, i, asked)
	}
	if err == nil {
		e.Doubt, err = o.doubt(ctx, i, asked)
	}
	return e, err
}

// ExplainClass explains whether a class is a subclass of a class expression. No means that the two are disjoint.
func (o *Ontology) ExplainClass(ctx context.Context, class, expression string) (*Explanation, error) {
	subject, err := o.model.Resolve(class, owl.ClassKind)
	if err != nil {
		return nil, err
	}
	var asked owl.ClassExpression
	e, err := o.explain(ctx, subject.IRI, expression, func(r *reason.Reasoner, x owl.ClassExpression) (reason.Explanation, bool, error) {
		if asked == nil {
			asked = x
		}
		return r.ExplainSubClass(ctx, owl.Class(subject.IRI), x)
	})
	if err == nil && e.Answer == Unknown {
		e.Evidence, err = o.parentEvidence(ctx, owl.Class(subject.IRI), asked)
	}
	return e, err
}

func (o *Ontology) explain(ctx context.Context, subject owl.IRI, expression string,
	prove func(*reason.Reasoner, owl.ClassExpression) (reason.Explanation, bool, error),
) (*Explanation, error) {
	x, err := manchester.ParseClass(expression, o.model)
	if err != nil {
		return nil, err
	}
	r, err := o.reasoner(ctx)
	if err != nil {
		return nil, err
	}
	e := &Explanation{Subject: o.entity(subject), Expression: manchester.Class(x, manchester.Labels(o.model)), Proof: []Axiom{}}
	for _, side := range []struct {
		answer Answer
		x      owl.ClassExpression
	}{{Yes, x}, {No, owl.ObjectComplementOf{Operand: x}}} {
		switch proof, entailed, err := prove(r, side.x); {
		case errors.Is(err, reason.ErrUndecided):
			e.Answer = Undecided
		case err != nil:
			return nil, err
		case entailed:
			e.Answer, e.Proof = side.answer, display.Axioms(r.Ontology(), proof)
			return e, nil
		}
	}
	return e, nil
}
