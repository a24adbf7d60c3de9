package similarity

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"github.com/ontokern/ontokern/internal/spectral"
)

func randomRows(n, d int, random *rand.Rand) spectral.Dense {
	m := spectral.NewDense(n, d)
	for i := range n {
		for j := range d {
			m.Row(i)[j] = random.NormFloat64()
		}
	}
	return m
}

func randomEdges(n int, value func() float64, random *rand.Rand) *spectral.Sparse {
	var edges []spectral.Entry
	for range 3 * n {
		edges = append(edges, spectral.Entry{Row: random.Int32N(int32(n)), Column: random.Int32N(int32(n)), Value: value()})
	}
	return spectral.Adjacency(n, edges)
}

// Proposition 1: Tr(AD) = Tr(A′Θ), for a symmetric A, squared distances D and their Gram matrix Θ = −JDJ/2.
func TestProposition1(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n, random := rapid.IntRange(1, 20).Draw(t, "n"), rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		a, points, d := randomEdges(n, random.NormFloat64, random), randomRows(n, 3, random), spectral.NewDense(n, n)
		for i := range n {
			for j := range n {
				d.Row(i)[j] = math.Pow(floats.Distance(points.Row(i), points.Row(j), 2), 2)
			}
		}
		left := floats.Sum(diagonalOf(a.Mul(d)))
		centre(d)
		if right := -floats.Sum(diagonalOf(prime(a).Mul(d))) / 2; math.Abs(left-right) > 1e-9 {
			t.Fatalf("Tr(AD) = %v, Tr(A′Θ) = %v", left, right)
		}
	})
}

// Theorem 1: with P′ = K⁺ + JMJ, the matrix problem's solution is the best function of the kernel's space, evaluated
// at the items. Here that function is found on its own, as f = Φw with K = ΦΦᵀ and ‖f‖² = wᵀw + fᵀMf.
func TestTheorem1(t *testing.T) {
	ctx := t.Context()
	rapid.Check(t, func(t *rapid.T) {
		n, random := rapid.IntRange(3, 15).Draw(t, "n"), rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		lambda := rapid.Float64Range(0.01, 10).Draw(t, "lambda")
		w, m := randomEdges(n, random.Float64, random), randomEdges(n, random.Float64, random).Laplacian()
		features := randomRows(n, n-1, random)
		for i := range n - 1 {
			features.Row(i)[i] += 8 // well conditioned
		}
		features.CentreColumns() // so that Ke = 0, and K has the rank n − 1

		k := spectral.Product(features, features.T())
		for i := range n { // J(K + E/n)⁻¹J = K⁺
			floats.AddConst(1/float64(n), k.Row(i))
		}
		penalty, err := inverse(ctx, k, 0)
		if err != nil {
			t.Fatal(err)
		}
		m.AddTo(penalty, 1)
		v, err := solveDense(ctx, prime(w), penalty, lambda, 1)
		if err != nil {
			t.Fatal(err)
		}

		// Minimise wᵀAw under wᵀBw = 1: the lowest eigenvector of B⁻¹A.
		a := spectral.Product(features.T(), w.Laplacian().Plus(lambda, m).Mul(features))
		a.AddDiagonal(lambda)
		var quotient mat.Dense
		var eigen mat.Eigen
		if err := quotient.Solve(toGonum(spectral.Product(features.T(), features)), toGonum(a)); err != nil || !eigen.Factorize(&quotient, mat.EigenRight) {
			t.Fatal("the reference failed", err)
		}
		var vectors mat.CDense
		eigen.VectorsTo(&vectors)
		values, weights := make([]float64, n-1), spectral.NewDense(n-1, 1)
		for i, value := range eigen.Values(nil) {
			values[i] = real(value)
		}
		for i := range n - 1 {
			weights.Row(i)[0] = real(vectors.At(i, floats.MinIdx(values)))
		}
		f := spectral.Product(features, weights).T().Clone()
		f.NormaliseRows()
		if cosine := spectral.Product(f, v).At(0, 0); !(math.Abs(cosine) > 1-1e-7) {
			t.Fatalf("v* and S(f*) have the cosine %v", cosine)
		}
	})
}

func toGonum(m spectral.Dense) *mat.Dense {
	out := mat.NewDense(m.Rows, m.Columns, nil)
	for i := range m.Rows {
		out.SetRow(i, m.Row(i))
	}
	return out
}

