package kernel

import (
	"encoding/binary"
	"math"
	"sync"

	"github.com/ontokern/ontokern/internal/sparse"
)

// Sets is the kernel Σ weight(i) over the items i that two rows share.
type Sets struct {
	rows    [][]int32
	weights []float64
	scale   []float64 // of each row
	squared bool
	scratch *sync.Pool
}

// NewSets compares rows of ascending items. Each item has a weight that is not negative.
func NewSets(rows [][]int32, weights []float64) *Sets {
	k := &Sets{rows: rows, weights: weights, scale: make([]float64, len(rows))}
	for i := range k.scale {
		k.scale[i] = 1
	}
	k.scratch = &sync.Pool{New: func() any {
		dense := make([]float64, len(weights))
		return &dense
	}}
	return k
}

// Cosine returns the kernel k(a, b) / √(k(a, a)·k(b, b)), or its square. It is 0 for an empty row.
func (k *Sets) Cosine(squared bool) *Sets {
	next := *k
	next.squared, next.scale = squared, make([]float64, len(k.rows))
	for row, items := range k.rows {
		sum := 0.0
		for _, item := range items {
			sum += k.weights[item]
		}
		if sum > 0 {
			next.scale[row] = 1 / math.Sqrt(sum)
		}
	}
	return &next
}

// Len returns the number of rows.
func (k *Sets) Len() int { return len(k.rows) }

func (k *Sets) finish(sum float64, a, b int32) float64 {
	sum *= k.scale[a] * k.scale[b]
	if k.squared {
		return sum * sum
	}
	return sum
}

// Value implements [Kernel].
func (k *Sets) Value(a, b int32) float64 {
	sum, own := 0.0, k.rows[a]
	sparse.EachShared(own, k.rows[b], func(i, _ int) { sum += k.weights[own[i]] })
	return k.finish(sum, a, b)
}

// Values implements [svm.Kernel].
func (k *Sets) Values(row int32, columns []int32, out []float32) {
	held := k.scratch.Get().(*[]float64)
	defer k.scratch.Put(held)
	dense := *held
	for _, item := range k.rows[row] {
		dense[item] = k.weights[item]
	}
	for i, column := range columns {
		sum := 0.0
		for _, item := range k.rows[column] {
			sum += dense[item]
		}
		out[i] = float32(k.finish(sum, row, column))
	}
	for _, item := range k.rows[row] {
		dense[item] = 0
	}
}

// Distinct implements [Kernel].
func (k *Sets) Distinct() []int32 {
	return firstEqual(len(k.rows), func(key []byte, row int32) []byte {
		for _, item := range k.rows[row] {
			if k.weights[item] > 0 {
				key = binary.LittleEndian.AppendUint32(key, uint32(item))
			}
		}
		return key
	})
}
