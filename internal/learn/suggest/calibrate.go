package suggest

import (
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
)

// A calibration turns a target's scores into probabilities.
type calibration struct {
	// settled is the chance of being a member, for one that is a member or outside. overall is that for
	// anyone in the population, where the open ones count by what is believed of them.
	settled, overall fit.Sigmoid
	strata           [standings]strata // for the standings from aside on
	// speaks says that features, or else the parents alone, tell who is in the target.
	speaks bool
	cues   []*cue
}

// probability returns the chance that an individual in all the target's parents is in the target too.
func (t *target) probability(s standing, proved bool, score float64) float64 {
	switch {
	case !proved:
		return t.overall.Probability(score)
	case s != bare:
		return t.strata[s].lacking(score) * t.settled.Probability(score)
	}
	return t.strata[bare].lacking(score) * t.overall.Probability(score)
}

func (m *Model) calibrate(targets []*target) {
	targets = slices.DeleteFunc(slices.Clone(targets), func(t *target) bool { return t.examples == nil })
	siblings := map[*target]int{}
	firstParent := func(t *target) *target {
		if len(t.parents) == 0 {
			return nil
		}
		return t.parents[0]
	}
	for _, t := range targets {
		siblings[firstParent(t)]++
	}
	for _, of := range []standing{aside, open, bare} {
		common := priorRates(of)
		for _, t := range targets {
			t.strata[of] = stratify(t.examples, of)
			common.observe(t.strata[of], of, siblings[firstParent(t)])
		}
		for _, t := range targets {
			common.settle(t.strata[of], of)
		}
	}
	for _, t := range targets {
		t.fitCurves()
		m.listCues(t)
	}
}

func (t *target) fitCurves() {
	var outcomes []fit.Outcome
	for i, e := range t.examples {
		if e.standing <= outside {
			outcomes = append(outcomes, fit.Outcome{Score: e.score, Positive: e.standing == member, Weight: e.weight * e.worth()})
		}
		if e.standing == member {
			t.examples[i].belief = 1
		}
	}
	t.settled = fit.FitRisingSigmoid(outcomes)
	for i := range t.examples {
		if e := &t.examples[i]; e.standing == open || e.standing == aside {
			e.belief = t.probability(e.standing, true, e.score)
			// What is believed adds nothing to the evidence for members: only the rest is counted, against.
			outcomes = append(outcomes, fit.Outcome{Score: e.score, Weight: e.weight * (1 - t.strata[e.standing].lacking(e.score))})
		}
	}
	t.overall = fit.FitRisingSigmoid(outcomes)

	// Without a machine, only a clear majority among the parents' members is a reason, and with no parents
	// only that nearly everyone is a member.
	share, n := t.overall.Probability(0), 0.0
	for _, o := range outcomes {
		n += o.Weight
	}
	majority := 2.0 / 3
	if len(t.parents) == 0 && slices.ContainsFunc(outcomes, func(o fit.Outcome) bool { return !o.Positive }) {
		majority = 0.95
	}
	t.speaks = t.machine != nil || share >= majority && share-0.5 > 1/math.Sqrt(n+2)
}
