package load

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/ontokern/ontokern/internal/lazy"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/rdf"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/syntax"
	"github.com/ontokern/ontokern/internal/syntax/functional"
	"github.com/ontokern/ontokern/internal/syntax/jsonld"
	"github.com/ontokern/ontokern/internal/syntax/manchester"
	"github.com/ontokern/ontokern/internal/syntax/ntriples"
	"github.com/ontokern/ontokern/internal/syntax/obo"
	"github.com/ontokern/ontokern/internal/syntax/obographs"
	"github.com/ontokern/ontokern/internal/syntax/owlxml"
	"github.com/ontokern/ontokern/internal/syntax/rdfowl"
	"github.com/ontokern/ontokern/internal/syntax/rdfxml"
	"github.com/ontokern/ontokern/internal/syntax/turtle"
	"github.com/ontokern/ontokern/internal/syntax/xmlscan"
)

var (
	// ErrBadLine marks a fault that Options.SkipBadLines would pass over.
	ErrBadLine = errors.New("bad line")
	// ErrCatalog marks an XML catalog that was given as an ontology.
	ErrCatalog = errors.New("this is a catalog, not an ontology")
)

// read hands a document to the reader of its syntax.
func (l *loader) read(w *source.Window, sink syntax.Sink) (err error) {
	defer source.Catch(&err)
	head, err := w.Head()
	if err != nil {
		return err
	}
	if bytes.IndexByte(head[:min(len(head), 4)], 0) >= 0 {
		return source.Errorf(w.Name, 0, 0, "this is not text in UTF-8, or in UTF-16 with a byte order mark")
	}
	family := sniff(head)
	if d, isTable := dialectOf(w.Name, head); isTable && family == triples {
		return l.readRDF(sink, func() (string, error) { return "table of triples", l.readTable(w, d) })
	}
	switch family {
	case xml:
		return l.readXML(xmlscan.New(w), sink)
	case functionalSyntax, manchesterSyntax, oboSyntax, jsonLD, oboGraphs:
		text, err := w.Text()
		if err != nil {
			return err
		}
		return l.readText(family, w.Name, text, sink)
	case empty:
		if w.More(); len(bytes.TrimSpace(w.Buf)) == 0 && !w.More() && l.sharedScope == 0 { // a part may have no rows
			return source.Errorf(w.Name, 0, 0, "the file is empty")
		}
	}
	return l.readRDF(sink, func() (string, error) { return l.readTriples(w, sink) })
}

// readText reads the syntaxes whose text is held whole.
func (l *loader) readText(family family, name, text string, sink syntax.Sink) error {
	switch family {
	case functionalSyntax:
		sink.Document().Syntax = "functional syntax"
		return functional.Read(name, text, sink)
	case oboGraphs:
		sink.Document().Syntax = "OBO Graphs JSON"
		return obographs.Read(name, text, sink)
	case jsonLD:
		return l.readRDF(sink, func() (string, error) { return "JSON-LD", l.readJSONLD(name, text, sink) })
	case manchesterSyntax:
		sink.Document().Syntax = "Manchester syntax"
		document, err := manchester.Open(name, text, sink)
		if err == nil {
			l.deferred = append(l.deferred, document.Read)
		}
		return err
	}
	sink.Document().Syntax = obo.Name
	document, err := obo.Open(name, text, sink)
	l.obo = append(l.obo, document)
	return err
}

func (l *loader) readJSONLD(name, text string, sink syntax.Sink) error {
	var contexts []string
	err := jsonld.Read(name, text, l.graph, sink, func(iri string) (text, base string, err error) {
		text, from, err := l.context(iri, sink.ID)
		contexts = append(contexts, from.name)
		return text, from.base, err
	})
	for _, address := range contexts { // any of them may be the cause
		l.evict(address, err)
	}
	return err
}

