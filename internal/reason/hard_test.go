package reason

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ontokern/ontokern/internal/load"
	"github.com/ontokern/ontokern/internal/owl"
)

func parse(t *testing.T, axioms string) *owl.Ontology {
	t.Helper()
	o, err := load.Reader(t.Context(), "test.ofn", strings.NewReader("Prefix(:=<"+ex+">) Ontology("+axioms+")"), load.Options{})
	check(t, err)
	return o
}

// These need what small random ontologies seldom do, or what the reference cannot confirm.
func TestHardConsistency(t *testing.T) {
	const (
		endless = `SubClassOf(:A ObjectSomeValuesFrom(:r :A)) InverseFunctionalObjectProperty(:r)
			ClassAssertion(ObjectIntersectionOf(:A ObjectMaxCardinality(0 ObjectInverseOf(:r))) :a)`
		chain = `SubClassOf(:A ObjectSomeValuesFrom(:r :B)) SubClassOf(:B ObjectSomeValuesFrom(:r :C)) DisjointClasses(:A :B :C)
			SubClassOf(ObjectUnionOf(:A :B :C) ObjectHasValue(:s :o)) ClassAssertion(:A :a)`
		months      = `EquivalentClasses(:Month ObjectOneOf(:m1 :m2 :m3 :m4 :m5 :m6 :m7 :m8 :m9 :m10 :m11 :m12)) `
		thirteen    = `:n1 :n2 :n3 :n4 :n5 :n6 :n7 :n8 :n9 :n10 :n11 :n12 :n13`
		sevenAndSix = `DisjointClasses(:A :B) ClassAssertion(ObjectMinCardinality(7 :r :A) :a) ClassAssertion(ObjectMinCardinality(6 :r :B) :a)`
		keyed       = `HasKey(:A () (:p)) SubClassOf(:A DataSomeValuesFrom(:p xsd:boolean)) ClassAssertion(:A :a) ClassAssertion(:A :b) ClassAssertion(:A :c)`
	)
	hub := `ClassAssertion(ObjectMaxCardinality(2 :r) :a)`
	for n := range 40 {
		hub += fmt.Sprintf("ObjectPropertyAssertion(:r :a :n%d)", n)
	}
	for name, c := range map[string]struct {
		axioms     string
		consistent bool
	}{
		"only infinite models":             {endless, true},
		"an infinite path under a nominal": {endless + `SubClassOf(:A ObjectHasValue(:s :o)) ClassAssertion(ObjectMaxCardinality(3 ObjectInverseOf(:s)) :o)`, false},
		"room for three under a nominal":   {chain + `ClassAssertion(ObjectMaxCardinality(3 ObjectInverseOf(:s)) :o)`, true},
		"room for two under a nominal":     {chain + `ClassAssertion(ObjectMaxCardinality(2 ObjectInverseOf(:s)) :o)`, false},
		"two truth values for two keys":    {keyed + `DifferentIndividuals(:a :b)`, true},
		"two truth values for three keys":  {keyed + `DifferentIndividuals(:a :b :c)`, false},
		"one successor too many":           {`ClassAssertion(ObjectMinCardinality(5000 :r) :a) ClassAssertion(ObjectMaxCardinality(4999 :r) :a)`, false},
		"a billion successors":             {`ClassAssertion(ObjectMinCardinality(1000000000 :r :A) :a)`, true},
		"13 of 12 names":                   {months + `ClassAssertion(ObjectMinCardinality(13 :r :Month) :a)`, false},
		"12 of 12 names":                   {months + `ClassAssertion(ObjectMinCardinality(12 :r :Month) :a)`, true},
		"7 and 6 others of 12 names":       {months + `ObjectPropertyRange(:r :Month) ` + sevenAndSix, false},
		"7 and 6 others of at most 12":     {`ClassAssertion(ObjectMaxCardinality(12 :r) :a) ` + sevenAndSix, false},
		"13 names of 12 names":             {months + `EquivalentClasses(:B ObjectOneOf(` + thirteen + `)) SubClassOf(:B :Month) DifferentIndividuals(` + thirteen + `)`, false},
		"13 of two halves of 12": {`EquivalentClasses(:A ObjectOneOf(:m1 :m2 :m3 :m4 :m5 :m6)) EquivalentClasses(:B ObjectOneOf(:m7 :m8 :m9 :m10 :m11 :m12))
			ClassAssertion(ObjectMinCardinality(13 :r ObjectUnionOf(:A :B)) :a)`, false},
		"a hub's 40 neighbours as two": {hub + `DifferentIndividuals(:n7 :n30)`, true},
		"three different among them":   {hub + `DifferentIndividuals(:n7 :n30) DifferentIndividuals(:n7 :n21) ClassAssertion(:A :n21) ClassAssertion(ObjectComplementOf(:A) :n30)`, false},
		"all 256 bytes":                {`ClassAssertion(DataMinCardinality(256 :p xsd:byte) :a)`, true},
		"257 bytes":                    {`ClassAssertion(DataMinCardinality(257 :p xsd:byte) :a)`, false},
		// HermiT 1.3.8 finds this one inconsistent. Any two strings make a model.
		"a limit on other values": {`ClassAssertion(DataExactCardinality(2 :p xsd:string) :a) ClassAssertion(DataMaxCardinality(1 :p
			DataIntersectionOf(DataOneOf("0"^^xsd:integer "true"^^xsd:boolean) DataOneOf("a" "true"^^xsd:boolean))) :a)`, true},
		"a disjoint union of one class twice": {`DisjointUnion(:A :B :B) ClassAssertion(:B :a)`, false},
		"a value of an unknown datatype":      {`FunctionalDataProperty(:p) DataPropertyAssertion(:p :a "1 m"^^:length) DataPropertyAssertion(:p :a "100 cm"^^:length)`, true},
	} {
		if got := provedConsistent(t, parse(t, c.axioms)); (got == No) == c.consistent || got == Undecided && !strings.Contains(name, "unknown") {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestEntailment(t *testing.T) {
	const premise = `HasKey(:A () (:p)) SubClassOf(:B :A) ObjectPropertyAssertion(:r :a :b) ClassAssertion(ObjectSomeValuesFrom(:r :B) :b)
		TransitiveObjectProperty(:r) DatatypeDefinition(:small DatatypeRestriction(xsd:integer xsd:maxExclusive "3"^^xsd:integer))`
	r, err := New(t.Context(), parse(t, premise), Options{})
	check(t, err)
	for conclusion, want := range map[string]Answer{
		`HasKey(:B () (:p :q))`: Yes,
		`HasKey(:C () (:p))`:    Unknown,
		`HasKey(:A () (:q))`:    Unknown,
		`ObjectPropertyAssertion(:r :a _:x) ClassAssertion(:A _:x)`:                                     Yes,
		`ObjectPropertyAssertion(:r _:x _:y) ClassAssertion(:B _:y)`:                                    Yes,
		`ObjectPropertyAssertion(:r _:x :a)`:                                                            Unknown,
		`ObjectPropertyAssertion(:r _:x _:y) ObjectPropertyAssertion(:r _:y _:x)`:                       Undecided,
		`ClassAssertion(ObjectMinCardinality(2 :r) :a)`:                                                 Undecided,
		`DatatypeDefinition(:small DatatypeRestriction(xsd:integer xsd:maxInclusive "2"^^xsd:integer))`: Yes,
		`DatatypeDefinition(:small xsd:negativeInteger)`:                                                Unknown,
	} {
		answers, err := r.Entails(t.Context(), parse(t, conclusion))
		if check(t, err); answers[0] != want {
			t.Errorf("%s: got %v, want %s", conclusion, answers, want)
		}
	}
}

// A genus that many definitions share is indexed in another way than a rare atom.
func TestManyDefinitionsOnOneGenus(t *testing.T) {
	var axioms strings.Builder
	for n := range 300 {
		fmt.Fprintf(&axioms, "EquivalentClasses(:D%03d ObjectIntersectionOf(:Genus :X%d))", n, n)
	}
	axioms.WriteString(`SubClassOf(:Y :Genus) SubClassOf(:Z :Genus) ClassAssertion(:X7 :a) ClassAssertion(:X7 :b)
		ObjectPropertyRange(:r :Y) ObjectPropertyAssertion(:r :b :a) ClassAssertion(ObjectUnionOf(:Y :Z) :b)`)
	_, answers := tableOf(t, parse(t, axioms.String()))
	if answers[7].Yes.Len() != 2 || answers[8].Yes.Len() != 0 {
		t.Errorf("D007 has %d members and D008 %d, want 2 and 0", answers[7].Yes.Len(), answers[8].Yes.Len())
	}
}
