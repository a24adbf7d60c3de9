package types

import (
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

// calibrateSingle returns the number of single types that are missing for each stated one.
func (m *missing) calibrateSingle(ctx context.Context, scenarios []scenario) (float64, error) {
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
	all := slices.Concat(outcomes...)
	strata := fit.Stratify(all)
	if !slices.ContainsFunc(strata, func(s fit.Stratum) bool { return s.Simulated > 0 }) {
		return 0, err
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
	// Strata steady the rate where cases are few. Where they are many, the place of a cut only adds noise.
	const many = 100
	rate := strata.Rate(bestShare)
	if best := fit.BestScored(all, bestShare); best.Simulated >= many {
		rate = best.Real / best.Simulated
	}
	rate = m.fitUneven(&byClass, rate)
	m.Single = strata.LogShares(rate, 0.5, ownRate)
	gaps := 0.0
	for i, s := range strata {
		gaps += s.Real * math.Exp(min(0, m.Single.Y[i]))
	}
	m.Ceiling = min(maxConfidence, (gaps+2)/(gaps+3))
	return rate, err
}

// weighTotalLosses makes the simulated total losses like the real ones. Single losses at some rate leave an individual
// with k types untyped with the odds rate^k, so those that they account for had few types. The others may be anyone.
func (m *missing) weighTotalLosses(scenarios []scenario, rate float64) {
	const mostBySingles = 0.9
	odds := func(t *scenario) float64 { return math.Pow(rate, float64(len(m.stated.Row(int(t.node))))) }
	var simulated []*scenario
	var mean float64
	for i := range scenarios {
		if t := &scenarios[i]; t.kind == allLost && !t.real {
			simulated, mean = append(simulated, t), mean+odds(t)
		}
	}
	mean = mean/float64(len(simulated)) + 1e-9
	bySingles := min(mostBySingles, mean*m.usage.all[1]/(m.usage.all[0]+1))
	for _, t := range simulated {
		for i := range t.rows {
			t.rows[i].weight *= float32(bySingles*odds(t)/mean + 1 - bySingles)
		}
	}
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
		best[c] = fit.BestScored(byClass.Row(c), bestShare)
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
	byStop, children := make([][]fit.Outcome, len(m.first)), make([]float64, len(m.first))
	for _, t := range scenarios {
		for _, stop := range t.leaves {
			if t.kind == coarseLoss && slices.ContainsFunc(t.rows, func(r row) bool { return m.above[r.class].has(stop) }) {
				o := fit.Outcome{Score: t.simulated, Positive: !t.real, Weight: 1 + 2*float64(min(t.depth, 1))}
				if byStop[stop] = append(byStop[stop], o); t.depth == 0 {
					all, children[stop] = append(all, o), children[stop]+fit.Indicator(o.Positive)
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
		// A handful that stop at a class may well be exceptions, unless the rate makes one expect them from the members
		// of its direct subclasses.
		const perExpected, anyway = 8, 3
		ceiling := 1 - 1/(perExpected*rate*children[stop]+real+anyway)
		for i, share := range m.Coarse[stop].Y {
			m.Coarse[stop].Y[i] = min(share, math.Log(ceiling))
		}
	}
}
