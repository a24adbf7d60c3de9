package ontokern

import (
	"context"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/ontokern/ontokern/internal/learn/learntest"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/testenv"
)

func ExampleOntology_Suggest() {
	ctx := context.Background()
	zoo, err := Load(ctx, []string{"examples/zoo.ttl"}, LoadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	suggestions, err := zoo.Suggest(ctx, SuggestOptions{MinConfidence: 0.5, Classes: []string{"Mammal"}, Top: 1})
	if err != nil {
		log.Fatal(err)
	}
	for _, s := range suggestions {
		fmt.Println(s.Individual, "is probably a", s.Class)
	}
	// Unordered output:
	// fossa is probably a Mammal
	// okapi is probably a Mammal
	// takin is probably a Mammal
}

func ExampleOntology_Learn() {
	ctx := context.Background()
	zoo, err := Load(ctx, []string{"examples/zoo.ttl"}, LoadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	var examples []Labelled
	for label, names := range map[string][]string{"furry": {"camel", "elk", "giraffe", "wombat", "dingo"}, "scaly": {"boa", "iguana", "tortoise", "terrapin"}} {
		for _, name := range Names(names...) {
			examples = append(examples, Labelled{Name: name, Label: label})
		}
	}
	model, _, err := zoo.Learn(ctx, examples, LearnOptions{SearchSteps: 1000})
	if err != nil {
		log.Fatal(err)
	}
	predictions, err := zoo.Predict(ctx, model, Names("okapi", "tuatara"))
	if err != nil {
		log.Fatal(err)
	}
	for _, p := range predictions {
		fmt.Println(p.Individual, p.Label)
	}
	// Output:
	// okapi furry
	// tuatara scaly
}

func loadData(tb testing.TB, name string, options LoadOptions) *Ontology {
	return learntest.Must(Load(tb.Context(), []string{testenv.Data(tb, name)}, options))(tb)
}

// scoreSuggestions returns the F1 of suggestions against a task's lost.tsv.
func scoreSuggestions(tb testing.TB, task string, suggestions []Suggestion) float64 {
	lost := strings.Split(strings.TrimSpace(string(learntest.Must(os.ReadFile(testenv.Data(tb, task+"/lost.tsv")))(tb))), "\n")[1:]
	right := 0.0
	for _, s := range suggestions {
		if slices.Contains(lost, s.Individual.IRI+"\t"+s.Class.IRI) {
			right++
		}
	}
	return 2 * right / float64(len(suggestions)+len(lost))
}

func TestSuggestPutsBackLostTypesOfPublicOntologies(t *testing.T) {
	for task, least := range map[string]float64{"untyped/family": 0.95, "untyped/ntn": 0.6, "coarse/lubm": 0.9, "coarse/ntn": 0.65} {
		suggestions := learntest.Must(loadData(t, task+"/input.owl.gz", LoadOptions{}).Suggest(t.Context(), SuggestOptions{MinConfidence: 0.5, Implied: true}))(t)
		if f1 := scoreSuggestions(t, task, suggestions); f1 < least {
			t.Errorf("%s: F1 %v", task, f1)
		}
	}
}

func TestHeldOutMatchRateOnNTN(t *testing.T) {
	if e := learntest.Must(loadData(t, "abox/ntn/ntn.owl", LoadOptions{}).Evaluate(t.Context(), EvaluateOptions{}))(t); e.Match.Mean < 0.99 {
		t.Errorf("%+v", e.Rates)
	}
}

func TestIgnoringAPropertyHidesItsInverseFromLearning(t *testing.T) {
	const swrc = "http://swrc.ontoware.org/ontology#"
	k := learntest.Must(loadData(t, "abox/aifb/aifb.ttl.gz", LoadOptions{Ignore: []string{swrc + "affiliation"}}).knowledge(t.Context()))(t)
	for property, linked := range map[owl.ObjectProperty]bool{swrc + "affiliation": false, swrc + "employs": false, swrc + "publication": true} {
		if holders := k.Graph.NewEvaluator().Extension(owl.ObjectSomeValuesFrom{Property: property.Forward(), Filler: owl.Thing}); holders.Empty() == linked {
			t.Errorf("%d individuals have %s", holders.Len(), property)
		}
	}
}

// Each count of a reason can be checked by a query.
func TestCountsOfASignAgreeWithQueries(t *testing.T) {
	zoo := learntest.Must(Load(t.Context(), []string{"examples/zoo.ttl"}, LoadOptions{}))(t)
	members := func(expression string) (n int) {
		for _, m := range learntest.Must(zoo.Query(t.Context(), expression, QueryOptions{Proved: true}))(t).Proved {
			if m.Answer == Yes {
				n++
			}
		}
		return n
	}
	checked := 0
	for _, s := range learntest.Must(zoo.ExplainIndividual(t.Context(), "okapi", "Mammal"))(t).Evidence.Signs {
		if strings.Contains(s.Condition, "without") || strings.Contains(s.Condition, "not counting the individual itself") {
			continue
		}
		if checked++; members(s.Condition) != s.Such || members("Mammal and "+s.Condition) != s.Members {
			t.Errorf("%s, but a query finds %d", s.Text, members(s.Condition))
		}
	}
	if checked < 2 {
		t.Errorf("only %d signs", checked)
	}
}