func TestLossMatrix(t *testing.T) {
	gram := spectral.DenseOf(4, 4, []float64{1, .9, .8, .1, .9, 1, .5, .2, .8, .5, 1, .3, .1, .2, .3, 1})
	examples := []Example{{0, []int32{0}}, {1, []int32{0}}, {2, []int32{0}}, {3, []int32{1}}}
	got := spectral.NewDense(4, 4)
	spectral.Adjacency(4, lossEdges(gram, examples, 2, 1)).AddTo(got, 1)
	// The three of label 0 pull each other by 1/2 and push the only other by 1; that one pushes its two nearest by 1/2.
	want := mat.NewDense(4, 4, []float64{0, .5, .5, -.5, .5, 0, .5, -.75, .5, .5, 0, -.75, -.5, -.75, -.75, 0})
	if !mat.EqualApprox(toGonum(got), want, 1e-12) {
		t.Errorf("got\n%v", mat.Formatted(toGonum(got)))
	}
}

// noisyProblem has items whose label, i mod 4, shows in 4 of 24 coordinates. The first half are examples.
func noisyProblem(n int, signal float64) (p Problem) {
	x := randomRows(n, 24, rand.New(rand.NewPCG(1, 1)))
	for i := range n {
		x.Row(i)[i%4] += signal
		if p.Items = append(p.Items, Item(i)); i < n/2 {
			p.Examples = append(p.Examples, Example{Item(i), []int32{int32(i % 4)}})
		}
	}
	x.NormaliseRows()
	p.Kernel = Pairwise(func(a, b Item) float64 { return (1 + floats.Dot(x.Row(int(a)), x.Row(int(b)))) / 2 })
	return p
}

func unseenPrecision(t *testing.T, m Measure, p Problem) (precision float64) {
	unseen := p.Items[len(p.Examples):]
	must(t, Nearest(t.Context(), Search{Measure: m, Queries: unseen, Targets: unseen, Top: 10}, func(query Item, near []Neighbour) error {
		for _, n := range near {
			if math.Abs(n.Similarity-m.Pair(query, n.Item)) > 1e-12 {
				return fmt.Errorf("the scorer gives %v, and the formula %v", n.Similarity, m.Pair(query, n.Item))
			}
			if n.Item%4 == query%4 {
				precision += 0.1 / float64(len(unseen))
			}
		}
		return nil
	}))
	return precision
}

func TestEveryFormRanksUnseenItemsBetter(t *testing.T) {
	p := noisyProblem(320, 3)
	plain := unseenPrecision(t, p.Kernel, p)
	all := []Settings{{}, {Form: RidgeForm, Penalty: GaussianPenalty}, {Form: KernelForm, Push: 0.1}, {Form: GraphForm, Push: 0.01, Dimensions: 3}}
	for _, penalty := range []Penalty{KernelPenalty, GaussianPenalty, LaplacianPenalty, SumPenalty} {
		all = append(all, Settings{Form: KernelForm, Penalty: penalty}, Settings{Form: GraphForm, Penalty: penalty, Dimensions: 3})
	}
	for _, s := range all {
		m, _, err := Learn(t.Context(), p, LearnOptions{Settings: s})
		must(t, err)
		if got := unseenPrecision(t, m, p); got < plain+0.03 {
			t.Errorf("%+v: P@10 of %.3f, and %.3f without labels", m.Settings, got, plain)
		}
	}
}

func TestLabelsThatTeachNothingAreNotUsed(t *testing.T) {
	p := noisyProblem(200, 0)
	m, _, err := Learn(t.Context(), p, LearnOptions{})
	if must(t, err); m.Weight != 0 || m.Pair(150, 151) != p.Kernel.Pair(150, 151) {
		t.Errorf("chose %+v", m.Settings)
	}
}

func TestEmbeddingKeepsTheMetric(t *testing.T) {
	p := noisyProblem(260, 3)
	learned, _, err := Learn(t.Context(), p, LearnOptions{})
	must(t, err)
	for _, m := range []Measure{p.Kernel, learned} {
		z, err := Embed(t.Context(), m, p.Items, 40, 0)
		must(t, err)
		gram, err := Gram(t.Context(), m, p.Items, p.Items)
		if must(t, err); z.Columns >= 40 || !mat.EqualApprox(toGonum(spectral.Product(z, z.T())), toGonum(gram), 1e-7) {
			t.Errorf("%T: the dot products in %d dimensions are not the similarities", m, z.Columns)
		}
	}
}

func TestLayoutKeepsGroupsApart(t *testing.T) {
	p := noisyProblem(200, 8)
	z, err := Embed(t.Context(), p.Kernel, p.Items, 10, 0)
	must(t, err)
	points, err := Layout(t.Context(), z, 0)
	must(t, err)
	p.Examples = nil
	onMap := Pairwise(func(a, b Item) float64 { return -floats.Distance(points[a][:], points[b][:], 2) })
	if got := unseenPrecision(t, onMap, p); got < 0.99 {
		t.Errorf("%.3f of the neighbours on the map are of the same group", got)
	}
}
