package kernel

import (
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/bitset"
)

// MaxALCRows bounds the ALC kernel, which holds two whole matrices.
const MaxALCRows = 6000

// Concepts describe each row by its most specific concept: the conjunction of its primitive classes and of
// ∃r.(the concept of v) for each of its links r to v.
type Concepts struct {
	// Primitives holds the members of each primitive class.
	Primitives []bitset.Set[int32]
	// Fillers holds, by role and row, the rows that it links to.
	Fillers [][][]int32
	Rows    int
}

// ALC is the structural kernel on most specific concepts that are cut at a depth:
//
//	k₀(a, b) = |ext(a) ∩ ext(b)|, where ext(a) holds the rows that are in all primitive classes of a,
//	kₜ(a, b) = k₀(a, b) · Πᵣ (1 + λ Σᵥ Σ_w kₜ₋₁(v, w)), over the r-fillers v of a and w of b.
//
// Each level is scaled to k(a, a) = 1, since the products would otherwise grow without bound.
type ALC struct {
	rows    int
	entries []float64
}

// NewALC computes the whole matrix.
func NewALC(ctx context.Context, c Concepts, depth int, lambda float64) (*ALC, error) {
	if c.Rows > MaxALCRows {
		return nil, fmt.Errorf("the alc kernel takes at most %d individuals, and there are %d; the dl kernel has no limit", MaxALCRows, c.Rows)
	}
	k := &ALC{rows: c.Rows}
	primitive := c.overlaps()
	for level := 0; level <= depth; level++ {
		below := k.entries
		k.entries = make([]float64, c.Rows*c.Rows)
		for a := range c.Rows {
			primitive(a, k.entries[a*c.Rows:][:c.Rows])
		}
		for _, fillers := range c.Fillers[:len(c.Fillers)*min(level, 1)] {
			if err := k.restrict(ctx, fillers, below, lambda); err != nil {
				return nil, err
			}
		}
	}
	return k, nil
}

// overlaps returns a function that writes one row of k₀. Rows with the same classes share the work.
func (c Concepts) overlaps() func(a int, out []float64) {
	first := firstEqual(c.Rows, func(key []byte, row int32) []byte {
		for i, members := range c.Primitives {
			if members.Has(row) {
				key = binary.LittleEndian.AppendUint32(key, uint32(i))
			}
		}
		return key
	})
	extensions, sizes := make([]bitset.Set[int32], c.Rows), make([]float64, c.Rows)
	for row := range int32(c.Rows) {
		if first[row] == row {
			extensions[row] = bitset.Full[int32](c.Rows)
			for _, members := range c.Primitives {
				if members.Has(row) {
					extensions[row].And(members)
				}
			}
			sizes[row] = float64(extensions[row].Len())
		}
	}
	return func(a int, out []float64) {
		for b, f := range first {
			if int(f) == b {
				out[b] = float64(extensions[first[a]].Common(extensions[b])) / math.Sqrt(sizes[first[a]]*sizes[b])
			} else {
				out[b] = out[f]
			}
		}
	}
}

// restrict multiplies in one role's factor, scaled to a diagonal of 1.
func (k *ALC) restrict(ctx context.Context, fillers [][]int32, below []float64, lambda float64) error {
	n := k.rows
	scale, sums := make([]float64, n), make([]float64, n)
	for a, own := range fillers {
		sum := 0.0
		for _, v := range own {
			for _, w := range own {
				sum += below[int(v)*n+int(w)]
			}
		}
		scale[a] = 1 / math.Sqrt(1+lambda*sum)
	}
	for a, own := range fillers {
		if err := ctx.Err(); err != nil {
			return err
		}
		row := k.entries[a*n:][:n]
		if len(own) == 0 {
			for b := range row {
				row[b] *= scale[b]
			}
			continue
		}
		clear(sums)
		for _, v := range own {
			for w, value := range below[int(v)*n:][:n] {
				sums[w] += value
			}
		}
		for b, others := range fillers {
			sum := 0.0
			for _, w := range others {
				sum += sums[w]
			}
			row[b] *= (1 + lambda*sum) * scale[a] * scale[b]
		}
	}
	return nil
}

// Len returns the number of rows.
func (k *ALC) Len() int { return k.rows }

// Value implements [Kernel].
func (k *ALC) Value(a, b int32) float64 { return k.entries[int(min(a, b))*k.rows+int(max(a, b))] }

// Values implements [svm.Kernel].
func (k *ALC) Values(row int32, columns []int32, out []float32) {
	entries := k.entries[int(row)*k.rows:][:k.rows]
	for i, column := range columns {
		out[i] = float32(entries[column])
	}
}

// Distinct implements [Kernel]. Rows of length 1 coincide where their product is 1.
func (k *ALC) Distinct() []int32 {
	first := make([]int32, k.rows)
	for a := range first {
		at := slices.IndexFunc(k.entries[a*k.rows:][:a], func(v float64) bool { return v > 1-1e-12 })
		if first[a] = int32(a); at >= 0 {
			first[a] = first[at]
		}
	}
	return first
}
