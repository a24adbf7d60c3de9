// Package slice has the few operations on slices that the standard library lacks.
package slice

import (
	"cmp"
	"iter"
	"slices"
)

// Map returns f of each item, in order. The result is never nil.
func Map[From, To any](items []From, f func(From) To) []To {
	mapped := make([]To, len(items))
	for i, item := range items {
		mapped[i] = f(item)
	}
	return mapped
}

// Resized returns a buffer with a length, in the same memory if that is large enough. Its items are not cleared.
func Resized[T any](buffer []T, length int) []T { return slices.Grow(buffer[:0], length)[:length] }

// Set sorts the items in place, and returns them without repeats.
func Set[S ~[]T, T cmp.Ordered](items S) S {
	slices.Sort(items)
	return slices.Compact(items)
}

// Runs yields the stretches of neighbouring items that have the same key, with the place where each starts.
func Runs[T any, Key comparable](items []T, key func(T) Key) iter.Seq2[int, []T] {
	return func(yield func(int, []T) bool) {
		for from, to := 0, 0; from < len(items); from = to {
			first := key(items[from])
			for to++; to < len(items) && key(items[to]) == first; {
				to++
			}
			if !yield(from, items[from:to]) {
				return
			}
		}
	}
}
