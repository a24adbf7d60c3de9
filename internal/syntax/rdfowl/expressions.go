package rdfowl

import (
	"strconv"
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/rdf"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/source"
)

const owlFull = "RDF or OWL vocabulary used in a way that OWL 2 DL lacks"

func mapList[T owl.Object](m *mapper, head rdf.Term, read func(rdf.Term) T) []T {
	items := m.list(head)
	return slice.Map(items, read)
}

// enter starts on a node's shape, unless it is already being read. The caller must then leave.
func (m *mapper) enter(node rdf.Term) bool {
	if m.is(node, busy) {
		m.fail("expression that contains itself")
		return false
	}
	if m.depth++; m.depth > source.MaxDepth {
		m.refuse("an expression is nested deeper than the limit of %d", source.MaxDepth)
	}
	m.spend(1)
	m.flags[node] |= busy | seen
	return true
}

func (m *mapper) leave(node rdf.Term) {
	m.depth--
	m.flags[node] &^= busy
}

// isConstructor reports whether a predicate by itself says which expression its subject is.
func isConstructor(p rdf.Term) bool {
	return rdf.IntersectionOf <= p && p <= rdf.OnDatatype || rdf.SomeValuesFrom <= p && p <= rdf.QualifiedCardinality
}

// constructor returns the one triple that makes a blank node an expression.
func (m *mapper) constructor(node rdf.Term) (found link) {
	for i := m.shape[node]; i != 0; i = m.links[i].next {
		m.spend(0)
		if l := m.links[i]; isConstructor(l.p) {
			if found.p != rdf.None && (found.p != l.p || found.o != l.o) {
				m.fail("expression with two definitions")
			}
			found = l
		}
	}
	return found
}

func (m *mapper) class(t rdf.Term) owl.ClassExpression {
	switch {
	case m.g.Kind(t) == rdf.Blank:
		if m.enter(t) {
			defer m.leave(t)
			l := m.constructor(t)
			return m.defineClass(t, l.p, l.o)
		}
	case m.g.Kind(t) != rdf.IRI:
		m.fail("literal or nothing in the place of a class")
	case t == rdf.RDFSResource:
	case m.is(t, isDatatype) && !m.is(t, isClass) || m.isStandardDatatype(t):
		m.fail("datatype in the place of a class")
	case m.isReserved(t):
		m.fail(owlFull)
	default:
		return owl.Class(m.g.Text(t))
	}
	return owl.Thing
}

func (m *mapper) defineClass(node, p, o rdf.Term) owl.ClassExpression {
	switch p {
	case rdf.IntersectionOf:
		if o == rdf.Nil {
			return owl.Thing
		}
		return owl.ObjectIntersectionOf(mapList(m, o, m.class))
	case rdf.UnionOf, rdf.OneOf:
		if o == rdf.Nil {
			return owl.Nothing
		} else if p == rdf.OneOf {
			return owl.ObjectOneOf(mapList(m, o, m.individual))
		}
		return owl.ObjectUnionOf(mapList(m, o, m.class))
	case rdf.ComplementOf:
		return owl.ObjectComplementOf{Operand: m.class(o)}
	case rdf.None:
		m.fail("class expression that is incomplete")
		return owl.Thing
	case rdf.OnDatatype, rdf.DatatypeComplementOf:
		m.fail("datatype in the place of a class")
		return owl.Thing
	}
	property := m.one(node, rdf.OnProperty)
	if several := m.one(node, rdf.OnProperties); several != rdf.None {
		if items := m.list(several); len(items) == 1 {
			property = items[0]
		} else {
			m.fail("restriction on several properties")
		}
	}
	filler := o
	if p >= rdf.MinCardinality {
		filler = max(m.one(node, rdf.OnClass), m.one(node, rdf.OnDataRange))
		if p >= rdf.MinQualifiedCardinality && filler == rdf.None {
			m.fail("class expression that is incomplete")
		}
	}
	if m.is(property, isDataProperty) && (!m.is(property, isObjectProperty) || m.g.Kind(filler) == rdf.Literal || m.isDataRange(filler)) {
		return m.dataRestriction(owl.DataProperty(m.g.Text(property)), p, o, filler)
	}
	return m.objectRestriction(m.objectProperty(property), p, o, filler)
}

