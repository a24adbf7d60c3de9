package rdfowl

import (
	"iter"
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/rdf"
)

// flags say what is known of a term.
type flags uint32

const (
	// The first six are declarations, in the order of owl.Kind.
	isClass flags = 1 << iota
	isDatatype
	isObjectProperty
	isDataProperty
	isAnnotationProperty
	isIndividual

	usedAsClass
	usedAsProperty
	usedAsIndividual
	impliesObject
	isOntology
	isAxiomNode // stands for an axiom or annotation, so its other triples are annotations
	isRulePart
	isShapePart // the object of a shape triple, so not to be reported by itself
	hasReification
	inferred // its property flags come from its use
	seen     // an axiom has taken in this node's shape
	busy
	reservedKnown
	reserved

	anyProperty = isObjectProperty | isDataProperty | isAnnotationProperty
	anySchema   = isClass | isDatatype | anyProperty | usedAsClass | usedAsProperty | impliesObject | isOntology
)

func (m *mapper) is(t rdf.Term, f flags) bool { return m.flags[t]&f != 0 }

func (m *mapper) declare(known iter.Seq[owl.Entity]) {
	for f, terms := range map[flags][]rdf.Term{
		isClass:          {rdf.Thing, rdf.Nothing},
		isObjectProperty: {rdf.TopObjectProperty, rdf.BottomObjectProperty},
		isDataProperty:   {rdf.TopDataProperty, rdf.BottomDataProperty},
		isAnnotationProperty: {rdf.Label, rdf.Comment, rdf.SeeAlso, rdf.IsDefinedBy, rdf.Deprecated, rdf.VersionInfo,
			rdf.PriorVersion, rdf.BackwardCompatibleWith, rdf.IncompatibleWith},
	} {
		for _, t := range terms {
			m.flags[t] |= f | reservedKnown
		}
	}
	if known != nil {
		for e := range known {
			m.flags[m.g.Find([]byte(e.IRI))] |= 1 << e.Kind
		}
	}
	m.flags[rdf.None] = 0
}

// isReserved reports whether an IRI is the W3C's, yet no class or property that OWL 2 DL may use.
func (m *mapper) isReserved(t rdf.Term) bool {
	if !m.is(t, reservedKnown) {
		m.flags[t] |= reservedKnown
		if iri := m.g.Text(t); m.g.Kind(t) == rdf.IRI && (strings.HasPrefix(iri, rdf.OWL) || strings.HasPrefix(iri, rdf.RDF) || strings.HasPrefix(iri, rdf.RDFS)) {
			m.flags[t] |= reserved
		}
	}
	return m.is(t, reserved)
}

// declarations gives the kind that each rdf:type declares.
var declarations = [rdf.Builtins]flags{
	rdf.OWLClass: isClass, rdf.RDFSDatatype: isDatatype, rdf.DataRange: isDatatype,
	rdf.ObjectProperty: isObjectProperty, rdf.DatatypeProperty: isDataProperty,
	rdf.AnnotationProperty: isAnnotationProperty, rdf.OntologyProperty: isAnnotationProperty,
	rdf.NamedIndividual: isIndividual, rdf.Thing: usedAsIndividual, rdf.Nothing: usedAsIndividual,
	rdf.RDFSClass: usedAsClass, rdf.Restriction: usedAsClass, rdf.DeprecatedClass: usedAsClass,
	rdf.RDFProperty: usedAsProperty, rdf.FunctionalProperty: usedAsProperty, rdf.DeprecatedProperty: usedAsProperty,
	// In OWL 1 these declare an object property.
	rdf.InverseFunctionalProperty: impliesObject, rdf.TransitiveProperty: impliesObject, rdf.SymmetricProperty: impliesObject,
	rdf.Ontology: isOntology,
	rdf.Axiom:    isAxiomNode, rdf.Annotation: isAxiomNode, rdf.AllDifferent: isAxiomNode, rdf.AllDisjointClasses: isAxiomNode,
	rdf.AllDisjointProperties: isAxiomNode, rdf.NegativePropertyAssertion: isAxiomNode,
	rdf.SWRLImp: isRulePart, rdf.SWRLVariable: isRulePart,
}

// shapes marks the predicates that describe a node and are no axiom by themselves.
var shapes = func() (set [rdf.Builtins]bool) {
	for p := rdf.Members; p <= rdf.RDFLangRange; p++ {
		set[p] = true
	}
	set[rdf.First], set[rdf.Rest], set[rdf.InverseOf] = true, true, true
	return set
}()

func isShape(p rdf.Term) bool { return p < rdf.Builtins && shapes[p] }

