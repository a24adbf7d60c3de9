package types

import (
	"context"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ontokern/ontokern/internal/admit"
	"github.com/ontokern/ontokern/internal/learn/learntest"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/reason"
)

func TestPutsBackLostTypes(t *testing.T) {
	for instead, least := range map[string]float64{"": 0.9, "Pet": 0.8, "Animal": 0.55} {
		got := suggested(t, pets(200, voice, every(instead)), least)
		for i := 0; i < 200; i += 5 {
			if _, ok := got[fmt.Sprint("i", i, " ", kind(i))]; !ok || len(got) != 40 {
				t.Fatalf("%q: %d suggestions, and %v that i%d is a %s", instead, len(got), ok, i, kind(i))
			}
		}
	}
}

func TestPutsBackSingleTypesWhereClassesOverlap(t *testing.T) {
	// All singers are people, and one in twenty has lost that. Half of the people are painters, which nothing tells.
	r := rand.New(rand.NewPCG(1, 0))
	var text strings.Builder
	for i := range 600 {
		fmt.Fprintf(&text, ":c%d a :City , :Place . :p%[1]d a :Singer ; :bornIn :c%d .\n", i, r.IntN(600))
		if i%20 != 0 {
			fmt.Fprintf(&text, ":p%d a :Person .\n", i)
		}
		if r.IntN(2) == 0 {
			fmt.Fprintf(&text, ":p%d a :Painter .\n", i)
		}
	}
	got := suggested(t, text.String(), 0.5)
	for cell := range got {
		if !strings.HasSuffix(cell, "0 Person") {
			t.Fatalf("%+v", got[cell])
		}
	}
	if len(got) < 20 {
		t.Errorf("%d of 30 lost types are suggested", len(got))
	}
}

func TestLearnsFromFewTypedIndividuals(t *testing.T) {
	if got := suggested(t, pets(300, voice, func(i int) string { return map[bool]string{true: kind(i)}[i < 30] }), 0.6); len(got) != 270 {
		t.Errorf("%d suggestions", len(got))
	}
}

func TestLeavesAKindOfItsOwnAlone(t *testing.T) {
	// Rabbits are plain pets: they are typed no further, and are unlike cats and dogs.
	sound := func(i int) string { return map[bool]string{true: "nothing", false: voice(i)}[i%5 == 0] }
	dates := pets(200, voice, func(int) string { return "Cat" })
	for i := range 100 {
		dates += fmt.Sprintf(":d%d :year %d .\n", i, 1900+i)
	}
	for _, text := range []string{pets(200, sound, every("Pet")), dates} {
		for _, row := range suggested(t, text, 0.5) {
			t.Fatalf("%+v", row)
		}
	}
}

func TestShuffledTypesGiveNothingConfident(t *testing.T) {
	for seed := range uint64(10) {
		r := rand.New(rand.NewPCG(seed, 0))
		text := pets(200, func(int) string { return fmt.Sprint(r.IntN(8)) }, every("Pet"))
		for i := range 600 {
			text += fmt.Sprintf(":i%d :knows :i%d .\n", i%200, r.IntN(200))
		}
		if got := suggested(t, text, 0.85); len(got) > 0 {
			t.Errorf("seed %d: %+v", seed, slices.Collect(maps.Keys(got)))
		}
	}
}

func TestConfidenceIsCalibrated(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	in := input(t, pets(3000, func(i int) string { return voice(i + r.IntN(4)/3) }, every(""))) // one in four is misheard
	got, off := proposed(t, in, &Proposer, proposal.Request{MinConfidence: 0.5, Classes: []string{"Cat", "Dog"}}), 0.0
	for _, row := range got {
		off += math.Abs(row.Confidence-0.75) / float64(len(got))
	}
	if len(got) != 600 || off > 0.05 {
		t.Errorf("%d confidences are off by %.3f on average", len(got), off)
	}
}

func TestAlternativesAreRankedForEveryone(t *testing.T) {
	var text strings.Builder
	for i := range 400 {
		fmt.Fprintf(&text, ":i%d a :C%d ; :r :t%[2]d .\n", i, i/4)
	}
	in := input(t, text.String())
	if got := learntest.Must(in.List(t.Context(), &Proposer, proposal.Request{Top: 50}))(t); len(got) != 50*500 {
		t.Errorf("%d rows for 500 individuals", len(got))
	}
}

