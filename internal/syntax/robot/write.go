// Package robot writes templates for `robot template`: a row of titles, a row of template strings,
// and a row for each axiom.
package robot

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/syntax/manchester"
	"github.com/ontokern/ontokern/internal/table"
)

// Write writes statements, with the labels that o gives beside the IRIs. An axiom that a template cannot say is an error.
func Write(out io.Writer, statements []owl.Statement, o *owl.Ontology) error {
	s := sheet{o: o}
	for _, statement := range statements {
		if err := s.add(statement); err != nil {
			return err
		}
	}
	w := csv.NewWriter(out)
	w.Comma = '\t'
	titles, templates := []string{"ID", "label", "kind"}, []string{"ID", "", "TYPE"}
	var columns []*column
	for _, c := range s.columns {
		columns = append(append(columns, c), c.notes...)
	}
	for _, c := range columns {
		titles, templates = append(titles, c.title), append(templates, c.template)
	}
	// ROBOT ignores a column without a template string, but an old one stops at it in a run of annotations.
	rows := [][]string{append(titles, "label of the value"), append(templates, "")}
	for _, r := range s.rows {
		cells := []string{string(r.subject.IRI), o.Label(r.subject.IRI), kinds[r.subject.Kind]}
		for _, c := range columns {
			cells = append(cells, r.cells[c])
		}
		rows = append(rows, append(cells, o.Label(r.value)))
	}
	for _, cells := range rows {
		for i := range cells { // ROBOT reads with opencsv, for which a backslash is an escape
			cells[i] = strings.ReplaceAll(table.Inert(cells[i]), `\`, `\\`)
		}
	}
	return w.WriteAll(rows)
}

var kinds = [...]string{
	owl.ClassKind: "owl:Class", owl.DatatypeKind: "owl:Datatype", owl.ObjectPropertyKind: "owl:ObjectProperty",
	owl.DataPropertyKind: "owl:DataProperty", owl.AnnotationPropertyKind: "owl:AnnotationProperty", owl.IndividualKind: "owl:NamedIndividual",
}

type sheet struct {
	o       *owl.Ontology
	columns []*column
	rows    []row
}

type column struct {
	title, template string
	notes           []*column // annotate this column's axiom, so they follow it
}

type row struct {
	subject owl.Entity
	value   owl.IRI
	cells   map[*column]string
}

// put fills the row's first free column with a template string, and adds one if there is none.
func (r *row) put(columns *[]*column, title, template, value string) *column {
	at := slices.IndexFunc(*columns, func(c *column) bool { return c.template == template && r.cells[c] == "" })
	if at < 0 {
		at, *columns = len(*columns), append(*columns, &column{title: title, template: template})
	}
	r.cells[(*columns)[at]] = value
	return (*columns)[at]
}

func (r *row) annotate(columns *[]*column, depth string, a owl.Annotation) *column {
	title, p, l := owl.IRI(a.Property).LocalName(), string(a.Property), a.Value.Literal
	switch {
	case a.Value.IRI != "":
		return r.put(columns, title, depth+"AI "+p, string(a.Value.IRI))
	case l.Language != "":
		return r.put(columns, title, depth+"AL "+p+"@"+l.Language, l.Text)
	case l.Datatype != owl.XSDString:
		return r.put(columns, title, depth+"AT "+p+"^^"+string(l.Datatype), l.Text)
	}
	return r.put(columns, title, depth+"A "+p, l.Text)
}

func (s *sheet) add(statement owl.Statement) error {
	r := row{cells: map[*column]string{}}
	var main *column
	notes := statement.Annotations
	relate := func(title, template string, members ...owl.Object) {
		if len(members) != 2 {
			return
		}
		if _, ok := named(members[0]); !ok && title != "type" && template[0] != 'S' {
			slices.Reverse(members)
		}
		r.subject, _ = named(members[0])
		if value, ok := named(members[1]); ok {
			r.value = value.IRI
			cell := string(value.IRI)
			if value.Kind == owl.ClassKind { // a class is parsed as Manchester syntax, in which a "#" outside brackets starts a comment
				cell = "<" + cell + ">"
			}
			main = r.put(&s.columns, title, template, cell)
		} else if c, ok := members[1].(owl.ClassExpression); ok {
			main = r.put(&s.columns, title, template, "("+manchester.Class(c, manchester.IRIs)+")")
		}
	}
	switch a := owl.Canonical(statement.Axiom).(type) {
	case owl.Declaration:
		r.subject, main = a.Entity, &column{}
	case owl.ClassAssertion:
		// ROBOT drops the annotations of a class assertion, so the mark goes on the individual, with the class as its value.
		if relate("type", "TI %", a.Individual, a.Class); statement.IsGuess() {
			if main = nil; r.value != "" {
				main = r.annotate(&s.columns, "", owl.Annotation{Property: owl.UnreviewedGuess, Value: owl.AnnotationValue{IRI: r.value}})
			}
			notes = slices.DeleteFunc(slices.Clone(notes), func(a owl.Annotation) bool { return a.Property == owl.UnreviewedGuess })
		}
	case owl.SubClassOf:
		relate("parent", "SC %", a.Sub, a.Super)
	case owl.EquivalentClasses:
		relate("equivalent class", "EC %", objects(a)...)
	case owl.DisjointClasses:
		relate("disjoint class", "DC %", objects(a)...)
	case owl.SubObjectPropertyOf:
		relate("parent property", "SP %", a.Sub, a.Super)
	case owl.SubDataPropertyOf:
		relate("parent property", "SP %", a.Sub, a.Super)
	case owl.EquivalentObjectProperties:
		relate("equivalent property", "EP %", objects(a)...)
	case owl.EquivalentDataProperties:
		relate("equivalent property", "EP %", objects(a)...)
	case owl.SameIndividual:
		relate("same individual", "SI %", objects(a)...)
	case owl.DifferentIndividuals:
		relate("different individual", "DI %", objects(a)...)
	case owl.ObjectPropertyAssertion:
		relate(owl.IRI(a.Property.Property).LocalName(), "I "+string(a.Property.Property), a.Subject, a.Object)
	case owl.AnnotationAssertion:
		r.subject, r.value = s.entity(a.Subject), a.Value.IRI
		main = r.annotate(&s.columns, "", owl.Annotation{Property: a.Property, Value: a.Value})
	}
	if main == nil || r.subject.IRI == "" || r.subject.IRI.Blank() {
		return fmt.Errorf("a ROBOT template cannot say %s: write Turtle, RDF/XML or functional syntax instead", owl.Text(statement.Axiom))
	}
	for _, n := range notes {
		r.annotate(&main.notes, ">", n)
	}
	s.rows = append(s.rows, r)
	return nil
}

// entity gives an IRI the first kind that the ontology has for it.
func (s *sheet) entity(iri owl.IRI) owl.Entity {
	for kind := range owl.IndividualKind + 1 {
		if e := (owl.Entity{Kind: kind, IRI: iri}); s.o.Has(e) {
			return e
		}
	}
	return owl.Entity{IRI: iri}
}

func objects[T owl.Object](items []T) []owl.Object {
	return slice.Map(items, func(item T) owl.Object { return item })
}

// named returns the entity that x is, if it is one with an IRI.
func named(x owl.Object) (e owl.Entity, ok bool) {
	owl.Entities(x, func(found owl.Entity) { e = found })
	if owl.Text(x) != "<"+string(e.IRI)+">" {
		return owl.Entity{}, false
	}
	return e, true
}
