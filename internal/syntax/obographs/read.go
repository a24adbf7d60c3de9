// Package obographs reads OBO Graphs JSON.
package obographs

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/syntax"
	"github.com/ontokern/ontokern/internal/syntax/jsonscan"
	"github.com/ontokern/ontokern/internal/syntax/obo"
)

// Read gives all the graphs of a document to the sink.
func Read(file, text string, sink syntax.Sink) (err error) {
	defer source.Catch(&err)
	s := jsonscan.New(sink.Context, file, text)
	r := reader{Sink: sink, s: s, ids: obo.NewIdentifiers(), known: map[owl.Entity]bool{}}
	s.Object(func(key string) {
		if key == "graphs" {
			s.Array(func() { s.Object(r.member) })
		} else {
			jsonscan.Decode[json.RawMessage](s)
		}
	})
	s.End()
	r.inferKinds()
	for _, add := range r.later {
		add()
	}
	return nil
}

type reader struct {
	syntax.Sink
	s     *jsonscan.Scanner
	ids   *obo.Identifiers
	known map[owl.Entity]bool
	peers [][]string // sets of nodes that are of one kind
	links []edge     // those with a predicate of the ontology's own
	later []func()   // what an edge means depends on its nodes, which may follow it
	line  int
}

// each calls survey with each item of an array now, and add once all have been surveyed.
func each[T any](r *reader, survey, add func(T)) {
	r.s.Array(func() {
		line, item := r.s.Line(), jsonscan.Decode[T](r.s)
		survey(item)
		r.later = append(r.later, func() {
			r.line = line
			add(item)
		})
	})
}

func (r *reader) member(key string) {
	header := r.Document()
	switch r.line = r.s.Line(); key {
	case "id":
		if id := jsonscan.Decode[string](r.s); header.IRI == "" && id != "" {
			header.IRI = r.iri(id)
		}
	case "lbl":
		header.Annotations = append(header.Annotations, owl.TextNote(owl.Label, jsonscan.Decode[string](r.s)))
	case "meta":
		m := jsonscan.Decode[meta](r.s)
		if header.Annotations = append(header.Annotations, r.annotations(m)...); header.VersionIRI == "" {
			header.VersionIRI = owl.IRI(m.Version)
		}
	case "nodes":
		r.s.Array(func() {
			r.line = r.s.Line()
			r.node(jsonscan.Decode[node](r.s))
		})
	case "edges":
		each(r, r.surveyEdge, r.edge)
	case "equivalentNodesSets":
		each(r, r.surveyEquivalence, r.equivalence)
	case "logicalDefinitionAxioms":
		each(r, r.surveyDefinition, r.definition)
	case "domainRangeAxioms":
		each(r, r.surveyDomainRange, r.domainRange)
	case "propertyChainAxioms":
		each(r, func(propertyChain) {}, r.chain)
	default:
		jsonscan.Decode[json.RawMessage](r.s)
		r.Unread("OBO Graphs key that is not known", key, r.line)
	}
}

func (r *reader) iri(id string) owl.IRI {
	if id == "" {
		source.Raise(source.Errorf(r.Document().Path, r.line, 0, "this object lacks an identifier that it needs"))
	}
	return r.key(id)
}

func (r *reader) class(id string) owl.Class { return owl.Class(r.iri(id)) }

func (r *reader) property(id string) owl.ObjectPropertyExpression {
	return owl.ObjectProperty(r.iri(id)).Forward()
}

func (r *reader) add(a owl.Axiom, m meta) { r.Add(a, r.annotations(m), r.line) }

var kinds = map[string]owl.Kind{
	"CLASS": owl.ClassKind, "INDIVIDUAL": owl.IndividualKind, "PROPERTY OBJECT": owl.ObjectPropertyKind,
	"PROPERTY DATA": owl.DataPropertyKind, "PROPERTY ANNOTATION": owl.AnnotationPropertyKind,
}

func (r *reader) node(n node) {
	iri, annotations := r.iri(n.ID), r.annotations(n.Meta)
	if kind, ok := kinds[strings.TrimSpace(n.Type+" "+n.PropertyType)]; ok {
		r.mark(kind, n.ID)
		r.Add(owl.Declaration{Entity: owl.Entity{Kind: kind, IRI: iri}}, nil, r.line)
	}
	if n.Lbl != "" {
		annotations = append(annotations, owl.TextNote(owl.Label, n.Lbl))
	}
	notes := slice.Map(annotations, func(a owl.Annotation) owl.Note { return owl.Note{Annotation: a, Origin: r.At(r.line)} })
	if len(notes) > 0 {
		r.Builder.AddNotes(iri, notes...)
	}
}

