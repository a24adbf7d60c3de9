package rdfowl

import (
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/rdf"
)

// Assertions are most of a large file, so they go to the builder by id, without an axiom being made.

// predicate holds the builder's ids of a property, plus 1.
type predicate struct {
	object owl.ObjectPropertyID
	data   owl.DataPropertyID
}

func (m *mapper) predicate(p rdf.Term) *predicate {
	if m.predicates[p] == nil {
		m.predicates[p] = &predicate{}
	}
	return m.predicates[p]
}

// reserve counts the assertions, so that the builder's columns need not grow by copying.
func (m *mapper) reserve() {
	var types, links, values int
	for _, t := range m.g.Triples {
		switch {
		case t.P == rdf.Type && t.O >= rdf.Builtins:
			types++
		case m.is(t.P, isObjectProperty):
			links++
		case m.is(t.P, isDataProperty):
			values++
		}
	}
	m.b.Reserve(types, links, values)
}

func (m *mapper) individualID(t rdf.Term) owl.IndividualID {
	if m.ids[t] == 0 {
		m.ids[t] = 1 + int32(m.b.Individual(owl.Individual(m.iri(t))))
	}
	return owl.IndividualID(m.ids[t] - 1)
}

func (m *mapper) literalID(t rdf.Term) owl.LiteralID {
	if m.ids[t] == 0 {
		m.ids[t] = 1 + int32(m.b.Literal(m.literal(t)))
	}
	return owl.LiteralID(m.ids[t] - 1)
}

func (m *mapper) classAssertion(t rdf.Triple, notes []owl.Annotation) {
	id, known := m.classes[t.O]
	if !known || notes != nil {
		class := m.class(t.O)
		if c, named := class.(owl.Class); named && m.fault == "" && !owl.IRI(c).Builtin() {
			m.classes[t.O] = m.b.Class(c)
		}
		m.add(owl.ClassAssertion{Class: class, Individual: m.individual(t.S)}, notes)
		return
	}
	m.b.AddType(owl.TypeFact{Individual: m.individualID(t.S), Class: id, Origin: m.part.At(int(t.Line))})
}

func (m *mapper) assertion(t rdf.Triple, notes []owl.Annotation) {
	kinds, wanted, at := m.flags[t.P], m.kindForValue(t.O), m.part.At(int(t.Line))
	plain := notes == nil && t.P >= rdf.Builtins
	switch {
	case kinds&wanted == 0 && kinds&isAnnotationProperty != 0,
		kinds&(inferred|isAnnotationProperty) != 0 && m.isSchema(t.S):
		m.b.AddNotes(m.iri(t.S), owl.Note{Annotation: owl.Annotation{Property: owl.AnnotationProperty(m.g.Text(t.P)), Value: m.value(t.O), Annotations: notes}, Origin: at})
	case kinds&wanted == isObjectProperty && plain:
		p := m.predicate(t.P)
		if p.object == 0 {
			p.object = 1 + m.b.ObjectProperty(owl.ObjectProperty(m.g.Text(t.P)))
		}
		m.b.AddLink(owl.LinkFact{Subject: m.individualID(t.S), Property: p.object - 1, Object: m.individualID(t.O), Origin: at})
	case kinds&wanted == isDataProperty && plain:
		p := m.predicate(t.P)
		if p.data == 0 {
			p.data = 1 + m.b.DataProperty(owl.DataProperty(m.g.Text(t.P)))
		}
		m.b.AddValue(owl.ValueFact{Subject: m.individualID(t.S), Property: p.data - 1, Value: m.literalID(t.O), Origin: at})
	case kinds&wanted == isObjectProperty:
		m.add(owl.ObjectPropertyAssertion{Property: m.objectProperty(t.P), Subject: m.individual(t.S), Object: m.individual(t.O)}, notes)
	case kinds&wanted == isDataProperty:
		m.add(owl.DataPropertyAssertion{Property: m.dataProperty(t.P), Subject: m.individual(t.S), Value: m.literal(t.O)}, notes)
	case kinds&isObjectProperty != 0:
		m.unread("object property with a literal as its value")
	case kinds&isDataProperty != 0:
		m.unread("data property with a resource as its value")
	default:
		m.unread(owlFull)
	}
}

func (m *mapper) value(t rdf.Term) owl.AnnotationValue {
	if m.g.Kind(t) == rdf.Literal {
		return owl.AnnotationValue{Literal: m.literal(t)}
	}
	return owl.AnnotationValue{IRI: m.iri(t)}
}
