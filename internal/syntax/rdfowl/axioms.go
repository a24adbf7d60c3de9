package rdfowl

import (
	"math/bits"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/rdf"
	"github.com/ontokern/ontokern/internal/slice"
)

// triple maps one triple of the graph, unless it is part of something larger.
func (m *mapper) triple(t rdf.Triple) {
	switch f := m.flags[t.S]; {
	case f&isRulePart != 0:
		m.ruleTriple(t)
	case f&isAxiomNode != 0:
		m.axiomNode(t)
	case t.S == m.part.ontology && m.isHeaderNote(t):
		document := m.part.Document()
		document.Annotations = append(document.Annotations, m.annotation(t))
	case f&hasReification != 0 && m.reified[m.key(t)] != nil: // read with its annotations
	default:
		m.axiom(t, nil)
	}
}

func (m *mapper) isHeaderNote(t rdf.Triple) bool {
	return m.is(t.P, isAnnotationProperty) || m.is(t.P, anyProperty) && m.isSchema(t.S)
}

// axiom maps a main triple.
func (m *mapper) axiom(t rdf.Triple, notes []owl.Annotation) {
	switch s, o := t.S, t.O; t.P {
	case rdf.Type:
		m.typing(t, notes)
	case rdf.SubClassOf:
		m.add(owl.SubClassOf{Sub: m.class(s), Super: m.class(o)}, notes)
	case rdf.EquivalentClass:
		if m.g.Kind(s) == rdf.Blank {
			s, o = o, s
		}
		if m.g.Kind(s) == rdf.IRI && (m.isDataRange(s) || m.isDataRange(o) && !m.is(s, isClass)) {
			m.add(owl.DatatypeDefinition{Datatype: owl.Datatype(m.g.Text(s)), Range: m.dataRange(o)}, notes)
		} else {
			m.add(owl.EquivalentClasses{m.class(s), m.class(o)}, notes)
		}
	case rdf.DisjointWith:
		m.add(owl.DisjointClasses{m.class(s), m.class(o)}, notes)
	case rdf.DisjointUnionOf:
		class, named := m.class(s).(owl.Class)
		if !named || o == rdf.Nil {
			m.fail("disjoint union without a name or without members")
		}
		m.add(owl.DisjointUnion{Class: class, Operands: mapList(m, o, m.class)}, notes)
	case rdf.HasKey:
		m.hasKey(t, notes)
	case rdf.SubPropertyOf, rdf.EquivalentProperty, rdf.PropertyDisjointWith:
		m.relateProperties(t.P, []rdf.Term{s, o}, notes)
	case rdf.PropertyChainAxiom:
		if o == rdf.Nil {
			m.fail("property chain without members")
		}
		m.add(owl.SubPropertyChainOf{Chain: mapList(m, o, m.objectProperty), Super: m.objectProperty(s)}, notes)
	case rdf.InverseOf:
		if m.g.Kind(s) != rdf.Blank || m.inverseOf(s) != o {
			m.add(owl.InverseObjectProperties{First: m.objectProperty(s), Second: m.objectProperty(o)}, notes)
		}
	case rdf.Domain, rdf.Range:
		m.domainOrRange(t, notes)
	case rdf.SameAs:
		m.add(owl.SameIndividual{m.individual(s), m.individual(o)}, notes)
	case rdf.DifferentFrom:
		m.add(owl.DifferentIndividuals{m.individual(s), m.individual(o)}, notes)
	case rdf.Imports, rdf.VersionIRI:
		if m.g.Kind(o) != rdf.IRI {
			m.part.Meaningless("import or version that is no IRI", m.showTriple(t), int(t.Line))
		}
	default:
		if !isShape(t.P) {
			m.assertion(t, notes)
		} else if isConstructor(t.P) && m.g.Kind(s) == rdf.IRI {
			m.namedExpression(t, notes)
		}
	}
}

// namedExpression reads OWL 1's way to define a class: the expression's triples on the class itself.
func (m *mapper) namedExpression(t rdf.Triple, notes []owl.Annotation) {
	m.flags[t.S] |= seen
	if m.isDataRange(t.S) {
		m.add(owl.DatatypeDefinition{Datatype: owl.Datatype(m.g.Text(t.S)), Range: m.defineRange(t.S, t.P, t.O)}, notes)
	} else {
		m.add(owl.EquivalentClasses{m.class(t.S), m.defineClass(t.S, t.P, t.O)}, notes)
	}
}

