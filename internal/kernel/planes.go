package kernel

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
)

// Planes hold a value of +1, −1 or 0 for each row and feature, as two bits.
type Planes struct {
	rows, features, words int
	// Each row is `words` words whose bits say that the value is not 0, then as many that say it is +1.
	bits []uint64
}

// NewPlanes returns planes in which every value is 0.
func NewPlanes(rows, features int) *Planes {
	words := (features + 63) / 64
	return &Planes{rows, features, words, make([]uint64, 2*words*rows)}
}

// Len returns the number of rows.
func (p *Planes) Len() int { return p.rows }

func (p *Planes) row(row int32) []uint64 { return p.bits[int(row)*2*p.words:][:2*p.words] }

// Set gives a value that was 0 the value +1 or −1.
func (p *Planes) Set(row int32, feature int, member bool) {
	words, bit := p.row(row), uint64(1)<<(feature%64)
	words[feature/64] |= bit
	if member {
		words[p.words+feature/64] |= bit
	}
}

// Without returns a copy that lacks some distinct features. The others keep their numbers.
func (p *Planes) Without(features []int) *Planes {
	next := &Planes{p.rows, p.features - len(features), p.words, slices.Clone(p.bits)}
	for _, f := range features {
		for at := f / 64; at < len(next.bits); at += p.words {
			next.bits[at] &^= 1 << (f % 64)
		}
	}
	return next
}

// compare counts the features on which neither row is 0, and those of them on which they differ.
func compare(a, b []uint64) (known, opposed int) {
	n := len(a) / 2
	signA, signB, b := a[n:][:n], b[n:][:n], b[:n]
	for i, w := range a[:n] {
		both := w & b[i]
		known += bits.OnesCount64(both)
		opposed += bits.OnesCount64(both & (signA[i] ^ signB[i]))
	}
	return known, opposed
}

// DL is the kernel of the package comment.
type DL struct {
	*Planes
	P float64
	// Identity, unless nil, adds the feature σ₀, which is 1 between rows with the same number here and else 0.
	Identity []int32
}

// terms returns m, the number of terms in the sum.
func (k DL) terms() float64 {
	if k.Identity != nil {
		return float64(k.features + 1)
	}
	return float64(max(k.features, 1))
}

// total returns Σ σᵢᵖ from its parts for the features that agree and those that are 0 in some row.
func (k DL) total(a, b int32, agreed, unknown float64) float64 {
	if k.Identity != nil && k.Identity[a] == k.Identity[b] {
		agreed++
	}
	return agreed + float64(unknown) // the conversion keeps a product from being fused in
}

// sum returns Σ σᵢᵖ. half is 2⁻ᵖ.
func (k DL) sum(a, b int32, half float64) float64 {
	known, opposed := compare(k.row(a), k.row(b))
	return k.total(a, b, float64(known-opposed), half*float64(k.features-known))
}

func (k DL) publish(sum float64) float64 {
	if k.P != 1 {
		sum = math.Pow(sum, 1/k.P)
	}
	return sum / k.terms()
}

// Value returns the kernel as published, with the root.
func (k DL) Value(a, b int32) float64 { return k.publish(k.sum(a, b, math.Exp2(-k.P))) }

// Values gives the kernel without the root.
func (k DL) Values(row int32, columns []int32, out []float32) {
	half, m := math.Exp2(-k.P), k.terms()
	for i, column := range columns {
		out[i] = float32(k.sum(row, column, half) / m)
	}
}

// Distinct implements [Kernel].
func (k DL) Distinct() []int32 {
	return firstEqual(k.rows, func(key []byte, row int32) []byte {
		for _, w := range k.row(row) {
			key = binary.LittleEndian.AppendUint64(key, w)
		}
		if k.Identity != nil {
			key = binary.LittleEndian.AppendUint32(key, uint32(k.Identity[row]))
		}
		return key
	})
}
