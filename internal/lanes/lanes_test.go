package lanes

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// eachISA runs a test with every instruction set that this processor has.
func eachISA(t *testing.T, test func(*testing.T)) {
	have := widest
	defer func() { widest = have }()
	for widest = portable; widest <= have; widest++ {
		t.Run([]string{"portable", "AVX2", "AVX-512"}[widest], test)
	}
}

func TestCountMatchesPortable(t *testing.T) {
	eachISA(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(1, 1))
		for words := range 40 {
			rows, panels := make([]TileWord, words), make([]PanelWord, 3*words)
			for k := range 3 * words * 2 * Panel {
				rows[k%words][k/words%2][k/words/2%TileRows] = random.Uint32()
				panels[k/2/Panel][k%2][k/2%Panel] = random.Uint32() | random.Uint32()
			}
			got, want, w := make([]float32, TileRows*50), make([]float32, TileRows*50), &[3]float32{0.3, -0.7, 0.1}
			Count(got, 50, rows, panels, 3, w)
			if countPortable(want, 50, rows, panels, 3, w); !slices.Equal(got, want) {
				t.Fatalf("counts differ at %d words", words)
			}
		}
	})
}

func TestVectorFormsMatchPortable(t *testing.T) { eachISA(t, testRows) }

func testRows(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	values := func(n int) []float64 {
		xs := make([]float64, n)
		for i := range xs {
			xs[i] = random.NormFloat64()
		}
		return xs
	}
	for n := range 40 {
		flat, weight, table, index := values(50*Wide), values(n), make([]Row, 50), make([]int32, n)
		for i := range table {
			table[i] = Row(flat[i*Wide:])
		}
		for k := range index {
			index[k] = random.Int32N(50)
		}
		var got, want [3]Row
		got[2], want[2] = table[0], table[0]
		Sum(&got[0], table, index, weight)
		sumPortable(&want[0], table, index, weight)
		Max(&got[1], table, index)
		maxPortable(&want[1], table, index)
		AddMax(&got[2], table, index)
		addMaxPortable(&want[2], table, index)
		if got != want {
			t.Fatalf("rows differ at %d indexes", n)
		}
		Raise(got[:], table)
		raisePortable(want[:], table)
		SumNarrow((*[Narrow]float64)(got[0][:]), flat, index, weight)
		sumNarrowPortable((*[Narrow]float64)(want[0][:]), flat, index, weight)
		Ratio(&got[1], &got[1], &table[1], 2, 0.5, -1)
		ratioPortable(&want[1], &want[1], &table[1], 2, 0.5, -1)
		if Above(&table[2], &table[3]) != abovePortable(&table[2], &table[3]) {
			t.Fatal("comparisons differ")
		}
		c, b := values(4*11), values((n+1)*Narrow)
		d := slices.Clone(c)
		MulTile(c, 11, flat, 3, 17, b)
		mulTilePortable(d, 11, flat, 3, 17, b)
		if got != want || !slices.Equal(c, d) {
			t.Fatalf("results differ at %d indexes", n)
		}
	}
}

func TestOctetsMatchPortable(t *testing.T) {
	eachISA(t, func(t *testing.T) {
		random, index := rand.New(rand.NewPCG(1, 1)), []int32{3, 0, 3, 7, 5}
		var got, want struct {
			table, weights [8]Octet
			paces          [8]Pace
		}
		for i := range 64 {
			got.table[i/8][i%8], got.weights[i/8][i%8] = float32(10*random.NormFloat64()), random.Float32()
			got.paces[i/8][0][i%8], got.paces[i/8][1][i%8] = random.Float32(), 0.1
		}
		want = got
		Scatter(got.table[:], index, got.weights[:], 0.3)
		scatterPortable(want.table[:], index, want.weights[:], 0.3)
		Descend(got.weights[:], got.paces[:], got.table[:], index, 0.7)
		descendPortable(want.weights[:], want.paces[:], want.table[:], index, 0.7)
		exact := got.table
		Logistic(got.table[:])
		if logisticPortable(want.table[:], &[4]float32{-1.0 / 64, 1, 0.75, 1.25}); got != want {
			t.Fatal("results differ")
		}
		for i := range 64 {
			if x, p := float64(exact[i/8][i%8]), float64(got.table[i/8][i%8]); math.Abs(p-1/(1+math.Exp(-x))) > 0.01 {
				t.Errorf("%v gives %v", x, p)
			}
		}
	})
}
