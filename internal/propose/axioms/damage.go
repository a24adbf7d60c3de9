package axioms

import (
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/reason"
)

// proposable reports whether an axiom has one of the forms that are proposed.
func proposable(axiom owl.Axiom) bool {
	named := func(classes ...owl.ClassExpression) bool {
		return !slices.ContainsFunc(classes, func(x owl.ClassExpression) bool { c, ok := x.(owl.Class); return !ok || c == owl.Thing })
	}
	switch a := axiom.(type) {
	case owl.SubClassOf:
		return named(a.Sub, a.Super)
	case owl.DisjointClasses:
		return len(a) == 2 && named(a...)
	case owl.ObjectPropertyDomain:
		return named(a.Domain)
	case owl.ObjectPropertyRange:
		return named(a.Range)
	case owl.DataPropertyDomain:
		return named(a.Domain)
	case owl.ObjectPropertyCharacteristic:
		return slices.Contains([]owl.Characteristic{owl.Functional, owl.InverseFunctional, owl.Symmetric, owl.Transitive}, a.Characteristic)
	case owl.FunctionalDataProperty, owl.DataPropertyRange:
		return true
	}
	return aboutRoles(axiom)
}

// removing takes some axioms out of the schema. A proposal is right if the whole schema entails it.
func removing(writtenOut bool) func(context.Context, *proposal.Input, float64) (*proposal.Test, error) {
	return func(ctx context.Context, in *proposal.Input, fraction float64) (*proposal.Test, error) {
		r, err := in.Reasoner(ctx)
		if err != nil {
			return nil, err
		}
		o, schema := r.Ontology(), schemaOf(r.Ontology(), anyAxiom)
		if writtenOut {
			facts, err := consequences(ctx, r)
			if err != nil {
				return nil, err
			}
			o = o.Apply(facts, nil)
		}
		t := in.With(o).Damaged(proposal.Removing(proposal.Sample(in, schemaOf(o, proposable), fraction)...))
		t.Right = func(c proposal.Change) bool {
			follows, err := entailed(ctx, in, schema, c.Axiom())
			return err == nil && follows[0]
		}
		return t, nil
	}
}

// consequences returns the proved types and links.
func consequences(ctx context.Context, r *reason.Reasoner) (facts []owl.Axiom, err error) {
	o := r.Ontology()
	types, err := r.Types(ctx)
	if err != nil {
		return nil, err
	}
	links, err := r.Links(ctx, o)
	if err != nil {
		return nil, err
	}
	for u := range owl.IndividualID(o.NamedIndividuals) {
		name := o.Individuals.At(u)
		for _, c := range types.Of(u) {
			facts = append(facts, owl.ClassAssertion{Class: o.Classes.At(c), Individual: name})
		}
		for p, property := range o.ObjectProperties.All() {
			for to := range links.Objects(u, owl.ObjectPropertyID(p).Forward()) {
				facts = append(facts, owl.ObjectPropertyAssertion{Property: property.Forward(), Subject: name, Object: o.Individuals.At(to)})
			}
		}
	}
	return facts, nil
}
