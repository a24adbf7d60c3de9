package spectral

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"github.com/ontokern/ontokern/internal/lanes"
)

const (
	block       = lanes.Narrow
	tolerance   = 1e-8 // of a residual, relative to its eigenvalue; the value's own error is about the square
	maxRestarts = 300
)

// An Operator replaces the columns of x by their images under a symmetric matrix.
type Operator func(ctx context.Context, x Dense) error

// Largest returns the k largest eigenpairs of an operator on n coordinates, or all if there are fewer, largest first.
func Largest(ctx context.Context, operator Operator, n, k int) (Eigen, error) {
	if k = min(k, n); small(n, k) {
		a := Identity(n)
		if err := eachStripInTurn(ctx, a, operator); err != nil {
			return Eigen{}, err
		}
		return firstOfAll(ctx, a, k, -1)
	}
	l := newLanczos(operator, n, k)
	e, err := l.converge(ctx, k)
	if err != nil {
		return Eigen{}, err
	}
	for again := mayLackCopies(e.Values[:k]); again; {
		before := floats.Sum(e.Values[:k])
		l.startAfter(k)
		if e, err = l.converge(ctx, k+block); err != nil {
			return Eigen{}, err
		}
		again = floats.Sum(e.Values[:k])-before > tolerance*math.Abs(before)
	}
	return e.first(k), nil
}

func basisSize(k int) int { return roundUp(2*k+12*block, block) }

// small reports whether a basis would fill so much of the space that a full decomposition is quicker.
func small(n, k int) bool { return n <= basisSize(k)+4*block || k == 0 }

func firstOfAll(ctx context.Context, a Dense, k int, sign float64) (Eigen, error) {
	if k == 0 {
		return Eigen{Vectors: NewDense(a.Rows, 0)}, nil
	}
	e, err := decompose(ctx, a, sign)
	if err != nil {
		return Eigen{}, err
	}
	return e.first(k), nil
}

func eachStripInTurn(ctx context.Context, m Dense, operator Operator) error {
	for j := 0; j < m.Columns; j += block {
		part := m.ColumnRange(j, min(j+block, m.Columns))
		if err := eachStrip(ctx, part, func(strip Dense) error { return operator(ctx, strip) }); err != nil {
			return err
		}
	}
	return nil
}

// mayLackCopies reports whether a value other than the last fills a whole block.
func mayLackCopies(values []float64) bool {
	for i := 0; i+block < len(values); i++ {
		if values[i]-values[i+block-1] <= 100*tolerance*math.Abs(values[i]) {
			return true
		}
	}
	return false
}

// A lanczos keeps AV = VT + W·R·[0 I], with V and the next block W orthonormal.
type lanczos struct {
	operator  Operator
	basis     Dense // V is its first size columns
	projected Dense // T
	size      int
	next      Dense // W
	coupling  Dense // R
	random    *rand.Rand
}

func newLanczos(operator Operator, n, k int) *lanczos {
	m := basisSize(k)
	l := &lanczos{operator: operator, basis: NewDense(n, m), projected: NewDense(m, m), next: newStrip(n), random: rand.New(rand.NewPCG(1, 1))}
	l.startAfter(0)
	return l
}

// startAfter keeps some converged vectors, and goes on from a random block.
func (l *lanczos) startAfter(converged int) {
	l.size = converged
	randomise(l.next.data, l.random)
	l.orthonormalise()
}

// converge returns Ritz pairs of which the first k have converged. The vectors are a view of the basis.
func (l *lanczos) converge(ctx context.Context, k int) (Eigen, error) {
	for range maxRestarts {
		if e, done, err := l.cycle(ctx, k); done || err != nil {
			return e, err
		}
	}
	return Eigen{}, fmt.Errorf("the eigenvectors %w in %d restarts", ErrNotConverged, maxRestarts)
}

