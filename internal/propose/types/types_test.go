package types

import (
	"context"
	"fmt"
	"testing"

	"github.com/ontokern/ontokern/internal/learn/learntest"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/reason"
)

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
