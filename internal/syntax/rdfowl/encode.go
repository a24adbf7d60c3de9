package rdfowl

import (
	"strconv"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/rdf"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/syntax/lex"
)

// Encode maps statements to their triples.
func Encode(statements []owl.Statement) *rdf.Graph { return encoder{rdf.NewGraph()}.all(statements) }

// EncodeOntology is [Encode] for a whole document: it first says that there is an ontology, which has no name.
func EncodeOntology(statements []owl.Statement) *rdf.Graph {
	e := encoder{rdf.NewGraph()}
	e.node(rdf.Type, rdf.Ontology)
	return e.all(statements)
}

type encoder struct{ g *rdf.Graph }

func (e encoder) all(statements []owl.Statement) *rdf.Graph {
	for _, s := range statements {
		e.statement(s.Axiom, s.Annotations)
	}
	return e.g
}

// node returns a new blank node with pairs of predicate and object.
func (e encoder) node(pairs ...rdf.Term) rdf.Term {
	node := e.g.NewBlank()
	for i := 0; i < len(pairs); i += 2 {
		e.g.Add(node, pairs[i], pairs[i+1], 0)
	}
	return node
}

func list[T owl.Object](e encoder, items []T) rdf.Term {
	head := rdf.Nil
	for i := len(items) - 1; i >= 0; i-- {
		head = e.node(rdf.First, e.term(items[i]), rdf.Rest, head)
	}
	return head
}

// triple adds a main triple, and a node of the given class for its annotations.
func (e encoder) triple(s, p, o rdf.Term, notes []owl.Annotation, class rdf.Term) {
	if e.g.Add(s, p, o, 0); len(notes) > 0 {
		e.annotate(e.node(rdf.Type, class, rdf.AnnotatedSource, s, rdf.AnnotatedProperty, p, rdf.AnnotatedTarget, o), notes)
	}
}

func (e encoder) annotate(node rdf.Term, notes []owl.Annotation) {
	for _, n := range notes {
		e.triple(node, e.term(n.Property), e.term(n.Value), n.Annotations, rdf.Annotation)
	}
}

// chain states an equivalence between each member and the next. A name is the subject where there is one.
func chain[T owl.Object](e encoder, members []T, p rdf.Term, notes []owl.Annotation) {
	for i := 1; i < len(members); i++ {
		s, o := e.term(members[i-1]), e.term(members[i])
		if e.g.Kind(s) == rdf.Blank && e.g.Kind(o) == rdf.IRI {
			s, o = o, s
		}
		e.triple(s, p, o, notes, rdf.Axiom)
	}
}

// pairwise states a disjointness by one triple for two members, and by a node for more.
func pairwise[T owl.Object](e encoder, members []T, p, class rdf.Term, notes []owl.Annotation) {
	if len(members) <= 2 {
		chain(e, members, p, notes)
	} else {
		e.annotate(e.node(rdf.Type, class, rdf.Members, list(e, members)), notes)
	}
}

var declarationClasses = [...]rdf.Term{
	owl.ClassKind: rdf.OWLClass, owl.DatatypeKind: rdf.RDFSDatatype, owl.ObjectPropertyKind: rdf.ObjectProperty,
	owl.DataPropertyKind: rdf.DatatypeProperty, owl.AnnotationPropertyKind: rdf.AnnotationProperty, owl.IndividualKind: rdf.NamedIndividual,
}

