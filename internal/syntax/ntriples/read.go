// Package ntriples reads N-Triples and N-Quads, versions 1.1 and 1.2.
package ntriples

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/ontokern/ontokern/internal/rdf"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/syntax/lex"
)

// Options choose the dialect.
type Options struct {
	// Quads allows a graph name after the object. All graphs are merged.
	Quads bool
	// Skip, if set, is given each bad line's fault, and reading goes on.
	Skip func(*source.Error)
}

// ErrSyntax marks a line that breaks the grammar, as opposed to a file that cannot be read.
var ErrSyntax = errors.New("syntax error")

type syntaxError struct{ error }

func (syntaxError) Is(target error) bool { return target == ErrSyntax }

// Read adds the triples in w to g, and reports whether any had a graph name. After an ErrSyntax,
// w is at the start of the bad line.
func Read(w *source.Window, g *rdf.Graph, options Options) (quads bool, err error) {
	defer source.Catch(&err)
	p := parser{g: g, quads: options.Quads}
	for w.Pos < len(w.Buf) || w.More() {
		p.text, p.pos, p.err, p.quoting = w.Buf, w.Pos, nil, false
		if p.line(w.Line(w.Pos)); p.err == nil {
			w.Pos = p.pos
			continue
		}
		fault := w.Errorf(p.pos, "%w", syntaxError{p.err})
		end := bytes.IndexAny(w.Buf[w.Pos:], "\n\r")
		// A bad last line without a line end means a cut-off file, which is never skipped.
		if options.Skip == nil || end < 0 {
			return p.named, fault
		}
		options.Skip(fault)
		w.Pos += end + 1
	}
	return p.named, nil
}

type parser struct {
	g              *rdf.Graph
	quads, named   bool
	text           []byte
	pos            int
	err            error
	quoting        bool // the line holds a triple that is only spoken about
	depth          int
	subject        rdf.Term // of the last line: dumps are grouped by subject
	iriRoom, value []byte
}

// line reads a statement or an empty line, with its line end.
func (p *parser) line(number int) {
	if p.endOfLine() || p.version() {
		return
	}
	s := p.repeatedSubject()
	if s == rdf.None {
		s = p.node("a subject")
	}
	predicate, o := p.iri("a predicate"), p.object()
	c := p.peek()
	named := p.quads && (c == '<' || c == '_')
	if named {
		p.node("a graph name")
	}
	if p.peek() != '.' {
		p.expected(`"."`)
	}
	if p.err != nil {
		return
	}
	if p.pos++; !p.endOfLine() {
		p.expected("the end of the line")
		return
	}
	if p.subject, p.named = s, p.named || named; p.quoting {
		p.g.Quoting = append(p.g.Quoting, number)
	} else {
		p.g.Add(s, predicate, o, number)
	}
}

func (p *parser) accept(token string) bool {
	if p.peek() != token[0] || !bytes.HasPrefix(p.text[p.pos:], []byte(token)) {
		return false
	}
	p.pos += len(token)
	return true
}

// version reads a line such as VERSION "1.2".
func (p *parser) version() bool {
	if !p.accept("VERSION") {
		return false
	}
	if p.peek() != '"' {
		p.expected("a version in quotes")
	} else if p.literal(); !p.endOfLine() {
		p.expected("the end of the line")
	}
	return true
}

func (p *parser) object() rdf.Term {
	if p.peek() == '"' {
		return p.literal()
	}
	return p.node("an object")
}

// quoted reads what follows the "<<" of "<<( s p o )>>" or, as RDF-star wrote it, "<< s p o >>".
func (p *parser) quoted() rdf.Term {
	if p.depth == source.MaxDepth {
		return p.expected("a triple that is nested less deeply")
	}
	end := ">>"
	if p.accept("(") {
		end = ")>>"
	}
	p.quoting = true
	p.depth++
	p.node("a subject")
	p.iri("a predicate")
	p.object()
	if p.depth--; !p.accept(end) {
		p.expected(`"` + end + `"`)
	}
	return rdf.None
}

