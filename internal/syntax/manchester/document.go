package manchester

import (
	"fmt"
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/rdf"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/syntax"
	"github.com/ontokern/ontokern/internal/syntax/lex"
)

type headingKind uint8

const (
	frameHeading headingKind = iota + 1
	sectionHeading
)

var headings = func() map[string]headingKind {
	all := map[string]headingKind{}
	for word := range strings.FieldsSeq(`Prefix Ontology Import Class Datatype ObjectProperty DataProperty AnnotationProperty Individual
		EquivalentClasses DisjointClasses EquivalentProperties DisjointProperties SameIndividual DifferentIndividuals Rule`) {
		all[word] = frameHeading
	}
	for word := range strings.FieldsSeq(`Annotations SubClassOf SuperClassOf EquivalentTo DisjointWith DisjointUnionOf HasKey Domain Range
		Characteristics SubPropertyOf SuperPropertyOf InverseOf SubPropertyChain Types Facts SameAs DifferentFrom Individuals`) {
		all[word] = sectionHeading
	}
	return all
}()

var frameKinds = map[string]owl.Kind{
	"Class": owl.ClassKind, "Datatype": owl.DatatypeKind, "ObjectProperty": owl.ObjectPropertyKind,
	"DataProperty": owl.DataPropertyKind, "AnnotationProperty": owl.AnnotationPropertyKind, "Individual": owl.IndividualKind,
}

// A Document is read in two steps, because "p some X" means one thing or another by the kind of p,
// which a later frame or another document may declare.
type Document struct {
	parser
	sink  syntax.Sink
	known func(owl.Entity) bool
	iris  map[string]owl.IRI
}

// Open reads a document's header, and mentions the entities that have a frame.
func Open(file, text string, sink syntax.Sink) (d *Document, err error) {
	defer source.Catch(&err)
	d = &Document{sink: sink, known: sink.Builder.Has, iris: map[string]owl.IRI{}}
	d.parser = parser{lexer: lexer{Cursor: lex.Cursor{File: file, Text: text}, document: true}, names: d}
	d.isDatatype = func(name string) bool {
		iri, _ := d.expand(name)
		return owl.Datatype(iri).Standard() || d.known(owl.Entity{Kind: owl.DatatypeKind, IRI: iri})
	}
	d.next()
	d.header()
	start := d.lexer
	for d.kind != end {
		t := d.next()
		if kind, ok := frameKinds[t.text]; ok && t.kind == heading {
			if d.annotations(); d.isName() && d.standsAlone() {
				if e := d.entity(kind); !e.IRI.Blank() {
					sink.Builder.Mention(e)
				}
			}
		}
	}
	d.lexer = start
	return d, nil
}

// Read adds the axioms. Known reports whether any document has an entity.
func (d *Document) Read(known func(owl.Entity) bool) (err error) {
	defer source.Catch(&err)
	for d.known = known; d.kind != end; {
		d.frame()
	}
	return nil
}

// standsAlone reports whether the current name is all of a frame's subject.
func (d *Document) standsAlone() bool {
	ahead := d.lexer
	ahead.next()
	return ahead.kind == heading || ahead.kind == end
}

func (d *Document) header() {
	header := d.sink.Document()
	header.Prefixes = syntax.StandardPrefixes()
	for d.acceptHeading("Prefix") {
		prefix := d.next()
		if prefix.kind != heading && !strings.HasSuffix(prefix.text, ":") {
			d.Expected(prefix.at, `a prefix that ends in ":"`)
		}
		header.Prefixes[strings.TrimSuffix(prefix.text, ":")] = lex.Namespace(&d.Cursor, d.iri())
	}
	if d.acceptHeading("Ontology") && d.isName() {
		if header.IRI = d.iri(); d.isName() {
			header.VersionIRI = d.iri()
		}
	}
	for {
		if d.acceptHeading("Import") {
			header.Imports = append(header.Imports, d.iri())
		} else if notes := d.annotations(); notes != nil {
			header.Annotations = append(header.Annotations, notes...)
		} else {
			return
		}
	}
}

func (d *Document) iri() owl.IRI {
	iri, err := d.expand(d.text)
	if !d.isName() {
		d.Expected(d.at, "an IRI")
	} else if err != nil {
		d.Fail(d.at, "%w", err)
	}
	d.next()
	return iri
}

func (d *Document) expand(name string) (owl.IRI, error) {
	if iri, ok := d.iris[name]; ok {
		return iri, nil
	}
	prefix, local, prefixed := strings.Cut(name, ":")
	switch {
	case strings.HasPrefix(name, "<"):
		return owl.IRI(rdf.Resolve(d.sink.Base, strings.Trim(name, "<>"))), nil
	case strings.HasPrefix(name, "'"):
		return "", fmt.Errorf("%s is a label, but a document needs IRIs", name)
	case prefix == "_" && prefixed:
		return d.sink.Blank(local), nil
	case !prefixed:
		prefix, local = "", name
	}
	namespace, ok := d.sink.Document().Prefixes[prefix]
	if !ok {
		return "", fmt.Errorf("the prefix %q of %s is not declared", prefix+":", name)
	}
	d.iris[name] = namespace + owl.IRI(lex.Local(local))
	return d.iris[name], nil
}

// Resolve gives a name the first of the kinds that it is known to have, or else the first.
func (d *Document) Resolve(name string, kinds ...owl.Kind) (owl.Entity, error) {
	iri, err := d.expand(name)
	e := owl.Entity{Kind: kinds[0], IRI: iri}
	switch {
	case e.Kind == owl.DatatypeKind && !d.known(e) && strings.Contains(" integer decimal float string ", " "+name+" "):
		return owl.Entity{Kind: e.Kind, IRI: owl.XSD + owl.IRI(name)}, nil
	case e.Kind == owl.ClassKind && !d.known(e) && (name == "Thing" || name == "Nothing") && !d.standsInFrame():
		return owl.Entity{Kind: e.Kind, IRI: owl.OWL + owl.IRI(name)}, nil
	case iri.Blank() && e.Kind != owl.IndividualKind:
		return e, fmt.Errorf("%s is a blank node, so it cannot be %s", name, article(e.Kind))
	case len(kinds) > 1 && (iri == owl.IRI(owl.TopDataProperty) || iri == owl.IRI(owl.BottomDataProperty)):
		e.Kind = owl.DataPropertyKind
	case len(kinds) > 1 && !d.known(e) && d.known(owl.Entity{Kind: kinds[1], IRI: iri}):
		e.Kind = kinds[1]
	}
	return e, err
}

// standsInFrame reports whether the current token, a class name, is the subject of a frame.
func (d *Document) standsInFrame() bool {
	return strings.HasSuffix(strings.TrimSpace(d.Text[max(0, d.at-80):d.at]), "Class:")
}

// annotations reads an "Annotations:" list, if one is next.
func (d *Document) annotations() (notes []owl.Annotation) {
	if !d.acceptHeading("Annotations") {
		return nil
	}
	d.Enter()
	defer d.Leave()
	return separated(&d.parser, func() owl.Annotation { return d.annotation(d.annotations()) }, ",")
}

func (d *Document) annotation(notes []owl.Annotation) owl.Annotation {
	a := owl.Annotation{Property: d.annotationProperty(), Annotations: notes}
	if d.isLiteral() {
		a.Value.Literal = d.literal()
	} else {
		a.Value.IRI = d.iri()
	}
	return a
}

func (d *Document) annotationProperty() owl.AnnotationProperty {
	return owl.AnnotationProperty(d.entity(owl.AnnotationPropertyKind).IRI)
}
