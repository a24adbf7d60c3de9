package obo

import (
	"cmp"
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

// Write writes links and equivalences between named classes as one stanza for each subclass, with their annotations as qualifiers
// and the labels of o as comments. Any other axiom is an error.
func Write(w io.Writer, statements []owl.Statement, o *owl.Ontology) error {
	s := shortener{spaces: map[string]owl.IRI{}, used: map[string]bool{}}
	for _, d := range o.Documents {
		if d.Syntax == Name { // OWLAPI ignores an idspace, so only those are used that the user's own files depend on
			maps.Copy(s.spaces, d.Prefixes)
		}
	}
	s.prefixes = slices.DeleteFunc(slices.Sorted(maps.Keys(s.spaces)), func(p string) bool { return !lex.IsPlainName(p) || p == "urn" })
	clause := func(tag string, class owl.Class, qualifiers []string) string {
		line := tag + ": " + s.id(owl.IRI(class))
		if qualifiers != nil {
			line += " {" + strings.Join(qualifiers, ", ") + "}"
		}
		if label := o.Label(owl.IRI(class)); label != "" {
			line += " ! " + commentEscaper.Replace(table.Printable(label))
		}
		return line + "\n"
	}
	var order, parents []owl.Class
	stanzas := map[owl.Class]string{}
	for _, statement := range statements {
		link, _ := statement.Axiom.(owl.SubClassOf)
		tag := "is_a"
		if pair, ok := statement.Axiom.(owl.EquivalentClasses); ok && len(pair) == 2 {
			link, tag = owl.SubClassOf{Sub: pair[0], Super: pair[1]}, "equivalent_to"
		}
		sub, named := link.Sub.(owl.Class)
		super, also := link.Super.(owl.Class)
		if !named || !also {
			return fmt.Errorf("OBO stanzas are written for links between named classes, and not for %s", owl.Text(statement.Axiom))
		}
		if stanzas[sub] == "" {
			order, stanzas[sub] = append(order, sub), "\n[Term]\n"+clause("id", sub, nil)
		}
		var qualifiers []string
		for _, a := range statement.Annotations {
			name := cmp.Or(qualifierNames[a.Property], string(a.Property))
			qualifiers = append(qualifiers, name+`="`+quotedEscaper.Replace(table.WithoutControls(a.Value.Literal.Text+string(a.Value.IRI)))+`"`)
		}
		stanzas[sub] += clause(tag, super, qualifiers)
		parents = append(parents, super)
	}
	for _, parent := range parents { // pronto refuses a link to a term without a stanza
		if stanzas[parent] == "" {
			order, stanzas[parent] = append(order, parent), "\n[Term]\n"+clause("id", parent, nil)
		}
	}
	var text strings.Builder
	text.WriteString("format-version: 1.2\n")
	for _, prefix := range slices.Sorted(maps.Keys(s.used)) {
		fmt.Fprintf(&text, "idspace: %s %s\n", prefix, idEscaper.Replace(string(s.spaces[prefix])))
	}
	for _, class := range order {
		text.WriteString(stanzas[class])
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// A shortener turns IRIs into ids that read back as them.
type shortener struct {
	spaces   map[string]owl.IRI
	prefixes []string
	used     map[string]bool
}

func (s shortener) id(iri owl.IRI) string {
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
