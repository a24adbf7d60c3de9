package crossvalidate

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/ontokern/ontokern/internal/learn/committee"
	"github.com/ontokern/ontokern/internal/learn/learntest"
	"github.com/ontokern/ontokern/internal/owl"
)

// Coin is drawn at random, so only a kernel that sees it, or its equivalent, can predict it.
func TestOnlyThePapersProtocolLeaks(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	var text strings.Builder
	text.WriteString(":Coin owl:equivalentClass :Token . :Sub rdfs:subClassOf :Super .\n")
	for i := range 300 {
		fmt.Fprintf(&text, ":i%d a owl:NamedIndividual .\n", i)
		for _, class := range []string{"Coin", "Sub"} {
			if r.IntN(2) == 0 {
				fmt.Fprintf(&text, ":i%d a :%s .\n", i, class)
			}
		}
	}
	w := learntest.Know(t, text.String())
	members, _, err := committee.Entailed(t.Context(), w.Knowledge, append(committee.Classes(w.Ontology), w.Parse("not Coin")))
	if err != nil {
		t.Fatal(err)
	}
	for name, family := range map[string]committee.Family{
		"dl":         committee.DL(w.Knowledge, members, 2, nil),
		"alc":        committee.ALC(w.Knowledge, 1, 1),
		"assertions": committee.Assertions(w.Knowledge, committee.Weights{Classes: 1}),
	} {
		for protocol, heldOut := range map[Protocol]bool{PaperProtocol: false, HeldOutProtocol: true} {
			result := learntest.Must(Run(t.Context(), &committee.Choice{Family: family, Knowledge: w.Knowledge}, Options{Protocol: protocol}, 0, nil))(t)
			coin, super := result.Classes[w.Class("Coin")].Rates, result.Classes[w.Class("Super")].Rates
			if heldOut && coin.Match > 0.6 || !heldOut && coin.Match < 1 || super.Match < 1 {
				t.Errorf("%s, held out %v: Coin %+v, Super %+v", name, heldOut, coin, super)
			}
			matches := 0.0
			for u, predicted := range result.predicted[w.Class("Coin")] {
				if predicted == w.Table[w.Class("Coin")].Answer(owl.IndividualID(u)) {
					matches++
				}
			}
			if matches/300 != coin.Match || math.Abs(coin.Match+coin.Induction+coin.Omission+coin.Commission-1) > 1e-9 {
				t.Errorf("%s: %v cells match, and the rates are %+v", name, matches, coin)
			}
		}
	}
}

func TestALighterUnknownMakesTheClassifierBolder(t *testing.T) {
	var text strings.Builder
	for i := range 100 {
		fmt.Fprintf(&text, ":i%d a %s .\n", i, map[bool]string{true: ":A , :B", false: ":A"}[i%3 == 0])
	}
	w := learntest.Know(t, text.String())
	family := committee.DL(w.Knowledge, committee.Stated(w.Knowledge, committee.Classes(w.Ontology)), 1, nil)
	for weight, want := range map[float64]Rates[float64]{1: {Match: 0.66, Omission: 0.34, Baseline: 0.66}, 0.1: {Match: 0.34, Induction: 0.66, Baseline: 0.66}} {
		result := learntest.Must(Run(t.Context(), &committee.Choice{Family: family, Knowledge: w.Knowledge}, Options{UnknownWeight: weight}, 0, nil))(t)
		if got := result.Classes[w.Class("B")].Rates; got != want {
			t.Errorf("weight %v: %+v", weight, got)
		}
	}
}
