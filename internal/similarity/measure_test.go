package similarity

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/ontokern/ontokern/internal/hierarchy"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/slice"
)

// randomGraph has several roots, several parents, and cycles of both kinds of link.
func randomGraph(t *testing.T, n int, random *rand.Rand) *hierarchy.Graph {
	var b owl.Builder
	class := func(i int) owl.Class { return owl.Class(fmt.Sprintf("t%03d", i)) }
	for i := range n {
		b.Class(class(i))
		for range random.IntN(3) {
			var parent owl.ClassExpression = class(random.IntN(min(n, i+4)))
			if random.IntN(3) == 0 {
				parent = owl.ObjectSomeValuesFrom{Property: owl.ObjectProperty("part_of").Forward(), Filler: parent}
			}
			b.Add(owl.Statement{Axiom: owl.SubClassOf{Sub: class(i), Super: parent}})
		}
	}
	o := b.Build()
	g, err := hierarchy.New(t.Context(), o, hierarchy.Options{Relations: hierarchy.PartOf(o)})
	must(t, err)
	return g
}

func someItems(n, count int, random *rand.Rand) []Item {
	items := make([]Item, count)
	for i, item := range random.Perm(n)[:count] {
		items[i] = Item(item)
	}
	return items
}

func TestScorersAgreeWithFormulas(t *testing.T) {
	const n = 120
	for seed := range uint64(6) {
		random := rand.New(rand.NewPCG(seed, 0))
		g := randomGraph(t, n, random)
		direct, closures, ic := make([][]int32, n), make([][]int32, n), make([]float64, n)
		for i := range n {
			direct[i] = slice.Set(someItems(n, random.IntN(6), random))
			closures[i], ic[i] = g.Closure(direct[i]), max(0, random.NormFloat64()+1) // a file may give any content
		}
		measures := map[string]Measure{
			"simgic": Jaccard(closures, ic), "kernel": Kernel(ic, closures, direct),
			"resnik": Resnik(g, ic), "lin": Lin(g, ic), "jc": JiangConrath(g, ic), "linear": JiangConrathLinear(g, ic),
			"wang": Wang(g), "mean": GeometricMean(Resnik(g, ic), Wang(g)),
		}
		for _, c := range Combinations {
			measures[fmt.Sprint("lin, combination ", c)] = Combine(Lin(g, ic), direct, c)
		}
		queries, targets := someItems(n, n, random), someItems(n, 10+random.IntN(n-10), random)
		for name, m := range measures {
			gram, err := Gram(t.Context(), m, queries, targets)
			must(t, err)
			for i, a := range queries {
				for j, b := range targets {
					if want := m.Pair(a, b); !(math.Abs(gram.At(i, j)-want) <= 1e-12) {
						t.Fatalf("seed %d, %s(%d, %d): got %v, want %v", seed, name, a, b, gram.At(i, j), want)
					}
				}
			}
		}
	}
}

func TestApproximateSearchFindsMostNeighbours(t *testing.T) {
	const n, top = 2000, 5
	random := rand.New(rand.NewPCG(2, 0))
	x, items := randomRows(n, 6, random), slice.Set(someItems(n, n, random))
	x.NormaliseRows()
	s := Search{Measure: Pairwise(func(a, b Item) float64 { return floats.Dot(x.Row(int(a)), x.Row(int(b))) }), Queries: items, Targets: items, Top: top}
	times, both := map[[2]Item]int{}, 0
	for _, s.Approximate = range []bool{false, true} {
		must(t, Nearest(t.Context(), s, func(query Item, near []Neighbour) error {
			for _, neighbour := range near {
				both += times[[2]Item{query, neighbour.Item}]
				times[[2]Item{query, neighbour.Item}]++
			}
			return nil
		}))
	}
	if recall := float64(both) / (n * top); recall < 0.95 {
		t.Errorf("found %.3f of the true neighbours", recall)
	}
}

func TestNearestAgreesWithSorting(t *testing.T) {
	const n = 150
	random := rand.New(rand.NewPCG(1, 0))
	same := make([]Item, n)
	for i := range same {
		if same[i] = Item(i); i > 0 && random.IntN(2) == 0 {
			same[i] = same[random.IntN(i)]
		}
	}
	m := Pairwise(func(a, b Item) float64 { return float64((same[a]+1)*(same[b]+1)%7 - 3) }) // full of ties
	queries, targets := someItems(n, 70, random), slice.Set(someItems(n, 100, random))
	for _, top := range []int{1, 7, 1000} {
		for _, kinds := range [][]Item{nil, same} {
			var visited []Item
			must(t, Nearest(t.Context(), Search{Measure: m, Queries: queries, Targets: targets, Top: top, Same: kinds}, func(query Item, got []Neighbour) error {
				var want []Neighbour
				for _, target := range targets {
					if target != query {
						want = append(want, Neighbour{target, m(query, target)})
					}
				}
				slices.SortFunc(want, byRank)
				if visited = append(visited, query); !reflect.DeepEqual(got, want[:min(top, len(want))]) {
					return fmt.Errorf("top %d of %d: got %v", top, query, got)
				}
				return nil
			}))
			if !slices.Equal(visited, queries) {
				t.Errorf("visited %v", visited)
			}
		}
	}
}
