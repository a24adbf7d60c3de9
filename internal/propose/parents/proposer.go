package parents

import (
	"context"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
)

// Proposer proposes that a class is a subclass of another.
var Proposer = proposal.Proposer{
	Kind: "parents", Flag: "parents", Help: "the superclasses that classes probably lack",
	Noun: "missing parent", Title: "Suggested parents", Verb: "is a kind of",
	Terms: []proposal.Term{proposal.Of("class", owl.ClassKind), proposal.Of("parent", owl.ClassKind)},
	Takes: []proposal.Option{proposal.TopOption, proposal.ImpliedOption, proposal.ClassesOption},
	Axiom: func(class, _, parent owl.Entity) owl.Axiom {
		return owl.SubClassOf{Sub: owl.Class(class.IRI), Super: owl.Class(parent.IRI)}
	},
	Train: func(ctx context.Context, in *proposal.Input) (proposal.Model, error) { return newModel(ctx, in) },
	Damages: []proposal.Damage{
		{Name: "second", Description: "one parent hidden of classes that have several", Apply: hiding(second)},
		{Name: "coarse", Description: "a parent replaced by the grandparents", Apply: hiding(coarse)},
		{Name: "misplaced", Description: "a parent replaced by one of its siblings", Apply: hiding(misplaced)},
		{Name: "new", Description: "runs of leaves taken out of the hierarchy, as if they were new", Apply: unplacing},
	},
	Compare: compare,
}
