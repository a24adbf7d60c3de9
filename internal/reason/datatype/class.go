package datatype

import (
	"fmt"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
)

// A charClass lists the first and last rune of each of its spans.
type charClass []rune

func (c charClass) String() string {
	if len(c) == 0 {
		return `[^\x00-\x{10FFFF}]`
	}
	var out strings.Builder
	for i := 0; i < len(c); i += 2 {
		fmt.Fprintf(&out, `\x{%x}-\x{%x}`, c[i], c[i+1])
	}
	return "[" + out.String() + "]"
}

// sorted orders the spans, which must not overlap.
func (c charClass) sorted() charClass {
	return slices.Concat(slices.SortedFunc(slices.Chunk(c, 2), func(a, b charClass) int { return int(a[0] - b[0]) })...)
}

// goClass lets Go's parser sort, merge and negate spans.
func goClass(source string) (charClass, error) {
	parsed, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		return nil, err
	}
	switch parsed.Op {
	case syntax.OpLiteral:
		first := parsed.Rune[0]
		class := charClass{first, first}
		for r := unicode.SimpleFold(first); parsed.Flags&syntax.FoldCase != 0 && r != first; r = unicode.SimpleFold(r) {
			class = append(class, r, r)
		}
		return class, nil
	case syntax.OpAnyChar:
		return charClass{0, unicode.MaxRune}, nil
	case syntax.OpAnyCharNotNL:
		return charClass{0, '\n' - 1, '\n' + 1, unicode.MaxRune}, nil
	}
	return parsed.Rune, nil
}

func (c charClass) complement() charClass {
	if len(c) == 0 {
		return charClass{0, unicode.MaxRune}
	}
	rest, _ := goClass("[^" + c.String()[1:])
	return rest
}

const nameStart = `:A-Z_a-z\xC0-\xD6\xD8-\xF6\xF8-\x{2FF}\x{370}-\x{37D}\x{37F}-\x{1FFF}\x{200C}\x{200D}\x{2070}-\x{218F}` +
	`\x{2C00}-\x{2FEF}\x{3001}-\x{D7FF}\x{F900}-\x{FDCF}\x{FDF0}-\x{FFFD}\x{10000}-\x{EFFFF}`

var escapedClasses = map[rune]string{
	's': `[ \t\n\r]`, 'd': `\p{Nd}`, 'w': `[^\pP\pZ\pC]`, 'i': "[" + nameStart + "]",
	'c': "[" + nameStart + `\-.0-9\xB7\x{300}-\x{36F}\x{203F}\x{2040}]`,
}

type scanner struct{ rest []rune }

func (s *scanner) take() rune {
	r := s.rest[0]
	s.rest = s.rest[1:]
	return r
}

func (s *scanner) skip(text string) bool {
	want := []rune(text)
	found := len(s.rest) >= len(want) && slices.Equal(s.rest[:len(want)], want)
	if found {
		s.rest = s.rest[len(want):]
	}
	return found
}

// class reads ".", an escape or a bracket.
func (s *scanner) class() (charClass, error) {
	if s.skip(".") {
		return goClass(`[^\n\r]`)
	}
	if !s.skip("[") {
		return s.member()
	}
	negated := s.skip("^")
	var class, minus charClass
	for !s.skip("]") {
		var err error
		if len(s.rest) > 1 && s.rest[0] == '-' && s.rest[1] == '[' {
			s.take()
			minus, err = s.class()
		} else {
			class, err = s.span(class)
		}
		if err != nil {
			return nil, err
		}
	}
	if !negated {
		class = class.complement()
	}
	return append(class, minus...).complement(), nil
}

// span adds a member, or the range between two, to class.
func (s *scanner) span(class charClass) (charClass, error) {
	first, err := s.member()
	if err != nil || len(s.rest) < 2 || s.rest[0] != '-' || s.rest[1] == ']' || s.rest[1] == '[' {
		return append(class, first...), err
	}
	s.take()
	last, err := s.member()
	if err != nil || len(first) != 2 || len(last) != 2 || first[0] > last[0] {
		return nil, errPattern
	}
	return append(class, first[0], last[0]), nil
}

// member reads one character or escape.
func (s *scanner) member() (charClass, error) {
	escaped := s.skip(`\`)
	if len(s.rest) == 0 {
		return nil, errPattern
	}
	r := s.take()
	source, named := escapedClasses[unicode.ToLower(r)]
	switch end := slices.Index(s.rest, '}'); {
	case !escaped:
		return charClass{r, r}, nil
	case r == 'p' || r == 'P':
		source, s.rest = `\p`+string(s.rest[:end+1]), s.rest[end+1:]
	case !named && unicode.IsLetter(r) && !strings.ContainsRune("nrt", r):
		return nil, errPattern
	case !named:
		return goClass(`\` + string(r))
	}
	class, err := goClass(source)
	if unicode.IsUpper(r) {
		class = class.complement()
	}
	return class, err
}
