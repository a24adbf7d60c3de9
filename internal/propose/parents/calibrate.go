package parents

import (
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
)

// calibrate fits the chance that a candidate is a missing parent. The held-out scores of hidden parents show how
// missing ones score, and the terms that lost nothing show how often each score occurs at all.
func (m *Model) calibrate(examples []example) {
	const least = -7 // below these log odds a candidate says nothing about the rest
	// Curators find the plainest gaps first, so the estimate of the parents that a term lacks runs low, and has a floor.
	const bestShare, fewestLacking, mostLacking = 0.5, 0.04, 0.5
	var h fit.Holdout
	var p fit.Pass
	for _, e := range examples {
		scores := p.LogOdds(&e.shortlist, m.networks[e.fold])
		if !e.lost {
			h.Intact++
			h.Found = append(h.Found, slices.DeleteFunc(scores, func(s float64) bool { return s < least })...)
		} else if h.Damaged++; e.right >= 0 {
			h.Hidden = append(h.Hidden, max(least, scores[e.right]))
		}
	}
	m.curve = fit.FitMissing(h, min(mostLacking, max(fewestLacking, fit.MissingRate(h, bestShare))))
}

// confidences scores a shortlist.
func (m *Model) confidences(p *fit.Pass, s shortlist) []float64 {
	scores := p.LogOdds(&s, m.networks...)
	for i, score := range scores {
		scores[i] = m.curve.Probability(score)
	}
	return scores
}
