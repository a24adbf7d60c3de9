package hierarchy

import (
	"strings"
	"testing"

	"github.com/ontokern/ontokern/internal/load"
	"github.com/ontokern/ontokern/internal/owl"
)

func TestEveryWayToSayBroaderGivesOneHierarchy(t *testing.T) {
	const prefixes = "@prefix : <x:/> . @prefix skos: <" + owl.SKOS + "> . @prefix owl: <" + owl.OWL + "> . @prefix rdfs: <" + owl.RDFS + "> .\n"
	for _, text := range []string{
		":a skos:broader :b . :c a skos:Concept .",
		":b skos:narrowerTransitive :a . :c skos:inScheme :scheme .",
		"skos:broader a owl:AnnotationProperty . :a skos:broader :b . :c a :Topic . :Topic rdfs:subClassOf skos:Concept .",
		":kindOf a owl:ObjectProperty ; rdfs:subPropertyOf skos:broader . :a :kindOf :b . :scheme skos:hasTopConcept :c .",
		":a a owl:Class ; skos:broader :b ; skos:related :c .",
	} {
		o, err := load.Reader(t.Context(), "in", strings.NewReader(prefixes+text), load.Options{})
		if err != nil {
			t.Fatal(err)
		}
		want := owl.SubClassOf{Sub: owl.Class("x:/a"), Super: owl.Class("x:/b")}
		if view := ConceptsAsClasses(o); view == nil || view.Classes.Len() != 3 || len(view.Axioms) != 1 || view.Axioms[0].Axiom != owl.Axiom(want) {
			t.Errorf("%s: got the concepts %v", text, Concepts(o))
		}
	}
}
