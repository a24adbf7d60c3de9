package obo

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/syntax/lex"
	"github.com/ontokern/ontokern/internal/table"
)

var (
	idEscaper      = strings.NewReplacer(`\`, `\\`, " ", `\W`, "\t", `\t`, "\n", `\n`, "\r", `\n`, "!", `\!`, "{", `\{`, `"`, `\"`, ",", `\,`)
	quotedEscaper  = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\n`, "\t", `\t`, "{", `\{`, "}", `\}`, "!", `\!`)
	commentEscaper = strings.NewReplacer(`\`, " ")
)

// Write writes one stanza for each subject, with the annotations of axioms as qualifiers and the labels of o as
// comments. An axiom that no clause can say is an error.
func Write(w io.Writer, statements []owl.Statement, o *owl.Ontology) error {
	s := NewSpeller(o, false)
	var order, mentioned []owl.Entity
	stanzas := map[owl.Entity]string{}
	open := func(e owl.Entity) {
		if stanzas[e] == "" {
			order, stanzas[e] = append(order, e), "\n"+Header(e.Kind)+"\nid: "+s.ID(e.IRI)+s.comment(e.IRI)+"\n"
		}
	}
	for _, statement := range statements {
		subject, clauses, err := s.Clauses(statement)
		if err != nil {
			return err
		}
		open(subject)
		for _, c := range clauses {
			stanzas[subject] += c + "\n"
		}
		owl.Entities(statement.Axiom, func(e owl.Entity) { mentioned = append(mentioned, e) })
	}
	for _, e := range mentioned { // pronto refuses a link to a term without a stanza
		if e.Kind != owl.AnnotationPropertyKind && Header(e.Kind) != "" {
			open(e)
		}
	}
	var text strings.Builder
	text.WriteString("format-version: 1.2\n")
	for _, prefix := range slices.Sorted(maps.Keys(s.used)) {
		fmt.Fprintf(&text, "idspace: %s %s\n", prefix, idEscaper.Replace(string(s.spaces[prefix])))
	}
	for _, e := range order {
		text.WriteString(stanzas[e])
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// Header returns the first line of the stanza for a kind of entity, or "" if it has none.
func Header(kind owl.Kind) string {
	return map[owl.Kind]string{owl.ClassKind: "[Term]", owl.ObjectPropertyKind: "[Typedef]", owl.IndividualKind: "[Instance]"}[kind]
}

// A Speller turns axioms into clauses, and IRIs into ids that read back as them.
type Speller struct {
	o        *owl.Ontology
	inPlace  bool
	spaces   map[string]owl.IRI
	prefixes []string
	used     map[string]bool
}

// NewSpeller returns a speller for a new document, or else for one of the ontology's own, where ids such as
// part_of are defined.
func NewSpeller(o *owl.Ontology, inPlace bool) *Speller {
	s := &Speller{o: o, inPlace: inPlace, spaces: map[string]owl.IRI{}, used: map[string]bool{}}
	for _, d := range o.Documents {
		if d.Syntax == Name { // OWLAPI ignores an idspace, so only those are used that the user's own files depend on
			maps.Copy(s.spaces, d.Prefixes)
		}
	}
	s.prefixes = slices.DeleteFunc(slices.Sorted(maps.Keys(s.spaces)), func(p string) bool { return !lex.IsPlainName(p) || p == "urn" })
	return s
}

func (s *Speller) comment(iri owl.IRI) string {
	if label := s.o.Label(iri); label != "" {
		return " ! " + commentEscaper.Replace(table.Printable(label))
	}
	return ""
}

// ID returns the id of an IRI.
func (s *Speller) ID(iri owl.IRI) string {
	for _, note := range s.o.Notes(iri) {
		if s.inPlace && note.Property == ID && note.Origin.Line > 0 && s.o.Documents[note.Origin.Document].Syntax == Name {
			return idEscaper.Replace(note.Value.Literal.Text)
		}
	}
	if id, ok := iri.OBOID(); ok {
		if prefix, local, _ := strings.Cut(id, ":"); s.spaces[prefix] == "" || s.spaces[prefix]+owl.IRI(local) == iri {
			return idEscaper.Replace(id)
		}
	}
	for _, prefix := range s.prefixes {
		if local, ok := strings.CutPrefix(string(iri), string(s.spaces[prefix])); ok && lex.IsPlainName(local) {
			s.used[prefix] = true
			return prefix + ":" + local
		}
	}
	return idEscaper.Replace(string(iri))
}
