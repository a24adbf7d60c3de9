package fit

import (
	"cmp"
	"math"
	"slices"
)

// A Curve is a rising function that is linear between its points and level beyond them.
type Curve struct{ X, Y []float64 }

// At returns the curve's value, which is −∞ for a curve without points.
func (c Curve) At(x float64) float64 {
	i, _ := slices.BinarySearch(c.X, x)
	switch {
	case len(c.X) == 0:
		return math.Inf(-1)
	case i == 0:
		return c.Y[0]
	case i == len(c.X):
		return c.Y[i-1]
	}
	return c.Y[i-1] + (c.Y[i]-c.Y[i-1])*(x-c.X[i-1])/(c.X[i]-c.X[i-1])
}

// A Stratum is a range of scores, with the weight of the simulated and of the real cases in it.
type Stratum struct {
	Simulated, Real float64
	// Centre is the mean score of its real cases, or else of the simulated.
	Centre float64
}

// Strata compare the scores of simulated faults, such as facts that were hidden on purpose, with those of real
// cases, of which an unknown part are faults of that kind. The lowest scores come first.
type Strata []Stratum

// Stratify cuts the scores wherever the share of simulated cases, which are the positive outcomes, rises by more
// than chance. Little data therefore give one stratum.
func Stratify(outcomes []Outcome) Strata {
	if len(outcomes) == 0 {
		return nil
	}
	sorted := slices.Clone(outcomes)
	slices.SortFunc(sorted, func(a, b Outcome) int { return cmp.Compare(a.Score, b.Score) })
	return stratify(sorted)
}

// BestScored sorts some outcomes, and returns the highest scores that hold a share of the simulated ones.
func BestScored(outcomes []Outcome, share float64) (best Stratum) {
	slices.SortStableFunc(outcomes, func(a, b Outcome) int { return cmp.Compare(b.Score, a.Score) })
	all := 0.0
	for _, o := range outcomes {
		all += o.Weight * Indicator(o.Positive)
	}
	for i := 0; best.Simulated < share*all; i++ {
		if outcomes[i].Positive {
			best.Simulated += outcomes[i].Weight
		} else {
			best.Real += outcomes[i].Weight
		}
	}
	return best
}

// Rate returns the number of real faults for each simulated one. As in [MissingRate], it takes the real cases
// that score like the best share of the simulated for faults, all of them.
func (strata Strata) Rate(share float64) float64 {
	var all, best Stratum
	for _, s := range strata {
		all.Simulated += s.Simulated
	}
	for _, s := range slices.Backward(strata) {
		if best.Simulated < share*all.Simulated {
			best.Simulated, best.Real = best.Simulated+s.Simulated, best.Real+s.Real
		}
	}
	return best.Real / (best.Simulated + 1e-9)
}

// LogShares returns ln of the share of the real cases with a score that a rate of faults accounts for, which may
// exceed 1. Each stratum is allowed so many standard deviations more faults than the rate makes one expect.
// Some faults have a rate of their own, so the share is at least ½ where ownRate would account for all real cases.
func (strata Strata) LogShares(rate, deviations, ownRate float64) (c Curve) {
	share := 1e-9
	for _, s := range strata {
		expected := rate * s.Simulated
		share = max(share, (expected+deviations*math.Sqrt(expected+0.25))/max(s.Real, 0.5), ownRate*s.Simulated/(ownRate*s.Simulated+s.Real+1e-9))
		c.X, c.Y = append(c.X, s.Centre), append(c.Y, math.Log(share))
	}
	return c
}

func summarise(outcomes []Outcome) (s Stratum) {
	var simulatedSum, realSum float64
	for _, o := range outcomes {
		if o.Positive {
			s.Simulated, simulatedSum = s.Simulated+o.Weight, simulatedSum+o.Weight*o.Score
		} else {
			s.Real, realSum = s.Real+o.Weight, realSum+o.Weight*o.Score
		}
	}
	if s.Centre = realSum / s.Real; s.Real == 0 {
		s.Centre = simulatedSum / s.Simulated
	}
	return s
}

func stratify(sorted []Outcome) Strata {
	const minSplit = 11.0 // the likelihood-ratio statistic that chance reaches about once in fifty
	xLogX := func(x float64) float64 { return x * math.Log(max(x, 1e-12)) }
	likelihood := func(a, b float64) float64 { return xLogX(a) + xLogX(b) - xLogX(a+b) }
	whole, below, at := summarise(sorted), Stratum{}, 0
	best := likelihood(whole.Simulated, whole.Real) + minSplit/2
	for i, o := range sorted[:len(sorted)-1] {
		if o.Positive {
			below.Simulated += o.Weight
		} else {
			below.Real += o.Weight
		}
		if o.Score < sorted[i+1].Score && below.Simulated*whole.Real < below.Real*whole.Simulated {
			if l := likelihood(below.Simulated, below.Real) + likelihood(whole.Simulated-below.Simulated, whole.Real-below.Real); l > best {
				best, at = l, i+1
			}
		}
	}
	if at == 0 {
		return Strata{whole}
	}
	return append(stratify(sorted[:at]), stratify(sorted[at:])...)
}
