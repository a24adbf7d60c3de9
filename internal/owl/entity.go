package owl

import (
	"cmp"
	"strings"
)

// An IRI is absolute. One that starts with "_:" stands for a blank node.
type IRI string

// The six kinds of entity. One IRI may name several of them (punning).
type (
	Class              IRI
	Datatype           IRI
	ObjectProperty     IRI
	DataProperty       IRI
	AnnotationProperty IRI
	// An Individual is named, or anonymous if it starts with "_:". Readers keep the
	// blank nodes of different documents apart.
	Individual IRI
)

// Kind tells the kinds of entity apart.
type Kind uint8

// The kinds of entity.
const (
	ClassKind Kind = iota
	DatatypeKind
	ObjectPropertyKind
	DataPropertyKind
	AnnotationPropertyKind
	IndividualKind
)

// TermKinds are the kinds of entity that an ontology is about, and that are searched, compared and matched.
var TermKinds = []Kind{ClassKind, ObjectPropertyKind, DataPropertyKind, IndividualKind}

// String returns the kind as messages name it.
func (k Kind) String() string {
	return [...]string{"class", "datatype", "object property", "data property", "annotation property", "individual"}[k]
}

// Keyword returns the kind as a declaration names it.
func (k Kind) Keyword() string {
	return [...]string{"Class", "Datatype", "ObjectProperty", "DataProperty", "AnnotationProperty", "NamedIndividual"}[k]
}

// An Entity is an IRI used as one kind of thing.
type Entity struct {
	Kind Kind
	IRI  IRI
}

// Blank reports whether i stands for a blank node.
func (i IRI) Blank() bool { return strings.HasPrefix(string(i), "_:") }

// Anonymous reports whether the individual has no IRI.
func (i Individual) Anonymous() bool { return IRI(i).Blank() }

// LocalName returns what follows the last "#", "/" or ":", or all of i if nothing does.
func (i IRI) LocalName() string {
	s := strings.TrimRight(string(i), "#/")
	if at := strings.LastIndexAny(s, "#/"); at >= 0 {
		return s[at+1:]
	}
	if at := strings.LastIndexByte(s, ':'); at >= 0 && at+1 < len(s) && !i.Blank() {
		return s[at+1:]
	}
	return string(i)
}

// A Literal is a data value as written. Plain text has the datatype xsd:string, and text with a
// language rdf:langString.
type Literal struct {
	Text     string
	Datatype Datatype
	Language string
}

// String returns plain text as a literal.
func String(text string) Literal { return Literal{Text: text, Datatype: XSDString} }

// NewLiteral gives each way of writing plain text one form: no datatype, rdf:PlainLiteral and a
// language in any letter case.
func NewLiteral(text string, datatype Datatype, language string) Literal {
	if at := strings.LastIndexByte(text, '@'); datatype == RDFPlainLiteral && language == "" && at >= 0 {
		text, language = text[:at], text[at+1:]
	}
	switch {
	case language != "":
		return Literal{text, RDFLangString, strings.ToLower(language)}
	case datatype == "" || datatype == RDFPlainLiteral:
		return String(text)
	}
	return Literal{Text: text, Datatype: datatype}
}

// Compare orders literals by text, datatype and language.
func (l Literal) Compare(m Literal) int {
	if c := cmp.Compare(l.Text, m.Text); c != 0 {
		return c
	}
	return cmp.Or(cmp.Compare(l.Datatype, m.Datatype), cmp.Compare(l.Language, m.Language))
}

// An AnnotationValue is an IRI (a blank node too) or, where IRI is empty, a literal.
type AnnotationValue struct {
	IRI     IRI
	Literal Literal
}

// An Annotation says something about an axiom, an ontology or another annotation.
type Annotation struct {
	Property    AnnotationProperty
	Value       AnnotationValue
	Annotations []Annotation
}

// TextNote returns the annotation with a plain string.
func TextNote(p AnnotationProperty, text string) Annotation {
	return Annotation{Property: p, Value: AnnotationValue{Literal: String(text)}}
}

// Compare orders annotations by property and value.
func (a Annotation) Compare(b Annotation) int {
	if c := cmp.Compare(a.Property, b.Property); c != 0 {
		return c
	}
	return cmp.Or(cmp.Compare(a.Value.IRI, b.Value.IRI), a.Value.Literal.Compare(b.Value.Literal))
}

// EntityOf returns the entity that an expression is, if it is a plain name of a class, individual or property.
func EntityOf(x Object) Entity {
	switch x := x.(type) {
	case Class:
		return Entity{ClassKind, IRI(x)}
	case Individual:
		return Entity{IndividualKind, IRI(x)}
	case DataProperty:
		return Entity{DataPropertyKind, IRI(x)}
	case ObjectPropertyExpression:
		if !x.Inverse {
			return Entity{ObjectPropertyKind, IRI(x.Property)}
		}
	}
	return Entity{}
}