func (m *mapper) objectRestriction(r owl.ObjectPropertyExpression, p, o, filler rdf.Term) owl.ClassExpression {
	switch p {
	case rdf.HasValue:
		return owl.ObjectHasValue{Property: r, Value: m.individual(o)}
	case rdf.HasSelf:
		if text := m.g.Text(o); text != "true" && text != "1" {
			m.fail("owl:hasSelf that is not true")
		}
		return owl.ObjectHasSelf{Property: r}
	}
	var c owl.ClassExpression = owl.Thing
	if filler != rdf.None {
		c = m.class(filler)
	}
	switch p {
	case rdf.SomeValuesFrom:
		return owl.ObjectSomeValuesFrom{Property: r, Filler: c}
	case rdf.AllValuesFrom:
		return owl.ObjectAllValuesFrom{Property: r, Filler: c}
	case rdf.MinCardinality, rdf.MinQualifiedCardinality:
		return owl.ObjectMinCardinality{N: m.cardinality(o), Property: r, Filler: c}
	case rdf.MaxCardinality, rdf.MaxQualifiedCardinality:
		return owl.ObjectMaxCardinality{N: m.cardinality(o), Property: r, Filler: c}
	}
	return owl.ObjectExactCardinality{N: m.cardinality(o), Property: r, Filler: c}
}

func (m *mapper) dataRestriction(d owl.DataProperty, p, o, filler rdf.Term) owl.ClassExpression {
	switch p {
	case rdf.HasValue:
		return owl.DataHasValue{Property: d, Value: m.literal(o)}
	case rdf.HasSelf:
		m.fail("data property in the place of an object property")
		return owl.Thing
	}
	var r owl.DataRange = owl.RDFSLiteral
	if filler != rdf.None {
		r = m.dataRange(filler)
	}
	switch p {
	case rdf.SomeValuesFrom:
		return owl.DataSomeValuesFrom{Property: d, Filler: r}
	case rdf.AllValuesFrom:
		return owl.DataAllValuesFrom{Property: d, Filler: r}
	case rdf.MinCardinality, rdf.MinQualifiedCardinality:
		return owl.DataMinCardinality{N: m.cardinality(o), Property: d, Filler: r}
	case rdf.MaxCardinality, rdf.MaxQualifiedCardinality:
		return owl.DataMaxCardinality{N: m.cardinality(o), Property: d, Filler: r}
	}
	return owl.DataExactCardinality{N: m.cardinality(o), Property: d, Filler: r}
}

func (m *mapper) cardinality(t rdf.Term) int {
	n, err := strconv.ParseInt(strings.TrimSpace(m.literal(t).Text), 10, 32)
	if err != nil || n < 0 {
		m.fail("cardinality that is no whole number from 0 to 2147483647")
	}
	return int(n)
}

func (m *mapper) dataRange(t rdf.Term) owl.DataRange {
	switch {
	case m.g.Kind(t) == rdf.Blank:
		if m.enter(t) {
			defer m.leave(t)
			l := m.constructor(t)
			return m.defineRange(t, l.p, l.o)
		}
	case t == rdf.RDFSResource:
	case m.g.Kind(t) != rdf.IRI, !m.isStandardDatatype(t) && (m.isReserved(t) || m.is(t, isClass) && !m.is(t, isDatatype)):
		m.fail("class or literal in the place of a datatype")
	default:
		return owl.Datatype(m.g.Text(t))
	}
	return owl.RDFSLiteral
}

