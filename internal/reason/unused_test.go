package reason

import (
	"errors"
	"strings"
	"testing"

	"github.com/ontokern/ontokern/internal/owl"
)

func TestAxiomsOutsideDLAreNamed(t *testing.T) {
	o := parse(t, `TransitiveObjectProperty(:t) FunctionalObjectProperty(:t) DataPropertyRange(:p :colour) SubClassOf(:A ObjectMinCardinality(2 :t :C))
		SubClassOf(ObjectSomeValuesFrom(:t :C) :B) SubObjectPropertyOf(ObjectPropertyChain(:r :s :r) :s) ClassAssertion(ObjectUnionOf(:A :B) :a)`)
	r, answers := tableOf(t, o)
	var got []string
	for _, u := range r.Unused() {
		got = append(got, brief(owl.Text(o.Statement(u.Axiom).Axiom)))
	}
	want := "DataPropertyRange(p colour); FunctionalObjectProperty(t); SubObjectPropertyOf(ObjectPropertyChain(r s r) s)"
	if strings.Join(got, "; ") != want || answers[1].Answer(0) != Yes {
		t.Errorf("left out %q, and a is %s for B", got, answers[1].Answer(0))
	}
}

// provedConsistent is Yes only where every axiom is used or confirmed.
func provedConsistent(t *testing.T, o *owl.Ontology) Answer {
	t.Helper()
	r, err := New(t.Context(), o, Options{Strict: true})
	if refusal := new(ContradictionError); errors.As(err, &refusal) {
		return No
	}
	check(t, err)
	open, err := r.Unconfirmed(t.Context())
	if check(t, err); len(open) > 0 {
		return Undecided
	}
	return r.Consistent()
}

func TestAxiomsOutsideDLAreTestedOnTheModel(t *testing.T) {
	const (
		order     = `TransitiveObjectProperty(:t) IrreflexiveObjectProperty(:t) AsymmetricObjectProperty(:t) `
		path      = `ObjectPropertyAssertion(:t :a :b) ObjectPropertyAssertion(:t :b :c) `
		irregular = `SubObjectPropertyOf(ObjectPropertyChain(:r :s :r) :s) ObjectPropertyAssertion(:r :a :b) ObjectPropertyAssertion(:s :b :c) `
		lasts     = `DataPropertyAssertion(:p :a "P1D"^^xsd:duration) `
	)
	for axioms, want := range map[string]Answer{
		order:        Yes,
		order + path: Yes,
		order + path + `ObjectPropertyAssertion(:t :c :a)`:                                                                           Undecided,
		order + `ObjectPropertyAssertion(:t :a :a)`:                                                                                  No,
		order + `ClassAssertion(ObjectSomeValuesFrom(:t ObjectSomeValuesFrom(:t :A)) :a)`:                                            Yes,
		order + path + `SubClassOf(:A ObjectSomeValuesFrom(:r :A)) ClassAssertion(:A :a)`:                                            Yes,
		order + path + `ClassAssertion(ObjectMaxCardinality(1 :t) :a) DifferentIndividuals(:b :c)`:                                   Undecided,
		order + path + `ClassAssertion(ObjectMaxCardinality(2 :t) :a)`:                                                               Yes,
		order + `ClassAssertion(ObjectMinCardinality(2 :t :A) :a) ClassAssertion(ObjectAllValuesFrom(:t ObjectComplementOf(:A)) :a)`: No,
		irregular: Yes,
		lasts:     Yes,
		lasts + `DataPropertyRange(:p xsd:duration) FunctionalDataProperty(:p)`:                          Yes,
		lasts + `DataPropertyRange(:p xsd:integer)`:                                                      Undecided,
		lasts + `FunctionalDataProperty(:p) DataPropertyAssertion(:p :a "P2D"^^xsd:duration)`:            Undecided,
		`DataPropertyRange(:p xsd:duration) DataPropertyAssertion(:p :a "1"^^xsd:integer)`:               Undecided,
		`DataPropertyRange(:p xsd:duration) ClassAssertion(DataSomeValuesFrom(:p xsd:integer) :a)`:       Undecided,
		`ClassAssertion(DataSomeValuesFrom(:p xsd:time) :a) ClassAssertion(DataMaxCardinality(0 :p) :a)`: No,
	} {
		if got := provedConsistent(t, parse(t, axioms)); got != want {
			t.Errorf("got %s, want %s, for %s", got, want, axioms)
		}
	}
}

// Here any role may be counted. What is proved either way must agree with the direct semantics.
func TestVerdictsOutsideDLAgreeWithTheDirectSemantics(t *testing.T) {
	var tally [Undecided + 1]int
	unconfirmed := 0
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		g := newGenerator(seed, 4)
		g.outsideDL = true
		o := g.ontology().With(owl.ObjectPropertyCharacteristic{Characteristic: owl.Transitive, Property: g.complex(0)})
		got := provedConsistent(t, o)
		switch tally[got]++; {
		case got == No && countermodels(o, 4)(nil):
			t.Fatalf("seed %d: refuted an ontology with a model:\n%s", seed, brief(show(o)))
		case got == Yes && !countermodels(o, 4)(nil) && !countermodels(o, 6)(nil):
			unconfirmed++
			t.Logf("seed %d: no small model of\n%s", seed, brief(show(o)))
		}
	}
	if unconfirmed > int(*seeds/100) || tally[Undecided] == 0 || tally[Undecided] > tally[Yes] {
		t.Errorf("%d ontologies without the models that the reasoner claims; the answers number %v", unconfirmed, tally)
	}
}
