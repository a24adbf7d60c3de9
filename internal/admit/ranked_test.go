package admit

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ontokern/ontokern/internal/learn/learntest"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
)

// harmless is the plain reference: it classifies the ontology afresh with some axioms.
func harmless(t *testing.T, base *reason.Reasoner, axioms []owl.Axiom) bool {
	r, err := reason.New(t.Context(), base.Ontology().With(axioms...), reason.Options{Strict: true})
	if err != nil {
		return false
	}
	before, after := learntest.Must(base.Hierarchy(t.Context()))(t), learntest.Must(r.Hierarchy(t.Context()))(t)
	for c := range owl.ClassID(r.Ontology().Classes.Len()) {
		if after.Empty(c) != before.Empty(c) || !slices.Equal(after.Equivalents(c), before.Equivalents(c)) {
			return false
		}
	}
	return true
}

func texts(axioms []owl.Axiom) (all []string) {
	for _, a := range axioms {
		all = append(all, owl.Text(a))
	}
	return all
}

func TestRankedAgreesWithTheReasoner(t *testing.T) {
	const classes = 14
	for seed := range uint64(90) {
		random, expressive := rand.New(rand.NewPCG(seed, 0)), seed%3 > 0
		pick := func() int { return random.IntN(classes) }
		turtle := ":c0 a owl:Class . :r a owl:ObjectProperty ."
		for c := 1; c < classes; c++ {
			turtle += fmt.Sprintf(":c%d rdfs:subClassOf :c%d .\n", c, random.IntN(c))
		}
		turtle += fmt.Sprintf(":c%d owl:disjointWith :c%d .\n", classes-1, classes-2)
		if expressive {
			turtle += fmt.Sprintf(`:d owl:equivalentClass [ owl:intersectionOf ( :c%d :c%d ) ] . :r rdfs:range :c%d . :u a :c%d , :c%d .
				:r a owl:FunctionalProperty . [] a owl:AllDifferent ; owl:members ( :u :v :w ) .
				:c%d rdfs:subClassOf [ a owl:Restriction ; owl:onProperty :r ; owl:someValuesFrom :c%d ] .`, pick(), pick(), pick(), pick(), pick(), pick(), pick())
		}
		base := learntest.Know(t, turtle).Reasoner
		o, h := base.Ontology(), learntest.Must(base.Hierarchy(t.Context()))(t)
		individual := func() owl.Individual { return o.Individuals.At(owl.IndividualID(random.IntN(3))) }
		var ranked, greedy, got []owl.Axiom
		for range 30 {
			sub, super := owl.ClassID(pick()), owl.ClassID(pick())
			var a owl.Axiom = owl.SubClassOf{Sub: o.Classes.At(sub), Super: o.Classes.At(super)}
			if seed%3 == 2 {
				a = owl.ObjectPropertyAssertion{Property: o.ObjectProperties.At(0).Forward(), Subject: individual(), Object: individual()}
			}
			if !h.Subsumes(super, sub) && !h.Empty(super) && !slices.Contains(texts(ranked), owl.Text(a)) {
				if ranked = append(ranked, a); harmless(t, base, append(slices.Clip(greedy), a)) {
					greedy = append(greedy, a)
				}
			}
		}
		for n, ok := range learntest.Must((&Checker{Base: base}).Ranked(t.Context(), nil, ranked))(t) {
			if ok {
				got = append(got, ranked[n])
			}
		}
		if !harmless(t, base, got) || 2*len(got) < len(greedy) || !expressive && !slices.Equal(texts(got), texts(greedy)) {
			t.Errorf("seed %d: admitted %v, and one by one %v", seed, got, greedy)
		}
	}
}

func TestNothingIsAdmittedThatProvesWhatWasDenied(t *testing.T) {
	for denied, want := range map[string][]bool{"-rex:Animal": {false, true}, "-Dog<Pet": {true, true}} {
		got, err := pets(t).Ranked(t.Context(), []Claim{claim(denied)}, []owl.Axiom{claim("rex:Dog").Axiom, claim("tom:Pet").Axiom})
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("with %s: %v, %v", denied, got, err)
		}
	}
	got, err := pets(t).Ranked(t.Context(), []Claim{claim("-Dog<Pet")}, []owl.Axiom{claim("Animal<Pet").Axiom, claim("Cat<Pet").Axiom})
	if err != nil || !slices.Equal(got, []bool{false, true}) {
		t.Errorf("parents: %v, %v", got, err)
	}
}