// cycle fills the basis, and then shrinks it to the best Ritz vectors.
func (l *lanczos) cycle(ctx context.Context, k int) (e Eigen, done bool, err error) {
	for l.size+block <= l.basis.Columns {
		if err := l.extend(ctx); err != nil {
			return Eigen{}, false, err
		}
	}
	ritz, err := decompose(ctx, l.projected.RowRange(0, l.size).ColumnRange(0, l.size).Clone(), -1)
	if err != nil {
		return Eigen{}, false, err
	}
	done = true
	residuals := Product(l.coupling, ritz.Vectors.RowRange(l.size-block, l.size).ColumnRange(0, k)).T().Clone()
	for i, value := range ritz.Values[:k] {
		done = done && floats.Norm(residuals.Row(i), 2) <= tolerance*max(math.Abs(value), 1e-5*math.Abs(ritz.Values[0]))
	}
	keep := roundUp(k+(l.size-k)/4, block)
	rotation := ritz.Vectors.ColumnRange(0, keep).Clone()
	const chunk = 2048 // rows at a time, so that the basis is not held twice
	for i := 0; i < l.basis.Rows && ctx.Err() == nil; i += chunk {
		rows := l.basis.RowRange(i, min(i+chunk, l.basis.Rows))
		rows.ColumnRange(0, keep).Copy(Product(rows.ColumnRange(0, l.size), rotation))
	}
	l.size = keep
	l.projected.Clear()
	for i, value := range ritz.Values[:keep] {
		l.projected.Row(i)[i] = value
	}
	return Eigen{ritz.Values[:keep], l.basis.ColumnRange(0, keep)}, done, ctx.Err()
}

// extend moves the next block into the basis, and makes its image the next block.
func (l *lanczos) extend(ctx context.Context) error {
	first := l.size
	l.size += block
	l.basis.ColumnRange(first, l.size).Copy(l.next)
	if err := l.operator(ctx, l.next); err != nil {
		return err
	}
	coefficients := l.orthonormalise()
	for i := range l.size {
		for j, x := range coefficients.Row(i) {
			l.projected.Row(i)[first+j], l.projected.Row(first + j)[i] = x, x
		}
	}
	return ctx.Err()
}

// project removes from w its parts along the basis vectors from first on, and adds their sizes to coefficients.
func (l *lanczos) project(w, coefficients Dense, first int) {
	v := l.basis.ColumnRange(first, l.size)
	parts := Product(v.T(), w)
	w.AddProduct(-1, v, parts)
	floats.Add(coefficients.data[first*w.Columns:], parts.data)
}

// orthonormalise splits the next block into VH + WR, and returns H.
func (l *lanczos) orthonormalise() Dense {
	h := NewDense(l.size, block)
	// Nearly all of an image lies along the last two blocks, so that one pass over the rest is usually exact.
	l.project(l.next, h, max(0, l.size-2*block))
	before := Product(l.next.T(), l.next)
	l.project(l.next, h, 0)
	inverse := Product(l.next.T(), l.next)
	gram := inverse.Clone()
	sound := invertFactor(inverse)
	for j := range block { // cancellation magnifies what rounding left of the basis
		sound = sound && before.At(j, j)*inverse.At(j, j)*inverse.At(j, j) < 1e3 && before.At(j, j) > 1e-20*floats.Dot(h.data, h.data)
	}
	if !sound {
		l.orthonormaliseColumns(h)
		return h
	}
	// With WᵀW = LLᵀ, the columns of WL⁻ᵀ are orthonormal, and R = Lᵀ = L⁻¹WᵀW.
	l.next, l.coupling = Product(l.next, inverse.T()), Product(inverse, gram)
	return h
}

// orthonormaliseColumns is the careful way, for a block that is nearly dependent. A column that
// vanishes has found an invariant subspace, and is replaced by a random one.
func (l *lanczos) orthonormaliseColumns(h Dense) {
	columns, n := l.next.T().Clone(), l.next.Rows
	negligible := 1e-13 * (floats.Norm(h.data, 2) + floats.Norm(l.next.data, 2))
	l.coupling = NewDense(block, block)
	for j := range block {
		w, weight := columns.Row(j), 1.0
		for {
			before := floats.Norm(w, 2)
			l.project(DenseOf(n, 1, w), NewDense(l.size, 1), 0)
			for i := range j {
				part := floats.Dot(columns.Row(i), w)
				floats.AddScaled(w, -part, columns.Row(i))
				l.coupling.Row(i)[j] += weight * part
			}
			norm := floats.Norm(w, 2)
			if weight == 1 && norm <= negligible {
				randomise(w, l.random)
				weight = 0
			} else if !(norm < before/2) {
				floats.Scale(1/norm, w)
				l.coupling.Row(j)[j] = weight * norm
				break
			}
		}
	}
	l.next.Copy(columns.T())
}
