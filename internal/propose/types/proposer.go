package types

import (
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
)

// Proposer proposes that an individual is in a class.
var Proposer = proposal.Proposer{
	Kind: missingKind, Help: "the types that individuals probably lack",
	Noun: "missing type", Title: "Suggested types", Verb: "is a",
	Terms: terms, Axiom: axiom,
	Takes: []proposal.Option{proposal.TopOption, proposal.ImpliedOption, proposal.ClassesOption},
	Lacks: func(in *proposal.Input) string {
		if in.Ontology.NamedIndividuals == 0 {
			return "the ontology has no individuals"
		}
		return ""
	},
	Train: trainMissing, Open: openMissing,
	Damages: []proposal.Damage{
		{Name: "untyped", Description: "all types of some individuals hidden", Apply: hiding(allLost)},
		{Name: "coarse", Description: "the types of some individuals replaced by their superclasses", Apply: hiding(coarseLoss)},
		{Name: "single", Description: "single types hidden, of individuals that have several", Apply: hiding(singleLoss)},
	},
	Compare: compare,
}

// Suspects proposes that a stated type is wrong, with a likelier class where one stands out.
var Suspects = proposal.Proposer{
	Kind: wrongKind, Help: "the stated types that are probably wrong",
	Noun: "suspect type", Title: "Suspect types", Verb: "is not a",
	Terms: terms, Axiom: axiom, Removes: true,
	Lacks: func(in *proposal.Input) string {
		if len(in.Ontology.Types) == 0 {
			return "the ontology states no type of an individual, so there is none to suspect"
		}
		return ""
	},
	Train: trainWrong, Open: openWrong,
	Damages: []proposal.Damage{
		{Name: "random", Description: "a type of some individuals replaced by any other class", Apply: replacing(false)},
		{Name: "sibling", Description: "a type of some individuals replaced by a class with the same parent", Apply: replacing(true)},
	},
}

const missingKind, wrongKind proposal.Kind = "types", "suspects"

var terms = []proposal.Term{proposal.Of("individual", owl.IndividualKind), proposal.Of("class", owl.ClassKind)}

func axiom(individual, _, class owl.Entity) owl.Axiom {
	return owl.ClassAssertion{Class: owl.Class(class.IRI), Individual: owl.Individual(individual.IRI)}
}

func assertion(o *owl.Ontology, u owl.IndividualID, c owl.ClassID) owl.Axiom {
	return owl.ClassAssertion{Class: o.Classes.At(c), Individual: o.Individuals.At(u)}
}
