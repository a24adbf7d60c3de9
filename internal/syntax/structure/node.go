// Package structure turns trees of keywords into axioms. The functional syntax and OWL/XML spell
// the same trees, so their readers only build Nodes.
package structure

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/syntax"
)

// Form tells leaves from brackets.
type Form uint8

// The forms of a node.
const (
	Bracket Form = iota
	Name         // an IRI, with the Keyword of its kind if the syntax gives one
	Value
	Number // in Literal.Text
)

// A Node is a keyword with its arguments, or a leaf. The tree of one axiom is reused for the next.
type Node struct {
	Form     Form
	Keyword  string
	IRI      owl.IRI
	Literal  owl.Literal
	Children []Node
	Line     int
}

// Reset empties n and keeps its memory.
func (n *Node) Reset(line int) { *n = Node{Children: n.Children[:0], Line: line} }

// Add appends an empty child, which stays valid until the next Add.
func (n *Node) Add(line int) *Node {
	if len(n.Children) < cap(n.Children) {
		n.Children = n.Children[:len(n.Children)+1]
	} else {
		n.Children = append(n.Children, Node{})
	}
	child := &n.Children[len(n.Children)-1]
	child.Reset(line)
	return child
}

func (n *Node) String() string {
	switch n.Form {
	case Name:
		return strings.TrimSpace(n.Keyword + " <" + string(n.IRI) + ">")
	case Value:
		return strconv.Quote(n.Literal.Text)
	case Number:
		return n.Literal.Text
	}
	var parts []string
	for i := range min(len(n.Children), 4) {
		parts = append(parts, n.Children[i].String())
	}
	return n.Keyword + "(" + strings.Join(parts, " ") + ")"
}

// A Reader gives the children of an ontology to a sink. It reports faults by source.Raise.
type Reader struct {
	Sink syntax.Sink
	// Fail raises a fault in the current axiom, on a line.
	Fail func(line int, cause error)
	// unsupported is why the current axiom, though well formed, has no place in the model.
	unsupported string
}

// Read takes an import, an annotation of the ontology, an axiom or a rule.
func (r *Reader) Read(n *Node) {
	header := r.Sink.Document()
	switch n.Keyword {
	case "Import":
		args := r.open(n)
		header.Imports = append(header.Imports, args.iri())
		args.close()
	case "Annotation":
		header.Annotations = append(header.Annotations, r.annotation(n))
	case "DescriptionGraphRule", "DescriptionGraph":
		r.Sink.OutsideDL("description graph", n.String(), n.Line)
	default:
		args := r.open(n)
		notes := args.annotations()
		axiom := args.axiom()
		if args.close(); r.unsupported != "" {
			r.Sink.OutsideDL(r.unsupported, n.String(), n.Line)
			r.unsupported = ""
			return
		}
		r.Sink.Add(axiom, notes, n.Line)
	}
}

// arguments are the children of a bracket that are still to be read.
type arguments struct {
	*Reader
	of   *Node
	rest []Node
}

func (r *Reader) open(n *Node) arguments { return arguments{r, n, n.Children} }

func (a *arguments) next(what string) *Node {
	if len(a.rest) == 0 {
		a.Fail(a.of.Line, fmt.Errorf("%s lacks %s", a.of.Keyword, what))
	}
	n := &a.rest[0]
	a.rest = a.rest[1:]
	return n
}

func (a *arguments) close() {
	if len(a.rest) > 0 {
		a.expected(&a.rest[0], "the end of "+a.of.Keyword)
	}
}

func (r *Reader) expected(n *Node, what string) {
	r.Fail(n.Line, fmt.Errorf("expected %s, found %s", what, source.Excerpt(n.String())))
}

// all reads the remaining arguments. The W3C asks for two of most lists, but tools write lists of one.
func all[T owl.Object](a *arguments, item func() T) []T {
	items := append(make([]T, 0, len(a.rest)), item())
	for len(a.rest) > 0 {
		items = append(items, item())
	}
	return items
}

func (a *arguments) entity(kind owl.Kind, what string) owl.IRI {
	n := a.next(what)
	if n.Form != Name || n.Keyword != "" && n.Keyword != kind.Keyword() || n.IRI.Blank() && kind != owl.IndividualKind {
		a.expected(n, what)
	}
	return n.IRI
}

func (a *arguments) iri() owl.IRI {
	n := a.next("an IRI")
	if n.Form != Name {
		a.expected(n, "an IRI")
	}
	return n.IRI
}

func (a *arguments) individual() owl.Individual {
	return owl.Individual(a.entity(owl.IndividualKind, "an individual"))
}

func (a *arguments) dataProperty() owl.DataProperty {
	return owl.DataProperty(a.entity(owl.DataPropertyKind, "a data property"))
}

func (a *arguments) datatype() owl.Datatype {
	return owl.Datatype(a.entity(owl.DatatypeKind, "a datatype"))
}

func (a *arguments) annotationProperty() owl.AnnotationProperty {
	return owl.AnnotationProperty(a.entity(owl.AnnotationPropertyKind, "an annotation property"))
}

// at reports whether the next argument has this keyword.
func (a *arguments) at(keyword string) bool { return len(a.rest) > 0 && a.rest[0].Keyword == keyword }

func (a *arguments) objectProperty() owl.ObjectPropertyExpression {
	if !a.at("ObjectInverseOf") {
		return owl.ObjectProperty(a.entity(owl.ObjectPropertyKind, "an object property")).Forward()
	}
	inner := a.open(a.next(""))
	p := inner.objectProperty()
	inner.close()
	return p.Inverted()
}

func (a *arguments) literal() owl.Literal {
	n := a.next("a literal")
	if n.Form != Value {
		a.expected(n, "a literal")
	}
	return n.Literal
}

func (a *arguments) value() owl.AnnotationValue {
	if len(a.rest) > 0 && a.rest[0].Form == Value {
		return owl.AnnotationValue{Literal: a.literal()}
	}
	return owl.AnnotationValue{IRI: a.iri()}
}

func (a *arguments) annotations() (notes []owl.Annotation) {
	for a.at("Annotation") {
		notes = append(notes, a.annotation(a.next("")))
	}
	return notes
}

func (r *Reader) annotation(n *Node) owl.Annotation {
	a := r.open(n)
	note := owl.Annotation{Annotations: a.annotations(), Property: a.annotationProperty(), Value: a.value()}
	a.close()
	return note
}
