package owl

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
)

const ex = "http://example.org/"

func build(statements ...Statement) *Ontology {
	b := Builder{Documents: []Document{{Path: "a.ttl", Prefixes: map[string]IRI{"ex": ex}}}}
	for _, s := range statements {
		b.Add(s)
	}
	return b.Build()
}

func texts(o *Ontology) (all []string) {
	for _, s := range o.Logical() {
		all = append(all, Text(s.Axiom))
	}
	return all
}

func TestOrderOfStatementsAndOperandsIsLost(t *testing.T) {
	a, b, r := Class(ex+"A"), Class(ex+"B"), ObjectProperty(ex+"r").Forward()
	statements := []Statement{
		{Axiom: DisjointClasses{b, a}}, {Axiom: DisjointClasses{a, b}},
		{Axiom: ClassAssertion{b, ex + "y"}}, {Axiom: ClassAssertion{a, "_:x"}},
		{Axiom: ObjectPropertyAssertion{r.Inverted(), ex + "y", ex + "z"}}, {Axiom: ObjectPropertyAssertion{r, ex + "z", ex + "y"}},
	}
	want := []string{
		"DisjointClasses(<" + ex + "A> <" + ex + "B>)",
		"ClassAssertion(<" + ex + "B> <" + ex + "y>)",
		"ClassAssertion(<" + ex + "A> _:x)",
		"ObjectPropertyAssertion(<" + ex + "r> <" + ex + "z> <" + ex + "y>)",
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range 20 {
		random.Shuffle(len(statements), func(i, j int) { statements[i], statements[j] = statements[j], statements[i] })
		if o := build(statements...); !slices.Equal(texts(o), want) || o.NamedIndividuals != 2 {
			t.Fatalf("got %q with %d named individuals", texts(o), o.NamedIndividuals)
		}
	}
	if got := texts(build(statements...).Without([]AxiomID{0, 2})); !slices.Equal(got, []string{want[1], want[3]}) {
		t.Errorf("Without left %q", got)
	}
}

func TestAGuessThatIsAlsoStatedIsNoGuess(t *testing.T) {
	mark := []Annotation{{Property: UnreviewedGuess, Value: AnnotationValue{Literal: Literal{Text: "true", Datatype: XSDBoolean}}}}
	for _, axiom := range []Axiom{ClassAssertion{Class(ex + "A"), ex + "x"}, SubClassOf{Class(ex + "A"), Class(ex + "B")}} {
		guess := Statement{Axiom: axiom, Annotations: mark}
		if n := len(build(guess, guess).Guesses()); n != 1 {
			t.Errorf("%s guessed twice: %d guesses", Text(axiom), n)
		}
		if n := len(build(guess, Statement{Axiom: axiom}).Guesses()); n != 0 {
			t.Errorf("%s guessed and stated: %d guesses", Text(axiom), n)
		}
	}
}

func TestResolve(t *testing.T) {
	o := build(
		Statement{Axiom: DisjointClasses{Class(ex + "Cello"), Class(ex + "Bow"), Class(ex + "old#Bow"), Class(OBO + "GO_1")}},
		Statement{Axiom: AnnotationAssertion{Label, OBO + "GO_1", AnnotationValue{Literal: String("cell's wall")}}})
	for name, want := range map[string]IRI{
		"<" + ex + "Bow>": ex + "Bow", ex + "Bow": ex + "Bow", "ex:Bow": ex + "Bow", " Cello ": ex + "Cello", "Thing": IRI(Thing),
		"GO:1": OBO + "GO_1", `'cell\'s wall'`: OBO + "GO_1", "cell's wall": OBO + "GO_1", "owl:Nothing": IRI(Nothing),
	} {
		if got, err := o.Resolve(name, ClassKind); err != nil || got.IRI != want {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
	for name, want := range map[string][]string{"Bow": {"<" + ex + "Bow>", "<" + ex + "old#Bow>"}, "celo": {"Cello"}} {
		var failure *NameError
		if _, err := o.Resolve(name, ClassKind); !errors.As(err, &failure) || !slices.Equal(failure.Candidates, want) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
