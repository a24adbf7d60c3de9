package types

import (
	"cmp"
	"maps"
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
)

const (
	// furtherRate is the chance that a further assertion about an individual is wrong, once one is: they err together.
	furtherRate = 0.2
	// otherClashRate is the chance that an assertion of another clash is wrong.
	otherClashRate = 0.5
	// maxShared bounds the assertions whose combinations are all tried. Any more count as new in each contradiction.
	maxShared = 8
)

// A contradiction is a minimal one. It holds unless one of its shared or of its own assertions is wrong.
type contradiction struct {
	shared  uint // a bit for each
	own     []owl.AxiomID
	anyOwn  float64 // the chance that one of those is wrong
	further bool    // than the clash's first
}

// givenClash applies Bayes' rule to independent priors, given that each contradiction of a clash has a wrong assertion.
// It sums over the cases, which say which of the assertions in several contradictions are wrong.
func givenClash(c reason.Clash, priors map[owl.AxiomID]float64) map[owl.AxiomID]float64 {
	prior := func(id owl.AxiomID) float64 {
		if p, own := priors[id]; own {
			return max(p, math.SmallestNonzeroFloat32)
		}
		return otherClashRate
	}
	shared, contradictions := splitContradictions(c, prior)
	weights := make([]float64, 1<<len(shared)) // by case, at first their logarithms
	for wrong := range uint(len(weights)) {
		for bit, id := range shared {
			weights[wrong] += math.Log(math.Abs(prior(id) - float64(1-wrong>>bit&1)))
		}
		weights[wrong] += logAllResolved(contradictions, wrong, func(bit int) float64 { return c.Agreement[shared[bit]] })
	}
	total := floats.LogSumExp(weights)
	chanceOfAny := func(bits uint) (sum float64) {
		for wrong, weight := range weights {
			if uint(wrong)&bits != 0 {
				sum += math.Exp(weight - total)
			}
		}
		return min(1, sum)
	}
	chances := map[owl.AxiomID]float64{}
	for bit, id := range shared {
		chances[id] = chanceOfAny(1 << bit)
	}
	for _, x := range contradictions {
		resolved := chanceOfAny(x.shared)
		for _, id := range x.own {
			chances[id] = max(chances[id], min(1, prior(id)*(resolved+(1-resolved)/x.anyOwn)))
		}
	}
	return chances
}

// splitContradictions returns the assertions that are in most of a clash's contradictions, and these in terms of them.
func splitContradictions(c reason.Clash, prior func(owl.AxiomID) float64) (shared []owl.AxiomID, all []contradiction) {
	sets, disputes := [][]owl.AxiomID{c.Assertions}, map[owl.AxiomID]int{}
	for _, d := range c.Disputes {
		sets = append(sets, slices.Concat(d.Assertions, d.Rivals))
		for _, id := range d.Assertions {
			disputes[id]++
		}
	}
	shared = slices.SortedFunc(maps.Keys(disputes), func(a, b owl.AxiomID) int { return cmp.Or(disputes[b]-disputes[a], cmp.Compare(a, b)) })
	shared = shared[:min(len(shared), maxShared)]
	for i, set := range sets {
		x, logRight := contradiction{further: i > 0}, 0.0
		for _, id := range set {
			if bit := slices.Index(shared, id); bit >= 0 {
				x.shared |= 1 << bit
			} else {
				x.own, logRight = append(x.own, id), logRight+math.Log1p(-prior(id))
			}
		}
		x.anyOwn = -math.Expm1(logRight)
		all = append(all, x)
	}
	return shared, all
}

// logAllResolved returns ln of the chance that each contradiction without a wrong shared assertion has a wrong one of
// its own. The further contradictions of one assertion are not independent: past the least likely, each has at least
// furtherRate, and each like link that agrees with the assertion offsets one that does not.
func logAllResolved(contradictions []contradiction, wrong uint, agreement func(bit int) float64) (sum float64) {
	var least, others [maxShared]float64 // logarithms, by the contradictions' most disputed assertion
	floor := math.Log(furtherRate)
	for _, x := range contradictions {
		switch bit, own := bits.TrailingZeros(x.shared), math.Log(x.anyOwn); {
		case x.shared&wrong != 0:
		case !x.further || x.shared == 0:
			sum += own
		default:
			others[bit] += max(floor, own, least[bit]) * (1 - 2*agreement(bit))
			least[bit] = min(least[bit], own)
		}
	}
	return sum + floats.Sum(least[:]) + floats.Sum(others[:])
}
