package cluster

import (
	"cmp"
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/learn/feature"
)

// A Trait is a feature that a group's members have, or lack, more often than the others.
type Trait struct {
	Feature feature.Feature
	Absent  bool
	// Inside and Outside count the individuals that the trait holds for.
	Inside, Outside int
}

const maxTraits = 3

// Each unit of a feature's size costs sizeCost of its merit, and a trait of absence keeps absenceMerit, so that
// descriptions are short and say what a group has.
const sizeCost, absenceMerit = 0.04, 0.8

func (g *geometry) traits(group int, sizes []int, counts [][]int) []Trait {
	type candidate struct {
		Trait
		id    feature.ID
		merit float64
	}
	var candidates []candidate
	for item, id := range g.kept {
		var all, with [2]float64
		for at, size := range sizes {
			side := int(fit.Flag(at == group))
			all[side] += float64(size)
			with[side] += float64(counts[at][item])
		}
		phi := fit.Correlation(all, with)
		c := candidate{id: id, merit: math.Abs(phi) / (1 + sizeCost*float64(g.space.Size(id)))}
		if phi < 0 {
			c.Absent, c.merit, with = true, absenceMerit*c.merit, [2]float64{all[0] - with[0], all[1] - with[1]}
		}
		if c.Outside, c.Inside = int(with[0]), int(with[1]); phi != 0 {
			candidates = append(candidates, c)
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.merit, a.merit) })
	var traits []Trait
	for _, c := range candidates[:min(len(candidates), maxTraits)] {
		c.Feature = g.space.Feature(c.id)
		traits = append(traits, c.Trait)
	}
	return traits
}
