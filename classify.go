package ontokern

import (
	"context"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proof"
	"github.com/ontokern/ontokern/internal/syntax/manchester"
)

type (
	// A Basis says where a result comes from.
	Basis = proof.Basis
	// A Subsumption says that every member of Class is one of Parent.
	Subsumption = proof.Subsumption
	// A Classification is the proved class hierarchy.
	Classification = proof.Classification
	// ClassOptions say which classes [Ontology.QueryClasses] lists. The default is all subclasses.
	ClassOptions = proof.ClassOptions
	// A Relation is how a class stands to a class expression.
	Relation = proof.Relation
	// Classes is the answer to a query about classes.
	Classes = proof.Classes
)

// The bases.
const (
	Stated    Basis = proof.Stated   // an axiom says it in so many words
	Inferred  Basis = proof.Inferred // it follows from the axioms
	Proved    Basis = "proved"       // stated or inferred
	Suggested Basis = "suggested"    // a learned guess
)

// The relations.
const (
	Subclass   Relation = proof.Subclass
	Superclass Relation = proof.Superclass
	Equivalent Relation = proof.Equivalent
)

// Classify proves the class hierarchy. With [LoadOptions.Only] it lists those classes alone.
func (o *Ontology) Classify(ctx context.Context) (*Classification, error) {
	r, err := o.reasoner(ctx)
	if err != nil {
		return nil, err
	}
	return proof.Classify(ctx, r, o.listed(), o.noticef)
}

// WithinEL returns the ontology without the axioms that an EL reasoner such as ELK leaves out, and gives notice of them.
func (o *Ontology) WithinEL() *Ontology {
	return &Ontology{model: proof.WithinEL(o.model, o.noticef), reduced: true, options: o.options}
}

// QueryClasses finds the named classes below, above or equal to a class expression in the Manchester syntax.
func (o *Ontology) QueryClasses(ctx context.Context, expression string, options ClassOptions) (*Classes, error) {
	x, err := manchester.ParseClass(expression, o.model)
	if err != nil {
		return nil, err
	}
	r, err := o.reasoner(ctx)
	if err != nil {
		return nil, err
	}
	return proof.QueryClasses(ctx, r, x, options, o.noticef)
}

// HasIndividuals reports whether the ontology names an individual.
func (o *Ontology) HasIndividuals() bool { return o.model.NamedIndividuals > 0 }

// listed returns the test of whether a class gets rows of its own.
func (o *Ontology) listed() func(owl.IRI) bool {
	if len(o.options.Only) == 0 {
		return func(owl.IRI) bool { return true }
	}
	return o.input().Changeable()
}
