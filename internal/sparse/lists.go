package sparse

import (
	"cmp"
	"slices"
)

// UpTo returns 0, …, n−1.
func UpTo[T ~int | ~int32](n int) []T {
	all := make([]T, n)
	for i := range all {
		all[i] = T(i)
	}
	return all
}

// Order returns 0, …, n−1 sorted by a comparison. Equal ones stay in their order.
func Order[T ~int | ~int32](n int, compare func(i, j T) int) []T {
	order := UpTo[T](n)
	slices.SortFunc(order, func(i, j T) int { return cmp.Or(compare(i, j), cmp.Compare(i, j)) })
	return order
}

// Has reports whether a sorted list holds an item.
func Has[T cmp.Ordered](sorted []T, item T) bool {
	_, found := slices.BinarySearch(sorted, item)
	return found
}

// Common counts what two sorted sets share.
func Common[T int32 | uint32](a, b []T) (n int) {
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] < b[0]:
			a = a[1:]
		case a[0] > b[0]:
			b = b[1:]
		default:
			n, a, b = n+1, a[1:], b[1:]
		}
	}
	return n
}
