package feature_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/ontokern/ontokern/internal/bitset"
	"github.com/ontokern/ontokern/internal/learn/feature"
	"github.com/ontokern/ontokern/internal/learn/learntest"
	"github.com/ontokern/ontokern/internal/owl"
)

func everyone(w learntest.World) []owl.IndividualID {
	return slices.Collect(bitset.Full[owl.IndividualID](w.Graph.Len()).All())
}

func grow(t *testing.T, w learntest.World, options feature.Options) (*feature.Space, [][]feature.ID) {
	space := learntest.Must(feature.Grow(t.Context(), w.Graph, everyone(w), options))(t)
	return space, learntest.Must(space.Vectors(t.Context(), everyone(w)))(t)
}

// The walker goes from individuals to features and the evaluator the other way, with no code in common.
func TestVectorsAgreeWithExtensions(t *testing.T) {
	for seed := range uint64(4) {
		w := learntest.Know(t, learntest.Kin(seed, 60)+":p3 owl:sameAs :twin . :twin :knows :p3 , :p9 . :p5 :knows :p5 . :p7 :knows :p9 .")
		space, vectors := grow(t, w, feature.Options{OwnTypes: seed%2 == 0, NeighbourWords: true, MinSupport: 2})
		evaluator := w.Graph.NewEvaluator()
		for id := range feature.ID(space.Len()) {
			f := space.Feature(id)
			holders := evaluator.Holders(f)
			for u, vector := range vectors {
				// A vector may leave out paths of three steps, since it drops those that only go back and forth.
				if got, want := slices.Contains(vector, id), holders.Has(owl.IndividualID(u)); got != want && (got || len(f.Path) < 3) {
					t.Fatalf("seed %d: %s in the vector of %s: %v", seed, f.Text(owl.Text), w.Ontology.Individuals.At(owl.IndividualID(u)), got)
				}
			}
		}
	}
}

func texts(space *feature.Space, vector []feature.ID) (all []string) {
	for _, id := range vector {
		all = append(all, space.Feature(id).Text(owl.Text))
	}
	slices.Sort(all)
	return all
}

func TestOwnTypesHaveNoPartInAVector(t *testing.T) {
	family := learntest.Kin(1, 60) + ":p4 :knows :p4 . :p0 a :Hero . :p9 a :Hero ."
	var seen [2][]string
	for i, extra := range []string{"", ":p4 a :Hero ."} {
		w := learntest.Know(t, family+extra)
		space, vectors := grow(t, w, feature.Options{MinSupport: 1})
		seen[i] = texts(space, vectors[w.Individual("p4")])
	}
	if !slices.Equal(seen[0], seen[1]) || len(seen[0]) == 0 {
		t.Errorf("its own type changes an individual's features from %d to %d", len(seen[0]), len(seen[1]))
	}
}

func TestVectorsStaySmallBesideAHub(t *testing.T) {
	var text strings.Builder
	for i := range 3000 {
		fmt.Fprintf(&text, ":m%d :in :hub ; :likes :m%d .\n", i, (i*7+1)%3000)
	}
	w := learntest.Know(t, text.String())
	if _, vectors := grow(t, w, feature.Options{}); len(vectors[w.Individual("m1")]) > 60 {
		t.Errorf("%d features", len(vectors[w.Individual("m1")]))
	}
}
