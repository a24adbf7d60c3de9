// Package xmlscan is a pull parser of XML with namespaces and internal entities. It allocates
// nothing for each element, and never reads an external entity.
package xmlscan

import (
	"bytes"
	"strings"

	"github.com/ontokern/ontokern/internal/rdf"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/syntax/lex"
)

// Token is a kind of event.
type Token uint8

// The tokens. An empty element gives a Start and an End; text may come in several pieces.
const (
	EOF Token = iota
	Start
	End
	Text
	Comment
)

// Attr is an attribute other than a namespace declaration.
type Attr struct {
	Name  *Name
	Value []byte
}

// Scanner reads one document. Its methods report faults by source.Raise. Byte slices are valid until the next token.
type Scanner struct {
	Name  *Name  // of a Start or End
	Attrs []Attr // of a Start
	Text  []byte // of a Text or Comment
	// Prefixes are the namespace declarations of the root element.
	Prefixes []rdf.Prefix

	w        *source.Window
	start    int // of the current token
	open     []element
	empty    bool // the last Start closed itself
	rooted   bool
	names    map[string]*qname
	prefixes map[string]*binding
	shadowed []shadow
	raw      []rawAttr
	tags     int
	scratch  []byte
	entities map[string]*entity
	expanded int64
}

type element struct {
	name     *Name
	shadowed int
}

type rawAttr struct {
	name  *qname
	value []byte
}

// New returns a scanner of w.
func New(w *source.Window) *Scanner {
	w.Breaks += ">" // XML is often written on one line
	return &Scanner{w: w, names: map[string]*qname{}, entities: map[string]*entity{},
		prefixes: map[string]*binding{"xml": {XML}}}
}

// Line returns the line on which the current token starts.
func (s *Scanner) Line() int { return s.w.Line(s.start) }

// Span returns the offsets at which the current token starts and ends. An empty element's End has those of its Start.
func (s *Scanner) Span() (from, to int) {
	return int(s.w.Offset()) - (s.w.Pos - s.start), int(s.w.Offset())
}

// Fail raises a fault at the current token.
func (s *Scanner) Fail(format string, args ...any) { s.failAt(s.start, format, args...) }

func (s *Scanner) failAt(at int, format string, args ...any) {
	source.Raise(s.w.Errorf(at, format, args...))
}

// Root moves to the start of the root element, unless the scanner is already there.
func (s *Scanner) Root() {
	if !s.rooted {
		s.NextTag()
	}
}

// NextTag returns the next Start, End or EOF, and refuses text other than white space on the way.
func (s *Scanner) NextTag() Token {
	for {
		if !s.empty {
			s.w.Pos = lex.Span(lex.Space, s.w.Buf, s.w.Pos)
		}
		switch token := s.Next(); {
		case token == Text && !IsSpace(s.Text):
			s.Fail("expected an element, found the text %s", source.Excerpt(bytes.TrimSpace(s.Text)))
		case token != Text && token != Comment:
			return token
		}
	}
}

// IsSpace reports whether text is only white space.
func IsSpace(text []byte) bool { return lex.Span(lex.Space, text, 0) == len(text) }

// Next returns the next token.
func (s *Scanner) Next() Token {
	if s.empty {
		s.empty = false
		return s.pop()
	}
	w := s.w
	for {
		if w.Pos == len(w.Buf) && !s.more() {
			if len(s.open) > 0 {
				s.Fail("the file is cut off: <%s> is not closed", s.open[len(s.open)-1].name)
			} else if !s.rooted {
				s.Fail("there is no XML element")
			}
			return EOF
		}
		s.start, s.scratch = w.Pos, s.scratch[:0]
		rest := w.Buf[w.Pos:]
		switch {
		case rest[0] != '<':
			if s.text(); len(s.open) > 0 {
				return Text
			} else if !IsSpace(s.Text) {
				s.Fail("text outside the root element: %s", source.Excerpt(bytes.TrimSpace(s.Text)))
			}
		case len(rest) > 1 && rest[1] == '/':
			return s.endTag()
		case len(rest) > 1 && rest[1] == '?':
			s.between("<?", "?>")
		case len(rest) < 2 || rest[1] != '!':
			s.whole(s.startTag, "a tag")
			return Start
		case bytes.HasPrefix(rest, []byte("<!--")):
			s.Text = s.between("<!--", "-->")
			return Comment
		case bytes.HasPrefix(rest, []byte("<![CDATA[")) && len(s.open) > 0:
			s.Text = bytes.ReplaceAll(s.between("<![CDATA[", "]]>"), []byte("\r\n"), []byte("\n"))
			return Text
		case bytes.HasPrefix(rest, []byte("<!DOCTYPE")) && !s.rooted:
			s.whole(s.doctype, "the DOCTYPE")
		default:
			s.Fail("unexpected %s", source.Excerpt(rest))
		}
	}
}

