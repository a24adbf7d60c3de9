// Package display holds entities and axioms as results show them: with labels, and with their places in the files.
package display

import (
	"cmp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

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

// ByName orders entities as a person looks them up.
func ByName(a, b Entity) int {
	return cmp.Or(strings.Compare(strings.ToLower(a.String()), strings.ToLower(b.String())), strings.Compare(a.IRI, b.IRI))
}

// An EntityKind tells classes, individuals and properties apart. One IRI may name several of them.
type EntityKind string

// The kinds of entity.
const (
	ClassKind      EntityKind = "class"
	IndividualKind EntityKind = "individual"
	PropertyKind   EntityKind = "property"
)

// KindOf returns what a person calls a kind.
func KindOf(kind owl.Kind) EntityKind {
	return cmp.Or(map[owl.Kind]EntityKind{owl.ClassKind: ClassKind, owl.IndividualKind: IndividualKind}[kind], PropertyKind)
}

// Fold drops letter case and accents, and reads underscores as spaces, so that a typed name finds a written one.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII && unicode.Is(unicode.Mn, r) {
			return -1
		} else if r == '_' {
			return ' '
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(name))
}
