package functional

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/rdf"
	"github.com/ontokern/ontokern/internal/syntax/lex"
)

// Write writes statements as an ontology without a name, with those of the prefixes that it uses.
func Write(out io.Writer, statements []owl.Statement, prefixes []rdf.Prefix) error {
	w := writer{prefixes: prefixes, used: map[rdf.Prefix]bool{}}
	w.WriteString("\nOntology(\n")
	for _, s := range statements {
		w.notes = s.Annotations
		s.Axiom.Walk(&w)
		w.WriteString("\n")
	}
	if w.WriteString(")\n"); w.err != nil {
		return w.err
	}
	var head bytes.Buffer
	for _, p := range prefixes {
		if w.used[p] {
			fmt.Fprintf(&head, "Prefix(%s:=<%s>)\n", p.Name, p.IRI)
		}
	}
	_, err := io.Copy(out, io.MultiReader(&head, &w.Buffer))
	return err
}

// writer is an owl.Visitor.
type writer struct {
	bytes.Buffer
	prefixes []rdf.Prefix
	used     map[rdf.Prefix]bool
	notes    []owl.Annotation // to be written inside the next bracket
	err      error
}

func (w *writer) token(text string) {
	if last := w.Bytes()[w.Len()-1]; last != '(' && last != '\n' {
		w.WriteByte(' ')
	}
	w.WriteString(text)
}

func (w *writer) Open(keyword string) {
	w.token(keyword + "(")
	notes := w.notes
	w.notes = nil
	for _, n := range notes {
		n.Walk(w)
	}
}

func (w *writer) Close()              { w.WriteByte(')') }
func (w *writer) Entity(e owl.Entity) { w.IRI(e.IRI) }
func (w *writer) IRI(iri owl.IRI)     { w.token(w.name(iri)) }
func (w *writer) Cardinality(n int)   { w.token(strconv.Itoa(n)) }

func (w *writer) name(iri owl.IRI) string {
	if iri.Blank() {
		return "_:" + lex.SafeLabel(string(iri[2:]))
	}
	w.err = cmp.Or(w.err, lex.CheckIRI(string(iri)))
	prefix, local, ok := rdf.Abbreviate(w.prefixes, string(iri), lex.IsPlainName)
	if !ok {
		return "<" + string(iri) + ">"
	}
	w.used[prefix] = true
	return prefix.Name + ":" + local
}

var escaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

func (w *writer) Literal(l owl.Literal) {
	w.token(`"` + escaper.Replace(l.Text) + `"`)
	if l.Language != "" {
		w.err = cmp.Or(w.err, lex.CheckLanguage(l.Language))
		w.WriteString("@" + l.Language)
	} else if l.Datatype != owl.XSDString {
		w.WriteString("^^" + w.name(owl.IRI(l.Datatype)))
	}
}

// Spell returns one axiom, for a document that declares the prefixes.
func Spell(a owl.Axiom, prefixes []rdf.Prefix) (string, error) {
	w := writer{prefixes: prefixes, used: map[rdf.Prefix]bool{}}
	w.WriteString("\n")
	a.Walk(&w)
	return w.String()[1:], w.err
}
