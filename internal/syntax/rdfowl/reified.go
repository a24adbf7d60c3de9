package rdfowl

import (
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/rdf"
)

// A reifiedKey is a triple of one document. Another document may state it without the annotations.
type reifiedKey struct {
	s, p, o  rdf.Term
	document owl.DocumentID
}

func (m *mapper) key(t rdf.Triple) reifiedKey { return reifiedKey{t.S, t.P, t.O, m.part.ID} }

// annotated returns the triple that an owl:Axiom or owl:Annotation node is about.
func (m *mapper) annotated(node rdf.Term) (t rdf.Triple, whole bool) {
	t = rdf.Triple{S: m.one(node, rdf.AnnotatedSource), P: m.one(node, rdf.AnnotatedProperty), O: m.one(node, rdf.AnnotatedTarget), Line: m.at.Line}
	whole = m.fault == "" && t.S != rdf.None && m.g.Kind(t.S) != rdf.Literal && m.g.Kind(t.P) == rdf.IRI && t.O != rdf.None
	m.fault = ""
	return t, whole
}

func (m *mapper) collectReified(t rdf.Triple) {
	switch {
	case !m.is(t.S, isAxiomNode):
	case t.P == rdf.AnnotatedSource:
		if main, whole := m.annotated(t.S); whole {
			m.flags[main.S] |= hasReification
			m.reified[m.key(main)] = append(m.reified[m.key(main)], t.S)
		}
	case t.P >= rdf.Builtins || m.is(t.P, isAnnotationProperty):
		m.about[t.S] = append(m.about[t.S], t)
	}
}

func (m *mapper) annotations(node rdf.Term) (notes []owl.Annotation) {
	if m.is(node, busy) || !m.enter(node) {
		return nil
	}
	defer m.leave(node)
	for _, t := range m.about[node] {
		notes = append(notes, m.annotation(t))
	}
	return notes
}

func (m *mapper) annotation(t rdf.Triple) owl.Annotation {
	m.spend(1)
	a := owl.Annotation{Property: owl.AnnotationProperty(m.g.Text(t.P)), Value: m.value(t.O)}
	if m.is(t.S, hasReification) {
		for _, node := range m.reified[m.key(t)] {
			a.Annotations = append(a.Annotations, m.annotations(node)...)
		}
	}
	return a
}

// axiomNode maps the axioms that a node stands for, each at the one triple that it must have.
func (m *mapper) axiomNode(t rdf.Triple) {
	node := t.S
	switch {
	case t.P == rdf.AnnotatedSource:
		main, whole := m.annotated(node)
		if !whole {
			m.unread("axiom annotation that is incomplete")
		} else if !m.is(main.S, isAxiomNode|isRulePart) && (main.S != m.part.ontology || !m.isHeaderNote(main)) {
			m.at = main
			m.axiom(main, m.annotations(node))
		}
	case t.P == rdf.SourceIndividual:
		m.negativeAssertion(node)
	case t.P == rdf.DistinctMembers:
		m.members(node, rdf.AllDifferent, t.O)
	case t.P == rdf.Type && (t.O == rdf.Axiom || t.O == rdf.Annotation):
		if m.peek(node, rdf.AnnotatedSource) == rdf.None {
			m.unread("axiom annotation that is incomplete")
		}
	case t.P == rdf.Type && t.O == rdf.NegativePropertyAssertion:
		if m.peek(node, rdf.SourceIndividual) == rdf.None {
			m.unread("negative assertion that is incomplete")
		}
	case t.P == rdf.Type && (t.O == rdf.AllDifferent || t.O == rdf.AllDisjointClasses || t.O == rdf.AllDisjointProperties):
		if t.O != rdf.AllDifferent || m.peek(node, rdf.DistinctMembers) == rdf.None || m.peek(node, rdf.Members) != rdf.None {
			m.members(node, t.O, m.one(node, rdf.Members))
		}
	case t.P < rdf.Builtins && !isShape(t.P) && !m.is(t.P, isAnnotationProperty):
		m.axiom(t, nil)
	}
}

func (m *mapper) members(node, class, list rdf.Term) {
	notes := m.annotations(node)
	switch terms := m.list(list); {
	case m.fault != "":
		m.unread(m.fault)
	case len(terms) < 2: // says nothing
	case class == rdf.AllDifferent:
		m.add(owl.DifferentIndividuals(mapList(m, list, m.individual)), notes)
	case class == rdf.AllDisjointClasses:
		m.add(owl.DisjointClasses(mapList(m, list, m.class)), notes)
	default:
		m.relateProperties(rdf.PropertyDisjointWith, terms, notes)
	}
}

func (m *mapper) negativeAssertion(node rdf.Term) {
	notes := m.annotations(node)
	subject, p := m.individual(m.one(node, rdf.SourceIndividual)), m.one(node, rdf.AssertionProperty)
	if value := m.one(node, rdf.TargetValue); value != rdf.None {
		m.add(owl.NegativeDataPropertyAssertion{Property: m.dataProperty(p), Subject: subject, Value: m.literal(value)}, notes)
	} else {
		m.add(owl.NegativeObjectPropertyAssertion{Property: m.objectProperty(p), Subject: subject, Object: m.individual(m.one(node, rdf.TargetIndividual))}, notes)
	}
}
