// Package source turns users' files into checked UTF-8 text, and says where in them a fault lies.
package source

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Error is a fault in a user's file. Line and Column count from 1, and are 0 where they do not apply.
type Error struct {
	File         string
	Line, Column int
	Cause        error
}

// Errorf returns a fault at a place in a file.
func Errorf(file string, line, column int, format string, args ...any) *Error {
	return &Error{File: file, Line: line, Column: column, Cause: fmt.Errorf(format, args...)}
}

// ErrorAt returns a fault at a byte offset of a file's whole text.
func ErrorAt(file, text string, offset int, format string, args ...any) *Error {
	before := text[:min(offset, len(text))]
	column := utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]) + 1
	return Errorf(file, strings.Count(before, "\n")+1, column, format, args...)
}

func (e *Error) Error() string {
	switch {
	case e.File == "":
		return fmt.Sprintf("column %d: %v", e.Column, e.Cause)
	case e.Line == 0:
		return fmt.Sprintf("%s: %v", e.File, e.Cause)
	case e.Column == 0:
		return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Cause)
	}
	return fmt.Sprintf("%s:%d:%d: %v", e.File, e.Line, e.Column, e.Cause)
}

func (e *Error) Unwrap() error { return e.Cause }

// Raise abandons a recursive-descent parser, whose entry point must defer Catch.
func Raise(err error) { panic(raised{err}) }

type raised struct{ err error }

// Catch stores the error of a Raise in *err. Any other panic passes through.
func Catch(err *error) {
	switch r := recover().(type) {
	case nil:
	case raised:
		*err = r.err
	default:
		panic(r)
	}
}

// Excerpt quotes the start of text, up to the end of its line, for a message.
func Excerpt[T string | []byte](text T) string {
	if len(text) == 0 {
		return "the end of the input"
	}
	line, _, _ := strings.Cut(string(text[:min(len(text), 160)]), "\n")
	runes := []rune(strings.TrimRight(line, "\r"))
	switch {
	case len(runes) == 0:
		return "the end of the line"
	case len(runes) > 40:
		return fmt.Sprintf("%q", string(runes[:40])+"…")
	}
	return fmt.Sprintf("%q", string(runes))
}
