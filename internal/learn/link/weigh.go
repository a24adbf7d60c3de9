package link

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/parallel"
)

// A fault is a kind of wrong link, with a classifier and a rate of its own.
type fault uint8

// The faults, from the easiest to notice to the hardest.
const (
	unrelated fault = iota // one end is any individual
	misnamed               // the ends are right, and the property is not
	backward               // subject and object have changed places
	replaced               // another object of the property stands in place of the right one
	surplus                // a plausible value stands beside the right ones
	faults
)

// worstShares are those of the simulated links whose likes among the stated ones are taken to be wrong. A larger one
// takes more links that are merely unusual for wrong, and a smaller one varies more.
var worstShares = [faults]float64{unrelated: 0.75, misnamed: 0.5, backward: 0.5, replaced: 0.1, surplus: 0.1}

const (
	// A share of wrong links far beyond maxWrong means only that stated and simulated links are hard to tell apart.
	maxWrong = 0.1
	// maxMeasured allows for the right links that look just like the worst wrong ones, which no graph is without.
	maxMeasured = 0.85
	// Plausible surplus values are learned as if they were right, and a [mixture] finds only some of them. So each subject
	// of a property is assumed to have assumedSurplus of them. A doubt that rests on this stays below maxAssumed.
	assumedSurplus, maxAssumed = 0.05, 0.5
)

// weigh gives each link its chance of being wrong: what the faults account for in turn, or else its set of values.
func weigh(ctx context.Context, scoredLinks []*scoredLink, extras map[Link]extra, seed fit.Seed) error {
	var ratios [faults][]float64
	trust := 1.0
	for fault := range faults {
		var err error
		if ratios[fault], err = densityRatios(ctx, scoredLinks, fault, seed.At(int(fault))); err != nil {
			return err
		}
		var compared []*scoredLink
		var outcomes []fit.Outcome
		for i, t := range scoredLinks {
			if !t.simulated || t.fault == fault {
				weight := 1 - t.Wrong // what an earlier fault explains is not counted again
				compared, outcomes = append(compared, t), append(outcomes, fit.Outcome{Score: math.Log(ratios[fault][i]), Positive: t.simulated, Weight: weight})
			}
		}
		doubts, alike := measuredDoubts(outcomes, worstShares[fault])
		if fault == unrelated { // where most stated links look like random ones, the graph has no pattern to break
			trust = max(0, min(1, 2*(1-alike)))
		}
		for i, p := range doubts {
			if t := compared[i]; !t.simulated {
				if trust*p > t.Wrong {
					t.fault = fault
				}
				if fault == surplus { // some of these are simulated just as replaced links are, so the two do not add up
					t.Wrong = max(t.Wrong, trust*p)
				} else {
					t.Wrong += trust * p * (1 - t.Wrong/maxMeasured)
				}
			}
		}
	}
	values, links, subjects := map[Question][]*scoredLink{}, map[Role]int{}, map[Role]int{}
	for _, t := range scoredLinks {
		if q := t.question(); !t.simulated {
			subjects[t.Role] += count(values[q] == nil)
			values[q], links[t.Role] = append(values[q], t), links[t.Role]+1
		}
	}
	for i, t := range scoredLinks {
		odds := ratios[surplus][i] * assumedSurplus * float64(subjects[t.Role]+1) / float64(links[t.Role]+1)
		t.Wrong = max(t.Wrong, odds/(1+odds/maxAssumed))
	}
	for _, own := range values {
		spareTheBest(own)
	}
	for _, t := range scoredLinks {
		t.conclude(extras[t.Link])
	}
	return nil
}

// conclude adds the judgement of a link's set of values, and keeps only the remedy for the likeliest fault.
func (t *scoredLink) conclude(e extra) {
	const leastNamed = 0.5 // the doubt from which another property or direction is named
	switch t.Beside = t.Link; {
	case maxMeasured*e.chance > t.Wrong:
		t.Wrong, t.Beside, t.OtherRole = maxMeasured*e.chance, e.beside, t.Role
	case t.Wrong >= leastNamed && t.fault == backward:
		t.OtherRole = t.Role.Inverse()
	case t.Wrong < leastNamed || t.fault != misnamed:
		t.OtherRole = t.Role
	}
}

