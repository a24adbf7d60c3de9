package obo

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/table"
)

// A spelling is a clause without its qualifiers. Its comment is the label of about.
type spelling struct {
	text  string
	about owl.IRI
}

func quoted(text string) string {
	return `"` + quotedEscaper.Replace(table.WithoutControls(text)) + `"`
}

// Clauses returns the lines that state an axiom, and the entity in whose stanza they stand. A declaration has none.
func (s *Speller) Clauses(statement owl.Statement) (subject owl.Entity, lines []string, err error) {
	subject, clauses := s.spell(statement.Axiom)
	if subject.IRI == "" || subject.IRI.Blank() || Header(subject.Kind) == "" {
		return subject, nil, fmt.Errorf("OBO has no clause for %s", owl.Text(statement.Axiom))
	}
	var qualifiers []string
	for _, a := range statement.Annotations {
		qualifiers = append(qualifiers, cmp.Or(qualifierNames[a.Property], string(a.Property))+"="+quoted(a.Value.Literal.Text+string(a.Value.IRI)))
	}
	for i, c := range clauses {
		if qualifiers != nil && i == 0 {
			c.text += " {" + strings.Join(qualifiers, ", ") + "}"
		}
		lines = append(lines, c.text+s.comment(c.about))
	}
	return subject, lines, nil
}

// spell returns no subject for an axiom that OBO cannot say.
func (s *Speller) spell(axiom owl.Axiom) (subject owl.Entity, clauses []spelling) {
	whole := true
	// add appends a clause of named things. A restriction "some" counts as its property and its class.
	add := func(tag string, values ...owl.Object) {
		c := spelling{text: tag + ":"}
		for _, v := range values {
			if some, ok := v.(owl.ObjectSomeValuesFrom); ok && (tag == "relationship" || tag == "intersection_of") && !some.Property.Inverse {
				c.text, v = c.text+" "+s.ID(owl.IRI(some.Property.Property)), some.Filler
			}
			c.about = owl.EntityOf(v).IRI
			c.text, whole = c.text+" "+s.ID(c.about), whole && c.about != "" && !c.about.Blank()
		}
		clauses = append(clauses, c)
	}
	pair := func(tag string, a, b owl.Object) {
		subject = owl.EntityOf(a)
		add(tag, b)
	}
	switch a := axiom.(type) {
	case owl.Declaration:
		subject = a.Entity
	case owl.SubClassOf:
		if _, named := a.Super.(owl.Class); named {
			pair("is_a", a.Sub, a.Super)
		} else {
			pair("relationship", a.Sub, a.Super)
		}
	case owl.EquivalentClasses:
		for i := 0; len(a) == 2 && i < 2 && subject.IRI == ""; i++ {
			if parts, defined := a[1-i].(owl.ObjectIntersectionOf); defined {
				subject = owl.EntityOf(a[i])
				for _, part := range parts {
					add("intersection_of", part)
				}
			} else if owl.EntityOf(a[i]).IRI != "" {
				pair("equivalent_to", a[i], a[1-i])
			}
		}
	case owl.DisjointClasses:
		whole = len(a) == 2
		pair("disjoint_from", a[0], a[len(a)-1])
	case owl.SubObjectPropertyOf:
		pair("is_a", a.Sub, a.Super)
	case owl.ObjectPropertyDomain:
		pair("domain", a.Property, a.Domain)
	case owl.ObjectPropertyRange:
		pair("range", a.Property, a.Range)
	case owl.InverseObjectProperties:
		pair("inverse_of", a.First, a.Second)
	case owl.SubPropertyChainOf:
		subject, whole = owl.EntityOf(a.Super), len(a.Chain) == 2
		add("holds_over_chain", a.Chain[0], a.Chain[len(a.Chain)-1])
		clauses[0].about = ""
	case owl.ObjectPropertyCharacteristic:
		for tag, characteristic := range characteristics {
			if characteristic == a.Characteristic {
				subject, clauses = owl.EntityOf(a.Property), []spelling{{text: tag + ": true"}}
			}
		}
	case owl.ClassAssertion:
		pair("instance_of", a.Individual, a.Class)
	case owl.ObjectPropertyAssertion:
		subject = owl.EntityOf(a.Subject)
		add("relationship", a.Property, a.Object)
	case owl.AnnotationAssertion:
		subject = owl.Entity{Kind: owl.ClassKind, IRI: a.Subject}
		for _, kind := range []owl.Kind{owl.IndividualKind, owl.ObjectPropertyKind, owl.ClassKind} {
			if s.o.Has(owl.Entity{Kind: kind, IRI: a.Subject}) {
				subject.Kind = kind
			}
		}
		clauses = []spelling{{text: s.note(a)}}
	}
	if !whole {
		return owl.Entity{}, nil
	}
	return subject, clauses
}

func (s *Speller) note(a owl.AnnotationAssertion) string {
	switch text := a.Value.Literal.Text; {
	case a.Value.IRI != "":
		return "property_value: " + s.ID(owl.IRI(a.Property)) + " " + s.ID(a.Value.IRI)
	case a.Property == owl.Label:
		return "name: " + strings.ReplaceAll(quotedEscaper.Replace(table.WithoutControls(text)), `\"`, `"`)
	case a.Property == Definition:
		return "def: " + quoted(text) + " []"
	case a.Property == ExactSynonym:
		return "synonym: " + quoted(text) + " EXACT []"
	default:
		return "property_value: " + s.ID(owl.IRI(a.Property)) + " " + quoted(text) + " xsd:string"
	}
}
