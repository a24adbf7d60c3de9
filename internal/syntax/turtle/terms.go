package turtle

import (
	"bytes"
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/ontokern/ontokern/internal/rdf"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/syntax/lex"
)

const eof rune = -1

// peek skips spaces and comments and returns the next byte.
func (p *parser) peek() rune {
	for {
		p.Pos = lex.Span(lex.Space, p.Buf, p.Pos)
		switch {
		case p.Pos == len(p.Buf):
			if !p.More() {
				return eof
			}
		case p.Buf[p.Pos] == '#':
			for p.Pos < len(p.Buf) && p.Buf[p.Pos] != '\n' && p.Buf[p.Pos] != '\r' {
				p.Pos++
			}
		default:
			return rune(p.Buf[p.Pos])
		}
	}
}

func (p *parser) accept(c rune) bool {
	if p.peek() != c {
		return false
	}
	p.Pos++
	return true
}

// at reports whether a token of several bytes comes next.
func (p *parser) at(token string) bool {
	return p.peek() == rune(token[0]) && bytes.HasPrefix(p.Buf[p.Pos:], []byte(token))
}

func (p *parser) expect(c rune) {
	if !p.accept(c) {
		p.expected(`"` + string(c) + `"`)
	}
}

func (p *parser) fail(at int, format string, args ...any) {
	source.Raise(p.Errorf(at, format, args...))
}

func (p *parser) expected(what string) {
	p.fail(p.Pos, "expected %s, found %s", what, source.Excerpt(p.Buf[p.Pos:]))
}

func (p *parser) iriRef() []byte {
	if p.peek() != '<' {
		p.expected("an IRI in angle brackets")
	}
	iri, n, err := lex.IRIRef(p.Buf[p.Pos:], &p.name)
	if err != nil {
		p.fail(p.Pos+n, "%w", err)
	}
	p.Pos += n
	return iri
}

func (p *parser) prefixEnd() int {
	if r, _ := utf8.DecodeRune(p.Buf[p.Pos:]); !lex.IsLetter(r) {
		return p.Pos
	}
	return lex.Name(p.Buf, p.Pos)
}

func (p *parser) iri(what string) rdf.Term {
	if p.peek() == '<' {
		return p.g.Resolve(p.Base, p.iriRef())
	}
	end := p.prefixEnd()
	if end == len(p.Buf) || p.Buf[end] != ':' {
		p.expected(what)
	}
	namespace, ok := p.prefixes[string(p.Buf[p.Pos:end])]
	if !ok {
		p.fail(p.Pos, "the prefix %q is not declared", p.Buf[p.Pos:end+1])
	}
	p.Pos = end + 1
	p.name = p.localName(append(p.name[:0], namespace...))
	return p.g.IRI(p.name)
}

// localName appends the PN_LOCAL at Pos, unescaped.
func (p *parser) localName(iri []byte) []byte {
	text, i := p.Buf, p.Pos
	if r, _ := utf8.DecodeRune(text[i:]); r == '.' || lex.IsNameChar(r) && !lex.IsNameStart(r) && !lex.IsDigit(r) {
		return iri
	}
	dots := 0 // unescaped ones at the end, which belong to the statement
	for i < len(text) {
		end := lex.Span(lex.NameASCII, text, i)
		if end == i {
			r, size := utf8.DecodeRune(text[i:])
			switch end = i + size; {
			case r == '.':
				iri, i, dots = append(iri, '.'), end, dots+1
				continue
			case r == '\\':
				if end == len(text) || !strings.ContainsRune("_~.-!$&'()*+,;=/?#@%", rune(text[end])) {
					p.fail(i, "this escape is not allowed in a name")
				}
				i, end = end, end+1
			case r == '%':
				if end+2 > len(text) || !isHex(text[end]) || !isHex(text[end+1]) {
					p.fail(i, `"%%" in a name must be followed by two hexadecimal digits`)
				}
			case r != ':' && !lex.IsNameChar(r):
				p.Pos = i - dots
				return iri[:len(iri)-dots]
			}
		}
		iri, i, dots = append(iri, text[i:end]...), end, 0
	}
	p.Pos = i - dots
	return iri[:len(iri)-dots]
}

func isHex(c byte) bool { return lex.IsDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'f' }

func (p *parser) blank() rdf.Term {
	label := lex.BlankLabel(p.Buf[p.Pos:])
	if label == nil {
		p.expected("a blank node label")
	}
	p.Pos += 2 + len(label)
	return p.g.Blank(label)
}

func (p *parser) literal() rdf.Term {
	quotes := 1
	if rest := p.Buf[p.Pos:]; len(rest) >= 3 && rest[1] == rest[0] && rest[2] == rest[0] {
		quotes = 3
	}
	value, n, err := lex.String(p.Buf[p.Pos:], quotes, &p.value)
	for quotes == 3 && errors.Is(err, lex.ErrOpenString) && p.More() {
		value, n, err = lex.String(p.Buf, quotes, &p.value)
	}
	if err != nil {
		p.fail(p.Pos+n, "%w", err)
	}
	p.value = append(p.value[:0], value...) // the window may move before the datatype
	p.Pos += n
	switch c := p.peek(); {
	case c == '@':
		start := p.Pos + 1
		if p.Pos = lex.LanguageTag(p.Buf, start); p.Pos == start {
			p.expected("a language tag")
		}
		language := p.Buf[start:p.Pos]
		p.Pos = lex.Direction(p.Buf, p.Pos)
		return p.g.Tagged(p.value, language)
	case c == '^' && bytes.HasPrefix(p.Buf[p.Pos:], []byte("^^")):
		p.Pos += 2
		return p.g.Typed(p.value, p.iri("a datatype"))
	}
	return p.g.Typed(p.value, rdf.XSDString)
}

func (p *parser) number() rdf.Term {
	text := p.Buf
	start := skipSign(text, p.Pos)
	end, datatype := lex.Span(lex.Digits, text, start), rdf.XSDInteger
	if end < len(text) && text[end] == '.' {
		if fraction := lex.Span(lex.Digits, text, end+1); fraction > end+1 || end > start && exponent(text, fraction) > fraction {
			end, datatype = fraction, rdf.XSDDecimal
		}
	}
	if end == start {
		p.expected("an object")
	}
	if e := exponent(text, end); e > end {
		end, datatype = e, rdf.XSDDouble
	}
	number := p.g.Typed(text[p.Pos:end], datatype)
	p.Pos = end
	return number
}

func skipSign(text []byte, i int) int {
	if i < len(text) && (text[i] == '+' || text[i] == '-') {
		return i + 1
	}
	return i
}

func exponent(text []byte, i int) int {
	if i < len(text) && text[i]|0x20 == 'e' {
		start := skipSign(text, i+1)
		if end := lex.Span(lex.Digits, text, start); end > start {
			return end
		}
	}
	return i
}
