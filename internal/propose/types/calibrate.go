package types

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/parallel"
	"github.com/ontokern/ontokern/internal/sparse"
)

// maxLossRate bounds the types that are taken to be missing for each stated one, where an individual has others.
// Without it, two kinds that look alike would pass for one kind that lost half its types.
const maxLossRate = 0.45

func (m *missing) calibrateSingle(ctx context.Context, scenarios []scenario) error {
	// The rate is read off this share of the simulated losses. A smaller one is purer, and favours the classes that lose least.
	const bestShare = 0.2
	m.Uneven = make([]float64, len(m.first))
	outcomes := make([][]fit.Outcome, len(scenarios))
	err := parallel.For(ctx, len(scenarios), func(i int) {
		for _, r := range scenarios[i].rows {
			if scenarios[i].kind == singleLoss {
				outcomes[i] = append(outcomes[i], fit.Outcome{Score: m.Ranker.logOdds(&r.inputs, int(r.fold)), Positive: r.positive, Weight: float64(r.weight)})
			}
		}
	})
	strata := fit.Stratify(slices.Concat(outcomes...))
	if !slices.ContainsFunc(strata, func(s fit.Stratum) bool { return s.Simulated > 0 }) {
		return err
	}
	// Some classes lose types though others lose none. So even at the rate 0, the exceptions to a pattern are as
	// likely to be gaps as not if there are this many for each case that follows it.
	const ownRate = 0.1
	byClass := sparse.Gather(len(m.first), func(add func(owl.ClassID, fit.Outcome)) {
		for i, own := range outcomes {
			for k, o := range own {
				add(scenarios[i].rows[k].class, o)
			}
		}
	})
	rate := m.fitUneven(&byClass, strata.Rate(bestShare))
	m.Single = strata.LogShares(rate, 1, ownRate)
	gaps := 0.0
	for i, s := range strata {
		gaps += s.Real * math.Exp(min(0, m.Single.Y[i]))
	}
	m.Ceiling = min(maxConfidence, (gaps+2)/(gaps+3))
	return err
}

// fitUneven returns the common rate of single losses, and lets each class depart from it as far as classes are seen
// to differ. A class's apparent rate is too high where its members are hard to tell, so the spread is read off the
// low rates alone.
func (m *missing) fitUneven(byClass *sparse.Rows[fit.Outcome], pooled float64) float64 {
	const (
		bestShare, enough, enoughClasses = 0.4, 40, 8
		low, middle, reach               = 0.05, 0.3, 5 // the highest rate is so many times their distance above the middle
		deviations                       = 2.5          // of that distance, which chance explains
		steadiness                       = 10
	)
	best := make([]fit.Stratum, byClass.Len())
	var rates []float64
	noise := 0.0
	for c := range best {
		own, all := byClass.Row(c), 0.0
		slices.SortStableFunc(own, func(a, b fit.Outcome) int { return cmp.Compare(b.Score, a.Score) })
		for _, o := range own {
			all += o.Weight * float64(indicator(o.Positive))
		}
		for i := 0; best[c].Simulated < bestShare*all; i++ {
			if own[i].Positive {
				best[c].Simulated += own[i].Weight
			} else {
				best[c].Real += own[i].Weight
			}
		}
		if n := best[c].Simulated; n >= enough {
			rates, noise = append(rates, best[c].Real/n), noise+math.Sqrt(pooled/n)
		}
	}
	if len(rates) < enoughClasses {
		return min(maxLossRate, pooled)
	}
	slices.Sort(rates)
	quantile := func(q float64) float64 { return rates[int(q*float64(len(rates)))] }
	spread := max(0, quantile(middle)-quantile(low)-deviations*noise/float64(len(rates)))
	rate := min(maxLossRate, pooled+spread)
	for c, b := range best {
		own := (b.Real + steadiness*rate) / (b.Simulated + steadiness)
		m.Uneven[c] = math.Log(max(1, min(own, rate+reach*spread)/(rate+1e-9)))
	}
	return rate
}

func (m *missing) calibrateCoarse(scenarios []scenario) {
	// A class may lose its subclasses more often than the ontology's rate, by a factor and by some deviations.
	const bestShare, unevenness, deviations, ownRate = 0.7, 1.3, 1.8, 0.3
	var all []fit.Outcome
	byStop := make([][]fit.Outcome, len(m.first))
	for _, t := range scenarios {
		for _, stop := range t.leaves {
			if t.kind == coarseLoss && slices.ContainsFunc(t.rows, func(r row) bool { return m.above[r.class].has(stop) }) {
				o := fit.Outcome{Score: t.simulated, Positive: !t.real, Weight: 1 + 2*float64(min(t.depth, 1))}
				if byStop[stop] = append(byStop[stop], o); t.depth == 0 {
					all = append(all, o)
				}
			}
		}
	}
	rate := min(maxLossRate, unevenness*fit.Stratify(all).Rate(bestShare))
	m.Coarse = make([]fit.Curve, len(byStop))
	for stop, outcomes := range byStop {
		strata, real := fit.Stratify(outcomes), 0.0
		m.Coarse[stop] = strata.LogShares(rate, deviations, ownRate)
		for _, s := range strata {
			real += s.Real
		}
		// A handful that stop at a class may well be exceptions.
		for i, share := range m.Coarse[stop].Y {
			m.Coarse[stop].Y[i] = min(share, math.Log(1-1/(4*real+4)))
		}
	}
}
