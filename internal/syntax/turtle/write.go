package turtle

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/ontokern/ontokern/internal/rdf"
	"github.com/ontokern/ontokern/internal/syntax/lex"
)

// Write writes g, with those of its prefixes that it uses.
func Write(out io.Writer, g *rdf.Graph) error {
	w := writer{Layout: rdf.NewLayout(g), used: map[rdf.Prefix]bool{}}
	for _, s := range w.Roots {
		w.WriteString("\n")
		w.name(s)
		w.WriteString(" ")
		w.predicates(s, "\n    ")
		w.WriteString(" .\n")
	}
	if w.err != nil {
		return w.err
	}
	var head bytes.Buffer
	for _, p := range g.Prefixes {
		if w.used[p] {
			fmt.Fprintf(&head, "@prefix %s: <%s> .\n", p.Name, p.IRI)
		}
	}
	_, err := io.Copy(out, io.MultiReader(&head, &w.Buffer))
	return err
}

// Spell returns a subject or an object, for a document that declares the graph's prefixes.
func Spell(l *rdf.Layout, t rdf.Term) (string, error) {
	w := writer{Layout: l, used: map[rdf.Prefix]bool{}}
	w.object(t)
	return w.String(), w.err
}

type writer struct {
	bytes.Buffer
	*rdf.Layout
	used map[rdf.Prefix]bool
	err  error
}

func (w *writer) predicates(s rdf.Term, newline string) {
	for i, t := range w.About(s) {
		if i > 0 {
			w.WriteString(" ;" + newline)
		}
		if t.P == rdf.Type {
			w.WriteString("a")
		} else {
			w.name(t.P)
		}
		w.WriteString(" ")
		w.object(t.O)
	}
}

func (w *writer) object(t rdf.Term) {
	switch items, list := w.List(t); {
	case list:
		w.WriteString("(")
		for _, item := range items {
			w.WriteString(" ")
			w.object(item)
		}
		w.WriteString(" )")
	case w.Nested(t):
		w.WriteString("[ ")
		w.predicates(t, " ")
		w.WriteString(" ]")
	case w.Kind(t) == rdf.Literal:
		w.literal(t)
	default:
		w.name(t)
	}
}

func (w *writer) name(t rdf.Term) {
	if w.Kind(t) == rdf.Blank {
		if label := w.Label(t); label != "" {
			w.WriteString("_:" + label)
		} else {
			w.WriteString("[]")
		}
		return
	}
	iri := w.Text(t)
	w.err = cmp.Or(w.err, lex.CheckIRI(iri))
	if prefix, local, ok := rdf.Abbreviate(w.Prefixes, iri, lex.IsPlainName); ok {
		w.used[prefix] = true
		w.WriteString(prefix.Name + ":" + local)
	} else {
		w.WriteString("<" + iri + ">")
	}
}

func (w *writer) literal(t rdf.Term) {
	// OWLAPI's own parser misreads \n and \t, so line ends and tabs are written as they are.
	quotes := `"`
	if strings.ContainsAny(w.Text(t), "\n\r") {
		quotes = `"""`
	}
	w.WriteString(quotes)
	for _, r := range w.Text(t) {
		switch {
		case r == '"' || r == '\\':
			w.WriteString(`\` + string(r))
		case unicode.IsControl(r) && !lex.Space[r]:
			fmt.Fprintf(w, `\u%04X`, r)
		default:
			w.WriteRune(r)
		}
	}
	w.WriteString(quotes)
	if language := w.Language(t); language != "" {
		w.err = cmp.Or(w.err, lex.CheckLanguage(language))
		w.WriteString("@" + language)
	} else if datatype := w.Datatype(t); datatype != rdf.XSDString {
		w.WriteString("^^")
		w.name(datatype)
	}
}