// survey notes declarations, uses as a class or property, and the shapes of nodes.
func (m *mapper) survey(t rdf.Triple) {
	if t.P >= rdf.Builtins {
		return
	}
	if shapes[t.P] {
		m.links = append(m.links, link{t.P, t.O, m.shape[t.S]})
		m.shape[t.S] = int32(len(m.links) - 1)
		m.flags[t.O] |= isShapePart
	}
	switch t.P {
	case rdf.Type:
		if t.O < rdf.Builtins {
			m.flags[t.S] |= declarations[t.O]
		} else if strings.HasPrefix(m.g.Text(t.O), rdf.SWRL) {
			m.flags[t.S] |= isRulePart
		} else {
			m.flags[t.S] |= usedAsIndividual
			m.flags[t.O] |= usedAsClass
		}
	case rdf.SubClassOf, rdf.EquivalentClass, rdf.DisjointWith, rdf.ComplementOf:
		m.flags[t.S] |= usedAsClass
		m.flags[t.O] |= usedAsClass
	case rdf.IntersectionOf, rdf.UnionOf, rdf.OneOf, rdf.DisjointUnionOf, rdf.HasKey:
		m.flags[t.S] |= usedAsClass
	case rdf.SomeValuesFrom, rdf.AllValuesFrom, rdf.OnClass:
		m.flags[t.O] |= usedAsClass
	case rdf.Domain, rdf.Range:
		m.flags[t.S] |= usedAsProperty
		m.flags[t.O] |= usedAsClass
	case rdf.SubPropertyOf, rdf.EquivalentProperty, rdf.PropertyDisjointWith, rdf.InverseOf:
		m.flags[t.S] |= usedAsProperty
		m.flags[t.O] |= usedAsProperty
	case rdf.OnProperty:
		m.flags[t.S] |= usedAsClass
		m.flags[t.O] |= usedAsProperty
	case rdf.AnnotatedSource, rdf.SourceIndividual, rdf.DistinctMembers:
		m.flags[t.S] |= isAxiomNode
	case rdf.Imports:
		m.flags[t.S] |= isOntology
	}
}

// isSchema reports whether a subject is a class, property or ontology, and not also an individual.
func (m *mapper) isSchema(t rdf.Term) bool {
	return m.is(t, anySchema) && !m.is(t, isIndividual|usedAsIndividual)
}

// isDataRange tells data ranges from class expressions, where either may stand.
func (m *mapper) isDataRange(t rdf.Term) bool {
	for range 16 {
		if m.is(t, isDatatype|isClass) {
			return m.is(t, isDatatype) && !m.is(t, isClass) || m.isStandardDatatype(t)
		}
		if m.isStandardDatatype(t) || m.peek(t, rdf.OnDatatype) != rdf.None || m.peek(t, rdf.DatatypeComplementOf) != rdf.None {
			return true
		}
		if values := m.peek(t, rdf.OneOf); values != rdf.None {
			return m.g.Kind(m.peek(values, rdf.First)) == rdf.Literal
		}
		if t = m.peek(max(m.peek(t, rdf.UnionOf), m.peek(t, rdf.IntersectionOf)), rdf.First); t == rdf.None {
			break
		}
	}
	return false
}

func (m *mapper) isStandardDatatype(t rdf.Term) bool {
	iri := m.g.Text(t)
	return m.g.Kind(t) == rdf.IRI && (strings.HasPrefix(iri, rdf.XSD) || owl.Datatype(iri).Standard() || iri == rdf.RDF+"HTML")
}

// peek is one without its fault.
func (m *mapper) peek(node, p rdf.Term) rdf.Term {
	fault := m.fault
	o := m.one(node, p)
	m.fault = fault
	return o
}

// peekList is list without its fault.
func (m *mapper) peekList(head rdf.Term) []rdf.Term {
	fault := m.fault
	items := m.list(head)
	m.fault = fault
	return items
}

func (m *mapper) list(cell rdf.Term) []rdf.Term {
	var items []rdf.Term
	// Brent's method: a cycle comes back to the cell that was marked at the last power of two.
	for mark := rdf.None; cell != rdf.Nil; cell = m.one(cell, rdf.Rest) {
		item := m.one(cell, rdf.First)
		if item == rdf.None && m.g.Text(cell) == rdf.RDF { // rdf:nil without its "nil", as two of the W3C's own tests have it
			break
		}
		if item == rdf.None || cell == mark {
			m.fail("list that is broken or circular")
			return nil
		}
		m.spend(1)
		m.flags[cell] |= seen
		if items = append(items, item); len(items)&(len(items)-1) == 0 {
			mark = cell
		}
	}
	return items
}
