// Package slice has the few operations on slices that the standard library lacks.
package slice

import (
	"cmp"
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

// Set sorts the items in place, and returns them without repeats.
func Set[S ~[]T, T cmp.Ordered](items S) S {
	slices.Sort(items)
	return slices.Compact(items)
}
