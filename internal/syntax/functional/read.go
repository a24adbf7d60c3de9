// Package functional reads and writes the OWL 2 functional-style syntax.
package functional

import (
	"context"
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/rdf"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/syntax"
	"github.com/ontokern/ontokern/internal/syntax/lex"
	"github.com/ontokern/ontokern/internal/syntax/structure"
)

// Read gives a document to the sink.
func Read(file, text string, sink syntax.Sink) error { return ReadEmbedded(file, text, 0, sink) }

// ReadEmbedded is Read for a document that another holds on one line, which all its axioms get. Its
// header adds to the sink's.
func ReadEmbedded(file, text string, line int, sink syntax.Sink) (err error) {
	defer source.Catch(&err)
	p := parser{Cursor: lex.Cursor{File: file, Text: text}, sink: sink, line: line, prefixes: syntax.StandardPrefixes(), iris: map[string]owl.IRI{}}
	p.document()
	return nil
}

// Axioms reads some axioms that stand in no document, as [owl.Text] writes them.
func Axioms(ctx context.Context, text string) (axioms []owl.Axiom, err error) {
	b := &owl.Builder{Documents: []owl.Document{{Prefixes: map[string]owl.IRI{}}}}
	err = Read("", "Ontology(<urn:x> <urn:x> "+text+"\n)", syntax.Sink{Context: ctx, Builder: b, Collect: func(a owl.Axiom) { axioms = append(axioms, a) }})
	return axioms, err
}

type parser struct {
	lex.Cursor
	sink     syntax.Sink
	line     int
	prefixes map[string]owl.IRI
	iris     map[string]owl.IRI // by prefixed name
}

var wordBytes = lex.NewSet(func(c byte) bool { return c > ' ' && !strings.ContainsRune(`()<>"=^\`, rune(c)) })

func (p *parser) word() string {
	p.Skip()
	start := p.Pos
	for p.Pos = lex.Span(wordBytes, p.Text, p.Pos); p.Pos+1 < len(p.Text) && p.Text[p.Pos] == '\\'; {
		p.Pos = lex.Span(wordBytes, p.Text, p.Pos+2)
	}
	return p.Text[start:p.Pos]
}

func (p *parser) expect(token string) {
	if p.Skip(); !p.Accept(token) {
		p.Expected(p.Pos, `"`+token+`"`)
	}
}

func (p *parser) document() {
	header := p.sink.Document()
	for p.Skip(); p.Accept("Prefix"); p.Skip() {
		p.expect("(")
		prefix, colon := strings.CutSuffix(p.word(), ":")
		if !colon {
			p.expect(":")
		}
		p.expect("=")
		p.prefixes[prefix] = lex.Namespace(&p.Cursor, p.iri())
		if _, taken := header.Prefixes[prefix]; !taken || p.line == 0 {
			header.Prefixes[prefix] = p.prefixes[prefix]
		}
		p.expect(")")
	}
	p.expect("Ontology")
	p.expect("(")
	var start int
	reader := structure.Reader{Sink: p.sink, Fail: func(line int, cause error) {
		if line == p.Line(start) {
			p.Fail(start, "%w", cause)
		}
		source.Raise(&source.Error{File: p.File, Line: line, Cause: cause})
	}}
	var n structure.Node
	for names := 0; p.Skip() != ')'; names++ {
		start = p.Pos
		n.Reset(p.here())
		switch p.node(&n); {
		case n.Form != structure.Name || names > 1 || n.Keyword != "":
			names = 2
			reader.Read(&n)
		case p.line != 0:
		case names == 0:
			header.IRI = n.IRI
		default:
			header.VersionIRI = n.IRI
		}
	}
	if p.Pos++; p.Skip() != 0 {
		p.Expected(p.Pos, `the end of the file after the ")" that closes Ontology`)
	}
}

func (p *parser) here() int {
	if p.line != 0 {
		return p.line
	}
	return p.Line(p.Pos)
}

func (p *parser) node(n *structure.Node) {
	switch p.Skip() {
	case 0:
		p.Fail(p.Pos, `the file is cut off: a ")" is missing`)
	case '<':
		n.Form, n.IRI = structure.Name, p.iri()
		return
	case '"':
		n.Form, n.Literal = structure.Value, p.literal()
		return
	}
	start := p.Pos
	switch word := p.word(); {
	case strings.Contains(word, ":"):
		n.Form, n.IRI = structure.Name, p.expand(word, start)
	case word != "" && lex.IsDigit(word[0]):
		n.Form, n.Literal.Text = structure.Number, word
	case p.Skip() != '(':
		p.Expected(start, "a keyword with brackets, an IRI or a literal")
	default:
		p.Pos++
		p.Enter()
		for n.Keyword = word; p.Skip() != ')'; {
			p.node(n.Add(p.here()))
		}
		p.Pos++
		p.Leave()
		if len(n.Children) == 1 && n.Children[0].Form == structure.Name {
			if _, entity := structure.KindOf(word); entity {
				n.Form, n.IRI = structure.Name, n.Children[0].IRI
			}
		}
	}
}

func (p *parser) iri() owl.IRI {
	if p.Skip() == '<' {
		return owl.IRI(rdf.Resolve(p.sink.Base, p.Bracketed()))
	}
	start := p.Pos
	word := p.word()
	if !strings.Contains(word, ":") {
		p.Expected(start, "an IRI")
	}
	return p.expand(word, start)
}

func (p *parser) expand(name string, at int) owl.IRI {
	iri, ok := p.iris[name]
	if ok {
		return iri
	}
	prefix, local, _ := strings.Cut(name, ":")
	if namespace, ok := p.prefixes[prefix]; ok {
		iri = namespace + owl.IRI(lex.Local(local))
	} else if prefix == "_" {
		iri = p.sink.Blank(local)
	} else {
		p.Fail(at, "the prefix %q is not declared", prefix+":")
	}
	p.iris[name] = iri
	return iri
}

func (p *parser) literal() owl.Literal {
	text := p.Quoted()
	if p.Skip(); p.Accept("^^") {
		return owl.NewLiteral(text, owl.Datatype(p.iri()), "")
	}
	return owl.NewLiteral(text, "", p.Language())
}
