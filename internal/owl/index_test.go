package owl

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestKeysSortAsTheyCompare(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	pieces := []string{"_:", "a", "b", "\x00", "é", "http://example.org/", strings.Repeat("long", 70)}
	var names interner[Individual, IndividualID]
	var literals interner[Literal, LiteralID]
	for range 20_000 {
		var text string
		for range random.IntN(7) {
			text += pieces[random.IntN(len(pieces))]
		}
		names.intern(Individual(text))
		literals.intern(Literal{Text: text, Language: strings.Repeat("x", random.IntN(20))})
	}
	index, rank := newIndex(&names)
	if !slices.Equal(index.All(), slices.SortedFunc(slices.Values(names.keys), compareNames)) || index.At(rank[7]) != names.keys[7] {
		t.Error("the names are out of order")
	}
	if sorted, _ := sortLiterals(&literals); !slices.Equal(sorted, slices.SortedFunc(slices.Values(literals.keys), Literal.Compare)) {
		t.Error("the literals are out of order")
	}
}