func (p *parser) repeatedSubject() rdf.Term {
	last, rest := p.g.Text(p.subject), p.text[p.pos:]
	n := len(last) + 1
	if p.g.Kind(p.subject) != rdf.IRI || n >= len(rest) || rest[0] != '<' || rest[n] != '>' || string(rest[1:n]) != last {
		return rdf.None
	}
	p.pos += n + 1
	return p.subject
}

// peek returns the next byte that is not a space. After a fault it returns 0 and stays put.
func (p *parser) peek() byte {
	if p.err != nil {
		return 0
	}
	for ; p.pos < len(p.text); p.pos++ {
		if c := p.text[p.pos]; c != ' ' && c != '\t' {
			return c
		}
	}
	return '\n'
}

func (p *parser) endOfLine() bool {
	switch p.peek() {
	case '#':
		for p.pos < len(p.text) && p.text[p.pos] != '\n' && p.text[p.pos] != '\r' {
			p.pos++
		}
	case '\n', '\r':
	default:
		return false
	}
	p.pos = min(p.pos+1, len(p.text))
	return true
}

func (p *parser) expected(what string) rdf.Term {
	if p.err == nil {
		p.err = fmt.Errorf("expected %s, found %s", what, source.Excerpt(p.text[p.pos:]))
	}
	return rdf.None
}

func (p *parser) node(what string) rdf.Term {
	if c := p.peek(); c == '<' && p.pos+1 < len(p.text) && p.text[p.pos+1] == '<' {
		p.pos += 2
		return p.quoted()
	} else if c != '_' {
		return p.iri(what)
	}
	label := lex.BlankLabel(p.text[p.pos:])
	if label == nil {
		return p.expected("a blank node label")
	}
	p.pos += 2 + len(label)
	return p.g.Blank(label)
}

func (p *parser) iri(what string) rdf.Term {
	if p.peek() != '<' {
		return p.expected(what)
	}
	rest := p.text[p.pos:]
	// An IRI that the graph already has needs no second check.
	if end := bytes.IndexByte(rest[:min(len(rest), 512)], '>'); end > 0 {
		if t := p.g.Find(rest[1:end]); t != rdf.None {
			p.pos += end + 1
			return t
		}
	}
	iri, n, err := lex.IRIRef(rest, &p.iriRoom)
	if err == nil && !rdf.IsAbsolute(iri) {
		return p.expected("an absolute IRI")
	}
	if p.pos, p.err = p.pos+n, err; err != nil {
		return rdf.None
	}
	return p.g.IRI(iri)
}

func (p *parser) literal() rdf.Term {
	value, n, err := lex.String(p.text[p.pos:], 1, &p.value)
	if p.pos, p.err = p.pos+n, err; err != nil {
		return rdf.None
	}
	switch {
	case p.peek() == '@':
		start := p.pos + 1
		if p.pos = lex.LanguageTag(p.text, start); p.pos == start {
			return p.expected("a language tag")
		}
		language := p.text[start:p.pos]
		p.pos = lex.Direction(p.text, p.pos)
		return p.g.Tagged(value, language)
	case bytes.HasPrefix(p.text[p.pos:], []byte("^^")):
		p.pos += 2
		return p.g.Typed(value, p.iri("a datatype"))
	}
	return p.g.Typed(value, rdf.XSDString)
}

// ParseTerm reads a text that is one term and nothing else.
func ParseTerm(g *rdf.Graph, text string) (rdf.Term, bool) {
	p, before := parser{g: g, text: []byte("<a:a> <a:a> " + text + " .\n")}, len(g.Triples)
	p.line(0)
	added := g.Triples[before:]
	if g.Triples = g.Triples[:before]; p.err != nil || len(added) != 1 || p.quoting {
		return rdf.None, false
	}
	return added[0].O, true
}
