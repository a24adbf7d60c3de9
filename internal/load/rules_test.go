package load_test

import (
	"strings"
	"testing"

	"github.com/ontokern/ontokern/internal/export"
	"github.com/ontokern/ontokern/internal/load"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/syntax/manchester"
)

func TestARuleIsTheSameInEverySyntax(t *testing.T) {
	const want = "Rule: (r some A)(?x), p(?x, ?v), lessThan(?v, 5), r(?x, i), DifferentFrom(?x, i) -> A(?x)"
	for name, text := range map[string]string{
		"rule.ofn": `Prefix(:=<a:/>) Ontology(DLSafeRule(Annotation(rdfs:label "r") Body(ClassAtom(ObjectSomeValuesFrom(:r :A) Variable(:x))
			DataPropertyAtom(:p Variable(:x) Variable(:v)) BuiltInAtom(<` + owl.SWRLB + `lessThan> Variable(:v) "5"^^xsd:integer)
			ObjectPropertyAtom(:r Variable(:x) :i) DifferentIndividualsAtom(Variable(:x) :i)) Head(ClassAtom(:A Variable(:x)))))`,
		"rule.omn": "Prefix: : <a:/>\nOntology:\nDataProperty: p\nRule:\n (r some A)(?<a:/x>), p(?<a:/x>, ?v), <" + owl.SWRLB +
			"lessThan>(?v, 5), r(?<a:/x>, i), DifferentFrom (?<a:/x>, i) -> A(?<a:/x>)\nClass: A",
		"rule.owx": `<Ontology xmlns="` + owl.OWL + `" xml:base="a:/"><DLSafeRule><Body>
			<ClassAtom><ObjectSomeValuesFrom><ObjectProperty IRI="r"/><Class IRI="A"/></ObjectSomeValuesFrom><Variable IRI="x"/></ClassAtom>
			<DataPropertyAtom><DataProperty IRI="p"/><Variable IRI="x"/><Variable IRI="v"/></DataPropertyAtom>
			<BuiltInAtom IRI="` + owl.SWRLB + `lessThan"><Variable IRI="v"/><Literal datatypeIRI="` + owl.XSD + `integer">5</Literal></BuiltInAtom>
			<ObjectPropertyAtom><ObjectProperty IRI="r"/><Variable IRI="x"/><NamedIndividual IRI="i"/></ObjectPropertyAtom>
			<DifferentIndividualsAtom><Variable IRI="x"/><NamedIndividual IRI="i"/></DifferentIndividualsAtom>
			</Body><Head><ClassAtom><Class IRI="A"/><Variable IRI="x"/></ClassAtom></Head></DLSafeRule></Ontology>`,
		"rule.ttl": `@prefix : <a:/> . @prefix s: <http://www.w3.org/2003/11/swrl#> . @prefix owl: <` + owl.OWL + `> .
			:x a s:Variable . :v a s:Variable . :r a owl:ObjectProperty . [] a s:Imp ; s:body (
			[ a s:ClassAtom ; s:classPredicate [ a owl:Restriction ; owl:onProperty :r ; owl:someValuesFrom :A ] ; s:argument1 :x ]
			[ a s:DatavaluedPropertyAtom ; s:propertyPredicate :p ; s:argument1 :x ; s:argument2 :v ]
			[ a s:BuiltinAtom ; s:builtin <` + owl.SWRLB + `lessThan> ; s:arguments ( :v 5 ) ]
			[ a s:IndividualPropertyAtom ; s:propertyPredicate :r ; s:argument1 :x ; s:argument2 :i ]
			[ a s:DifferentIndividualsAtom ; s:argument1 :x ; s:argument2 :i ] ) ;
			s:head ( [ a s:ClassAtom ; s:classPredicate :A ; s:argument1 :x ] ) .`,
	} {
		o, err := load.Reader(t.Context(), name, strings.NewReader(text), load.Options{})
		if err != nil || o.Len() != 1 || o.Unread != nil || o.Individuals.Len() != 1 {
			t.Fatalf("%s: %v, %+v", name, err, o)
		}
		if got := manchester.Axiom(o.Axioms[0].Axiom, manchester.Labels(o)); got != want {
			t.Errorf("%s: got %s", name, got)
		}
		var written strings.Builder
		if err := export.Write(&written, export.Turtle, o.Axioms, o); err != nil {
			t.Fatal(err)
		}
		back, err := load.Reader(t.Context(), "back.ttl", strings.NewReader(written.String()), load.Options{})
		if err != nil || back.Len() != 1 || owl.Text(back.Axioms[0].Axiom) != owl.Text(o.Axioms[0].Axiom) {
			t.Errorf("%s does not read back (%v) from\n%s", name, err, &written)
		}
	}
}