// readRDF notes the triples that read adds as one document, to be mapped once all are there.
func (l *loader) readRDF(sink syntax.Sink, read func() (syntaxName string, err error)) error {
	start := len(l.graph.Triples)
	if l.sharedScope == 0 {
		l.graph.NewDocument()
	}
	name, err := read()
	if err != nil {
		return err
	}
	sink.Document().Syntax = name
	if lines := l.graph.Quoting; lines != nil {
		l.builder.Warn(fmt.Sprintf("%s:%d: what is said about a statement (RDF 1.2) is not used; places with that: %d", sink.Document().Path, lines[0], len(lines)))
		l.graph.Quoting = nil
	}
	l.parts = append(l.parts, rdfowl.NewPart(l.graph, start, sink))
	return nil
}

func (l *loader) readXML(s *xmlscan.Scanner, sink syntax.Sink) error {
	s.Root()
	_, described := s.Attr(rdf.RDF, "about")
	switch name := s.Name; {
	case name.Local == "Ontology" && (name.Space == owl.OWL || name.Space == "") && !described:
		sink.Document().Syntax = "OWL/XML"
		return owlxml.Read(s, sink)
	case name.Local == "html", name.Local == "HTML":
		s.Fail("this is a web page, not an ontology: download the raw file")
	case name.Local == "catalog":
		s.Fail("%w", ErrCatalog)
	}
	warned := false
	options := rdfxml.Options{Base: sink.Base, Tolerate: func(line int) {
		if !warned {
			l.builder.Warn(fmt.Sprintf("%s:%d: not valid RDF/XML, but read as it was meant: an rdf:ID that is repeated, or a name that starts with a digit or \"_:\"", sink.Document().Path, line))
		}
		warned = true
	}}
	return l.readRDF(sink, func() (string, error) { return "RDF/XML", rdfxml.Read(s, l.graph, options) })
}

// readTriples reads line by line for as long as that works, since the start of a Turtle file can
// look like N-Triples, and then goes on as Turtle or TriG.
func (l *loader) readTriples(w *source.Window, sink syntax.Sink) (string, error) {
	lines := ntriples.Options{Quads: true}
	if l.SkipBadLines && mostlyStatements(w) {
		lines.Skip = func(fault *source.Error) { sink.Unread("bad line", fault.Cause.Error(), fault.Line) }
	}
	start := len(l.graph.Triples)
	quads, err := ntriples.Read(w, l.graph, lines)
	switch {
	case quads && !errors.Is(err, ntriples.ErrSyntax):
		return "N-Quads", err
	case !errors.Is(err, ntriples.ErrSyntax), lines.Skip != nil:
		return "N-Triples", err
	}
	dump := len(l.graph.Triples) > start
	lineFault, _ := errors.AsType[*source.Error](err)
	if !quads {
		var graphs bool
		if graphs, err = turtle.Read(w, l.graph, turtle.Options{Base: sink.Base, Graphs: true}); err == nil && graphs {
			return "TriG", nil
		}
	}
	fault, ok := errors.AsType[*source.Error](err)
	switch {
	case !ok || fault.Line == 0:
	case dump && len(l.graph.Prefixes) == 0 && fault.Line <= lineFault.Line+1:
		err = source.Errorf(w.Name, lineFault.Line, lineFault.Column, "%w: %w", ErrBadLine, lineFault.Cause)
	case len(l.graph.Triples) == start && len(l.graph.Prefixes) == 0:
		err = source.Errorf(w.Name, fault.Line, fault.Column, "%w (read as Turtle, since it is in no other syntax for ontologies)", fault.Cause)
	}
	return "Turtle", err
}

// turtleOnly finds a directive, the keyword "a", or a statement or graph that goes on past its line.
var turtleOnly = lazy.Regexp(`(?im)^\s*(@?(prefix|base)\s|<[^>]*>\s+a\s)|[>"]\s*[;,{]\s*$`)

// mostlyStatements reports whether the file starts as N-Triples or N-Quads do. Skipping lines of Turtle would garble it.
func mostlyStatements(w *source.Window) bool {
	if len(w.Buf) == 0 {
		w.More()
	}
	bad, g := 0, rdf.NewGraph()
	sample := source.NewWindow(context.Background(), w.Name, bytes.NewReader(w.Buf))
	_, _ = ntriples.Read(sample, g, ntriples.Options{Quads: true, Skip: func(*source.Error) { bad++ }}) // the real reading reports faults
	return len(g.Triples) >= bad && !turtleOnly().Match(w.Buf)
}
