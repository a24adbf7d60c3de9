package search

import (
	"cmp"
	"slices"
	"testing"

	"github.com/ontokern/ontokern/internal/learn/learntest"
	"github.com/ontokern/ontokern/internal/owl"
)

func TestAnnealFindsADefinition(t *testing.T) {
	w := learntest.Know(t, learntest.Kin(3, 250))
	for _, definition := range []string{
		"Female and (hasSibling some Parent or married some (hasSibling some Parent))",
		"hasChild some (Male and married some owl:Thing)",
		"hasChild min 2 Female",
		"Male and age some xsd:integer[>= 40]",
	} {
		evaluator := w.Graph.NewEvaluator()
		want := evaluator.Extension(w.Parse(definition))
		var examples []Example
		for u := range owl.IndividualID(w.Graph.Len()) {
			examples = append(examples, Example{u, want.Has(u)})
		}
		results := learntest.Must(Anneal(t.Context(), w.Graph, examples, 25_000, 1))(t)
		best := slices.MaxFunc(results, func(a, b Result) int { return cmp.Compare(a.Score, b.Score) })
		if !slices.Equal(evaluator.Extension(best.Expression), want) {
			t.Errorf("for %s it results %s", definition, owl.Text(best.Expression))
		}
	}
}
