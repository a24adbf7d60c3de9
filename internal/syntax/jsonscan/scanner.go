// Package jsonscan walks JSON text and knows the line of each value.
package jsonscan

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"strings"

	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/syntax/lex"
)

// A Scanner reads one JSON value. Its methods report faults by source.Raise.
type Scanner struct {
	ctx     context.Context
	text    lex.Cursor
	decoder *json.Decoder
}

// New returns a scanner of a file's text. Numbers are read as json.Number.
func New(ctx context.Context, file, text string) *Scanner {
	s := &Scanner{ctx, lex.Cursor{File: file, Text: text}, json.NewDecoder(strings.NewReader(text))}
	s.decoder.UseNumber()
	return s
}

var between = lex.NewSet(func(c byte) bool { return lex.Space[c] || c == ',' || c == ':' })

// Peek returns the first byte of the next value, or 0 at the end.
func (s *Scanner) Peek() byte {
	if s.text.Pos = lex.Span(between, s.text.Text, int(s.decoder.InputOffset())); s.text.Pos == len(s.text.Text) {
		return 0
	}
	return s.text.Text[s.text.Pos]
}

// Line returns the line of the next value.
func (s *Scanner) Line() int {
	s.Peek()
	return s.text.Line(s.text.Pos)
}

// Decode reads the next value into a Go value.
func Decode[T any](s *Scanner) (value T) {
	s.Peek()
	s.check(s.decoder.Decode(&value))
	return value
}

// Object calls member with each key, to read that key's value.
func (s *Scanner) Object(member func(key string)) {
	s.container('{', func() {
		key, _ := s.token().(string)
		member(key)
	})
}

// Array calls item to read each item.
func (s *Scanner) Array(item func()) { s.container('[', item) }

func (s *Scanner) container(opening byte, item func()) {
	switch s.Peek() {
	case 'n':
		s.token()
		return
	case opening, 0:
	default:
		s.text.Expected(s.text.Pos, `"`+string(opening)+`"`)
	}
	s.text.Enter()
	for s.token(); s.decoder.More(); {
		item()
	}
	s.token()
	s.text.Leave()
}

func (s *Scanner) token() json.Token {
	s.Peek()
	token, err := s.decoder.Token()
	s.check(err)
	return token
}

// End refuses anything after the value.
func (s *Scanner) End() {
	if at := lex.Span(lex.Space, s.text.Text, int(s.decoder.InputOffset())); at < len(s.text.Text) {
		s.text.Expected(at, "the end of the file")
	}
}

func (s *Scanner) check(err error) {
	wrongType, mistyped := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case s.ctx.Err() != nil:
		source.Raise(s.ctx.Err())
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		s.text.Fail(len(s.text.Text), "the file is cut off")
	case mistyped:
		s.text.Fail(s.text.Pos, "a JSON %s cannot stand here (%s)", wrongType.Value, wrongType.Field)
	case err != nil:
		// A decoder's offsets leave out what it read as tokens, so the whole text is checked again.
		if whole, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(s.text.Text), new(struct{}))); ok {
			s.text.Fail(max(0, int(whole.Offset)-1), "%w", whole)
		}
		s.text.Fail(s.text.Pos, "%w", err)
	}
}
