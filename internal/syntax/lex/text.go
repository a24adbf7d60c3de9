package lex

import (
	"strings"

	"github.com/ontokern/ontokern/internal/source"
)

// A Cursor is a place in a text that is held whole. Its methods report faults by source.Raise.
type Cursor struct {
	File, Text string
	Pos        int

	depth, newlines, counted int
}

// Skip moves past spaces and "#" comments, and returns the next byte, or 0 at the end.
func (c *Cursor) Skip() byte {
	for {
		if c.Pos = Span(Space, c.Text, c.Pos); c.Pos == len(c.Text) {
			return 0
		}
		switch b := c.Text[c.Pos]; b {
		case 0:
			c.Fail(c.Pos, "a NUL byte: this is not text")
		case '#':
			for c.Pos < len(c.Text) && c.Text[c.Pos] != '\n' && c.Text[c.Pos] != '\r' {
				c.Pos++
			}
		default:
			return b
		}
	}
}

// Line returns the line of an offset. It costs the distance from the last call.
func (c *Cursor) Line(at int) int {
	if at >= c.counted {
		c.newlines += strings.Count(c.Text[c.counted:at], "\n")
	} else {
		c.newlines -= strings.Count(c.Text[at:c.counted], "\n")
	}
	c.counted = at
	return c.newlines + 1
}

// Fail raises a fault at an offset.
func (c *Cursor) Fail(at int, format string, args ...any) {
	source.Raise(source.ErrorAt(c.File, c.Text, at, format, args...))
}

// Expected raises the fault that something else stands at an offset.
func (c *Cursor) Expected(at int, what string) {
	c.Fail(at, "expected %s, found %s", what, source.Excerpt(c.Text[at:]))
}

// Enter counts a level of nesting against the limit.
func (c *Cursor) Enter() {
	if c.depth++; c.depth > source.MaxDepth {
		c.Fail(c.Pos, "nested deeper than the limit of %d", source.MaxDepth)
	}
}

// Leave undoes Enter.
func (c *Cursor) Leave() { c.depth-- }

// Bracketed reads `<text>`, which cannot span lines.
func (c *Cursor) Bracketed() string {
	rest := c.Text[c.Pos+1:]
	n := strings.IndexAny(rest, "<>\n")
	if n < 0 || rest[n] != '>' {
		c.Fail(c.Pos, `the IRI lacks its closing ">"`)
	}
	c.Pos += n + 2
	return rest[:n]
}

var unescaper = strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\'`, `'`)

// Quoted reads a string of the OWL syntaxes, between two of the quote at Pos. Only quotes and
// backslashes are escaped there.
func (c *Cursor) Quoted() string {
	quote, start, plain := c.Text[c.Pos], c.Pos+1, true
	for i := start; i < len(c.Text); i++ {
		switch c.Text[i] {
		case '\\':
			i++
			plain = false
		case quote:
			if c.Pos = i + 1; plain {
				return c.Text[start:i]
			}
			return unescaper.Replace(c.Text[start:i])
		}
	}
	c.Fail(c.Pos, "%w", ErrOpenString)
	return ""
}

// Language reads the "@tag" at Pos, if there is one.
func (c *Cursor) Language() string {
	if !strings.HasPrefix(c.Text[c.Pos:], "@") {
		return ""
	}
	start := c.Pos + 1
	if c.Pos = LanguageTag(c.Text, start); c.Pos == start {
		c.Expected(start, "a language tag")
	}
	return c.Text[start:c.Pos]
}

// Accept moves past a token if it stands at Pos.
func (c *Cursor) Accept(token string) bool {
	if !strings.HasPrefix(c.Text[c.Pos:], token) {
		return false
	}
	c.Pos += len(token)
	return true
}

var localUnescaper = strings.NewReplacer(`\`, "")

// Local returns the local part of a prefixed name without the backslashes that some tools put in.
func Local(name string) string {
	if strings.IndexByte(name, '\\') < 0 {
		return name
	}
	return localUnescaper.Replace(name)
}

// Namespace returns the IRI of a prefix, unless it is past the limit.
func Namespace[T ~string](c *Cursor, iri T) T {
	if len(iri) > source.MaxNamespace {
		c.Fail(c.Pos, "%w", source.ErrNamespace)
	}
	return iri
}
