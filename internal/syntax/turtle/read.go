// Package turtle reads Turtle and TriG, versions 1.1 and 1.2, and writes Turtle.
package turtle

import (
	"bytes"

	"github.com/ontokern/ontokern/internal/rdf"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/syntax/lex"
)

// Options choose the dialect.
type Options struct {
	// Base resolves relative IRIs until the document sets its own.
	Base string
	// Graphs allows TriG's graph blocks. All graphs are merged.
	Graphs bool
}

// Read adds the triples in w to g, and reports whether there was a graph block.
func Read(w *source.Window, g *rdf.Graph, options Options) (graphs bool, err error) {
	defer source.Catch(&err)
	p := parser{Window: w, Options: options, g: g, prefixes: map[string]string{}}
	for p.peek() != eof {
		p.statement()
	}
	return p.blocks, nil
}

type parser struct {
	*source.Window
	Options
	g           *rdf.Graph
	prefixes    map[string]string
	blocks      bool
	depth       int
	name, value []byte // scratch
}

func (p *parser) statement() {
	switch {
	case p.directive("@prefix"):
		p.prefix()
		p.expect('.')
	case p.directive("@base"):
		p.Base = p.namespace()
		p.expect('.')
	case p.directive("@version"):
		p.version()
		p.expect('.')
	case p.keyword("VERSION"):
		p.version()
	case p.keyword("PREFIX"):
		p.prefix()
	case p.keyword("BASE"):
		p.Base = p.namespace()
	case p.Graphs && p.keyword("GRAPH"):
		p.subject()
		p.graph()
	case p.Graphs && p.peek() == '{':
		p.graph()
	default:
		s, described := p.subject()
		if p.Graphs && !described && p.peek() == '{' {
			p.graph()
			return
		}
		if !described || p.peek() != '.' {
			p.predicates(s)
		}
		p.expect('.')
	}
}

func (p *parser) prefix() {
	p.peek()
	end := p.prefixEnd()
	if end == len(p.Buf) || p.Buf[end] != ':' {
		p.expected(`a prefix that ends in ":"`)
	}
	name := string(p.Buf[p.Pos:end])
	p.Pos = end + 1
	p.prefixes[name] = p.namespace()
	p.g.Prefixes = append(p.g.Prefixes, rdf.Prefix{Name: name, IRI: p.prefixes[name]})
}

func (p *parser) version() {
	if c := p.peek(); c != '"' && c != '\'' {
		p.expected("a version in quotes")
	}
	_, n, err := lex.String(p.Buf[p.Pos:], 1, &p.value)
	if err != nil {
		p.fail(p.Pos+n, "%w", err)
	}
	p.Pos += n
}

func (p *parser) namespace() string {
	iri := rdf.Resolve(p.Base, string(p.iriRef()))
	if len(iri) > source.MaxNamespace {
		p.fail(p.Pos, "%w", source.ErrNamespace)
	}
	return iri
}

func (p *parser) graph() {
	p.expect('{')
	p.blocks = true
	for !p.accept('}') {
		s, described := p.subject()
		if c := p.peek(); !described || c != '.' && c != '}' {
			p.predicates(s)
		}
		if p.peek() != '}' {
			p.expect('.')
		}
	}
}

// subject also reports whether it was a bracket with properties or a quoted triple, which is a statement by itself.
func (p *parser) subject() (s rdf.Term, described bool) {
	switch p.peek() {
	case '[':
		return p.brackets()
	case '(':
		return p.collection(), false
	case '_':
		return p.blank(), false
	}
	if p.at("<<") {
		return p.quoted(), true
	}
	return p.iri("a subject"), false
}

func (p *parser) predicates(s rdf.Term) {
	if s == unasserted {
		defer p.forget(len(p.g.Triples))
	}
	for {
		predicate := p.verb()
		for more := true; more; more = p.accept(',') {
			p.peek()
			line := p.Line(p.Pos)
			if o := p.object(); o != unasserted {
				p.g.Add(s, predicate, o, line)
			}
			if c := p.peek(); c == '~' || c == '{' {
				p.annotations()
			}
		}
		if p.peek() != ';' {
			return
		}
		for p.accept(';') {
			continue
		}
		if c := p.peek(); c == '.' || c == ']' || c == '}' || c == '|' {
			return
		}
	}
}

func (p *parser) verb() rdf.Term {
	if p.peek() == 'a' && p.word("a") {
		return rdf.Type
	}
	return p.iri("a predicate")
}

func (p *parser) object() rdf.Term {
	switch c := p.peek(); {
	case c == '"' || c == '\'':
		return p.literal()
	case c == '[':
		node, _ := p.brackets()
		return node
	case c == '(':
		return p.collection()
	case c == '_':
		return p.blank()
	case c == '<' && p.at("<<"):
		return p.quoted()
	case c == '+' || c == '-' || c == '.' || lex.IsDigit(c):
		return p.number()
	case c == 't' && p.word("true"):
		return p.g.Typed([]byte("true"), rdf.XSDBoolean)
	case c == 'f' && p.word("false"):
		return p.g.Typed([]byte("false"), rdf.XSDBoolean)
	}
	return p.iri("an object")
}

func (p *parser) enter() {
	if p.depth++; p.depth > source.MaxDepth {
		p.fail(p.Pos, "nested deeper than the limit of %d", source.MaxDepth)
	}
	p.Pos++
}

func (p *parser) brackets() (node rdf.Term, described bool) {
	p.enter()
	node = p.g.NewBlank()
	if described = p.peek() != ']'; described {
		p.predicates(node)
	}
	p.expect(']')
	p.depth--
	return node, described
}

func (p *parser) collection() rdf.Term {
	p.enter()
	head, last := rdf.Nil, rdf.None
	for !p.accept(')') {
		cell, line := p.g.NewBlank(), p.Line(p.Pos)
		if last == rdf.None {
			head = cell
		} else {
			p.g.Add(last, rdf.Rest, cell, line)
		}
		item := p.object()
		if item == unasserted {
			item = p.g.NewBlank()
		}
		p.g.Add(cell, rdf.First, item, line)
		last = cell
	}
	if last != rdf.None {
		p.g.Add(last, rdf.Rest, rdf.Nil, p.Line(p.Pos))
	}
	p.depth--
	return head
}

// directive accepts a word such as "@prefix".
func (p *parser) directive(name string) bool {
	if p.peek() != '@' || string(p.Buf[p.Pos:lex.LanguageTag(p.Buf, p.Pos+1)]) != name {
		return false
	}
	p.Pos += len(name)
	return true
}

// keyword accepts a SPARQL-style keyword in any letter case.
func (p *parser) keyword(name string) bool {
	end := p.Pos + len(name)
	return end <= len(p.Buf) && p.Buf[p.Pos]&^0x20 == name[0] && bytes.EqualFold(p.Buf[p.Pos:end], []byte(name)) && p.endsWord(end)
}

func (p *parser) word(name string) bool {
	end := p.Pos + len(name)
	return end <= len(p.Buf) && string(p.Buf[p.Pos:end]) == name && p.endsWord(end)
}

// endsWord moves to end unless the word before it is the start of a longer name.
func (p *parser) endsWord(end int) bool {
	if lex.Name(p.Buf, end) > end || end < len(p.Buf) && p.Buf[end] == ':' {
		return false
	}
	p.Pos = end
	return true
}