func (m *mapper) defineRange(node, p, o rdf.Term) owl.DataRange {
	switch {
	case o == rdf.Nil && p == rdf.IntersectionOf:
	case o == rdf.Nil && (p == rdf.UnionOf || p == rdf.OneOf):
		return owl.DataComplementOf{Operand: owl.RDFSLiteral}
	case p == rdf.IntersectionOf:
		return owl.DataIntersectionOf(mapList(m, o, m.dataRange))
	case p == rdf.UnionOf:
		return owl.DataUnionOf(mapList(m, o, m.dataRange))
	case p == rdf.OneOf:
		return owl.DataOneOf(mapList(m, o, m.literal))
	case p == rdf.DatatypeComplementOf, p == rdf.ComplementOf:
		return owl.DataComplementOf{Operand: m.dataRange(o)}
	case p == rdf.OnDatatype && m.g.Kind(o) == rdf.IRI:
		restriction := owl.DatatypeRestriction{Datatype: owl.Datatype(m.g.Text(o))}
		for _, item := range m.list(m.one(node, rdf.WithRestrictions)) {
			restriction.Facets = append(restriction.Facets, m.facets(item)...)
		}
		if len(restriction.Facets) == 0 {
			return restriction.Datatype
		}
		return restriction
	default:
		m.fail("data range that is incomplete")
	}
	return owl.RDFSLiteral
}

func (m *mapper) facets(node rdf.Term) (facets []owl.FacetRestriction) {
	m.flags[node] |= seen
	for i := m.shape[node]; i != 0; i = m.links[i].next {
		m.spend(1)
		if l := m.links[i]; isFacet(l.p) {
			facets = append(facets, owl.FacetRestriction{Facet: owl.IRI(m.g.Text(l.p)), Value: m.literal(l.o)})
		}
	}
	if facets == nil {
		m.fail("datatype restriction with an unknown facet")
	}
	return facets
}

func isFacet(p rdf.Term) bool { return rdf.XSDLength <= p && p <= rdf.RDFLangRange }

func (m *mapper) objectProperty(t rdf.Term) owl.ObjectPropertyExpression {
	switch {
	case m.g.Kind(t) == rdf.Blank:
		if inverse := m.inverseOf(t); inverse == rdf.None {
			m.fail("property expression that is incomplete")
		} else if m.enter(t) {
			defer m.leave(t)
			return m.objectProperty(inverse).Inverted()
		}
	case t == rdf.None:
		m.fail("class expression that is incomplete")
	case m.is(t, isObjectProperty) && m.g.Kind(t) == rdf.IRI:
	case m.is(t, isDataProperty):
		m.fail("data property in the place of an object property")
	case m.is(t, isAnnotationProperty):
		m.fail("annotation property in a logical axiom")
	default:
		m.fail(owlFull)
	}
	return owl.ObjectProperty(m.g.Text(t)).Forward()
}

// inverseOf returns the property that defines a blank node. Any further owl:inverseOf is an axiom.
func (m *mapper) inverseOf(node rdf.Term) (first rdf.Term) {
	for i := m.shape[node]; i != 0; i = m.links[i].next {
		m.spend(0)
		l := m.links[i]
		if l.p == rdf.InverseOf && (m.g.Kind(first) != rdf.IRI || m.g.Kind(l.o) == rdf.IRI && m.g.Text(l.o) < m.g.Text(first)) {
			first = l.o
		}
	}
	return first
}

func (m *mapper) dataProperty(t rdf.Term) owl.DataProperty {
	if !m.is(t, isDataProperty) || m.g.Kind(t) != rdf.IRI {
		m.fail("axiom that mixes kinds of property")
	}
	return owl.DataProperty(m.g.Text(t))
}

func (m *mapper) individual(t rdf.Term) owl.Individual {
	if kind := m.g.Kind(t); kind != rdf.IRI && kind != rdf.Blank {
		m.fail("literal or nothing in the place of an individual")
	}
	return owl.Individual(m.iri(t))
}

func (m *mapper) iri(t rdf.Term) owl.IRI {
	if m.g.Kind(t) == rdf.Blank {
		return m.blankName(t)
	}
	return owl.IRI(m.g.Text(t))
}

func (m *mapper) literal(t rdf.Term) owl.Literal {
	if m.g.Kind(t) != rdf.Literal {
		m.fail("resource in the place of a literal")
		return owl.Literal{}
	}
	return owl.NewLiteral(m.g.Text(t), owl.Datatype(m.g.Text(m.g.Datatype(t))), m.g.Language(t))
}
