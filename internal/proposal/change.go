package proposal

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/syntax/functional"
)

// A Change adds some axioms and removes others. It is about its first removed axiom, or else its first added one.
type Change struct{ Add, Remove []owl.Axiom }

// Adding returns the change that adds some axioms.
func Adding(axioms ...owl.Axiom) Change { return Change{Add: axioms} }

// Removing returns the change that removes some axioms.
func Removing(axioms ...owl.Axiom) Change { return Change{Remove: axioms} }

// Axiom returns the axiom that the change is about.
func (c Change) Axiom() owl.Axiom {
	if len(c.Remove) > 0 {
		return c.Remove[0]
	}
	return c.Add[0]
}

// A Kind names a kind of proposal, and its queue in a review.
type Kind string

// A Key names a proposal by the terms of its axiom, which outlast edits to the ontology. Two changes have one key
// if they differ only in what replaces a wrong axiom, or in the predicate of a match.
type Key struct {
	Queue   Kind   `json:"queue"`
	Subject string `json:"subject"`
	// Property is that of a link, a value or a note.
	Property string `json:"property,omitempty"`
	// Object is an IRI. For a value, or an axiom that is no triple, it is the text in the functional syntax.
	Object string `json:"object"`
}

// Key returns the name of the change as a proposal of a kind.
func (c Change) Key(kind Kind) Key {
	t := tripleOf(c.Axiom())
	key := Key{kind, string(t.subject), string(t.property), string(t.object)}
	if t.value != nil {
		key.Object = owl.Text(t.value)
	}
	return key
}

// A triple holds the terms of an axiom. Value takes the place of an object that is no entity.
type triple struct {
	subject, property, object owl.IRI
	value                     owl.Object
	predicate                 owl.IRI
}

func tripleOf(axiom owl.Axiom) (t triple) {
	switch a := axiom.(type) {
	case owl.ClassAssertion:
		if class, named := a.Class.(owl.Class); named {
			return triple{subject: owl.IRI(a.Individual), object: owl.IRI(class)}
		}
	case owl.SubClassOf:
		sub, subNamed := a.Sub.(owl.Class)
		if super, named := a.Super.(owl.Class); named && subNamed {
			return triple{subject: owl.IRI(sub), object: owl.IRI(super)}
		} else if t.subject = owl.IRI(sub); subNamed {
			t.value = a
			return t
		}
	case owl.SameIndividual:
		if len(a) == 2 {
			return triple{subject: owl.IRI(min(a[0], a[1])), object: owl.IRI(max(a[0], a[1]))}
		}
	case owl.ObjectPropertyAssertion:
		if a.Property.Inverse {
			a.Subject, a.Object = a.Object, a.Subject
		}
		return triple{subject: owl.IRI(a.Subject), property: owl.IRI(a.Property.Property), object: owl.IRI(a.Object)}
	case owl.DataPropertyAssertion:
		return triple{subject: owl.IRI(a.Subject), property: owl.IRI(a.Property), value: a.Value}
	case owl.AnnotationAssertion:
		if a.Value.IRI != "" {
			return triple{subject: a.Subject, object: a.Value.IRI, predicate: owl.IRI(a.Property)}
		}
		return triple{subject: a.Subject, property: owl.IRI(a.Property), value: a.Value.Literal}
	}
	t.value = owl.Canonical(axiom)
	owl.Entities(t.value, func(e owl.Entity) {
		if t.subject == "" && !e.IRI.Reserved() {
			t.subject = e.IRI
		}
	})
	return t
}

// Text returns some axioms in the functional syntax, with full IRIs. [Parse] reads it back.
func Text(axioms []owl.Axiom) string {
	return strings.Join(slice.Map(axioms, func(a owl.Axiom) string { return owl.Text(a) }), " ")
}

// Parse reads the axioms of a [Text].
func Parse(text string) ([]owl.Axiom, error) {
	axioms, err := functional.Axioms(context.Background(), text)
	if fault, ok := errors.AsType[*source.Error](err); ok {
		err = fault.Cause
	}
	return slices.Clip(axioms), err
}
