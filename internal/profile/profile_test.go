package profile_test

import (
	"strings"
	"testing"

	"github.com/ontokern/ontokern/internal/load"
	"github.com/ontokern/ontokern/internal/profile"
)

func check(t *testing.T, axioms string) profile.Report {
	t.Helper()
	o, err := load.Reader(t.Context(), "input", strings.NewReader("Prefix(:=<x:/>) Ontology(\n"+axioms+")"), load.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return profile.Of(o)
}

func TestProfiles(t *testing.T) {
	const chain = "SubObjectPropertyOf(ObjectPropertyChain(:r :s) :t) "
	for axioms, want := range map[string]string{
		"SubClassOf(:A :B) ClassAssertion(:A :a) ClassAssertion(:B :A)": "DL EL QL RL",
		"SubClassOf(:A ObjectSomeValuesFrom(:r :B))":                    "DL EL QL",
		"SubClassOf(ObjectSomeValuesFrom(:r :B) :A)":                    "DL EL RL",
		"SubClassOf(owl:Thing :A)":                                      "DL EL QL",
		"SubClassOf(:A ObjectMaxCardinality(1 :r))":                     "DL RL",
		"SubClassOf(:A ObjectMaxCardinality(2 :r))":                     "DL",
		"SubClassOf(ObjectOneOf(:a :b) :A)":                             "DL RL",
		"InverseObjectProperties(:r :s)":                                "DL QL RL",
		`DataPropertyAssertion(:d :a "1"^^xsd:double)`:                  "DL RL",
		"ObjectPropertyAssertion(:r _:a _:b)":                           "DL RL",
		chain:                                                           "DL EL RL",
		chain + "ObjectPropertyRange(:t :A)":                            "DL RL",
		chain + "SubObjectPropertyOf(ObjectPropertyChain(:t :t) :t)":    "DL EL RL",

		chain + "SubObjectPropertyOf(ObjectPropertyChain(:t :u) :s)":                       "Full",
		chain + "SubObjectPropertyOf(:t :u) FunctionalObjectProperty(ObjectInverseOf(:u))": "Full",
		"ObjectPropertyDomain(:p :A) DataPropertyDomain(:p :A)":                            "Full",
		"DataPropertyRange(:d xsd:date)":                                                   "Full",
		"DatatypeDefinition(:S :T) DatatypeDefinition(:T :S)":                              "Full",
		"ObjectPropertyAssertion(:r _:a _:b) ObjectPropertyAssertion(:r _:b _:a)":          "Full",
		"SameIndividual(:a _:b)":                                                           "Full",
		"DLSafeRule(Body() Head())":                                                        "Full",
	} {
		if r := check(t, axioms); strings.Join(r.Names(), " ") != want {
			t.Errorf("%s: %v, want %s: %v", axioms, r, want, r.Violations)
		}
	}
}

func TestCausesAreCountedAndPlaced(t *testing.T) {
	r := check(t, "Declaration(Class(:A))\nSubClassOf(:A ObjectComplementOf(:B))\nSubClassOf(:B ObjectComplementOf(:A))")
	if v := r.Violations; len(v) != 1 || v[0].Profile != profile.EL || v[0].Count != 2 || v[0].First.Line != 3 {
		t.Errorf("%+v", r)
	}
}
