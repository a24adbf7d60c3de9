// Package kernel compares individuals that are given as numbered rows. It knows nothing of OWL.
//
// [DL] is the kernel of d'Amato, Fanizzi and Esposito on a committee of m features. With xᵢ = +1, −1 or 0
// for an individual that is in feature i, out of it or neither, σᵢ = (1 + xᵢyᵢ)/2 and
//
//	k(x, y) = (Σ σᵢᵖ)^(1/p) / m.
//
// The root breaks positive semi-definiteness for p ≠ 1, so SVMs train on Σ σᵢᵖ / m, which keeps it for p ≥ 1.
//
// [ALC] compares most specific concepts, and [Sets] counts shared items, such as assertions or grown features.
package kernel

import "github.com/ontokern/ontokern/internal/svm"

// A Kernel gives its published value through Value, and a positive semi-definite one through Values.
// Goroutines may share it.
type Kernel interface {
	svm.Kernel
	Len() int
	Value(a, b int32) float64
	// Distinct returns, for each row, the lowest row that the kernel cannot tell from it.
	Distinct() []int32
}

// firstEqual returns, for each of n rows, the lowest row with the same key.
func firstEqual(n int, appendKey func(key []byte, row int32) []byte) []int32 {
	first, seen := make([]int32, n), map[string]int32{}
	var key []byte
	for row := range int32(n) {
		key = appendKey(key[:0], row)
		at, ok := seen[string(key)]
		if !ok {
			at, seen[string(key)] = row, row
		}
		first[row] = at
	}
	return first
}
