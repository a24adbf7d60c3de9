package ontokern

import (
	"context"

	"github.com/ontokern/ontokern/internal/check"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/propose"
	"github.com/ontokern/ontokern/internal/syntax/manchester"
)

// Evidence is a guess with what speaks for it.
type Evidence = proposal.ShownEvidence

// An Explanation tells why an individual, or every member of a class, is or is not in a class expression.
type Explanation struct {
	check.Explanation
	// Evidence is what speaks for a guess where the answer is Unknown, if anything does.
	Evidence *Evidence `json:"suggestion,omitempty"`
	// Doubt is what speaks against the statement, if the files make it and much does.
	Doubt *Evidence `json:"doubt,omitempty"`
}

// ExplainIndividual explains whether an individual is in a class expression.
func (o *Ontology) ExplainIndividual(ctx context.Context, individual, expression string) (*Explanation, error) {
	return o.explain(ctx, individual, owl.IndividualKind, expression)
}

// ExplainClass explains whether a class is a subclass of a class expression. No means that the two are disjoint.
func (o *Ontology) ExplainClass(ctx context.Context, class, expression string) (*Explanation, error) {
	return o.explain(ctx, class, owl.ClassKind, expression)
}

func (o *Ontology) explain(ctx context.Context, name string, kind owl.Kind, expression string) (e *Explanation, err error) {
	subject, err := o.model.Resolve(name, kind)
	if err != nil {
		return nil, err
	}
	x, err := manchester.ParseClass(expression, o.model)
	if err != nil {
		return nil, err
	}
	r, err := o.reasoner(ctx)
	if err != nil {
		return nil, err
	}
	e = new(Explanation)
	if e.Explanation, err = check.Explain(ctx, r, subject, x); err != nil {
		return nil, err
	}
	var asked owl.Axiom = owl.ClassAssertion{Class: x, Individual: owl.Individual(subject.IRI)}
	if kind == owl.ClassKind {
		asked = owl.SubClassOf{Sub: owl.Class(subject.IRI), Super: x}
	}
	if e.Answer == Unknown {
		e.Evidence, err = propose.For(ctx, o.input(), asked)
	}
	if err == nil && propose.Stated(o.model, asked) {
		e.Doubt, err = propose.Against(ctx, o.input(), asked)
	}
	return e, err
}