func (e encoder) statement(axiom owl.Axiom, notes []owl.Annotation) {
	main := func(s owl.Object, p, o rdf.Term) { e.triple(e.term(s), p, o, notes, rdf.Axiom) }
	negative := func(s, p owl.Object, target rdf.Term, o owl.Object) {
		e.annotate(e.node(rdf.Type, rdf.NegativePropertyAssertion, rdf.SourceIndividual, e.term(s), rdf.AssertionProperty, e.term(p), target, e.term(o)), notes)
	}
	switch a := owl.Canonical(axiom).(type) {
	case owl.DLSafeRule:
		e.annotate(e.rule(a), notes)
	case owl.Declaration:
		main(a.Entity.IRI, rdf.Type, declarationClasses[a.Entity.Kind])
	case owl.SubClassOf:
		main(a.Sub, rdf.SubClassOf, e.term(a.Super))
	case owl.EquivalentClasses:
		chain(e, a, rdf.EquivalentClass, notes)
	case owl.DisjointClasses:
		pairwise(e, a, rdf.DisjointWith, rdf.AllDisjointClasses, notes)
	case owl.DisjointUnion:
		main(a.Class, rdf.DisjointUnionOf, list(e, a.Operands))
	case owl.SubObjectPropertyOf:
		main(a.Sub, rdf.SubPropertyOf, e.term(a.Super))
	case owl.SubPropertyChainOf:
		main(a.Super, rdf.PropertyChainAxiom, list(e, a.Chain))
	case owl.EquivalentObjectProperties:
		chain(e, a, rdf.EquivalentProperty, notes)
	case owl.DisjointObjectProperties:
		pairwise(e, a, rdf.PropertyDisjointWith, rdf.AllDisjointProperties, notes)
	case owl.InverseObjectProperties:
		if a.First.Inverse { // a blank subject would read as part of its own definition
			a.First, a.Second = a.First.Inverted(), a.Second.Inverted()
		}
		main(a.First, rdf.InverseOf, e.term(a.Second))
	case owl.ObjectPropertyDomain:
		main(a.Property, rdf.Domain, e.term(a.Domain))
	case owl.ObjectPropertyRange:
		main(a.Property, rdf.Range, e.term(a.Range))
	case owl.ObjectPropertyCharacteristic:
		main(a.Property, rdf.Type, characteristics[a.Characteristic])
	case owl.SubDataPropertyOf:
		main(a.Sub, rdf.SubPropertyOf, e.term(a.Super))
	case owl.EquivalentDataProperties:
		chain(e, a, rdf.EquivalentProperty, notes)
	case owl.DisjointDataProperties:
		pairwise(e, a, rdf.PropertyDisjointWith, rdf.AllDisjointProperties, notes)
	case owl.DataPropertyDomain:
		main(a.Property, rdf.Domain, e.term(a.Domain))
	case owl.DataPropertyRange:
		main(a.Property, rdf.Range, e.term(a.Range))
	case owl.FunctionalDataProperty:
		main(a.Property, rdf.Type, rdf.FunctionalProperty)
	case owl.DatatypeDefinition:
		main(a.Datatype, rdf.EquivalentClass, e.term(a.Range))
	case owl.HasKey:
		properties := slice.Map(a.ObjectProperties, func(p owl.ObjectPropertyExpression) owl.Object { return p })
		for _, p := range a.DataProperties {
			properties = append(properties, p)
		}
		main(a.Class, rdf.HasKey, list(e, properties))
	case owl.SameIndividual:
		chain(e, a, rdf.SameAs, notes)
	case owl.DifferentIndividuals:
		pairwise(e, a, rdf.DifferentFrom, rdf.AllDifferent, notes)
	case owl.ClassAssertion:
		main(a.Individual, rdf.Type, e.term(a.Class))
	case owl.ObjectPropertyAssertion:
		main(a.Subject, e.term(a.Property), e.term(a.Object))
	case owl.DataPropertyAssertion:
		main(a.Subject, e.term(a.Property), e.term(a.Value))
	case owl.NegativeObjectPropertyAssertion:
		negative(a.Subject, a.Property, rdf.TargetIndividual, a.Object)
	case owl.NegativeDataPropertyAssertion:
		negative(a.Subject, a.Property, rdf.TargetValue, a.Value)
	case owl.AnnotationAssertion:
		main(a.Subject, e.term(a.Property), e.term(a.Value))
	case owl.SubAnnotationPropertyOf:
		main(a.Sub, rdf.SubPropertyOf, e.term(a.Super))
	case owl.AnnotationPropertyDomain:
		main(a.Property, rdf.Domain, e.term(a.Domain))
	case owl.AnnotationPropertyRange:
		main(a.Property, rdf.Range, e.term(a.Range))
	}
}

func (e encoder) term(x owl.Object) rdf.Term {
	switch x := x.(type) {
	case owl.IRI:
		if x.Blank() {
			return e.g.Blank([]byte(lex.SafeLabel(string(x[2:]))))
		}
		return e.g.Named(string(x))
	case owl.Literal:
		if x.Language != "" {
			return e.g.Tagged([]byte(x.Text), []byte(x.Language))
		}
		return e.g.Typed([]byte(x.Text), e.term(x.Datatype))
	case owl.AnnotationValue:
		if x.IRI != "" {
			return e.term(x.IRI)
		}
		return e.term(x.Literal)
	case owl.Class, owl.Datatype, owl.ObjectProperty, owl.DataProperty, owl.AnnotationProperty, owl.Individual:
		var iri owl.IRI
		owl.Entities(x, func(entity owl.Entity) { iri = entity.IRI })
		return e.term(iri)
	case owl.ObjectPropertyExpression:
		if x.Inverse {
			return e.node(rdf.InverseOf, e.term(x.Property))
		}
		return e.term(x.Property)
	case owl.RuleAtom:
		return e.ruleAtom(x)
	case owl.Variable:
		variable := e.term(owl.IRI(x))
		e.g.Add(variable, rdf.Type, rdf.SWRLVariable, 0)
		return variable
	case owl.FacetRestriction:
		return e.node(e.term(x.Facet), e.term(x.Value))
	case owl.DataRange:
		return e.dataRange(x)
	}
	return e.class(x.(owl.ClassExpression))
}