var characteristics = [...]rdf.Term{
	owl.Functional: rdf.FunctionalProperty, owl.InverseFunctional: rdf.InverseFunctionalProperty,
	owl.Reflexive: rdf.ReflexiveProperty, owl.Irreflexive: rdf.IrreflexiveProperty,
	owl.Symmetric: rdf.SymmetricProperty, owl.Asymmetric: rdf.AsymmetricProperty, owl.Transitive: rdf.TransitiveProperty,
}

func characteristic(class rdf.Term) (owl.Characteristic, bool) {
	for c, t := range characteristics {
		if t == class {
			return owl.Characteristic(c), true
		}
	}
	return 0, false
}

func (m *mapper) typing(t rdf.Triple, notes []owl.Annotation) {
	if t.O >= rdf.Builtins || t.O == rdf.Thing || t.O == rdf.Nothing {
		m.classAssertion(t, notes)
		return
	}
	declared := declarations[t.O] & (isIndividual<<1 - 1)
	if t.O == rdf.RDFSClass && !m.isDataRange(t.S) {
		declared = isClass
	}
	switch c, ok := characteristic(t.O); {
	case declared != 0:
		if m.g.Kind(t.S) == rdf.IRI && (!m.isReserved(t.S) || declared == isDatatype) {
			kind := owl.Kind(bits.TrailingZeros(uint(declared)))
			m.add(owl.Declaration{Entity: owl.Entity{Kind: kind, IRI: m.iri(t.S)}}, notes)
		}
	case ok:
		if declarations[t.O] == impliesObject && m.g.Kind(t.S) == rdf.IRI && m.is(t.S, isObjectProperty) && !m.is(t.S, isDataProperty) {
			m.add(owl.Declaration{Entity: owl.Entity{Kind: owl.ObjectPropertyKind, IRI: m.iri(t.S)}}, nil)
		}
		data := c == owl.Functional && m.is(t.S, isDataProperty)
		if data {
			m.add(owl.FunctionalDataProperty{Property: m.dataProperty(t.S)}, notes)
		}
		if !data || m.is(t.S, isObjectProperty) {
			m.add(owl.ObjectPropertyCharacteristic{Characteristic: c, Property: m.objectProperty(t.S)}, notes)
		}
	case t.O == rdf.DeprecatedClass, t.O == rdf.DeprecatedProperty:
		value := owl.AnnotationValue{Literal: owl.Literal{Text: "true", Datatype: owl.XSDBoolean}}
		m.add(owl.AnnotationAssertion{Property: owl.Deprecated, Subject: m.iri(t.S), Value: value}, notes)
	case declarations[t.O] == 0 && t.O != rdf.RDFList && t.O != rdf.RDFSResource:
		m.unread(owlFull)
	}
}

func (m *mapper) hasKey(t rdf.Triple, notes []owl.Annotation) {
	key := owl.HasKey{Class: m.class(t.S)}
	for _, p := range m.list(t.O) {
		if m.is(p, isDataProperty) {
			key.DataProperties = append(key.DataProperties, m.dataProperty(p))
		} else {
			key.ObjectProperties = append(key.ObjectProperties, m.objectProperty(p))
		}
	}
	m.add(key, notes)
}

// sharedKinds returns the kinds of property that all the terms have.
func (m *mapper) sharedKinds(properties ...rdf.Term) flags {
	kinds := anyProperty
	for _, p := range properties {
		if m.g.Kind(p) == rdf.Blank {
			kinds &= isObjectProperty
		} else {
			kinds &= m.flags[p]
		}
	}
	return kinds
}

