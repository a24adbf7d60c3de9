package lanes

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSinglePrecisionIsRightAndAlikeEverywhere(t *testing.T) {
	const rows, depth, width = 8, 5, 2 * Block
	random := rand.New(rand.NewPCG(1, 1))
	a, b := make([]float32, rows*depth), make([]float32, depth*width)
	for i := range b {
		a[i%len(a)], b[i] = float32(random.NormFloat64()), float32(random.NormFloat64())
	}
	var portable []float32
	eachISA(t, func(t *testing.T) {
		c, powers, sums := make([]float32, rows*width), slices.Clone(b[:width]), slices.Clone(b[:width])
		Multiply(c, a, 1, rows, b, width)
		Exp(powers, -1)
		AddScaled(sums, b[width:], 0.3)
		near := func(got float32, want, tolerance float64) {
			if math.Abs(float64(got)-want) > tolerance {
				t.Fatalf("got %v, want %v", got, want)
			}
		}
		dot := 0.0
		for j := range width {
			product := 0.0
			for k := range depth {
				product += float64(a[k*rows+j%rows] * b[k*width+j])
			}
			near(c[j%rows*width+j], product, 1e-5)
			near(powers[j], math.Exp(float64(b[j]-1)), 0.05*float64(powers[j]))
			near(sums[j], float64(b[j]+0.3*b[width+j]), 1e-5)
			dot += float64(b[j] * b[width+j])
		}
		near(Dot(b[:width], b[width:]), dot, 1e-4)
		if all := slices.Concat(c, powers, sums, []float32{Dot(b[:width], b[width:])}); portable == nil {
			portable = all
		} else if !slices.Equal(all, portable) {
			t.Fatal("the bits differ from those of the portable forms")
		}
	})
}