func TestSuggestionsAreUnknownAndConsistentTogether(t *testing.T) {
	// i0 and i10 both sound like cats, but a cat's friends are dogs.
	text := `:Cat rdfs:subClassOf :Pet , [ a owl:Restriction ; owl:onProperty :friend ; owl:allValuesFrom :Dog ] ; owl:disjointWith :Dog .
		:Dog rdfs:subClassOf :Pet . :i0 :friend :i10 .`
	for i := range 100 {
		if text += fmt.Sprintf(":i%d :says :%s .\n", i, []string{"miaow", "woof"}[i%2]); i%5 != 0 {
			text += fmt.Sprintf(":i%d a :%s .\n", i, []string{"Cat", "Dog"}[i%2])
		}
	}
	w := learntest.Know(t, text)
	in := proposal.NewInput(w.Ontology, proposal.Settings{}, func(context.Context) (*reason.Reasoner, error) { return w.Reasoner, nil })
	var axioms []owl.Axiom
	for _, c := range learntest.Must(in.List(t.Context(), &Proposer, proposal.Request{MinConfidence: 0.5, Implied: true}))(t) {
		if _, proved, _ := w.Reasoner.ExplainMember(t.Context(), w.Individual(owl.IRI(c.Key("").Subject).LocalName()), owl.Class(c.Key("").Object)); proved {
			t.Errorf("%v is proved", c.Key(""))
		}
		axioms = append(axioms, c.Add...)
	}
	if _, err := reason.New(t.Context(), w.Ontology.Apply(axioms, nil), reason.Options{Strict: true}); err != nil || len(axioms) != 39 {
		t.Errorf("%d suggestions: %v", len(axioms), err)
	}
}

func TestDecisionsAreExamplesAndGuessesAreNot(t *testing.T) {
	text := pets(60, voice, func(int) string { return "" }) + ":Cat a owl:Class . :Dog a owl:Class ."
	in := input(t, text)
	var accepted []owl.Axiom
	for i := range 30 {
		accepted = append(accepted, stated(fmt.Sprint("i", i), kind(i)))
		text += fmt.Sprintf(":i%d a :%s . [] a owl:Axiom ; owl:annotatedSource :i%[1]d ; owl:annotatedTarget :%[2]s ; ontokern:unreviewedGuess true ;"+
			" owl:annotatedProperty <%[3]stype> .\n", i, kind(i), owl.RDF)
	}
	kinds := proposal.Request{MinConfidence: 0.1, Classes: []string{"Cat", "Dog"}}
	if got := proposed(t, input(t, text), &Proposer, kinds); len(got) > 0 {
		t.Errorf("%d suggestions from guesses", len(got))
	}
	in = in.With(in.Ontology.Apply(accepted, nil))
	before := proposed(t, in, &Proposer, kinds)["i58 Cat"].Confidence
	in = in.With(in.Ontology)
	for i := 30; i < 58; i += 2 {
		in.Decided = append(in.Decided, admit.Claim{Axiom: stated(fmt.Sprint("i", i), "Cat"), Denied: true})
	}
	after := proposed(t, in, &Proposer, kinds)
	if _, again := after["i30 Cat"]; again || before < 0.85 || after["i58 Cat"].Confidence > before-0.2 || after["i59 Dog"].Confidence < 0.7 {
		t.Errorf("a cat has %v before the rejections and %v after, and a dog %v", before, after["i58 Cat"].Confidence, after["i59 Dog"].Confidence)
	}
}

func TestMembersAreGuessedThroughAnExpression(t *testing.T) {
	text := pets(200, voice, every("")) + ":ann :owns :i0 . :bob :owns :i5 . :cy :owns :i2 ."
	for i := 8; i < 200; i += 2 {
		text += fmt.Sprintf(":i%d :sleepsIn :basket .\n", i)
	}
	w, in := learntest.Know(t, text), input(t, text)
	for _, c := range []struct {
		expression, individual string
		member                 bool
	}{
		{"Cat", "i0", true}, {"Cat", "i5", false}, {"not Cat", "i5", true}, {"Cat or Dog", "i5", true}, {"Pet and not Dog", "i5", false},
		{"owns some Cat", "ann", true}, {"owns only Cat", "bob", false}, {"sleepsIn value basket", "i6", true}, {"sleepsIn value basket", "i3", false},
	} {
		got := learntest.Must(Members(t.Context(), in, w.Parse(c.expression), []owl.IndividualID{w.Individual(c.individual)}, 0.7, true))(t)
		if len(got) != 1 || got[0].Member != c.member || got[0].Signs[0].Such == 0 {
			t.Errorf("%+v: %+v", c, got)
		}
	}
}

func TestAClassWithoutMembersLearnsFromTheNamesOfOthers(t *testing.T) {
	for _, habit := range []bool{true, false} {
		text := ":West rdfs:subClassOf :Region . :theWest a :Region .\n"
		regions := strings.Fields("North South East Centre Coast Isles Hills Lakes Moors Downs Fens Dales")
		for i, region := range regions {
			if !habit {
				i++
			}
			text += fmt.Sprintf(":%s rdfs:subClassOf :Region . :the%[1]s a :%s .\n", region, regions[i%len(regions)])
		}
		if _, got := suggested(t, text, 0.5)["theWest West"]; got != habit {
			t.Errorf("habit %v: %+v", habit, suggested(t, text, 0)["theWest West"].Confidence)
		}
	}
}