// densityRatios returns how much likelier each link's evidence is for a link with a fault than for a stated one, by
// trees that did not see the link.
func densityRatios(ctx context.Context, scoredLinks []*scoredLink, fault fault, seed fit.Seed) ([]float64, error) {
	const parts = 3
	var examples []*scoredLink
	var stated int
	var weights [2]float64 // of the stated examples, and the simulated
	for _, i := range fit.Shuffled(seed, len(scoredLinks)) {
		if t := scoredLinks[i]; t.simulated && t.fault == fault || !t.simulated && !t.disputed && stated < maxStated {
			examples = append(examples, t)
			stated += count(!t.simulated)
			weights[count(t.simulated)] += float64(t.weight)
		}
	}
	// A link that is simulated twice must not be on both sides.
	partOf := func(t *scoredLink) int { return int(parts * fit.Chance(seed.At(int(t.From)), t.To)) }
	// Trees level off where examples are few. For gross faults they start from the misfit, which keeps rising.
	inputs := func(t *scoredLink) (x [1 + 2*width]float32) {
		if copy(x[1:], t.inputs[:]); fault == unrelated {
			x[0] = (t.misfit[0]+t.misfit[1])/2 - 2
		}
		return x
	}
	forests, err := fit.CrossFit(ctx, examples, parts, partOf, func(part int, others []*scoredLink) (*fit.Trees, error) {
		table := &fit.Table{Width: 1 + 2*width}
		for _, t := range others {
			x := inputs(t)
			table.Add(x[:], fit.Flag(t.simulated), t.weight)
		}
		return fit.FitTrees(ctx, table, fit.Boosting{Trees: 100, Depth: 4, Rate: 0.15, Ridge: 10, Share: 0.5, FromFirst: fault == unrelated, Seed: seed.At(part)})
	})
	if err != nil {
		return nil, err
	}
	ratios := make([]float64, len(scoredLinks))
	return ratios, parallel.For(ctx, len(scoredLinks), func(i int) {
		x := inputs(scoredLinks[i])
		ratios[i] = math.Exp(forests[partOf(scoredLinks[i])].LogOdds(x[:])) * (weights[0] + 1) / (weights[1] + 1)
	})
}

// measuredDoubts returns, for each outcome, the share of the stated links with its score that are faults. alike is
// 1 if stated links are as often among the worst as simulated ones are, and 0 if they never are.
func measuredDoubts(outcomes []fit.Outcome, worst float64) (doubts []float64, alike float64) {
	simulated := 0
	for _, o := range outcomes {
		simulated += count(o.Positive)
	}
	if simulated == 0 || simulated == len(outcomes) {
		return nil, 0
	}
	sorted := slices.Clone(outcomes)
	top := fit.BestScored(sorted, worst)
	// Rare faults may miss the worst share, and still lie among the simulated ones and far from all else.
	const rare = 0.02
	strata, each := fit.Stratify(outcomes), float64(len(outcomes)-simulated)/float64(simulated)
	// The count is often small, and a rate that is too low loses most rows, so half a standard deviation is added.
	alike = (top.Real + math.Sqrt(top.Real)/2) / top.Simulated / each
	wrong := alike
	if worst > 0.5 {
		// Faults would give the same rate from the worst half. A rate that rises beyond it comes from right links without
		// support, of which a sparse graph has many.
		const slack = 1.25
		half := fit.BestScored(sorted, 0.5)
		level := min(1, slack*(half.Real+1)/half.Simulated/((top.Real+1)/top.Simulated))
		wrong *= level * level
	}
	wrong = max(wrong, min(strata.Rate(0.01)/each, rare))
	if wrong > maxWrong {
		ratio := min(1, 2*maxWrong/wrong)
		wrong = maxWrong * (ratio * ratio)
	}
	shares := strata.LogShares(wrong*each, 0.5, 0)
	for _, o := range outcomes {
		// The rate takes the oddest links for wrong even in a flawless graph, so the link's own odds must bear it out.
		doubts = append(doubts, min(maxMeasured*probability(shares, o.Score), fit.Expit(math.Log(maxWrong)+o.Score)))
	}
	return doubts, alike
}

// spareTheBest lowers the doubt about the least doubtful of a subject's several values. Each was scored as if the
// others were right, but where two look odd beside each other, one wrong value explains both.
func spareTheBest(values []*scoredLink) {
	if len(values) > 1 {
		best := slices.MinFunc(values, func(a, b *scoredLink) int { return cmp.Compare(a.Wrong, b.Wrong) })
		best.Wrong *= max(best.Wrong, 0.25)
	}
}
