package export_test

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strings"
	"testing"

	"github.com/ontokern/ontokern/internal/export"
	"github.com/ontokern/ontokern/internal/load"
	"github.com/ontokern/ontokern/internal/owl"
)

const awkward = "=HYPERLINK(\"x\") <b>&amp;</b> ]]> \\\tnext\r\nline"

func read(t *testing.T, text string) *owl.Ontology {
	t.Helper()
	o, err := load.Reader(t.Context(), "input", strings.NewReader(text), load.Options{})
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return o
}

func write(t *testing.T, format export.Format, o *owl.Ontology, statements ...owl.Statement) string {
	t.Helper()
	var out bytes.Buffer
	if err := export.Write(&out, format, statements, o); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

var typing = owl.ClassAssertion{Class: owl.Class("x:/Cat"), Individual: "x:/tom"}

func TestAGuessKeepsItsMarkAndItsText(t *testing.T) {
	for _, format := range []export.Format{export.Turtle, export.RDFXML, export.Functional} {
		o := read(t, write(t, format, nil, export.Guess(typing, 0.875, awkward), export.Reviewed(owl.SubClassOf{Sub: typing.Class, Super: owl.Class("x:/Pet")}, 1, "")))
		guesses := o.Guesses()
		if len(guesses) != 1 || o.Len() != 2 || o.Warnings != nil {
			t.Fatalf("format %d: %d guesses among %d axioms", format, len(guesses), o.Len())
		}
		if s := o.Statement(guesses[0]); s.Axiom != typing || s.Annotations[0].Value.Literal.Text != "0.875" || s.Annotations[1].Value.Literal.Text != awkward {
			t.Errorf("format %d: %v", format, s)
		}
	}
}

func TestROBOTTemplate(t *testing.T) {
	o := read(t, `<x:/tom> <`+string(owl.Label)+`> "=1+1" . <x:/Cat> <`+string(owl.Label)+`> "a \"cat\"" .`)
	r := csv.NewReader(strings.NewReader(write(t, export.ROBOT, o, export.Guess(typing, 0.875, "-x\ty"), owl.Statement{Axiom: owl.SubClassOf{Sub: typing.Class, Super: owl.Class("x:/Pet")}})))
	r.Comma = '\t'
	rows, err := r.ReadAll()
	want := [][]string{
		{"ID", "label", "kind", "type", "unreviewedGuess", "confidence", "reason", "parent", "label of the value"},
		{"ID", "", "TYPE", "TI %", "AI " + string(owl.UnreviewedGuess), ">AT " + string(owl.Confidence) + "^^" + string(owl.XSDDouble), ">A " + string(owl.Reason), "SC %", ""},
		{"x:/tom", "'=1+1", "owl:NamedIndividual", "<x:/Cat>", "x:/Cat", "0.875", "'-x\ty", "", `a "cat"`},
		{"x:/Cat", `a "cat"`, "owl:Class", "", "", "", "", "<x:/Pet>", ""},
	}
	if err != nil || !slices.EqualFunc(rows, want, slices.Equal) {
		t.Errorf("%v\n got %q\nwant %q", err, rows, want)
	}
	// What ROBOT makes of the first row, beside a type that was there before.
	merged := read(t, `<x:/tom> a <x:/Cat>, <x:/Male> ; <`+string(owl.UnreviewedGuess)+`> <x:/Cat> .`)
	if guesses := merged.Guesses(); len(guesses) != 1 || merged.Statement(guesses[0]).Axiom != typing {
		t.Errorf("guesses: %v", guesses)
	}
}

func TestWhatAFormatCannotHoldIsRefused(t *testing.T) {
	spaced := owl.Statement{Axiom: owl.ClassAssertion{Class: typing.Class, Individual: "x:/a> . <x:/b"}}
	for format, s := range map[export.Format]owl.Statement{
		export.Turtle: spaced, export.Functional: spaced, export.RDFXML: export.Guess(typing, 1, "bell\a"),
		export.ROBOT: {Axiom: owl.SubClassOf{Sub: owl.ObjectComplementOf{Operand: typing.Class}, Super: typing.Class}},
	} {
		var out bytes.Buffer
		if err := export.Write(&out, format, []owl.Statement{s}, nil); err == nil || out.Len() > 0 {
			t.Errorf("format %d wrote %s", format, &out)
		}
	}
	if o := read(t, write(t, export.RDFXML, nil, spaced)); !o.Individuals.Has("x:/a> . <x:/b") {
		t.Errorf("individuals: %v", o.Individuals.All())
	}
}

func TestChangesAreWrittenInTheGraphsOwnVocabulary(t *testing.T) {
	const graph = `@prefix : <x:/> . :a :is :Cat . :b :is :Cat . :c a :Cat . :d :is :Cat ; a :Cat ; :job :Vet . :e :is :Cat . :Cat :under :Pet .`
	options := load.Options{TypeProperties: []string{"is", "job"}, SubClassProperties: []string{"under"}}
	reword := func(text string) *owl.Ontology {
		o, err := load.Reader(t.Context(), "graph", strings.NewReader(text), options)
		if err != nil {
			t.Fatal(err)
		}
		return o
	}
	typed := func(individual owl.Individual, class owl.Class) owl.Axiom {
		return owl.ClassAssertion{Class: "x:/" + class, Individual: "x:/" + individual}
	}
	for axiom, want := range map[owl.Axiom]string{
		typed("a", "Cat"): ":a :is :Cat .", typed("c", "Cat"): ":c a :Cat .", typed("d", "Cat"): ":d a :Cat ;\n    :is :Cat .",
		typed("a", "Vet"): ":a :job :Vet .", typed("a", "Dog"): ":a :is :Dog .",
		owl.SubClassOf{Sub: owl.Class("x:/Dog"), Super: owl.Class("x:/Pet")}: ":Dog :under :Pet .",
	} {
		var out strings.Builder
		if err := export.WriteExactly(&out, export.Turtle, []owl.Statement{{Axiom: axiom}}, reword(graph)); err != nil || !strings.HasSuffix(out.String(), want+"\n") {
			t.Errorf("want %s at the end of\n%s%v", want, &out, err)
		}
		if merged := reword(graph + write(t, export.Turtle, reword(graph), export.Guess(axiom, 0.5, ""))); len(merged.Guesses()) != 1 {
			t.Errorf("%s: %d guesses after merging", want, len(merged.Guesses()))
		}
	}
}
