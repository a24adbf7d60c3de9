package axioms

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ontokern/ontokern/internal/learn/learntest"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
)

// domains returns the confidence of each domain, where 60 students have an adviser and some other persons have none.
func domains(t *testing.T, others int) map[string]float64 {
	var turtle strings.Builder
	turtle.WriteString(":Student rdfs:subClassOf :Person .\n")
	for i := range 60 {
		fmt.Fprintf(&turtle, ":s%d a :Student ; :advisedBy :a%d . :b%d a :Book .\n", i, i%7, i)
	}
	for i := range others {
		fmt.Fprintf(&turtle, ":p%d a :Person .\n", i)
	}
	found, in := map[string]float64{}, proposal.NewInput(learntest.Know(t, turtle.String()).Ontology, proposal.Settings{}, nil)
	for _, p := range learntest.Must(train(t.Context(), in))(t).(*model).patterns {
		if a, ok := p.axiom.(owl.ObjectPropertyDomain); ok {
			for _, name := range []string{"Student", "Person"} {
				if strings.Contains(owl.Text(a.Domain), name) {
					found[name] = p.confidence
				}
			}
		}
	}
	return found
}

func TestANarrowDomainNeedsMembersOfTheParentThatLackTheProperty(t *testing.T) {
	if got := domains(t, 0); got["Student"] == 0 || got["Student"] >= likely || got["Person"] < 0.9 {
		t.Errorf("where all persons are students: %v", got)
	}
	if got := domains(t, 60); got["Student"] < 0.9 || got["Person"] != 0 {
		t.Errorf("where half are: %v", got)
	}
}

func TestOneValueEachShowsLittleWhereASecondWouldBeRare(t *testing.T) {
	var turtle strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&turtle, ":p%d a :Person ; :bornIn :c%d ; :age %d ; :memberOf :club ; :phone 'unknown' .\n", i, i%9, i%50)
		if i < 40 {
			fmt.Fprintf(&turtle, ":p%d :owns :boat%d .\n", i, i%20)
		}
	}
	var got []string
	in := proposal.NewInput(learntest.Know(t, turtle.String()).Ontology, proposal.Settings{}, nil)
	for _, p := range learntest.Must(train(t.Context(), in))(t).(*model).patterns {
		for _, name := range []string{"bornIn", "age", "memberOf", "phone", "owns"} {
			if text := owl.Text(p.axiom); strings.Contains(text, "Functional") && strings.HasSuffix(text, name+">)") && p.confidence >= likely {
				got = append(got, name)
			}
		}
	}
	if strings.Join(got, " ") != "age bornIn" {
		t.Errorf("functional: %v", got)
	}
}
