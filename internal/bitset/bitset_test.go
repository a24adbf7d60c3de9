package bitset

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestAgreesWithMaps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 200).Draw(t, "n")
		draw := func(name string) (Set[int], map[int]bool) {
			s, m := New[int](n), map[int]bool{}
			for _, id := range rapid.SliceOf(rapid.IntRange(0, n-1)).Draw(t, name) {
				s.Add(id)
				m[id] = true
			}
			return s, m
		}
		a, inA := draw("a")
		b, inB := draw("b")
		rest := Full[int](n)
		rest.AndNot(a)
		if rest.Len() != n-len(inA) || rest.Meets(a) {
			t.Fatalf("the complement of %v is %v", a, rest)
		}
		maps.DeleteFunc(inA, func(id int, _ bool) bool { return !inB[id] })
		common := a.Common(b)
		a.And(b)
		if got, want := slices.Collect(a.All()), slices.Sorted(maps.Keys(inA)); !slices.Equal(got, want) || common != len(want) {
			t.Fatalf("got %v (%d), want %v", got, common, want)
		}
	})
}
