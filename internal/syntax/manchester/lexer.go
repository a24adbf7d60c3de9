// Package manchester reads and writes the Manchester syntax: class expressions as users type them,
// axioms as Protégé shows them, and whole documents.
package manchester

import (
	"strings"

	"github.com/ontokern/ontokern/internal/syntax/lex"
)

type tokenKind uint8

const (
	end     tokenKind = iota
	word              // a keyword, a number, or a name without delimiters
	name              // <IRI> or 'label', with its delimiters
	text              // a string, unescaped
	symbol            // a bracket, comma or comparison
	heading           // a keyword of a document, without its colon
)

type token struct {
	kind        tokenKind
	text        string
	at          int
	language    string // of a text
	hasDatatype bool   // a text is followed by ^^ and the next token
}

// A lexer can be copied, to look ahead.
type lexer struct {
	lex.Cursor
	token
	document, inFacets bool
}

// Text that is pasted from a web page or a word processor has these spaces, and curved quotes.
const noBreakSpace = "\u00a0"

var wordBytes = lex.NewSet(func(c byte) bool { return c > ' ' && !strings.ContainsRune(`()[]{},<>"`, rune(c)) })

// next returns the current token and moves on.
func (l *lexer) next() token {
	current := l.token
	c := l.Skip()
	for l.Accept(noBreakSpace) {
		c = l.Skip()
	}
	l.token = token{at: l.Pos}
	switch rest := l.Text[l.Pos:]; {
	case c == 0:
	case c == '"':
		l.kind, l.text = text, l.Quoted()
		l.language = l.Language()
		l.hasDatatype = l.language == "" && l.Accept("^^")
	case c == '\'':
		l.Quoted()
		l.kind, l.text = name, l.Text[l.at:l.Pos]
	case strings.HasPrefix(rest, "‘") && strings.Contains(rest, "’"):
		label, _, _ := strings.Cut(rest[len("‘"):], "’")
		l.kind, l.text, l.Pos = name, quoted(label), l.Pos+len("‘’")+len(label)
	case c == '<' && (!l.inFacets || len(rest) > 1 && lex.IsLetter(rune(rest[1]))):
		l.Bracketed()
		l.kind, l.text = name, l.Text[l.at:l.Pos]
	case wordBytes[c]:
		for l.Pos < len(l.Text) && wordBytes[l.Text[l.Pos]] && !strings.HasPrefix(l.Text[l.Pos:], noBreakSpace) {
			if l.Text[l.Pos] == '\\' && l.Pos+1 < len(l.Text) {
				l.Pos++
			}
			l.Pos++
		}
		l.kind, l.text = word, l.Text[l.at:l.Pos]
		if keyword, _, colon := strings.Cut(l.text, ":"); colon && l.document && headings[keyword] != 0 {
			l.kind, l.text, l.Pos = heading, keyword, l.at+len(keyword)+1
		}
	default:
		if l.Pos++; c == '<' || c == '>' {
			l.Accept("=")
		} else if c == '[' || c == ']' {
			l.inFacets = c == '['
		}
		l.kind, l.text = symbol, l.Text[l.at:l.Pos]
	}
	return current
}

// is reports whether the current token is a symbol or a keyword, which may be in capitals.
func (l *lexer) is(keyword string) bool {
	return (l.kind == word || l.kind == symbol) && len(l.text) == len(keyword) && (l.text == keyword || l.text == strings.ToUpper(keyword))
}

func (l *lexer) accept(keyword string) bool {
	if !l.is(keyword) {
		return false
	}
	l.next()
	return true
}

func (l *lexer) expect(symbol string) {
	if !l.accept(symbol) {
		l.Expected(l.at, `"`+symbol+`"`)
	}
}

func (l *lexer) acceptHeading(keyword string) bool {
	if l.kind != heading || l.text != keyword {
		return false
	}
	l.next()
	return true
}

func (l *lexer) isName() bool { return l.kind == name || l.kind == word && !keywords[l.text] }

func (l *lexer) isQuantifier() bool {
	return l.is("some") || l.is("only") || l.is("value") || l.is("Self") || l.is("self") || l.is("min") || l.is("max") || l.is("exactly")
}

var keywords = map[string]bool{
	"and": true, "or": true, "not": true, "that": true, "inverse": true, "some": true, "only": true, "value": true,
	"min": true, "max": true, "exactly": true, "Self": true, "AND": true, "OR": true, "NOT": true, "THAT": true, "INVERSE": true,
}
