package spectral

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
)

func randomDense(rows, columns int, random *rand.Rand) Dense {
	m := NewDense(rows, columns)
	randomise(m.data, random)
	return m
}

func distance(a, b Dense) (most float64) {
	for i := range a.Rows {
		for j := range a.Columns {
			most = max(most, math.Abs(a.At(i, j)-b.At(i, j)))
		}
	}
	return most
}

func denseOf(a *Sparse) Dense {
	m := NewDense(a.Len(), a.Len())
	a.AddTo(m, 1)
	return m
}

// randomGraph is a tree on the vertices from first to end, with further random edges.
func randomGraph(first, end, further int32, random *rand.Rand) (edges []Entry) {
	for v := first + 1; v < end; v++ {
		edges = append(edges, Entry{v, first + random.Int32N(v-first), 1})
	}
	for range further {
		edges = append(edges, Entry{first + random.Int32N(end-first), first + random.Int32N(end-first), random.Float64()})
	}
	return edges
}

func TestProduct(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 40 {
		m, k, n := 1+random.IntN(150), 1+random.IntN(300), 1+random.IntN(40)
		a, b := randomDense(k, m, random).T(), randomDense(k, n+3, random).ColumnRange(2, n+2)
		var want mat.Dense
		want.Mul(mat.NewDense(m, k, a.Clone().data), mat.NewDense(k, n, b.Clone().data))
		if d := distance(Product(a, b), DenseOf(m, n, want.RawMatrix().Data)); !(d < 1e-12) {
			t.Fatalf("%d × %d × %d: off by %g", m, k, n, d)
		}
	}
}

func TestSolvers(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	const n = 333
	a := Adjacency(n, randomGraph(0, n, 200, random)).Laplacian().Plus(0.01, Diagonal(slices.Repeat([]float64{1}, n)))
	want := randomDense(n, 19, random)
	want.ColumnRange(3, 4).Clear()
	b := a.Mul(want)
	if got, err := Solve(t.Context(), a, b, 1e-12); err != nil || !(distance(got, want) < 1e-8) {
		t.Errorf("conjugate gradients: off by %g, %v", distance(got, want), err)
	}
	factor, err := NewCholesky(t.Context(), denseOf(a))
	if err != nil {
		t.Fatal(err)
	}
	if err := factor.Solve(t.Context(), b); err != nil || !(distance(b, want) < 1e-10) {
		t.Errorf("Cholesky: off by %g, %v", distance(b, want), err)
	}
}

func TestUnsolvableIsAnError(t *testing.T) {
	singular := Adjacency(50, randomGraph(0, 50, 0, rand.New(rand.NewPCG(1, 1)))).Laplacian()
	if _, err := Solve(t.Context(), singular, Identity(50), 1e-10); !errors.Is(err, ErrNotConverged) {
		t.Errorf("a right-hand side outside the range: %v", err)
	}
	random := rand.New(rand.NewPCG(1, 1))
	noise := func(_ context.Context, x Dense) error { randomise(x.data, random); return nil }
	if _, err := Largest(t.Context(), noise, 150, 1); !errors.Is(err, ErrNotConverged) {
		t.Errorf("an operator that is no matrix: %v", err)
	}
}

func TestSmallestAgreesWithLAPACK(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	const n, k = 401, 30
	var spider, star, ring []Entry // 20 equal legs repeat an eigenvalue 19 times
	for v := int32(1); v < n; v++ {
		spider = append(spider, Entry{v, max(0, v-20), 1})
		star = append(star, Entry{v, 0, 1})
		ring = append(ring, Entry{v, (v + 1) % n, 1})
	}
	signed := append(randomGraph(0, n, 300, random), Entry{5, 9, -3}, Entry{50, 90, -1})
	for name, a := range map[string]*Sparse{
		"random":       Adjacency(n, randomGraph(0, n, 300, random)).Laplacian(),
		"normalised":   normalisedLaplacian(Adjacency(n, randomGraph(0, n-1, 300, random))),
		"disconnected": Adjacency(n, append(randomGraph(0, 300, 50, random), randomGraph(300, 395, 0, random)...)).Laplacian(),
		"spider":       Adjacency(n, spider).Laplacian(),
		"star":         Adjacency(n, star).Laplacian(),
		"ring":         Adjacency(n, append(ring, Entry{0, 1, 1})).Laplacian(),
		"indefinite":   Adjacency(n, signed).Laplacian(),
	} {
		var want mat.EigenSym
		want.Factorize(mat.NewSymDense(n, denseOf(a).data), false)
		for method, solve := range map[string]func() (Eigen, error){
			"sparse": func() (Eigen, error) { return Smallest(t.Context(), a, k) },
			"filter": func() (Eigen, error) { return smallestByFilter(t.Context(), a, k) },
			"dense":  func() (Eigen, error) { return SmallestDense(t.Context(), denseOf(a), k) },
			"full":   func() (Eigen, error) { return firstOfAll(t.Context(), denseOf(a), k, 1) },
		} {
			e, err := solve()
			if err != nil {
				t.Errorf("%s, %s: %v", name, method, err)
				continue
			}
			values := distance(DenseOf(1, k, e.Values), DenseOf(1, k, want.Values(nil)))
			residual := distance(a.Mul(e.Vectors), Product(e.Vectors, denseOf(Diagonal(e.Values))))
			angles := distance(Product(e.Vectors.T(), e.Vectors), Identity(k))
			if !(values < 1e-9 && residual < 1e-6 && angles < 1e-9) {
				t.Errorf("%s, %s: values off by %g, residual %g, angles %g", name, method, values, residual, angles)
			}
		}
	}
}

func TestThreadsDoNotMatter(t *testing.T) {
	a := Adjacency(3000, randomGraph(0, 3000, 2000, rand.New(rand.NewPCG(7, 8)))).Laplacian()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one, err := Smallest(t.Context(), a, 10)
	runtime.GOMAXPROCS(5)
	if five, _ := Smallest(t.Context(), a, 10); err != nil || !reflect.DeepEqual(one, five) {
		t.Errorf("results differ, %v", err)
	}
}

// normalisedLaplacian returns D^(−½) (D − A) D^(−½), with D = diag(Ae). An isolated vertex has a row of zeros.
func normalisedLaplacian(s *Sparse) *Sparse {
	degrees := s.Degrees()
	return s.Laplacian().Map(func(e Entry) float64 {
		if e.Value == 0 {
			return 0
		}
		return e.Value / math.Sqrt(degrees[e.Row]*degrees[e.Column])
	})
}
