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
func Common[T ~int32 | ~uint32](a, b []T) (n int) {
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

// EachShared calls visit with the places of each member that two ascending sets share.
func EachShared(a, b []int32, visit func(i, j int)) {
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch {
		case a[i] < b[j]:
			i++
		case a[i] > b[j]:
			j++
		default:
			visit(i, j)
			i, j = i+1, j+1
		}
	}
}

// Shared returns the members of both of two ascending sets.
func Shared(a, b []int32) []int32 {
	shared := make([]int32, 0, min(len(a), len(b)))
	EachShared(a, b, func(i, _ int) { shared = append(shared, a[i]) })
	return shared
}

// Without removes from an ascending set the members of another.
func Without(a, b []int32) []int32 {
	EachShared(a, b, func(i, _ int) { a[i] = -1 })
	return slices.DeleteFunc(a, func(member int32) bool { return member < 0 })
}