func (r *reader) edge(e edge) {
	sub, obj := r.iri(e.Sub), r.iri(e.Obj)
	switch builtins[e.Pred] {
	case isA:
		r.add(owl.SubClassOf{Sub: owl.Class(sub), Super: owl.Class(obj)}, e.Meta)
	case instanceOf:
		r.add(owl.ClassAssertion{Class: owl.Class(obj), Individual: owl.Individual(sub)}, e.Meta)
	case inverseOf:
		r.add(owl.InverseObjectProperties{First: r.property(e.Sub), Second: r.property(e.Obj)}, e.Meta)
	case subPropertyOf:
		switch r.kind(e.Sub) {
		case owl.AnnotationPropertyKind:
			r.add(owl.SubAnnotationPropertyOf{Sub: owl.AnnotationProperty(sub), Super: owl.AnnotationProperty(obj)}, e.Meta)
		case owl.DataPropertyKind:
			r.add(owl.SubDataPropertyOf{Sub: owl.DataProperty(sub), Super: owl.DataProperty(obj)}, e.Meta)
		default:
			r.add(owl.SubObjectPropertyOf{Sub: r.property(e.Sub), Super: r.property(e.Obj)}, e.Meta)
		}
	default:
		r.add(r.link(e), e.Meta)
	}
}

// link reads an edge with any other predicate: between classes it means "every sub has some obj".
func (r *reader) link(e edge) owl.Axiom {
	switch sub, p, obj := r.iri(e.Sub), r.property(e.Pred), r.iri(e.Obj); {
	case r.kind(e.Pred) == owl.AnnotationPropertyKind:
		return owl.AnnotationAssertion{Property: owl.AnnotationProperty(p.Property), Subject: sub, Value: owl.AnnotationValue{IRI: obj}}
	case r.kind(e.Sub) == owl.IndividualKind && r.kind(e.Obj) != owl.IndividualKind:
		return owl.ClassAssertion{Class: owl.ObjectSomeValuesFrom{Property: p, Filler: owl.Class(obj)}, Individual: owl.Individual(sub)}
	case r.kind(e.Sub) == owl.IndividualKind:
		return owl.ObjectPropertyAssertion{Property: p, Subject: owl.Individual(sub), Object: owl.Individual(obj)}
	case r.kind(e.Obj) == owl.IndividualKind:
		return owl.SubClassOf{Sub: owl.Class(sub), Super: owl.ObjectHasValue{Property: p, Value: owl.Individual(obj)}}
	default:
		return owl.SubClassOf{Sub: owl.Class(sub), Super: owl.ObjectSomeValuesFrom{Property: p, Filler: owl.Class(obj)}}
	}
}

func (r *reader) equivalence(e equivalentNodes) {
	for i := 1; i < len(e.NodeIDs); i++ {
		switch a, b := e.NodeIDs[i-1], e.NodeIDs[i]; r.kind(a) {
		case owl.IndividualKind:
			r.add(owl.SameIndividual{owl.Individual(r.iri(a)), owl.Individual(r.iri(b))}, e.Meta)
		case owl.ObjectPropertyKind:
			r.add(owl.EquivalentObjectProperties{r.property(a), r.property(b)}, e.Meta)
		case owl.DataPropertyKind:
			r.add(owl.EquivalentDataProperties{owl.DataProperty(r.iri(a)), owl.DataProperty(r.iri(b))}, e.Meta)
		default:
			r.add(owl.EquivalentClasses{r.class(a), r.class(b)}, e.Meta)
		}
	}
}

func (r *reader) definition(d logicalDefinition) {
	var operands owl.ObjectIntersectionOf
	for _, genus := range d.GenusIDs {
		operands = append(operands, r.class(genus))
	}
	whole := true
	for _, x := range d.Restrictions {
		if x.PropertyID == "" || x.FillerID == "" { // the exporter writes null for what the format cannot say
			whole = false
			continue
		}
		operands = append(operands, owl.ObjectSomeValuesFrom{Property: r.property(x.PropertyID), Filler: r.class(x.FillerID)})
	}
	if !whole || operands == nil {
		r.OutsideDL("logical definition that is incomplete", d.DefinedClassID, r.line)
		return
	}
	r.add(owl.EquivalentClasses{r.class(d.DefinedClassID), operands}, d.Meta)
}

func (r *reader) domainRange(d domainRange) {
	if kind := r.kind(d.PredicateID); kind == owl.DataPropertyKind || kind == owl.AnnotationPropertyKind {
		r.OutsideDL("domain or range of a "+kind.String(), d.PredicateID, r.line)
		return
	}
	p := r.property(d.PredicateID)
	for _, c := range d.DomainClassIDs {
		r.add(owl.ObjectPropertyDomain{Property: p, Domain: r.class(c)}, d.Meta)
	}
	for _, c := range d.RangeClassIDs {
		r.add(owl.ObjectPropertyRange{Property: p, Range: r.class(c)}, d.Meta)
	}
	for _, e := range d.AllValuesFromEdges {
		r.add(owl.SubClassOf{Sub: r.class(e.Sub), Super: owl.ObjectAllValuesFrom{Property: p, Filler: r.class(e.Obj)}}, e.Meta)
	}
}

func (r *reader) chain(c propertyChain) {
	if len(c.ChainPredicateIDs) == 0 || slices.Contains(c.ChainPredicateIDs, "") {
		r.OutsideDL("property chain that is incomplete", c.PredicateID, r.line)
		return
	}
	a := owl.SubPropertyChainOf{Super: r.property(c.PredicateID)}
	for _, p := range c.ChainPredicateIDs {
		a.Chain = append(a.Chain, r.property(p))
	}
	r.add(a, c.Meta)
}
