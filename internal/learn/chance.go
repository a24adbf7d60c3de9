package learn

import (
	"cmp"
	"slices"

	"github.com/ontokern/ontokern/internal/splitmix"
)

// Chance returns a number in [0, 1) that is fixed by a seed and an id, and looks random in both.
func Chance[ID ~int32 | ~int](seed uint64, id ID) float64 {
	x := splitmix.Next(splitmix.Next(seed) + uint64(id))
	return float64(x>>11) / (1 << 53)
}

// Shuffled returns 0, …, n−1 in a seeded order.
func Shuffled(seed uint64, n int) []int {
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	for i := n - 1; i > 0; i-- {
		j := int(Chance(seed, i) * float64(i+1))
		order[i], order[j] = order[j], order[i]
	}
	return order
}

// Folds deals n items into folds, so that each fold gets an even share of each stratum.
func Folds(seed uint64, n, folds int, stratum func(item int) int) []int {
	order := Shuffled(seed, n)
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(stratum(a), stratum(b)) })
	dealt := make([]int, n)
	for turn, item := range order {
		dealt[item] = turn % folds
	}
	return dealt
}

// Sample returns the items, or a seeded choice of limit of them in the same order.
func Sample[T any](seed uint64, items []T, limit int) []T {
	if len(items) <= limit {
		return items
	}
	chosen := Shuffled(seed, len(items))[:limit]
	slices.Sort(chosen)
	sample := make([]T, limit)
	for i, at := range chosen {
		sample[i] = items[at]
	}
	return sample
}
