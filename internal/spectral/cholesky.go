package spectral

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
)

// choleskyBlock is the size of the diagonal blocks, outside which all work is matrix products.
const choleskyBlock = 64

// A Cholesky is the factor L of a dense matrix A = LLᵀ.
type Cholesky struct {
	// lower holds L, but with each diagonal block inverted.
	lower Dense
}

// NewCholesky factors a positive definite matrix, whose storage it takes over.
func NewCholesky(ctx context.Context, a Dense) (*Cholesky, error) {
	for j := 0; j < a.Rows; j += choleskyBlock {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		end := min(j+choleskyBlock, a.Rows)
		done, column := a.RowRange(j, a.Rows).ColumnRange(0, j), a.RowRange(j, a.Rows).ColumnRange(j, end)
		column.AddProduct(-1, done, done.RowRange(0, end-j).T())
		diagonal, below := column.RowRange(0, end-j), column.RowRange(end-j, column.Rows)
		if !invertFactor(diagonal) {
			return nil, ErrNotPositive
		}
		below.Copy(Product(below, diagonal.T()))
	}
	return &Cholesky{a}, nil
}

// invertFactor replaces a small matrix LLᵀ by L⁻¹, if it is positive definite.
func invertFactor(a Dense) bool {
	inverse := Identity(a.Rows)
	for i := range a.Rows {
		row := a.Row(i)
		for j := range i {
			row[j] = (row[j] - floats.Dot(row[:j], a.Row(j)[:j])) / a.At(j, j)
			floats.AddScaled(inverse.Row(i), -row[j], inverse.Row(j))
		}
		pivot := row[i] - floats.Dot(row[:i], row[:i])
		if !(pivot > 0) {
			return false
		}
		row[i] = math.Sqrt(pivot)
		floats.Scale(1/row[i], inverse.Row(i))
	}
	a.Copy(inverse)
	return true
}

// Solve replaces B by A⁻¹B.
func (c *Cholesky) Solve(ctx context.Context, b Dense) error {
	n := c.lower.Rows
	substitute := func(triangle Dense, j, first, last int) {
		end := min(j+choleskyBlock, n)
		rows, part := triangle.RowRange(j, end), b.RowRange(j, end)
		part.AddProduct(-1, rows.ColumnRange(first, last), b.RowRange(first, last))
		part.Copy(Product(rows.ColumnRange(j, end), part))
	}
	for j := 0; j < n && ctx.Err() == nil; j += choleskyBlock {
		substitute(c.lower, j, 0, j)
	}
	for j := roundUp(n, choleskyBlock) - choleskyBlock; j >= 0 && ctx.Err() == nil; j -= choleskyBlock {
		substitute(c.lower.T(), j, min(j+choleskyBlock, n), n)
	}
	return ctx.Err()
}
