package types

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/ontokern/ontokern/internal/fit"
)

// fitMix shares the doubtful stated types among the kinds of mistake, by expectation maximisation.
func (w *wrong) fitMix(all []planted) {
	// Each kind keeps some cases and some share, so that the first mistake of a new kind is still found.
	const rounds, priorOdds, keptCases, keptShare = 5, 0.135, 1, 0.05
	var stated [][mistakes]float64
	for _, p := range all {
		if !p.positive {
			stated = append(stated, w.ratios(&p.inputs, int(p.fold)))
		}
	}
	possible := w.Mix
	floats.Scale(1/floats.Sum(w.Mix[:]), w.Mix[:])
	for range rounds {
		var cases [mistakes]float64
		for _, ratios := range stated {
			floats.Mul(ratios[:], w.Mix[:])
			floats.AddScaled(cases[:], priorOdds/(1+priorOdds*floats.Sum(ratios[:])), ratios[:])
		}
		floats.AddScaled(cases[:], keptCases+keptShare*floats.Sum(cases[:]), possible[:])
		floats.ScaleTo(w.Mix[:], 1/floats.Sum(cases[:]), cases[:])
	}
}

// fitPriors weighs the stated types that clearly look like mistakes against the borderline ones. Right types thin
// out as the ratio grows, so clear cases beyond a share of the borderline ones are mistakes. Where there is no such
// gap, the prior is the rate of clear cases among the stated types, against that among the planted ones. Each
// group by degree then gets the rate that its own clear cases show.
func (w *wrong) fitPriors(all []planted) {
	const (
		clearFrom, borderFrom = 1, -1.5 // log ratios
		tail                  = 0.4     // the clear cases that are right, for each borderline one
		maxRate               = 0.075
		allowance             = 2 // real mistakes mislead the classifiers, and so are plain less often than simulated ones
		// The clear cases of a group are mixed with right types, so differences between groups are understated.
		stretch, steadiness = 1.5, 10
	)
	var border float64
	groups := len(w.Degrees) + 1
	stated, simulated := make([]float64, groups), make([]float64, groups)
	w.Priors = make([]float64, groups)
	outcomes := w.outcomes(all) // with the priors at 0, their scores are the log ratios
	for i, o := range outcomes {
		switch {
		case o.Score > clearFrom && o.Positive:
			simulated[all[i].group] += o.Weight
		case o.Score > clearFrom:
			stated[all[i].group] += o.Weight
		case o.Score > borderFrom && !o.Positive:
			border += o.Weight
		}
	}
	clearCases := floats.Sum(stated[:])
	rate := clearCases / (floats.Sum(simulated[:]) + 1)
	// Where classes overlap, many right types look like mistakes, but none like the plainest ones. So these bound the
	// rate, and how far a group's clear cases are believed.
	bound := allowance * plainRate(outcomes)
	prior := min(0, math.Log(max(min(stretch*rate, bound, maxRate), (max(0, clearCases-1-tail*border)+0.5)/(border+2))))
	trust := bound / max(bound, rate)
	for group := range w.Priors {
		w.Priors[group] = prior + trust*stretch*math.Log((stated[group]+steadiness)/(rate*simulated[group]+steadiness))
	}
}

// groupByDegree divides the examples by their number of links into groups of a useful size. What is known of an
// individual, and how it was found out, bears on how often its types are wrong.
func (w *wrong) groupByDegree() {
	const most, smallest = 12, 150
	degrees := make([]int, len(w.examples))
	for i, s := range w.examples {
		degrees[i] = w.graph.Degree(s.node)
	}
	slices.Sort(degrees)
	size := max(smallest, len(degrees)/most)
	for at := size; at+size/2 < len(degrees); at += size {
		w.Degrees = append(w.Degrees, degrees[at-1])
		at, _ = slices.BinarySearch(degrees, degrees[at-1]+1)
	}
}

func (w *wrong) group(s *scorer) int {
	group, _ := slices.BinarySearch(w.Degrees, w.graph.Degree(s.node))
	return group
}

// outcomes scores the stated types and the simulated mistakes by their log odds.
func (w *wrong) outcomes(all []planted) []fit.Outcome {
	outcomes := make([]fit.Outcome, len(all))
	for i, p := range all {
		outcomes[i] = fit.Outcome{Score: w.logRatio(&p.inputs, int(p.fold)) + w.Priors[p.group], Positive: p.positive, Weight: float64(p.weight)}
		if p.positive {
			outcomes[i].Weight *= w.Mix[p.mistake]
		}
	}
	return outcomes
}

// plainRate returns the rate of mistakes if the stated types that score like the better half of the simulated ones are such.
func plainRate(outcomes []fit.Outcome) float64 {
	best := fit.BestScored(outcomes, 0.5)
	return (best.Real + 1) / (best.Simulated + 1)
}

// fitCeiling reads off the rate of plain mistakes how many real ones have each lower score. Any more stated types with
// that score are right, as far as the higher rate that single classes may have does not account for them.
func (w *wrong) fitCeiling(all []planted) {
	const deviations, ownRate = 2, 0.12
	outcomes := w.outcomes(all)
	w.Ceiling = fit.Stratify(outcomes).LogShares(plainRate(outcomes), deviations, ownRate)
}
