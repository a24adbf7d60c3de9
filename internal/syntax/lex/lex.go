// Package lex holds the tokens that N-Triples, Turtle and the OWL syntaxes share.
package lex

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// IsLetter is Turtle's PN_CHARS_BASE.
func IsLetter(r rune) bool {
	if r < 0x80 {
		return 'a' <= r|0x20 && r|0x20 <= 'z'
	}
	return 0xC0 <= r && r <= 0x2FF && r != 0xD7 && r != 0xF7 || 0x370 <= r && r <= 0x1FFF && r != 0x37E ||
		r == 0x200C || r == 0x200D || 0x2070 <= r && r <= 0x218F || 0x2C00 <= r && r <= 0x2FEF ||
		0x3001 <= r && r <= 0xD7FF || 0xF900 <= r && r <= 0xFDCF || 0xFDF0 <= r && r <= 0xFFFD || 0x10000 <= r && r <= 0xEFFFF
}

// IsDigit reports whether r is an ASCII digit.
func IsDigit[T byte | rune](r T) bool { return '0' <= r && r <= '9' }

// IsNameStart is Turtle's PN_CHARS_U, and the start of an XML NCName.
func IsNameStart(r rune) bool { return r == '_' || IsLetter(r) }

// IsNameChar is Turtle's PN_CHARS. With the full stop, it is the rest of an XML NCName.
func IsNameChar(r rune) bool {
	return IsNameStart(r) || IsDigit(r) || r == '-' || r == 0xB7 || 0x300 <= r && r <= 0x36F || r == 0x203F || r == 0x2040
}

// IsNCName reports whether name is an XML name without a colon.
func IsNCName(name string) bool {
	for i, r := range name {
		if !IsNameStart(r) && (i == 0 || r != '.' && !IsNameChar(r)) {
			return false
		}
	}
	return name != ""
}

// Set is a set of bytes.
type Set [256]bool

// NewSet returns the bytes that satisfy in.
func NewSet(in func(c byte) bool) *Set {
	var s Set
	for c := range s {
		s[c] = in(byte(c))
	}
	return &s
}

// Span returns the end of the run of the set's bytes that starts at text[i].
func Span[T string | []byte](s *Set, text T, i int) int {
	for i < len(text) && s[text[i]] {
		i++
	}
	return i
}

// Byte sets of the grammars.
var (
	Space     = NewSet(func(c byte) bool { return c == ' ' || c == '\t' || c == '\n' || c == '\r' })
	Digits    = NewSet(IsDigit[byte])
	NameASCII = NewSet(func(c byte) bool { return c < 0x80 && IsNameChar(rune(c)) })
	IRIBytes  = NewSet(func(c byte) bool { return c > ' ' && !strings.ContainsRune("<>\"{}|^`\\", rune(c)) })
	letters   = NewSet(func(c byte) bool { return c < 0x80 && IsLetter(rune(c)) })
	alnum     = NewSet(func(c byte) bool { return letters[c] || IsDigit(c) })
)

// Name returns the end of the run of name characters and inner full stops that starts at text[i].
func Name(text []byte, i int) int {
	end := i
	for i < len(text) {
		if next := Span(NameASCII, text, i); next > i {
			i, end = next, next
		} else if r, size := utf8.DecodeRune(text[i:]); r == '.' {
			i++
		} else if IsNameChar(r) {
			i += size
			end = i
		} else {
			break
		}
	}
	return end
}

// BlankLabel returns the label of the `_:label` that starts text, or nothing if there is none.
func BlankLabel(text []byte) []byte {
	if !bytes.HasPrefix(text, []byte("_:")) {
		return nil
	}
	if r, _ := utf8.DecodeRune(text[2:]); !IsNameStart(r) && !IsDigit(r) {
		return nil
	}
	return text[2:Name(text, 2)]
}

// LanguageTag returns the end of the language tag that starts at text[i], or i if there is none.
func LanguageTag[T string | []byte](text T, i int) int {
	end := Span(letters, text, i)
	for end > i && end+1 < len(text) && text[end] == '-' && alnum[text[end+1]] {
		end = Span(alnum, text, end+1)
	}
	return end
}

// Direction returns the end of the "--ltr" or "--rtl" that may follow a language tag at text[i].
func Direction(text []byte, i int) int {
	if bytes.HasPrefix(text[i:], []byte("--ltr")) || bytes.HasPrefix(text[i:], []byte("--rtl")) {
		return i + len("--ltr")
	}
	return i
}

// IRIRef reads the `<iri>` that starts text. It returns the IRI, unescaped into *scratch if need be,
// and the length of the token, or the offset of the fault.
func IRIRef(text []byte, scratch *[]byte) (iri []byte, n int, err error) {
	n = Span(IRIBytes, text, 1)
	iri = text[1:n]
	if n < len(text) && text[n] == '\\' {
		iri = append((*scratch)[:0], iri...)
		for n < len(text) && text[n] == '\\' {
			r, size := unicodeEscape(text[n:])
			if size == 0 || r < 0x80 && !IRIBytes[r] {
				return nil, n, errors.New("this escape is not allowed in an IRI")
			}
			end := Span(IRIBytes, text, n+size)
			iri, n = append(utf8.AppendRune(iri, r), text[n+size:end]...), end
		}
		*scratch = iri
	}
	switch {
	case n == len(text) || text[n] == '\n' || text[n] == '\r':
		return nil, n, errors.New(`the IRI lacks its closing ">"`)
	case text[n] != '>':
		return nil, n, fmt.Errorf("%q is not allowed in an IRI: write %%%02X", text[n], text[n])
	}
	return iri, n + 1, nil
}

func unicodeEscape(text []byte) (r rune, size int) {
	switch {
	case len(text) >= 6 && text[1] == 'u':
		size = 6
	case len(text) >= 10 && text[1] == 'U':
		size = 10
	default:
		return 0, 0
	}
	code, err := strconv.ParseUint(string(text[2:size]), 16, 31)
	if err != nil || !utf8.ValidRune(rune(code)) {
		return 0, 0
	}
	return rune(code), size
}

// ErrOpenString says that the text ended inside a string.
var ErrOpenString = errors.New("the string lacks its closing quote")

var stringBytes = NewSet(func(c byte) bool { return c != '"' && c != '\'' && c != '\\' && c != '\n' && c != '\r' })

// String reads the string that starts text, between runs of one or three quotes. Its results are those of IRIRef.
func String(text []byte, quotes int, scratch *[]byte) (value []byte, n int, err error) {
	value = (*scratch)[:0]
	copied := quotes
	for n = Span(stringBytes, text, quotes); n < len(text); n = Span(stringBytes, text, n) {
		switch c := text[n]; {
		case c == '\\':
			r, size := escape(text[n:])
			if size == 0 {
				return nil, n, errors.New(`bad escape in a string: a backslash is written \\`)
			}
			value = utf8.AppendRune(append(value, text[copied:n]...), r)
			n += size
			copied = n
		case bytes.HasPrefix(text[n:], text[:quotes]):
			if copied == quotes {
				return text[quotes:n], n + quotes, nil
			}
			*scratch = append(value, text[copied:n]...)
			return *scratch, n + quotes, nil
		case quotes == 1 && (c == '\n' || c == '\r'):
			return nil, 0, ErrOpenString
		default:
			n++
		}
	}
	return nil, 0, ErrOpenString
}

func escape(text []byte) (r rune, size int) {
	if len(text) > 1 {
		if i := strings.IndexByte(`tbnrf"'\`, text[1]); i >= 0 {
			return rune("\t\b\n\r\f\"'\\"[i]), 2
		}
	}
	return unicodeEscape(text)
}
