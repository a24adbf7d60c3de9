// Package display holds entities and axioms as results show them: with labels, and with their places in the files.
package display

import (
	"github.com/ontokern/ontokern/internal/owl"
)

// An Entity is a class, property or individual in a result.
type Entity struct {
	IRI string `json:"iri"`
	// Label is its rdfs:label or skos:prefLabel, and empty if it has neither.
	Label string `json:"label,omitempty"`
}

// String returns what to call the entity before a person: its label, or else the end of its IRI.
func (e Entity) String() string {
	if e.Label != "" {
		return e.Label
	}
	return owl.IRI(e.IRI).LocalName()
}

// ID returns the CURIE of an OBO term, such as GO:0008150, and the IRI of anything else.
func (e Entity) ID() string {
	if id, ok := owl.IRI(e.IRI).OBOID(); ok {
		return id
	}
	return e.IRI
}

// EntityOf returns an entity with the label that an ontology gives it.
func EntityOf(o *owl.Ontology, iri owl.IRI) Entity { return Entity{string(iri), o.Label(iri)} }

// Class is [EntityOf] for a class by its id.
func Class(o *owl.Ontology, c owl.ClassID) Entity { return EntityOf(o, owl.IRI(o.Classes.At(c))) }

// Individual is [EntityOf] for an individual by its id.
func Individual(o *owl.Ontology, u owl.IndividualID) Entity {
	return EntityOf(o, owl.IRI(o.Individuals.At(u)))
}
