package fit

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/ontokern/ontokern/internal/parallel"
	"github.com/ontokern/ontokern/internal/sparse"
	"github.com/ontokern/ontokern/internal/splitmix"
)

// A Seed fixes one random choice.
type Seed uint64

// SeedFor derives a seed from the user's. Choices with different purposes are independent of each other.
func SeedFor(user uint64, purpose string) Seed {
	s := Seed(user)
	for _, letter := range purpose {
		s = s.At(int(letter))
	}
	return s
}

// At returns the seed of one round, fold or item of a choice that is made many times.
func (s Seed) At(i int) Seed { return Seed(splitmix.Next(splitmix.Next(uint64(s)) + uint64(i))) }

// Rand returns a stream of random numbers.
func (s Seed) Rand() *rand.Rand { return rand.New(rand.NewPCG(uint64(s), 0)) }

// Chance returns a number in [0, 1) that is fixed by a seed and an id, and looks random in both.
func Chance[ID ~int32 | ~int](seed Seed, id ID) float64 {
	return float64(seed.At(int(id))>>11) / (1 << 53)
}

// Shuffled returns 0, …, n−1 in a seeded order.
func Shuffled(seed Seed, n int) []int {
	order := sparse.UpTo[int](n)
	for i := n - 1; i > 0; i-- {
		j := int(Chance(seed, i) * float64(i+1))
		order[i], order[j] = order[j], order[i]
	}
	return order
}

// Folds deals n items into folds, so that each fold gets an even share of each stratum.
func Folds(seed Seed, n, folds int, stratum func(item int) int) []int {
	order := Shuffled(seed, n)
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(stratum(a), stratum(b)) })
	dealt := make([]int, n)
	for turn, item := range order {
		dealt[item] = turn % folds
	}
	return dealt
}

// CrossFit returns one model for each fold, trained on all cores without the examples of that fold.
func CrossFit[Example, Model any](ctx context.Context, examples []Example, folds int, foldOf func(Example) int,
	train func(fold int, others []Example) (Model, error),
) ([]Model, error) {
	models := make([]Model, folds)
	return models, parallel.Each(ctx, folds, nil, func(fold int) (err error) {
		models[fold], err = train(fold, slices.DeleteFunc(slices.Clone(examples), func(e Example) bool { return foldOf(e) == fold }))
		return err
	})
}

// Sample returns the items, or a seeded choice of limit of them in the same order.
func Sample[T any](seed Seed, items []T, limit int) []T {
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