// more extends the window, keeping the token at Pos.
func (s *Scanner) more() bool {
	s.start = 0
	return s.w.More()
}

// whole repeats scan, which reports whether its token lay within the window, until it does.
func (s *Scanner) whole(scan func() bool, what string) {
	for !scan() {
		if !s.more() {
			s.Fail("the file is cut off inside %s", what)
		}
	}
}

func (s *Scanner) between(opening, closing string) []byte {
	w := s.w
	for {
		rest := w.Buf[w.Pos+len(opening):]
		if n := bytes.Index(rest, []byte(closing)); n >= 0 {
			w.Pos += len(opening) + n + len(closing)
			return rest[:n]
		}
		if !s.more() {
			s.Fail("the file is cut off: %q lacks its %q", opening, closing)
		}
	}
}

func (s *Scanner) text() {
	w := s.w
	n := bytes.IndexByte(w.Buf[w.Pos:], '<')
	for n < 0 && w.Buf[len(w.Buf)-1] == '\r' && s.more() { // keep CR LF together
		n = bytes.IndexByte(w.Buf, '<')
	}
	if n < 0 {
		n = len(w.Buf) - w.Pos
	}
	s.Text = w.Buf[w.Pos : w.Pos+n]
	if bytes.IndexByte(s.Text, '&') >= 0 || bytes.IndexByte(s.Text, '\r') >= 0 {
		s.Text = s.decode(s.Text, w.Pos, false)
	}
	w.Pos += n
}

var (
	nameBytes  = lex.NewSet(func(c byte) bool { return c > ' ' && !strings.ContainsRune(`<>/="'&;[`, rune(c)) })
	plainValue = lex.NewSet(func(c byte) bool { return c >= ' ' && !strings.ContainsRune(`<&"'`, rune(c)) })
)

func (s *Scanner) startTag() bool {
	buf := s.w.Buf
	i := lex.Span(nameBytes, buf, s.start+1)
	if i == len(buf) {
		return false
	}
	name := s.qname(s.start+1, i)
	s.raw, s.scratch = s.raw[:0], s.scratch[:0]
	for {
		if i = lex.Span(lex.Space, buf, i); i == len(buf) {
			return false
		}
		if buf[i] == '>' || buf[i] == '/' {
			break
		}
		if i = s.attribute(i); i < 0 {
			return false
		}
	}
	if s.empty = buf[i] == '/'; s.empty {
		i++
	}
	if i == len(buf) {
		return false
	} else if buf[i] != '>' {
		s.failAt(i, `expected ">", found %s`, source.Excerpt(buf[i:]))
	}
	s.w.Pos = i + 1
	s.push(name)
	return true
}

// attribute returns the end of the attribute at i, or -1 if that is outside the window.
func (s *Scanner) attribute(i int) int {
	buf := s.w.Buf
	end := lex.Span(nameBytes, buf, i)
	equals := lex.Span(lex.Space, buf, end)
	quote := lex.Span(lex.Space, buf, equals+1)
	if quote >= len(buf) {
		return -1
	}
	name := s.qname(i, end)
	if buf[equals] != '=' || buf[quote] != '"' && buf[quote] != '\'' {
		s.failAt(i, "the attribute %s needs a quoted value", name.text)
	}
	start := quote + 1
	end = lex.Span(plainValue, buf, start)
	value := buf[start:end]
	if end == len(buf) || buf[end] != buf[quote] {
		n := bytes.IndexByte(buf[end:], buf[quote])
		if n < 0 {
			return -1
		}
		end += n
		if value = buf[start:end]; bytes.IndexByte(value, '<') >= 0 {
			s.failAt(i, `the value of %s holds "<", or lacks its closing quote`, name.text)
		}
		value = s.decode(value, start, true)
	}
	s.raw = append(s.raw, rawAttr{name, value})
	return end + 1
}

func (s *Scanner) endTag() Token {
	name := s.between("</", ">")
	if len(s.open) == 0 {
		s.Fail("</%s> closes nothing", name)
	}
	want := s.open[len(s.open)-1].name
	if string(name) != want.text && string(bytes.TrimSpace(name)) != want.text {
		s.Fail("expected </%s>, found %s", want, source.Excerpt(s.w.Buf[s.start:s.w.Pos]))
	}
	return s.pop()
}
