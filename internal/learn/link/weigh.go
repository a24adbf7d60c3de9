package link

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/parallel"
)

// A faultGroup has a rate of errors of its own. A link must look like all its faults: one that only shares its end
// with a neighbour's link is none the worse for it.
type faultGroup struct {
	faults []Fault
	// sole keeps to the links that are a subject's only value. The worst simulated links are mostly second values,
	// and say nothing of these. Their rate is often a loose bound, so a doubt p counts as 2p − 1.
	sole bool
	// usual is the share of wrong links that is allowed for even where none stands out, since real faults can be
	// subtler. A share far beyond most means only that stated and simulated links are hard to tell apart.
	usual, most float64
}

const maxWrong = 0.1

var faultGroups = []faultGroup{
	{faults: []Fault{AnyEnd}, most: maxWrong},
	{faults: []Fault{UsualEnd}, most: 0.03},
	{faults: []Fault{UsualEnd, NeighbourEnd}, usual: 0.02, most: maxWrong},
	{faults: []Fault{UsualEnd}, sole: true, most: maxWrong},
}

// weigh gives each link its chance of being wrong.
func weigh(ctx context.Context, g *graph, scoredLinks []*scoredLink, seed fit.Seed) error {
	var ratios [faults][]float64
	for fault := range faults {
		var err error
		if ratios[fault], err = densityRatios(ctx, scoredLinks, fault, seed.At(int(fault))); err != nil {
			return err
		}
	}
	for _, group := range faultGroups {
		var compared []*scoredLink
		var outcomes []fit.Outcome
		for i, t := range scoredLinks {
			if (!t.simulated || slices.Contains(group.faults, t.fault)) && (t.sole || !group.sole) {
				ratio := math.Inf(1)
				for _, fault := range group.faults {
					ratio = min(ratio, ratios[fault][i])
				}
				compared, outcomes = append(compared, t), append(outcomes, fit.Outcome{Score: math.Log(ratio), Positive: t.simulated, Weight: 1})
			}
		}
		for i, p := range g.calibrateDoubts(compared, outcomes, group) {
			if group.sole {
				p = 2*p - 1
			}
			compared[i].Wrong = max(compared[i].Wrong, p)
		}
	}
	spareTheBest(scoredLinks)
	return nil
}

// densityRatios returns how much likelier each link's evidence is for a link with a fault than for a stated one, by
// trees that did not see the link.
func densityRatios(ctx context.Context, scoredLinks []*scoredLink, fault Fault, seed fit.Seed) ([]float64, error) {
	const parts = 3
	var examples []*scoredLink
	var sizes [2]int // stated, simulated
	for _, i := range fit.Shuffled(seed, len(scoredLinks)) {
		if t := scoredLinks[i]; t.simulated && t.fault == fault || !t.simulated && !t.disputed && sizes[0] < maxStated {
			examples = append(examples, t)
			sizes[count(t.simulated)]++
		}
	}
	// A link that is simulated twice must not be on both sides.
	partOf := func(t *scoredLink) int { return int(parts * fit.Chance(seed.At(int(t.From)), t.To)) }
	// Trees level off where examples are few. For gross faults they start from the misfit, which keeps rising.
	inputs := func(t *scoredLink) (x [1 + 2*width]float32) {
		if copy(x[1:], t.inputs[:]); fault == AnyEnd {
			x[0] = (t.misfit[0]+t.misfit[1])/2 - 2
		}
		return x
	}
	forests, err := fit.CrossFit(ctx, examples, parts, partOf, func(part int, others []*scoredLink) (*fit.Trees, error) {
		table := &fit.Table{Width: 1 + 2*width}
		for _, t := range others {
			x := inputs(t)
			table.Add(x[:], flag(t.simulated), 1)
		}
		return fit.FitTrees(ctx, table, fit.Boosting{Trees: 100, Depth: 4, Rate: 0.15, Ridge: 10, Share: 0.5, FromFirst: fault == AnyEnd, Seed: seed.At(part)})
	})
	if err != nil {
		return nil, err
	}
	ratios := make([]float64, len(scoredLinks))
	return ratios, parallel.For(ctx, len(scoredLinks), func(i int) {
		x := inputs(scoredLinks[i])
		ratios[i] = math.Exp(forests[partOf(scoredLinks[i])].LogOdds(x[:])) * float64(sizes[0]+1) / float64(sizes[1]+1)
	})
}