func (e encoder) dataRange(r owl.DataRange) rdf.Term {
	var pairs []rdf.Term
	switch r := r.(type) {
	case owl.DataIntersectionOf:
		pairs = []rdf.Term{rdf.IntersectionOf, list(e, r)}
	case owl.DataUnionOf:
		pairs = []rdf.Term{rdf.UnionOf, list(e, r)}
	case owl.DataOneOf:
		pairs = []rdf.Term{rdf.OneOf, list(e, r)}
	case owl.DataComplementOf:
		pairs = []rdf.Term{rdf.DatatypeComplementOf, e.term(r.Operand)}
	case owl.DatatypeRestriction:
		pairs = []rdf.Term{rdf.OnDatatype, e.term(r.Datatype), rdf.WithRestrictions, list(e, r.Facets)}
	}
	return e.node(append([]rdf.Term{rdf.Type, rdf.RDFSDatatype}, pairs...)...)
}

func (e encoder) class(c owl.ClassExpression) rdf.Term {
	switch c := c.(type) {
	case owl.ObjectIntersectionOf:
		return e.node(rdf.Type, rdf.OWLClass, rdf.IntersectionOf, list(e, c))
	case owl.ObjectUnionOf:
		return e.node(rdf.Type, rdf.OWLClass, rdf.UnionOf, list(e, c))
	case owl.ObjectOneOf:
		return e.node(rdf.Type, rdf.OWLClass, rdf.OneOf, list(e, c))
	case owl.ObjectComplementOf:
		return e.node(rdf.Type, rdf.OWLClass, rdf.ComplementOf, e.term(c.Operand))
	case owl.ObjectSomeValuesFrom:
		return e.restriction(c.Property, rdf.SomeValuesFrom, c.Filler)
	case owl.ObjectAllValuesFrom:
		return e.restriction(c.Property, rdf.AllValuesFrom, c.Filler)
	case owl.ObjectHasValue:
		return e.restriction(c.Property, rdf.HasValue, c.Value)
	case owl.ObjectHasSelf:
		return e.restriction(c.Property, rdf.HasSelf, owl.Literal{Text: "true", Datatype: owl.XSDBoolean})
	case owl.ObjectMinCardinality:
		return e.cardinality(c.Property, rdf.MinCardinality, c.N, rdf.OnClass, c.Filler)
	case owl.ObjectMaxCardinality:
		return e.cardinality(c.Property, rdf.MaxCardinality, c.N, rdf.OnClass, c.Filler)
	case owl.ObjectExactCardinality:
		return e.cardinality(c.Property, rdf.Cardinality, c.N, rdf.OnClass, c.Filler)
	case owl.DataSomeValuesFrom:
		return e.restriction(c.Property, rdf.SomeValuesFrom, c.Filler)
	case owl.DataAllValuesFrom:
		return e.restriction(c.Property, rdf.AllValuesFrom, c.Filler)
	case owl.DataHasValue:
		return e.restriction(c.Property, rdf.HasValue, c.Value)
	case owl.DataMinCardinality:
		return e.cardinality(c.Property, rdf.MinCardinality, c.N, rdf.OnDataRange, c.Filler)
	case owl.DataMaxCardinality:
		return e.cardinality(c.Property, rdf.MaxCardinality, c.N, rdf.OnDataRange, c.Filler)
	}
	exact := c.(owl.DataExactCardinality)
	return e.cardinality(exact.Property, rdf.Cardinality, exact.N, rdf.OnDataRange, exact.Filler)
}

func (e encoder) restriction(property owl.Object, p rdf.Term, o owl.Object) rdf.Term {
	return e.node(rdf.Type, rdf.Restriction, rdf.OnProperty, e.term(property), p, e.term(o))
}

func (e encoder) cardinality(property owl.Object, p rdf.Term, n int, on rdf.Term, filler owl.Object) rdf.Term {
	count := owl.Literal{Text: strconv.Itoa(n), Datatype: owl.XSD + "nonNegativeInteger"}
	if filler == owl.Thing || filler == owl.RDFSLiteral {
		return e.restriction(property, p, count)
	}
	node := e.restriction(property, p+rdf.MinQualifiedCardinality-rdf.MinCardinality, count)
	e.g.Add(node, on, e.term(filler), 0)
	return node
}
