package spectral

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/ontokern/ontokern/internal/sparse"
)

// An Eigen holds some eigenvalues of a symmetric matrix, and in each column of Vectors a unit vector of one.
type Eigen struct {
	Values  []float64
	Vectors Dense
}

// first returns the first k pairs, each vector turned so that its largest value is positive.
func (e Eigen) first(k int) Eigen {
	e = Eigen{e.Values[:k], e.Vectors.ColumnRange(0, k).Clone()}
	largest := make([]float64, k)
	for i := range e.Vectors.Rows {
		for j, x := range e.Vectors.Row(i) {
			if math.Abs(x) > math.Abs(largest[j])*(1+1e-6) { // among equals, rounding must not choose
				largest[j] = x
			}
		}
	}
	for j, x := range largest {
		largest[j] = math.Copysign(1, x)
	}
	for i := range e.Vectors.Rows {
		floats.Mul(e.Vectors.Row(i), largest)
	}
	return e
}

// decompose returns every eigenpair of a small symmetric matrix, which it overwrites. The values
// rise if sign is 1, and fall if it is −1.
func decompose(ctx context.Context, a Dense, sign float64) (Eigen, error) {
	diagonal, beside, vectors := tridiagonalise(ctx, a)
	if err := diagonalise(ctx, diagonal, beside, vectors); err != nil {
		return Eigen{}, err
	}
	order := sparse.Order(a.Rows, func(i, j int) int { return cmp.Compare(sign*diagonal[i], sign*diagonal[j]) })
	values := make([]float64, a.Rows)
	for place, i := range order {
		values[place] = diagonal[i]
		copy(a.Row(place), vectors.Row(i))
	}
	return Eigen{values, a.T()}, nil
}

// tridiagonalise finds T = QAQᵀ by Householder reflections I − vvᵀ, with ‖v‖² = 2. beside[i] is T[i, i+1].
func tridiagonalise(ctx context.Context, a Dense) (diagonal, beside []float64, q Dense) {
	n := a.Rows
	diagonal, beside, q = make([]float64, n), make([]float64, n), Identity(n)
	work := make([]float64, n)
	for k := 0; k < n && ctx.Err() == nil; k++ {
		diagonal[k] = a.At(k, k)
		v, w := a.Row(k)[k+1:], work[k+1:]
		norm := math.Sqrt(floats.Dot(v, v))
		if norm < 1e-150 {
			clear(v)
			continue
		}
		beside[k] = -math.Copysign(norm, v[0])
		v[0] -= beside[k]
		floats.Scale(1/math.Sqrt(norm*math.Abs(v[0])), v)
		for i := range w { // the rest becomes A − vwᵀ − wvᵀ, with w = Av − (vᵀAv/2) v
			w[i] = floats.Dot(a.Row(k + 1 + i)[k+1:], v)
		}
		floats.AddScaled(w, -floats.Dot(v, w)/2, v)
		for i := range w {
			row := a.Row(k + 1 + i)[k+1:]
			floats.AddScaled(row, -v[i], w)
			floats.AddScaled(row, -w[i], v)
		}
	}
	for k := n - 2; k >= 0 && ctx.Err() == nil; k-- {
		v := a.Row(k)[k+1:]
		for i := k + 1; i < n; i++ {
			row := q.Row(i)[k+1:]
			floats.AddScaled(row, -floats.Dot(row, v), v)
		}
	}
	return diagonal, beside, q
}

// diagonalise runs implicit QR steps with Wilkinson's shift on a tridiagonal matrix, and rotates the rows of q along.
func diagonalise(ctx context.Context, d, e []float64, q Dense) error {
	negligible := 0x1p-52 * (floats.Norm(d, math.Inf(1)) + floats.Norm(e, math.Inf(1)))
	for last, steps := len(d)-1, 0; last > 0; steps++ {
		if math.Abs(e[last-1]) <= negligible {
			last--
			continue
		}
		if steps > 40*len(d) || ctx.Err() != nil {
			return cmp.Or(ctx.Err(), fmt.Errorf("the QR iteration %w", ErrNotConverged))
		}
		first := last - 1
		for first > 0 && math.Abs(e[first-1]) > negligible {
			first--
		}
		half := (d[last-1] - d[last]) / 2
		shift := d[last] - e[last-1]*e[last-1]/(half+math.Copysign(math.Hypot(half, e[last-1]), half))
		x, bulge := d[first]-shift, e[first]
		for k := first; k < last && bulge != 0; k++ {
			r := math.Hypot(x, bulge)
			c, s := x/r, bulge/r
			if k > first {
				e[k-1] = r
			}
			moved := s * (s*(d[k+1]-d[k]) + 2*c*e[k])
			e[k] = c*s*(d[k+1]-d[k]) + (c*c-s*s)*e[k]
			d[k], d[k+1] = d[k]+moved, d[k+1]-moved
			if k+1 < last {
				x, bulge, e[k+1] = e[k], s*e[k+1], c*e[k+1]
			}
			rotate(q.Row(k), q.Row(k+1), c, s)
		}
	}
	return ctx.Err()
}

func rotate(x, y []float64, c, s float64) {
	y = y[:len(x)]
	for i := range x {
		x[i], y[i] = c*x[i]+s*y[i], c*y[i]-s*x[i]
	}
}
