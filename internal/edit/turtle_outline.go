package edit

import (
	"errors"
	"strings"

	"github.com/ontokern/ontokern/internal/load"
	"github.com/ontokern/ontokern/internal/rdf"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/syntax/lex"
	"github.com/ontokern/ontokern/internal/syntax/turtle"
)

// A statement of Turtle has a subject, and ends after its full stop.
type statement struct {
	span
	subject span
	groups  []*group
}

// A group is a predicate with its objects. It ends with the last one, and its semicolon, if any, ends at closed.
type group struct {
	span
	predicate span
	objects   []*object
	closed    int
}

// An object ends with its annotations, and its comma, if any, ends at closed.
type object struct {
	span
	closed int
	triple triple
}

// A turtleScanner finds the parts of a document that is known to be valid. The reader then says what they mean: it is
// given the directives, and a line for each object.
type turtleScanner struct {
	lex.Cursor
	flat    strings.Builder
	objects []*object
}

var turtleWord = lex.NewSet(func(c byte) bool { return c > ' ' && !strings.ContainsRune(`()[]<>{}|"',;#\~`, rune(c)) })

func outlineTurtle(d *document) (statements []*statement, err error) {
	defer source.Catch(&err)
	s := turtleScanner{Cursor: lex.Cursor{File: d.Path, Text: d.text}}
	for s.Skip() != 0 {
		if st := s.statement(); st != nil {
			statements = append(statements, st)
		}
	}
	g := rdf.NewGraph()
	if _, err := turtle.Read(source.NewWindow(d.ctx, d.Path, strings.NewReader(s.flat.String())), g, turtle.Options{Base: load.FileIRI(d.Path)}); err != nil || len(g.Triples) != len(s.objects) {
		return nil, errors.Join(errors.New("the file's statements could not be told apart"), d.ctx.Err())
	}
	for i, t := range g.Triples {
		s.objects[i].triple = tripleOf(g, t)
	}
	return statements, nil
}

func (s *turtleScanner) statement() *statement {
	st := &statement{span: span{from: s.Pos}}
	if s.Accept("[") {
		s.groups(st, "[]")
		s.Accept("]")
		st.subject = span{st.from, s.Pos}
	} else if s.Accept("@prefix") { // the colon may follow without a space
		st.subject = span{st.from, s.Pos}
	} else {
		st.subject = s.term()
	}
	switch keyword := strings.ToLower(s.Text[st.from:st.subject.to]); keyword {
	case "@prefix", "prefix", "@base", "base", "@version", "version":
		if s.term(); strings.HasSuffix(keyword, "prefix") {
			s.term()
		}
		if keyword[0] == '@' {
			s.Skip()
			s.Accept(".")
		}
		s.flat.WriteString(s.Text[st.from:s.Pos] + "\n")
		return nil
	}
	if s.groups(st, s.plain(st.subject)); !s.Accept(".") {
		s.Expected(s.Pos, `"."`)
	}
	st.to = s.Pos
	return st
}

// plain returns the text of a term, or a blank node for one that holds triples.
func (s *turtleScanner) plain(t span) string {
	if text := s.Text[t.from:t.to]; text[0] != '[' && text[0] != '(' && !strings.HasPrefix(text, "<<") {
		return text
	}
	return "[]"
}

func (s *turtleScanner) groups(st *statement, subject string) {
	for next := s.Skip(); next != '.' && next != ']' && next != 0; next = s.Skip() {
		g := &group{predicate: s.term()}
		for more := true; more; {
			o := &object{span: s.term()}
			s.flat.WriteString(subject + " " + s.plain(g.predicate) + " " + s.plain(o.span) + " .\n")
			for next := s.Skip(); next == '{' || next == '~'; next = s.Skip() {
				if s.Accept("~") && strings.ContainsRune("{,;.~", rune(s.Skip())) {
					o.to = s.Pos
				} else {
					o.to = s.term().to
				}
			}
			if more = s.Accept(","); more {
				o.closed = s.Pos
			}
			g.span, g.objects, s.objects = span{g.predicate.from, o.to}, append(g.objects, o), append(s.objects, o)
		}
		for s.Skip() == ';' {
			s.Pos++
			g.closed = s.Pos
		}
		st.groups = append(st.groups, g)
	}
}

// term moves past one term, with all that its brackets hold.
func (s *turtleScanner) term() span {
	next := s.Skip()
	from := s.Pos
	switch rest := s.Text[from:]; {
	case next == '[' || next == '(' || next == '{' || strings.HasPrefix(rest, "<<"):
		closing := map[byte]string{'[': "]", '(': ")", '{': "}", '<': ">>"}[next]
		for s.Pos += len(closing); s.Skip() != 0 && !s.Accept(closing); {
			s.term()
		}
	case next == '<':
		s.Bracketed()
	case next == '"' || next == '\'':
		quotes := rest[:1]
		if strings.HasPrefix(rest, strings.Repeat(quotes, 3)) {
			quotes = rest[:3]
		}
		for s.Pos += len(quotes); s.Pos < len(s.Text) && !s.Accept(quotes); s.Pos++ {
			if s.Text[s.Pos] == '\\' {
				s.Pos++
			}
		}
		if end := s.Pos; s.Skip() == '@' {
			s.word()
		} else if s.Accept("^^") {
			s.term()
		} else {
			s.Pos = end
		}
	default:
		s.word()
	}
	return span{from, s.Pos}
}

// word moves past a name, a number or one other sign. A full stop at the end of a name is no part of it.
func (s *turtleScanner) word() {
	from := s.Pos
	for s.Pos = lex.Span(turtleWord, s.Text, s.Pos); s.Pos+1 < len(s.Text) && s.Text[s.Pos] == '\\'; {
		s.Pos = lex.Span(turtleWord, s.Text, s.Pos+2)
	}
	for s.Pos > from+1 && s.Text[s.Pos-1] == '.' && s.Text[s.Pos-2] != '\\' {
		s.Pos--
	}
	s.Pos = min(len(s.Text), max(s.Pos, from+1))
}
