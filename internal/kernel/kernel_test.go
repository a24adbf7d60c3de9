package kernel

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/ontokern/ontokern/internal/bitset"
	"github.com/ontokern/ontokern/internal/svm"
)

func randomPlanes(r *rand.Rand, rows, features int) *Planes {
	p := NewPlanes(rows, features)
	for row := range int32(rows) {
		for f := range features {
			if v := r.IntN(3); v > 0 {
				p.Set(row, f, v == 1)
			}
		}
	}
	return p
}

func subset(r *rand.Rand, n int, share float64) (items []int32) {
	for i := range int32(n) {
		if r.Float64() < share {
			items = append(items, i)
		}
	}
	return items
}

func randomConcepts(r *rand.Rand, rows int) Concepts {
	c := Concepts{Rows: rows, Fillers: make([][][]int32, 2)}
	for range 3 {
		members := bitset.New[int32](rows)
		for _, row := range subset(r, rows, 0.5) {
			members.Add(row)
		}
		c.Primitives = append(c.Primitives, members)
	}
	for role := range c.Fillers {
		for range rows {
			c.Fillers[role] = append(c.Fillers[role], subset(r, rows, 0.06))
		}
	}
	return c
}

func TestDLFollowsItsDefinition(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, features := range []int{1, 63, 64, 65, 200} {
		planes := randomPlanes(r, 8, features+1)
		for _, p := range []float64{0.5, 1, 2, 3.5} {
			k := DL{planes.Without([]int{0}), p, []int32{0, 0, 2, 3, 4, 5, 6, 7}}
			for a := range int32(8) {
				for b := range int32(8) {
					sum := 0.0
					if k.Identity[a] == k.Identity[b] {
						sum++
					}
					for f := 1; f <= features; f++ {
						sum += math.Pow(float64(1+planes.At(a, f)*planes.At(b, f))/2, p)
					}
					if got, want := k.Value(a, b), math.Pow(sum, 1/p)/float64(features+1); math.Abs(got-want) > 1e-9 {
						t.Fatalf("m=%d p=%v: k(%d, %d) = %v, want %v", features, p, a, b, got, want)
					}
				}
			}
		}
	}
}

// plainALC is the recursion of ALC's comment.
func plainALC(c Concepts, depth int, lambda float64, a, b int32) float64 {
	raw := func(a, b int32) float64 {
		value := 0.0
		for x := range int32(c.Rows) {
			in := true
			for _, members := range c.Primitives {
				in = in && (members.Has(x) || !members.Has(a) && !members.Has(b))
			}
			if in {
				value++
			}
		}
		for _, fillers := range c.Fillers[:2*min(depth, 1)] {
			sum := 0.0
			for _, v := range fillers[a] {
				for _, w := range fillers[b] {
					sum += plainALC(c, depth-1, lambda, v, w)
				}
			}
			value *= 1 + lambda*sum
		}
		return value
	}
	return raw(a, b) / math.Sqrt(raw(a, a)*raw(b, b))
}

func TestALCFollowsItsDefinition(t *testing.T) {
	c := randomConcepts(rand.New(rand.NewPCG(2, 2)), 15)
	k, err := NewALC(t.Context(), c, 2, 0.7)
	if err != nil {
		t.Fatal(err)
	}
	for a := range int32(c.Rows) {
		for b := range a {
			if got, want := k.Value(a, b), plainALC(c, 2, 0.7, a, b); math.Abs(got-want) > 1e-9 {
				t.Fatalf("k(%d, %d) = %v, want %v", a, b, got, want)
			}
		}
	}
}

func leastEigenvalue(n int, entry func(a, b int32) float64) float64 {
	m := mat.NewSymDense(n, nil)
	for a := range n {
		for b := range a + 1 {
			m.SetSym(a, b, entry(int32(a), int32(b)))
		}
	}
	var e mat.EigenSym
	e.Factorize(m, false)
	return e.Values(nil)[0]
}

func TestTrainingKernelsArePositiveSemiDefinite(t *testing.T) {
	const n = 24
	for seed := range uint64(60) {
		r := rand.New(rand.NewPCG(seed, 3))
		planes := randomPlanes(r, n, 1+r.IntN(6))
		rows, weights, identity := make([][]int32, n), make([]float64, 6), make([]int32, n)
		for i := range rows {
			rows[i], weights[i%6], identity[i] = subset(r, 6, 0.4), r.Float64(), r.Int32N(n)
		}
		alc, err := NewALC(t.Context(), randomConcepts(r, n), r.IntN(3), r.Float64())
		if err != nil {
			t.Fatal(err)
		}
		sets := NewSets(rows, weights)
		for name, k := range map[string]Kernel{
			"dl": DL{planes, 1, nil}, "dl, any p": DL{planes, 1 + 4*r.Float64(), identity},
			"sets": sets, "cosine": sets.Cosine(false), "squared cosine": sets.Cosine(true), "alc": alc,
		} {
			gram := svm.Precompute(k, n)
			entry := func(a, b int32) float64 { return float64(gram.Entries[a*n+b]) }
			if least := leastEigenvalue(n, entry); least < -1e-5 {
				t.Errorf("seed %d: %s has the eigenvalue %v", seed, name, least)
			}
			for a, first := range k.Distinct() {
				for b := range int32(n) {
					if math.Abs(entry(int32(a), b)-entry(first, b)) > 1e-5 {
						t.Fatalf("seed %d: %s merges %d and %d, which differ", seed, name, a, first)
					}
					if name != "dl, any p" && math.Abs(entry(int32(a), b)-k.Value(int32(a), b)) > 1e-6 {
						t.Fatalf("seed %d: %s has two values at (%d, %d)", seed, name, a, b)
					}
				}
			}
		}
	}
}

func TestTheRootBreaksPositiveSemiDefiniteness(t *testing.T) {
	planes := NewPlanes(4, 2)
	for row := range int32(4) {
		planes.Set(row, 0, row&1 != 0)
		planes.Set(row, 1, row&2 != 0)
	}
	if least := leastEigenvalue(4, DL{planes, 2, nil}.Value); math.Abs(least-(math.Sqrt2/2-1)) > 1e-9 {
		t.Errorf("least eigenvalue %v", least)
	}
}

// At returns +1, −1 or 0.
func (p *Planes) At(row int32, feature int) int {
	words := p.row(row)
	return int(words[p.words+feature/64]>>(feature%64)&1)*2 - int(words[feature/64]>>(feature%64)&1)
}