// relateProperties maps a subproperty, equivalence or disjointness of any kind of property.
func (m *mapper) relateProperties(relation rdf.Term, terms []rdf.Term, notes []owl.Annotation) {
	kinds := m.sharedKinds(terms...)
	if kinds&isObjectProperty != 0 {
		ps := slice.Map(terms, m.objectProperty)
		switch relation {
		case rdf.SubPropertyOf:
			m.add(owl.SubObjectPropertyOf{Sub: ps[0], Super: ps[1]}, notes)
		case rdf.EquivalentProperty:
			m.add(owl.EquivalentObjectProperties(ps), notes)
		default:
			m.add(owl.DisjointObjectProperties(ps), notes)
		}
	}
	if kinds&isDataProperty != 0 {
		ps := slice.Map(terms, m.dataProperty)
		switch relation {
		case rdf.SubPropertyOf:
			m.add(owl.SubDataPropertyOf{Sub: ps[0], Super: ps[1]}, notes)
		case rdf.EquivalentProperty:
			m.add(owl.EquivalentDataProperties(ps), notes)
		default:
			m.add(owl.DisjointDataProperties(ps), notes)
		}
	}
	switch {
	case kinds == isAnnotationProperty && relation == rdf.SubPropertyOf:
		m.add(owl.SubAnnotationPropertyOf{Sub: owl.AnnotationProperty(m.iri(terms[0])), Super: owl.AnnotationProperty(m.iri(terms[1]))}, notes)
	case kinds == isAnnotationProperty:
		m.unread("annotation property in a logical axiom")
	case kinds == 0:
		m.unread("axiom that mixes kinds of property")
	}
}

func (m *mapper) domainOrRange(t rdf.Triple, notes []owl.Annotation) {
	kinds := m.sharedKinds(t.S)
	if both := isObjectProperty | isDataProperty; t.P == rdf.Range && kinds&both == both {
		if kinds = isObjectProperty; m.isDataRange(t.O) {
			kinds = isDataProperty
		}
	}
	if kinds&isObjectProperty != 0 && t.P == rdf.Domain {
		m.add(owl.ObjectPropertyDomain{Property: m.objectProperty(t.S), Domain: m.class(t.O)}, notes)
	} else if kinds&isObjectProperty != 0 {
		m.add(owl.ObjectPropertyRange{Property: m.objectProperty(t.S), Range: m.class(t.O)}, notes)
	}
	switch p := owl.AnnotationProperty(m.g.Text(t.S)); {
	case kinds&isDataProperty != 0 && t.P == rdf.Domain:
		m.add(owl.DataPropertyDomain{Property: m.dataProperty(t.S), Domain: m.class(t.O)}, notes)
	case kinds&isDataProperty != 0:
		m.add(owl.DataPropertyRange{Property: m.dataProperty(t.S), Range: m.dataRange(t.O)}, notes)
	case kinds&isObjectProperty != 0:
	case kinds == 0:
		m.unread(owlFull)
	case m.g.Kind(t.O) != rdf.IRI:
		m.unread("annotation property in a logical axiom")
	case t.P == rdf.Domain:
		m.add(owl.AnnotationPropertyDomain{Property: p, Domain: m.iri(t.O)}, notes)
	default:
		m.add(owl.AnnotationPropertyRange{Property: p, Range: m.iri(t.O)}, notes)
	}
}

// leftover reports the shapes that no axiom took in. A whole expression that nothing uses says nothing.
func (m *mapper) leftover(t rdf.Triple) {
	if !isShape(t.P) || m.is(t.S, seen|isAxiomNode|isRulePart) {
		return
	}
	switch blank := m.g.Kind(t.S) == rdf.Blank; {
	case t.P == rdf.InverseOf, t.P == rdf.Rest, blank && m.is(t.S, isShapePart) && (t.P == rdf.First || isFacet(t.P)):
	case t.P == rdf.First:
		m.part.Meaningless("list that no axiom uses", m.showTriple(t), int(t.Line))
	case blank && t.P >= rdf.IntersectionOf && t.P <= rdf.QualifiedCardinality:
		var x owl.Object
		if m.isDataRange(t.S) {
			x = m.dataRange(t.S)
		} else {
			x = m.class(t.S)
		}
		if m.fault != "" {
			m.unread(m.fault)
		} else {
			owl.Entities(x, m.b.Mention)
		}
	default:
		m.flags[t.S] |= seen
		m.unread("part of an expression or axiom that is incomplete")
	}
}
