package spectral

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/ontokern/ontokern/internal/parallel"
)

// relativeShift, times the mean of the diagonal, makes a semidefinite matrix safe to factor.
const relativeShift = 1e-4

// Smallest returns the k smallest eigenpairs of a symmetric matrix, or all if there are fewer, smallest first.
// Each vector lies within one connected component.
func Smallest(ctx context.Context, a *Sparse, k int) (Eigen, error) {
	type pair struct {
		value    float64
		vertices []int32
		vector   Dense
	}
	var pairs []pair
	for _, vertices := range a.Components() {
		e, err := smallestConnected(ctx, a.Restrict(vertices), min(k, len(vertices)))
		if err != nil {
			return Eigen{}, err
		}
		for j, value := range e.Values {
			pairs = append(pairs, pair{value, vertices, e.Vectors.ColumnRange(j, j+1)})
		}
	}
	slices.SortStableFunc(pairs, func(p, q pair) int { return cmp.Compare(p.value, q.value) })
	pairs = pairs[:min(k, len(pairs))]
	e := Eigen{make([]float64, len(pairs)), NewDense(a.Len(), len(pairs))}
	for j, p := range pairs {
		e.Values[j] = p.value
		for i, v := range p.vertices {
			e.Vectors.Row(int(v))[j] = p.vector.At(i, 0)
		}
	}
	return e, nil
}

func smallestConnected(ctx context.Context, a *Sparse, k int) (Eigen, error) {
	n := a.Len()
	if small(n, k) {
		dense := NewDense(n, n)
		a.AddTo(dense, 1)
		return firstOfAll(ctx, dense, k, 1)
	}
	shift := relativeShift * floats.Sum(a.diagonal()) / float64(n)
	factor, err := eliminate(ctx, a, shift)
	if errors.Is(err, errTooDense) || errors.Is(err, ErrNotPositive) {
		return smallestByFilter(ctx, a, k)
	}
	if err != nil {
		return Eigen{}, err
	}
	return smallestByInverse(ctx, factor.solve, shift, n, k)
}

// SmallestDense is Smallest for a dense matrix, which it overwrites.
func SmallestDense(ctx context.Context, a Dense, k int) (Eigen, error) {
	n := a.Rows
	if k = min(k, n); small(n, k) {
		return firstOfAll(ctx, a, k, 1)
	}
	shift := math.SmallestNonzeroFloat64
	for i := range n {
		shift += relativeShift * math.Abs(a.At(i, i)) / float64(n)
	}
	for ; !math.IsInf(shift, 0) && !math.IsNaN(shift); shift = max(10*shift, 1e-12) { // an indefinite matrix needs more
		shifted := a.Clone()
		shifted.AddDiagonal(shift)
		factor, err := NewCholesky(ctx, shifted)
		if err == nil {
			return smallestByInverse(ctx, factor.Solve, shift, n, k)
		}
		if !errors.Is(err, ErrNotPositive) {
			return Eigen{}, err
		}
	}
	return Eigen{}, ErrNotPositive
}

func smallestByInverse(ctx context.Context, inverse Operator, shift float64, n, k int) (Eigen, error) {
	e, err := Largest(ctx, inverse, n, k)
	for i, value := range e.Values {
		e.Values[i] = 1/value - shift
	}
	return e, err
}

// smallestByFilter needs only products with A. Its polynomial must fall up to a cut beyond the k-th eigenvalue.
// Ritz values are never below the eigenvalues of their rank, so each rough pass gives a safe and closer cut.
func smallestByFilter(ctx context.Context, a *Sparse, k int) (Eigen, error) {
	low, high := a.bounds()
	filter := chebyshev(a, low, high, 1)
	for range 2 {
		rough, _, err := newLanczos(filter, a.Len(), k).cycle(ctx, k)
		if err == nil {
			rough, err = rayleighRitz(ctx, a, rough.Vectors)
		}
		if err != nil {
			return Eigen{}, err
		}
		least, last := rough.Values[0], rough.Values[len(rough.Values)-1]
		if cut := last + 0.1*(last-least) + 1e-9*(high-low); cut < high {
			// This degree lifts the smallest eigenvalue to about cosh 4; more would drown the others in rounding.
			filter = chebyshev(a, cut, high, min(500, int(math.Ceil(2*math.Sqrt((high-cut)/(cut-least))))))
		}
	}
	e, err := Largest(ctx, filter, a.Len(), k)
	if err == nil {
		e, err = rayleighRitz(ctx, a, e.Vectors)
	}
	if err != nil {
		return Eigen{}, err
	}
	return e.first(k), nil
}

// rayleighRitz returns the best approximate eigenpairs of A within the span of orthonormal columns.
func rayleighRitz(ctx context.Context, a *Sparse, v Dense) (Eigen, error) {
	e, err := decompose(ctx, Product(v.T(), a.Mul(v)), 1)
	if err != nil {
		return Eigen{}, err
	}
	return Eigen{e.Values, Product(v, e.Vectors)}, nil
}

// chebyshev returns T(Y), with Y = (centre·I − A)/radius: within ±1 from cut to high, and rising fast below the cut.
func chebyshev(a *Sparse, cut, high float64, degree int) Operator {
	const chunk = 1024
	n, centre, radius := a.Len(), (high+cut)/2, (high-cut)/2
	twiceY := Diagonal(slices.Repeat([]float64{2 * centre / radius}, n)).Plus(-2/radius, a)
	strips := [3]Dense{newStrip(n), newStrip(n), newStrip(n)}
	return func(ctx context.Context, x Dense) error {
		older, old, current := strips[0], strips[1], strips[2]
		current.Copy(x)
		for d := range degree {
			older, old, current = old, current, older
			err := parallel.For(ctx, (n+chunk-1)/chunk, func(c int) { // T₁ = Y, and Tₙ = 2Y·Tₙ₋₁ − Tₙ₋₂
				first, end := c*chunk, min((c+1)*chunk, n)
				twiceY.mulRows(current, old, first, end)
				if part := current.data[first*block : end*block]; d == 0 {
					floats.Scale(0.5, part)
				} else {
					floats.Sub(part, older.data[first*block:end*block])
				}
			})
			if err != nil {
				return err
			}
		}
		x.Copy(current)
		return nil
	}
}
