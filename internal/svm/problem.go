package svm

import (
	"errors"
	"fmt"
	"math"

	"github.com/ontokern/ontokern/internal/sparse"
)

// An Example is one row of a [Kernel] or [sparse.Matrix], with its side and its weight.
type Example struct {
	Row      int32
	Positive bool
	// Weight multiplies the cost C. Examples of weight 0 take no part.
	Weight float64
}

func (e Example) sign() float64 {
	if e.Positive {
		return 1
	}
	return -1
}

// A Kernel is a positive semi-definite matrix whose entries are computed on demand.
type Kernel interface {
	// Values sets out[k] to the entry at (row, columns[k]).
	Values(row int32, columns []int32, out []float32)
}

// Dense is a kernel that is already computed.
type Dense struct {
	N int
	// Entries holds N rows of N values.
	Entries []float32
}

// Precompute evaluates the first n rows and columns of a kernel.
func Precompute(k Kernel, n int) Dense {
	d := Dense{N: n, Entries: make([]float32, n*n)}
	all := sparse.UpTo[int32](n)
	for i := range n {
		row := d.Entries[i*n : i*n+i+1]
		k.Values(int32(i), all[:i+1], row)
		for j, v := range row {
			d.Entries[j*n+i] = v
		}
	}
	return d
}

// Values implements [Kernel].
func (d Dense) Values(row int32, columns []int32, out []float32) {
	entries := d.Entries[int(row)*d.N:][:d.N]
	for k, c := range columns {
		out[k] = entries[c]
	}
}

// ErrNoExamples reports that nothing of positive weight was given to learn from.
var ErrNoExamples = errors.New("svm: no examples")

// weighted returns a copy of the examples that take part.
func weighted(examples []Example, c float64) ([]Example, error) {
	if !(c > 0) || math.IsInf(c, 0) {
		return nil, fmt.Errorf("svm: the cost C must be a positive number, not %v", c)
	}
	kept := make([]Example, 0, len(examples))
	for _, e := range examples {
		if !(e.Weight >= 0) || math.IsInf(e.Weight, 0) {
			return nil, fmt.Errorf("svm: row %d has the weight %v", e.Row, e.Weight)
		}
		if e.Weight > 0 {
			kept = append(kept, e)
		}
	}
	if len(kept) == 0 {
		return nil, ErrNoExamples
	}
	return kept, nil
}
