package edit

import (
	"errors"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/syntax"
	"github.com/ontokern/ontokern/internal/syntax/functional"
	"github.com/ontokern/ontokern/internal/syntax/lex"
)

// An item is an axiom of a document in the functional syntax.
type item struct {
	span
	keyword string
	axiom   owl.Axiom
}

type functionalEditor struct {
	*document
	items     []item
	bySubject map[owl.IRI][]item
	byKey     map[string][]span
	end       int // of the ontology: its closing bracket
	added     []owl.Axiom
	removed   []splice
}

var keywordBytes = lex.NewSet(func(c byte) bool { return c > ' ' && !strings.ContainsRune(`()<"`, rune(c)) })

func newFunctionalEditor(d *document) (_ editor, err error) {
	defer source.Catch(&err)
	e := &functionalEditor{document: d, bySubject: map[owl.IRI][]item{}, byKey: map[string][]span{}}
	c := lex.Cursor{File: d.Path, Text: d.text}
	var word span
	var open []span // the keywords of the open brackets
	for next := c.Skip(); next != 0; next = c.Skip() {
		switch next {
		case '<':
			c.Bracketed()
		case '"':
			c.Quoted()
		case '(':
			open, c.Pos = append(open, word), c.Pos+1
		case ')':
			first := open[len(open)-1]
			if open, e.end, c.Pos = open[:len(open)-1], c.Pos, c.Pos+1; len(open) == 1 {
				e.items = append(e.items, item{span: span{first.from, c.Pos}, keyword: d.of(first)})
			}
		default:
			word = span{c.Pos, max(c.Pos+1, lex.Span(keywordBytes, d.text, c.Pos))}
			c.Pos = word.to
		}
	}
	// The reader tells what each item states, when each starts a line.
	text := []string{strings.Join(prefixLines(d), "") + "Ontology("}
	e.items = slices.DeleteFunc(e.items, func(it item) bool { return it.keyword == "Import" || it.keyword == "Annotation" })
	starting, line := map[int32]*item{}, 2
	for i, it := range e.items {
		text, d.outermost = append(text, d.of(it.span)), append(d.outermost, it.span)
		starting[int32(line)] = &e.items[i]
		line += 1 + strings.Count(d.of(it.span), "\n")
	}
	b := &owl.Builder{Documents: []owl.Document{{Prefixes: map[string]owl.IRI{}}}}
	if err := functional.Read(d.Path, strings.Join(text, "\n")+")", syntax.Sink{Context: d.ctx, Builder: b}); err != nil {
		return nil, errors.Join(errors.New("the file's axioms could not be told apart"), err)
	}
	eachStatement(b.Build(), func(s owl.Statement) {
		if it := starting[s.Origin.Line]; it != nil {
			it.axiom = s.Axiom
		}
	})
	for _, it := range e.items {
		if it.axiom != nil {
			e.byKey[owl.Shape(it.axiom)] = append(e.byKey[owl.Shape(it.axiom)], it.span)
			if it.keyword != "Declaration" {
				e.bySubject[owl.Subject(it.axiom)] = append(e.bySubject[owl.Subject(it.axiom)], it)
			}
		}
	}
	return e, nil
}

func prefixLines(d *document) (lines []string) {
	for _, p := range d.prefixes() {
		lines = append(lines, "Prefix("+p.Name+":=<"+p.IRI+">)")
	}
	return lines
}

func (e *functionalEditor) add(a owl.Axiom) error {
	e.added = append(e.added, a)
	_, err := functional.Spell(a, nil)
	return err
}

func (e *functionalEditor) remove(s owl.Statement) error {
	for _, at := range e.byKey[owl.Shape(s.Axiom)] {
		e.removed = append(e.removed, e.deleting(at))
	}
	return nil
}

func (e *functionalEditor) splices() []splice {
	splices, prefixes := e.removed, e.prefixes()
	for _, a := range e.added {
		text, _ := functional.Spell(a, prefixes) // add has checked it
		keyword, _, _ := strings.Cut(text, "(")
		about := e.bySubject[owl.Subject(a)]
		if keyword == "Declaration" {
			about = e.items
		}
		alike := slices.DeleteFunc(slices.Clone(about), func(it item) bool {
			d, _ := it.axiom.(owl.Declaration)
			own, _ := a.(owl.Declaration)
			return it.axiom == nil || it.keyword != keyword || d.Entity.Kind != own.Entity.Kind
		})
		switch n := place(alike, func(it item) string { return owl.Shape(it.axiom) }, owl.Shape(a)); {
		case n > 0:
			splices = append(splices, e.after(alike[n-1].span, text))
		case len(alike) > 0:
			splices = append(splices, e.before(alike[0].span, text))
		case len(about) > 0 && keyword != "Declaration":
			splices = append(splices, e.after(about[len(about)-1].span, text))
		case len(e.items) > 0:
			splices = append(splices, e.after(e.items[len(e.items)-1].span, text))
		default:
			splices = append(splices, e.before(span{e.end, e.end}, text))
		}
	}
	return splices
}
