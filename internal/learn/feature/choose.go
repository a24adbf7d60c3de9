package feature

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// Varied returns the features that at least two of some vectors have and at least one lacks. Of those that
// the same vectors have, it returns the simplest.
func Varied(vectors [][]ID, features int) []ID {
	type profile struct {
		support int
		hash    uint64
	}
	profiles, marks := make([]profile, features), rand.NewPCG(1, 1)
	for _, vector := range vectors {
		mark := marks.Uint64()
		for _, id := range vector {
			profiles[id] = profile{profiles[id].support + 1, profiles[id].hash + mark}
		}
	}
	var varied []ID
	seen := map[profile]bool{}
	for id, p := range profiles {
		if p.support >= 2 && p.support < len(vectors) && !seen[p] {
			seen[p], varied = true, append(varied, ID(id))
		}
	}
	return varied
}

// Project returns the vectors with only some features, each numbered by its place among them.
func Project(vectors [][]ID, kept []ID, features int) [][]int32 {
	place := make([]int32, features)
	for i, id := range kept {
		place[id] = int32(i + 1)
	}
	projected := make([][]int32, len(vectors))
	var scratch []int32
	for i, vector := range vectors {
		scratch = scratch[:0]
		for _, id := range vector {
			if place[id] > 0 {
				scratch = append(scratch, place[id]-1)
			}
		}
		projected[i] = slices.Clone(scratch)
	}
	return projected
}

// Best returns up to limit of some features, ascending: the simplest of those that split the vectors most evenly.
func (s *Space) Best(ids []ID, vectors [][]ID, limit int) []ID {
	merit := make([]float64, s.Len())
	for _, vector := range vectors {
		for _, id := range vector {
			merit[id]++
		}
	}
	for _, id := range ids {
		merit[id] *= (float64(len(vectors)) - merit[id]) / float64(s.Size(id)*s.Size(id))
	}
	best := slices.SortedStableFunc(slices.Values(ids), func(a, b ID) int { return cmp.Compare(merit[b], merit[a]) })
	best = best[:min(len(best), limit)]
	slices.Sort(best)
	return best
}

// Only returns the space with only some features, each numbered by its place among them.
func (s *Space) Only(kept []ID) *Space {
	next := *s
	next.features, next.ids = make([]term, len(kept)), slices.Repeat([]ID{-1}, len(s.ids))
	for i, id := range kept {
		next.features[i], next.ids[s.features[id]] = s.features[id], ID(i)
	}
	return &next
}
