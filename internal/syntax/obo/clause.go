package obo

import (
	"strings"
	"unicode/utf8"

	"github.com/ontokern/ontokern/internal/syntax/lex"
)

// A clause is a line, `tag: value {qualifiers} ! comment`. Its value is read from pos on.
type clause struct {
	file     *lex.Cursor
	tag      string
	line     int
	pos, end int
}

type qualifier struct {
	name, value string
	line        int
}

type xref struct{ id, description string }

var (
	blanks       = lex.NewSet(func(c byte) bool { return c == ' ' || c == '\t' })
	idBytes      = lex.NewSet(func(c byte) bool { return c > ' ' && c != '!' && c != '{' && c != '\\' })
	synonymBytes = lex.NewSet(func(c byte) bool { return idBytes[c] && c != '[' })
	textBytes    = lex.NewSet(func(c byte) bool { return c != '!' && c != '{' && c != '\\' })
	xrefBytes    = lex.NewSet(func(c byte) bool { return !strings.ContainsRune(`,]"{\`, rune(c)) })
	nameBytes    = lex.NewSet(func(c byte) bool { return c > ' ' && !strings.ContainsRune(`=,{}"\`, rune(c)) })
	wordBytes    = lex.NewSet(func(c byte) bool { return !strings.ContainsRune(`,}\`, rune(c)) })
	inQuotes     = lex.NewSet(func(c byte) bool { return c != '"' && c != '\\' })
)

// peek skips blanks and returns the next byte. The end of the line reads as the start of a comment.
func (c *clause) peek() byte {
	for text := c.file.Text[:c.end]; ; c.pos++ {
		if c.pos = lex.Span(blanks, text, c.pos); c.pos == c.end {
			return '!'
		}
		// A backslash at the end of a line joins the next one.
		if b := text[c.pos]; b != '\r' && b != '\n' && (b != '\\' || c.pos+1 == c.end || text[c.pos+1] != '\r' && text[c.pos+1] != '\n') {
			return b
		}
	}
}

func (c *clause) accept(b byte) bool {
	if c.peek() != b {
		return false
	}
	c.pos++
	return true
}

// skip moves over the bytes of a set, and over any that is escaped.
func (c *clause) skip(set *lex.Set) {
	text := c.file.Text[:c.end]
	for c.pos = lex.Span(set, text, c.pos); c.pos < c.end && text[c.pos] == '\\'; {
		c.pos = lex.Span(set, text, min(c.pos+2, c.end))
	}
}

func (c *clause) run(set *lex.Set) string {
	c.peek()
	start := c.pos
	c.skip(set)
	return unescape(strings.TrimRight(c.file.Text[start:c.pos], " \t"))
}

func unescape(text string) string {
	if strings.IndexByte(text, '\\') < 0 {
		return text
	}
	var out strings.Builder
	for {
		before, after, found := strings.Cut(text, `\`)
		if out.WriteString(before); !found || after == "" {
			return out.String()
		}
		r, size := utf8.DecodeRuneInString(after)
		switch r {
		case 'n':
			out.WriteByte('\n')
		case 't':
			out.WriteByte('\t')
		case 'W':
			out.WriteByte(' ')
		case '\n': // the line goes on
		case '\r':
			if strings.HasPrefix(after, "\r\n") {
				size++
			}
		default:
			out.WriteRune(r)
		}
		text = after[size:]
	}
}

func (c *clause) id() string {
	id := c.run(idBytes)
	if id == "" || strings.HasSuffix(id, ":") && c.pos == len(c.file.Text) { // as a cut-off file may end
		c.file.Expected(c.pos, "an identifier after "+c.tag+":")
	}
	return id
}

func (c *clause) boolean() bool {
	at := c.pos
	word := strings.ToLower(c.run(idBytes))
	if word != "true" && word != "false" {
		c.file.Expected(at, "true or false")
	}
	return word == "true"
}

// text reads unquoted text. A "!" or "{" that is not escaped ends it only after a blank, and a "{"
// only if qualifiers do follow, so a name such as ring-{2-oxo}-tag is never cut short.
func (c *clause) text() string {
	c.peek()
	start, text := c.pos, c.file.Text
	tries := 100 // each may scan the rest of the line
	for c.skip(textBytes); c.pos < c.end; c.skip(textBytes) {
		if ahead := *c; blanks[text[c.pos-1]] && (tries > 0 || text[c.pos] == '!') {
			tries--
			if _, ok := ahead.tryQualifiers(); ok && ahead.peek() == '!' {
				break
			}
		}
		c.pos++
	}
	return unescape(strings.TrimRight(text[start:c.pos], " \t"))
}

func (c *clause) tryQuoted() (string, bool) {
	if !c.accept('"') {
		return "", false
	}
	start := c.pos
	if c.skip(inQuotes); c.pos == c.end {
		return "", false
	}
	c.pos++
	return unescape(c.file.Text[start : c.pos-1]), true
}

func (c *clause) quoted() string {
	c.peek()
	at := c.pos
	text, ok := c.tryQuoted()
	if !ok {
		c.file.Expected(at, "text between two quotes")
	}
	return text
}

// xrefs reads `[id "description", …]`, which OBO 1.2 lets one leave out.
func (c *clause) xrefs(list []xref) []xref {
	if !c.accept('[') {
		return list
	}
	for !c.accept(']') {
		c.peek()
		start := c.pos
		// Real ids hold what should have been escaped: a brace, or a bracket in a DOI.
		for c.skip(xrefBytes); c.pos < c.end; c.skip(xrefBytes) {
			ahead := *c
			b := c.file.Text[c.pos]
			ahead.pos++
			if b == ',' || b == '"' || b == '{' && blanks[c.file.Text[c.pos-1]] || b == ']' && (ahead.peek() == '!' || ahead.peek() == '{') {
				break
			}
			c.pos++
		}
		x := xref{id: unescape(strings.TrimRight(c.file.Text[start:c.pos], " \t"))}
		if c.peek() == '"' {
			x.description = c.quoted()
		}
		if _, ok := c.tryQualifiers(); !ok || !c.accept(',') && c.peek() != ']' {
			c.file.Expected(c.pos, `"," or "]" in the list of references`)
		}
		if x.id != "" {
			list = append(list, x)
		}
	}
	return list
}

func (c *clause) tryQualifiers() (list []qualifier, ok bool) {
	if !c.accept('{') {
		return nil, true
	}
	for !c.accept('}') {
		q := qualifier{name: c.run(nameBytes), line: c.line}
		if q.name == "" || !c.accept('=') {
			return nil, false
		}
		if c.peek() != '"' {
			q.value = c.run(wordBytes)
		} else if q.value, ok = c.tryQuoted(); !ok {
			return nil, false
		}
		list = append(list, q)
		c.accept(',')
	}
	return list, true
}

// finish reads the qualifiers, which end the clause.
func (c *clause) finish() []qualifier {
	c.peek()
	at := c.pos
	list, ok := c.tryQualifiers()
	if !ok || c.peek() != '!' {
		c.file.Expected(at, `{name="value"}, a ! comment or the end of the line`)
	}
	return list
}
