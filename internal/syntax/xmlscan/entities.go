package xmlscan

import (
	"bytes"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/syntax/lex"
)

type entity struct {
	value                    []byte
	external, busy, expanded bool
}

// doctype reads the entity declarations of the internal subset and passes over the rest.
func (s *Scanner) doctype() bool {
	buf, inside := s.w.Buf, false
	for i := s.start; i < len(buf); i++ {
		rest, n := buf[i:], 0
		switch c := buf[i]; {
		case c == '"' || c == '\'':
			if n = bytes.IndexByte(rest[1:], c); n >= 0 {
				n++
			}
		case c == '[' || c == ']':
			inside = c == '['
		case c == '>' && !inside:
			s.w.Pos = i + 1
			return true
		case bytes.HasPrefix(rest, []byte("<!--")):
			n = bytes.Index(rest, []byte("-->"))
		case bytes.HasPrefix(rest, []byte("<?")):
			n = bytes.Index(rest, []byte("?>"))
		case bytes.HasPrefix(rest, []byte("<!ENTITY")):
			s.declareEntity(rest[len("<!ENTITY"):])
		}
		if n < 0 {
			return false
		}
		i += n
	}
	return false
}

func (s *Scanner) declareEntity(text []byte) {
	start := lex.Span(lex.Space, text, 0)
	end := lex.Span(nameBytes, text, start)
	name, rest := string(text[start:end]), text[lex.Span(lex.Space, text, end):]
	if name == "%" || len(rest) == 0 || s.entities[name] != nil { // the first declaration binds
		return
	}
	if rest[0] != '"' && rest[0] != '\'' {
		s.entities[name] = &entity{external: true}
	} else if value, _, closed := bytes.Cut(rest[1:], rest[:1]); closed {
		s.entities[name] = &entity{value: bytes.Clone(value)}
	}
}

var unescaped = lex.NewSet(func(c byte) bool { return c != '&' && c != '\r' && c != '\n' && c != '\t' })

// decode expands the references in text, which starts at offset at, and normalises its line ends.
func (s *Scanner) decode(text []byte, at int, attribute bool) []byte {
	start := len(s.scratch)
	s.scratch = s.expand(s.scratch, text, at, attribute, 0)
	return s.scratch[start:]
}

func (s *Scanner) expand(out, text []byte, at int, attribute bool, depth int) []byte {
	for i := 0; ; i++ {
		end := lex.Span(unescaped, text, i)
		out, i = append(out, text[i:end]...), end
		if i == len(text) {
			return out
		}
		switch c := text[i]; {
		case c == '&':
			place := at
			if depth == 0 {
				place += i
			}
			end := lex.Span(nameBytes, text, i+1)
			if end == len(text) || text[end] != ';' {
				s.failAt(place, `a bare "&" must be written &amp;`)
			}
			out, i = s.reference(out, text[i+1:end], place, depth), end
			if depth > 0 && len(out) > source.MaxEntity || len(out) > source.MaxToken {
				s.failAt(place, "entities expand past the limit of %d MiB each", source.MaxEntity>>20)
			}
		case c == '\r' && i+1 < len(text) && text[i+1] == '\n':
		case attribute:
			out = append(out, ' ')
		case c == '\r':
			out = append(out, '\n')
		default:
			out = append(out, c)
		}
	}
}

func (s *Scanner) reference(out, name []byte, at, depth int) []byte {
	switch string(name) {
	case "amp":
		return append(out, '&')
	case "lt":
		return append(out, '<')
	case "gt":
		return append(out, '>')
	case "quot":
		return append(out, '"')
	case "apos":
		return append(out, '\'')
	}
	if len(name) > 0 && name[0] == '#' {
		digits, base := string(name[1:]), 10
		if hex, ok := strings.CutPrefix(digits, "x"); ok {
			digits, base = hex, 16
		}
		code, err := strconv.ParseUint(digits, base, 31)
		if err != nil || code == 0 || !utf8.ValidRune(rune(code)) {
			s.failAt(at, "&%s; is not a character", name)
		}
		return utf8.AppendRune(out, rune(code))
	}
	e := s.entities[string(name)]
	switch {
	case e == nil:
		s.failAt(at, "the entity &%s; is not declared", name)
	case e.external:
		s.failAt(at, "&%s; is an external entity, and those are never read", name)
	case e.busy:
		s.failAt(at, "the entity &%s; is defined by itself", name)
	case depth > source.MaxDepth:
		s.failAt(at, "entities are nested deeper than the limit of %d", source.MaxDepth)
	case !e.expanded:
		if bytes.IndexByte(e.value, '<') >= 0 {
			s.failAt(at, "the entity &%s; holds markup, which is not read", name)
		}
		e.busy = true
		e.value = s.expand(nil, e.value, at, false, depth+1)
		e.busy, e.expanded = false, true
	}
	if s.expanded += int64(len(e.value)); s.expanded > source.MaxToken+source.MaxEntityRatio*s.w.Offset() {
		s.failAt(at, "entities expand past the limit of %d times the size of the file", source.MaxEntityRatio)
	}
	return append(out, e.value...)
}
