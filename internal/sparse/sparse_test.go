package sparse

import (
	"cmp"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestRowsHoldWhatWasGatheredOrAppended(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.SliceOf(rapid.SliceOf(rapid.Int32Range(0, 50))).Draw(t, "rows")
		gathered := Gather(len(want), func(add func(int, int32)) {
			for i, row := range slices.Backward(want) {
				for _, item := range row {
					add(i, item)
				}
			}
		})
		var appended Matrix[float32]
		for _, row := range want {
			appended.Append(row, slices.Repeat([]float32{float32(len(row))}, len(row)))
		}
		if gathered.Len() != len(want) || appended.Len() != len(want) {
			t.Fatalf("%d and %d rows, want %d", gathered.Len(), appended.Len(), len(want))
		}
		for i, row := range want {
			columns, values := appended.Row(i)
			if !slices.Equal(gathered.Row(i), row) || !slices.Equal(columns, row) || len(row) > 0 && values[0] != float32(len(row)) {
				t.Fatalf("row %d is %v and %v, want %v", i, gathered.Row(i), columns, row)
			}
		}
	})
}

func TestTopIsTheHeadOfAStableSort(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		k, n := rapid.SampledFrom([]int{0, 1, 5, maxInserted, maxInserted + 1}).Draw(t, "k"), rapid.IntRange(0, 700).Draw(t, "n")
		var top Top[int]
		var all []Scored[int]
		top.Reset(k)
		for i, score := range rapid.SliceOfN(rapid.IntRange(-20, 20), n, n).Draw(t, "scores") {
			all = append(all, Scored[int]{i, float64(score)})
			top.Offer(i, float64(score))
		}
		slices.SortStableFunc(all, func(a, b Scored[int]) int { return cmp.Compare(b.Score, a.Score) })
		if want := all[:min(k, n)]; !slices.Equal(top.Best(), want) {
			t.Fatalf("got %v, want %v", top.Best(), want)
		}
	})
}
