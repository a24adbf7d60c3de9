// Package export writes axioms in the forms that ontology tools open and merge.
package export

import (
	"cmp"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/rdf"
	"github.com/ontokern/ontokern/internal/syntax/functional"
	"github.com/ontokern/ontokern/internal/syntax/lex"
	"github.com/ontokern/ontokern/internal/syntax/obo"
	"github.com/ontokern/ontokern/internal/syntax/rdfowl"
	"github.com/ontokern/ontokern/internal/syntax/rdfxml"
	"github.com/ontokern/ontokern/internal/syntax/robot"
	"github.com/ontokern/ontokern/internal/syntax/turtle"
)

// A Format is a syntax that can be written.
type Format uint8

// The formats.
const (
	Turtle Format = iota
	RDFXML
	Functional
	ROBOT
	OBO
	SHACL
	NTriples
	Update // of SPARQL
)

// Guess returns a suggestion as an axiom, with its confidence, its reason and the mark that nobody has reviewed it.
func Guess(a owl.Axiom, confidence float64, reason string) owl.Statement {
	s := Reviewed(a, confidence, reason)
	s.Annotations = append(s.Annotations, note(owl.UnreviewedGuess, "true", owl.XSDBoolean))
	return s
}

// Reviewed is Guess for a suggestion that a person has accepted, so it has no mark.
func Reviewed(a owl.Axiom, confidence float64, reason string) owl.Statement {
	var notes []owl.Annotation
	if !math.IsNaN(confidence) {
		notes = append(notes, note(owl.Confidence, strconv.FormatFloat(confidence, 'g', 9, 64), owl.XSDDouble))
	}
	if reason != "" {
		notes = append(notes, note(owl.Reason, reason, owl.XSDString))
	}
	return owl.Statement{Axiom: a, Annotations: notes}
}

func note(p owl.AnnotationProperty, text string, datatype owl.Datatype) owl.Annotation {
	return owl.Annotation{Property: p, Value: owl.AnnotationValue{Literal: owl.Literal{Text: text, Datatype: datatype}}}
}

// Write writes statements as an ontology without a name, which declares the entities that it uses.
// Prefixes and labels come from about, which may be nil. If the format cannot hold some axiom or
// name, it is an error and nothing is written.
func Write(w io.Writer, format Format, statements []owl.Statement, about *owl.Ontology) error {
	if format != ROBOT && format != Update && format != OBO && format != SHACL {
		statements = append(declarations(statements), statements...)
	}
	return WriteExactly(w, format, statements, about)
}

// WriteExactly is Write without the declarations, for axioms to subtract: a tool would subtract those too.
func WriteExactly(w io.Writer, format Format, statements []owl.Statement, about *owl.Ontology) error {
	if about == nil {
		about = new(owl.Builder).Build()
	}
	switch format {
	case SHACL:
		return writeShapes(w, statements, about)
	case Update:
		return WriteUpdate(w, nil, statements, about)
	case OBO:
		return obo.Write(w, statements, about)
	case Functional:
		return functional.Write(w, statements, prefixes(about))
	}
	switch statements = Reworded(statements, about.Wording); format { // these are triples, or become triples
	case ROBOT:
		return robot.Write(w, statements, about)
	case NTriples:
		lines, _, err := triplesOf(statements, "n")
		if err == nil {
			_, err = io.WriteString(w, strings.Join(lines, ""))
		}
		return err
	}
	g := rdfowl.EncodeOntology(statements)
	if g.Prefixes = prefixes(about); format == RDFXML {
		return rdfxml.Write(w, g)
	}
	return turtle.Write(w, g)
}

// Reworded states types and superclasses with the properties that the user's graph has for them.
func Reworded(statements []owl.Statement, wording owl.Wording) (out []owl.Statement) {
	for _, s := range statements {
		var predicates *owl.Predicates
		var subject owl.IRI
		var class owl.Class
		switch a := s.Axiom.(type) {
		case owl.ClassAssertion:
			predicates, subject = wording.Type, owl.IRI(a.Individual)
			class, _ = a.Class.(owl.Class)
		case owl.SubClassOf:
			sub, _ := a.Sub.(owl.Class)
			predicates, subject = wording.SubClassOf, owl.IRI(sub)
			class, _ = a.Super.(owl.Class)
		}
		if predicates == nil || subject == "" || class == "" {
			out = append(out, s)
			continue
		}
		for _, p := range predicates.Of(subject, owl.IRI(class)) {
			triple := s
			if !p.Reserved() {
				triple.Axiom = owl.AnnotationAssertion{Property: owl.AnnotationProperty(p), Subject: subject, Value: owl.AnnotationValue{IRI: owl.IRI(class)}}
			}
			out = append(out, triple)
		}
	}
	return out
}

// declarations returns those that the statements lack. Without them, a tool must guess the kind of each property.
func declarations(statements []owl.Statement) (missing []owl.Statement) {
	done := map[owl.Entity]bool{}
	for _, s := range statements {
		if d, ok := s.Axiom.(owl.Declaration); ok {
			done[d.Entity] = true
		}
	}
	declare := func(e owl.Entity) {
		if !done[e] && !e.IRI.Blank() && !e.IRI.Reserved() {
			missing = append(missing, owl.Statement{Axiom: owl.Declaration{Entity: e}})
		}
		done[e] = true
	}
	for _, s := range statements {
		for _, a := range s.Annotations {
			owl.Entities(a, declare)
		}
		owl.Entities(s.Axiom, declare)
	}
	return missing
}

// prefixes returns the standard prefixes, and then the documents' own that do not clash with them.
func prefixes(o *owl.Ontology) []rdf.Prefix {
	all := []rdf.Prefix{{Name: "owl", IRI: owl.OWL}, {Name: "rdf", IRI: owl.RDF}, {Name: "rdfs", IRI: owl.RDFS},
		{Name: "xsd", IRI: owl.XSD}, {Name: "ontokern", IRI: owl.Ontokern}}
	add := func(name string, iri owl.IRI) {
		usable := name == "" || lex.IsPlainName(name) && name[0] != '_' && !strings.HasPrefix(strings.ToLower(name), "xml")
		if usable && rdf.IsAbsolute(string(iri)) && !slices.ContainsFunc(all, func(p rdf.Prefix) bool { return p.Name == name || p.IRI == string(iri) }) {
			all = append(all, rdf.Prefix{Name: name, IRI: string(iri)})
		}
	}
	for _, d := range o.Documents {
		for _, name := range slices.Sorted(maps.Keys(d.Prefixes)) {
			add(name, d.Prefixes[name])
		}
	}
	add("obo", owl.OBO)
	add("skos", owl.SKOS)
	slices.SortFunc(all, func(a, b rdf.Prefix) int { return cmp.Compare(a.Name, b.Name) })
	return all
}
