// Package obo reads OBO 1.2 and 1.4 by the official mapping to OWL.
package obo

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/rdf"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/syntax"
	"github.com/ontokern/ontokern/internal/syntax/functional"
	"github.com/ontokern/ontokern/internal/syntax/lex"
)

// Name is what users are shown as the syntax of a document.
const Name = "OBO"

// A Document is read in two steps, because its terms may use relations that another document defines.
type Document struct{ reader }

// Open reads a document's header and the names of its relations.
func Open(file, text string, sink syntax.Sink) (d *Document, err error) {
	defer source.Catch(&err)
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	d = &Document{reader{Cursor: lex.Cursor{File: file, Text: text}, Sink: sink, Identifiers: NewIdentifiers(),
		relations: map[string]relation{}, properties: map[string]owl.AnnotationProperty{}, place: inHeader, warned: map[string]bool{}}}
	r := &d.reader
	r.header(r.clauses())
	// Relations are defined last, yet a term's clauses depend on their IRIs and kinds.
	for start := r.Cursor; ; {
		at := strings.Index(text[r.Pos:], "[Typedef]")
		if at < 0 {
			r.Cursor = start
			break
		}
		r.Pos += at + len("[Typedef]")
		if before := strings.TrimRight(text[:r.Pos-len("[Typedef]")], " \t"); before == "" || strings.HasSuffix(before, "\n") {
			r.defineRelation(r.clauses())
		}
	}
	return d, nil
}

// Read adds the axioms of the documents. A relation that one of them does not define is the first other one's.
func Read(documents ...*Document) (err error) {
	defer source.Catch(&err)
	shared := map[string]relation{}
	for _, d := range slices.Backward(documents) {
		maps.Copy(shared, d.relations)
	}
	for _, d := range documents {
		own := d.relations
		d.relations = maps.Clone(shared)
		for maps.Copy(d.relations, own); d.Pos < len(d.Text); {
			d.stanza()
		}
	}
	return nil
}

type reader struct {
	lex.Cursor
	syntax.Sink
	*Identifiers
	namespace  string // the default one
	relations  map[string]relation
	properties map[string]owl.AnnotationProperty
	place      places          // of the clauses being read
	warned     map[string]bool // by tag

	// Scratch, reused for each stanza.
	lines []clause
	notes []owl.Note
	xrefs []xref
	block []owl.Annotation
}

type relation struct {
	iri                  owl.IRI
	metadata, classLevel bool
}

var tagBytes = lex.NewSet(func(c byte) bool { return c > ' ' && c != ':' })

// clauses reads up to the next stanza.
func (r *reader) clauses() []clause {
	r.lines = r.lines[:0]
	for text := r.Text; ; {
		if r.Pos = lex.Span(lex.Space, text, r.Pos); r.Pos == len(text) || text[r.Pos] == '[' {
			return r.lines
		}
		start := r.Pos
		end := r.endOfLine()
		if text[start] == '!' {
			continue
		}
		tagEnd := lex.Span(tagBytes, text, start)
		colon := lex.Span(blanks, text, tagEnd)
		if colon >= end || text[colon] != ':' || tagEnd == start {
			r.Expected(start, `"tag: value" or a stanza such as [Term]`)
		}
		r.lines = append(r.lines, clause{file: &r.Cursor, tag: text[start:tagEnd], line: r.Line(start), pos: colon + 1, end: end})
	}
}