// worst is the share of the simulated links whose likes among the stated ones are all taken to be wrong. A larger
// one takes more links that are merely unusual for wrong, and a smaller one varies more.
const worst = 0.25

// calibrateDoubts returns, for each link, the share of the stated links with its score that are faults.
func (g *graph) calibrateDoubts(scoredLinks []*scoredLink, outcomes []fit.Outcome, group faultGroup) (doubts []float64) {
	var stated, simulated []float64
	for _, o := range outcomes {
		if o.Positive {
			simulated = append(simulated, o.Score)
		} else {
			stated = append(stated, o.Score)
		}
	}
	if len(simulated) == 0 || len(stated) == 0 {
		return nil
	}
	bar := worstOf(simulated)
	above := func(scores []float64) float64 {
		return float64(len(slices.DeleteFunc(scores, func(score float64) bool { return score < bar })))
	}
	each := float64(len(stated)) / float64(len(simulated))
	rate, weights := above(stated)/above(simulated), g.proneness(scoredLinks, outcomes)
	for i, t := range scoredLinks {
		if outcomes[i].Score += math.Log(weights[t.Role]); t.simulated {
			outcomes[i].Weight = weights[t.Role]
		}
	}
	// A lone fault may miss the worst share, and still lie among the simulated ones and far from all else.
	strata := fit.Stratify(outcomes)
	wrong := max(rate, strata.Rate(0.01)) / each
	if wrong > group.most {
		ratio := min(1, 2*group.most/wrong)
		wrong = group.most * (ratio * ratio)
	}
	shares := strata.LogShares(wrong*each, 0.5, group.usual*each)
	for _, o := range outcomes {
		// The rate takes the oddest links for wrong even in a flawless graph, so the link's own odds must bear it out.
		doubts = append(doubts, min(probability(shares, o.Score), fit.Expit(math.Log(maxWrong)+o.Score)))
	}
	return doubts
}

// worstOf returns the score from which the worst share of some begins. It sorts them.
func worstOf(scores []float64) float64 {
	slices.Sort(scores)
	return scores[int((1-worst)*float64(len(scores)))]
}

// proneness returns, by role, how often its links are wrong compared with all. If errors come once for each link,
// that is 1. If they come once for each field that is filled in, it falls with the role's mean number of values, m.
// So it is taken as m⁻ᵃ, with the a that best explains which roles have links like their worst simulated ones.
func (g *graph) proneness(scoredLinks []*scoredLink, outcomes []fit.Outcome) []float64 {
	simulated, stated, suspect := make([][]float64, g.roles()), make([]float64, g.roles()), make([]float64, g.roles())
	for i, t := range scoredLinks {
		if t.simulated {
			simulated[t.Role] = append(simulated[t.Role], outcomes[i].Score)
		}
	}
	bars := slices.Repeat([]float64{math.Inf(1)}, g.roles())
	for role, scores := range simulated {
		if float64(len(scores))*worst >= 1 {
			bars[role] = worstOf(scores)
		}
	}
	for i, t := range scoredLinks {
		if !t.simulated {
			stated[t.Role]++
			suspect[t.Role] += float64(count(outcomes[i].Score >= bars[t.Role]))
		}
	}
	var best []float64
	most := math.Inf(-1)
	for a := 0.0; a <= 1.5; a += 0.25 {
		weights, sum, all, likelihood := make([]float64, g.roles()), 0.0, 0.0, -2*a // few suspects leave it at 0
		for role := range weights {
			weights[role] = math.Pow(float64(g.usage[role].links+1)/float64(len(g.sources.Row(role))+1), -a)
			sum, all = sum+weights[role]*stated[role], all+stated[role]
		}
		for role := range weights {
			weights[role] *= all / sum
			likelihood += suspect[role] * math.Log(weights[role])
		}
		if likelihood > most {
			best, most = weights, likelihood
		}
	}
	return best
}

// spareTheBest lowers the doubt about the least doubtful of a subject's several values. Each was scored as if the
// others were right, but where two look odd beside each other, one wrong value explains both.
func spareTheBest(scoredLinks []*scoredLink) {
	values := map[Question][]*scoredLink{}
	for _, t := range scoredLinks {
		if !t.simulated {
			values[t.question()] = append(values[t.question()], t)
		}
	}
	for _, own := range values {
		if len(own) > 1 {
			slices.SortStableFunc(own, func(a, b *scoredLink) int { return cmp.Compare(a.Wrong, b.Wrong) })
			own[0].Wrong *= max(own[0].Wrong, 0.25)
		}
	}
}
