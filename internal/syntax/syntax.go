// Package syntax holds what the readers and writers of all syntaxes share. Each syntax is a package below it.
package syntax

import (
	"context"
	"strconv"
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/source"
)

// A Sink is where a reader puts one document.
type Sink struct {
	Context context.Context
	Builder *owl.Builder
	ID      owl.DocumentID
	// Base resolves relative IRIs.
	Base string
	// Scope tells the document's blank nodes from those of any other.
	Scope int
	// Collect, unless nil, is given each axiom too, in the order of the text.
	Collect func(owl.Axiom)
}

// Document returns the header, for the reader to fill.
func (s Sink) Document() *owl.Document { return &s.Builder.Documents[s.ID] }

// At returns a line of the document as an origin.
func (s Sink) At(line int) owl.Origin { return owl.Origin{Document: s.ID, Line: int32(line)} }

// Add adds an axiom. Once the context is done, it stops the reader by source.Raise.
func (s Sink) Add(a owl.Axiom, annotations []owl.Annotation, line int) {
	if err := s.Context.Err(); err != nil {
		source.Raise(err)
	}
	if s.Collect != nil {
		s.Collect(a)
	}
	s.Builder.Add(owl.Statement{Axiom: a, Annotations: annotations, Origin: s.At(line)})
}

// Unread records something that became no axiom, and has no logical meaning.
func (s Sink) Unread(cause, text string, line int) { s.unread(owl.Unread{Cause: cause}, text, line) }

// Meaningless is Unread for something that OWL 2 DL does not allow.
func (s Sink) Meaningless(cause, text string, line int) {
	s.unread(owl.Unread{Cause: cause, OutsideDL: true}, text, line)
}

// OutsideDL records a logical statement that OWL 2 DL cannot express.
func (s Sink) OutsideDL(cause, text string, line int) {
	s.unread(owl.Unread{Cause: cause, OutsideDL: true, Logical: true}, text, line)
}

func (s Sink) unread(u owl.Unread, text string, line int) {
	text = strings.Join(strings.Fields(text), " ")
	if len(text) > 300 {
		text = strings.ToValidUTF8(text[:300], "") + "…"
	}
	u.Text, u.Origin = text, s.At(line)
	s.Builder.AddUnread(u)
}

// Blank returns the name of the document's blank node with a label. No label holds an "@".
func (s Sink) Blank(label string) owl.IRI {
	if s.Scope == 0 {
		return owl.IRI("_:" + label)
	}
	return owl.IRI("_:" + label + "@" + strconv.Itoa(s.Scope+1))
}

// StandardPrefixes returns the prefixes that the OWL syntaxes declare in advance.
func StandardPrefixes() map[string]owl.IRI {
	return map[string]owl.IRI{"owl": owl.OWL, "rdf": owl.RDF, "rdfs": owl.RDFS, "xsd": owl.XSD}
}