// endOfLine moves past the line, and past the next too where a backslash joins them.
func (r *reader) endOfLine() int {
	for {
		start := r.Pos
		line, _, more := strings.Cut(r.Text[start:], "\n")
		r.Pos = min(start+len(line)+1, len(r.Text))
		line = strings.TrimSuffix(line, "\r")
		if backslashes := len(line) - len(strings.TrimRight(line, `\`)); !more || backslashes%2 == 0 || strings.Contains(line, " ! ") {
			return start + len(line)
		}
	}
}

func (r *reader) relation(id string) relation {
	if known, ok := r.relations[id]; ok {
		return known
	}
	return relation{iri: r.IRI(id)}
}

// defineRelation gives a relation such as part_of the IRI of its xref, that of BFO or RO if there are several.
func (r *reader) defineRelation(clauses []clause) {
	var id, alias string
	var rel relation
	for _, c := range clauses {
		switch c.tag {
		case "id":
			id = c.id()
		case "xref":
			if x := c.run(idBytes); strings.Contains(x, ":") && (alias == "" || isRelationOntology(x) && !isRelationOntology(alias)) {
				alias = x
			}
		case "is_metadata_tag":
			rel.metadata = c.boolean()
		case "is_class_level":
			rel.classLevel = c.boolean()
		}
	}
	if rel.iri = r.IRI(id); alias != "" && !strings.Contains(id, ":") {
		rel.iri = r.IRI(alias)
	}
	r.relations[id] = rel
}

func isRelationOntology(id string) bool {
	return strings.HasPrefix(id, "BFO:") || strings.HasPrefix(id, "RO:")
}

func (r *reader) header(clauses []clause) {
	document, name := r.Document(), "TEMP"
	for _, c := range clauses {
		switch c.tag {
		case "ontology":
			name = lex.Namespace(&r.Cursor, cmp.Or(c.text(), name))
			if document.IRI = owl.IRI(name); !rdf.IsAbsolute(name) {
				document.IRI = owl.OBO + document.IRI + ".owl"
			}
		case "idspace":
			prefix := c.id()
			r.spaces[prefix] = lex.Namespace(&r.Cursor, owl.IRI(rdf.Resolve(r.Base, c.id())))
			document.Prefixes[prefix] = r.spaces[prefix]
		case "default-namespace":
			r.namespace = c.text()
		}
	}
	if r.local = owl.IRI(name + "#"); !rdf.IsAbsolute(name) {
		r.local = owl.OBO + r.local
	}
	for i := range clauses {
		switch c := &clauses[i]; {
		case c.tag == "ontology", c.tag == "idspace":
		case c.tag == "data-version" && !rdf.IsAbsolute(name):
			document.VersionIRI = owl.IRI(owl.OBO + name + "/" + c.text() + "/" + name + ".owl")
		case c.tag == "import":
			document.Imports = append(document.Imports, r.importIRI(c.text()))
		case c.tag == "subsetdef", c.tag == "synonymtypedef":
			r.defineSubproperty(c)
		case c.tag == "owl-axioms":
			r.embedded(c)
		case strings.HasPrefix(c.tag, "treat-xrefs-as-"):
			r.Unread("OBO macro, which is not expanded", c.tag+": "+c.text(), c.line)
		default:
			document.Annotations = append(document.Annotations, r.annotation(c))
		}
	}
}

// importIRI reads an IRI, the path of a file beside this one, or the id of an OBO Foundry ontology.
func (r *reader) importIRI(ref string) owl.IRI {
	if rdf.IsAbsolute(ref) || strings.Contains(ref, ".") {
		return owl.IRI(rdf.Resolve(r.Base, ref))
	}
	return owl.IRI(owl.OBO + ref + ".owl")
}

func (r *reader) defineSubproperty(c *clause) {
	p, super := r.IRI(c.id()), owl.AnnotationProperty(owl.OBOInOWL+"SubsetProperty")
	describedBy := owl.Comment
	if c.tag == "synonymtypedef" {
		super, describedBy = owl.OBOInOWL+"SynonymTypeProperty", owl.Label
	}
	r.Add(owl.Declaration{Entity: owl.Entity{Kind: owl.AnnotationPropertyKind, IRI: p}}, nil, c.line)
	r.Add(owl.SubAnnotationPropertyOf{Sub: owl.AnnotationProperty(p), Super: super}, nil, c.line)
	if text, ok := c.tryQuoted(); ok {
		r.Builder.AddNotes(p, owl.Note{Annotation: owl.TextNote(describedBy, text), Origin: r.At(c.line)})
	}
}

// embedded reads the axioms that OBO cannot say, which ROBOT keeps in the header in functional syntax.
func (r *reader) embedded(c *clause) {
	err := functional.ReadEmbedded(r.File, unescape(r.Text[c.pos:c.end]), c.line, r.Sink)
	if fault, ok := errors.AsType[*source.Error](err); ok {
		r.Fail(c.pos, "in owl-axioms: %w", fault.Cause)
	}
}
