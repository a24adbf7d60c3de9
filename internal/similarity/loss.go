package similarity

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/ontokern/ontokern/internal/sparse"
	"github.com/ontokern/ontokern/internal/spectral"
)

// An Example is an item with its labels, which are ascending numbers from 0.
type Example struct {
	Item   Item
	Labels []int32
}

// countLabels returns how many labels occur, and one more than the highest.
func countLabels(examples []Example) (distinct, end int) {
	var labels numbering
	for _, e := range examples {
		labels.placesOf(e.Labels)
	}
	return len(labels.items), len(labels.places)
}

// nearestInRow returns the k columns with the highest values that keep accepts, but not the diagonal's.
func nearestInRow(gram spectral.Dense, i, k int, keep func(j int) bool) []sparse.Scored[Item] {
	var best sparse.Top[Item]
	best.Reset(k)
	for j, value := range gram.Row(i) {
		if value > best.Bar() && j != i && keep(j) {
			best.Offer(Item(j), value)
		}
	}
	return best.Best()
}

// lossEdges returns the loss matrix as edges between places in examples: +1/k to each example's k nearest with a
// common label and −push/k to its k nearest without, or to as many as there are. Halving makes their sum symmetric.
func lossEdges(gram spectral.Dense, examples []Example, k int, push float64) []spectral.Entry {
	var edges []spectral.Entry
	add := func(i int, same bool, weight float64) {
		near := nearestInRow(gram, i, k, func(j int) bool { return (sparse.Common(examples[i].Labels, examples[j].Labels) > 0) == same })
		for _, n := range near {
			edges = append(edges, spectral.Entry{Row: int32(i), Column: n.Item, Value: weight / float64(2*len(near))})
		}
	}
	for i := range examples {
		if add(i, true, 1); push != 0 {
			add(i, false, -push)
		}
	}
	return edges
}

// prime returns A′ = 2(diag(Ae) − A). By Proposition 1, Tr(AD) = Tr(A′VVᵀ) if D holds the squared distances between V's rows.
func prime(a *spectral.Sparse) *spectral.Sparse {
	return a.Laplacian().Map(func(e spectral.Entry) float64 { return 2 * e.Value })
}

// centre replaces a symmetric A by JAJ, with J = I − E/n.
func centre(a spectral.Dense) {
	a.CentreColumns()
	for i := range a.Rows {
		floats.AddConst(-floats.Sum(a.Row(i))/float64(a.Columns), a.Row(i))
	}
}

// lowestCentred returns the d lowest eigenvectors of JAJ but the constant one, and overwrites A.
func lowestCentred(ctx context.Context, a spectral.Dense, d int) (spectral.Dense, error) {
	centre(a)
	bound := 0.0 // adding so much of E/n lifts the constant vector above all others
	for i := range a.Rows {
		bound = max(bound, floats.Norm(a.Row(i), 1))
	}
	for i := range a.Rows {
		floats.AddConst((1+bound)/float64(a.Rows), a.Row(i))
	}
	e, err := spectral.SmallestDense(ctx, a, min(d, a.Rows-1))
	return e.Vectors, err
}

// inverse returns (K + ridge·I)⁻¹, which stands for K⁺ and stays bounded where items are alike.
func inverse(ctx context.Context, k spectral.Dense, ridge float64) (spectral.Dense, error) {
	q := spectral.Identity(k.Rows)
	return q, solveRidge(ctx, k, ridge, q)
}

// solveRidge replaces B by (K + ridge·I)⁻¹B.
func solveRidge(ctx context.Context, k spectral.Dense, ridge float64, b spectral.Dense) error {
	shifted := k.Clone()
	shifted.AddDiagonal(ridge)
	factor, err := spectral.NewCholesky(ctx, shifted)
	if err != nil {
		return err
	}
	return factor.Solve(ctx, b)
}

func diagonalOf(gram spectral.Dense) []float64 {
	diagonal := make([]float64, gram.Rows)
	for i := range diagonal {
		diagonal[i] = gram.At(i, i)
	}
	return diagonal
}

// A gaussian turns a kernel's values against some items into exp(−d²/width), where d is the kernel's own
// distance and width the mean d² among those items.
type gaussian struct {
	selves []float64 // K(x, x) of the items
	width  float64
}

func newGaussian(gram spectral.Dense) *gaussian {
	g, n := &gaussian{selves: diagonalOf(gram)}, float64(gram.Rows)
	for i, self := range g.selves {
		g.width += 2 * (self - floats.Sum(gram.Row(i))/n) / n
	}
	g.width = max(g.width, 1e-9)
	return g
}

// apply returns the Gaussian of a matrix whose rows have the given K(x, x).
func (g *gaussian) apply(gram spectral.Dense, selves []float64) spectral.Dense {
	out := spectral.NewDense(gram.Rows, gram.Columns)
	for i, self := range selves {
		row := out.Row(i)
		for j, value := range gram.Row(i) {
			row[j] = math.Exp((2*value - self - g.selves[j]) / g.width)
		}
	}
	return out
}
