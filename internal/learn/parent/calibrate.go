package parent

import (
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/svm"
)

// calibrate fits the chance that a candidate is a missing parent. The held-out scores of hidden parents show how
// missing ones score. The terms that lost nothing show how often each score occurs at all. What is left to know is
// how many parents a term lacks on average.
func (m *Model) calibrate(examples []example) {
	const least = -7 // below these log odds a candidate says nothing about the rest
	var hidden, found []float64
	var lost, intact float64
	p := m.scaling.newPass()
	for _, e := range examples {
		scores := logOdds(p, e.rows, m.networks[e.fold:e.fold+1])
		if !e.lost {
			intact++
			found = append(found, slices.DeleteFunc(scores, func(s float64) bool { return s < least })...)
		} else if lost++; e.right >= 0 {
			hidden = append(hidden, max(least, scores[e.right]))
		}
	}
	lacking := lackingRate(hidden, found, lost, intact)
	var observations []svm.Observation
	for _, s := range hidden {
		observations = append(observations, svm.Observation{Inputs: []float64{1, s}, Target: 1, Weight: 1})
	}
	for _, s := range found {
		observations = append(observations, svm.Observation{Inputs: []float64{1, s}, Weight: 1})
	}
	m.curve = svm.FitLogistic(observations, svm.Logistic{0, 1}, 1)
	m.curve[0] += math.Log(lacking * intact / lost)
	m.curve[1] = max(m.curve[1], 0.05) // a better score never gives less confidence
}

// lackingRate estimates the missing parents of a term, as in learning from positive and unlabelled examples: the
// candidates that score like the better half of the hidden parents are taken to be right, and to be the same share of all
// that are missing. Curators find the plainest gaps first, so the estimate runs low, and it has a floor.
func lackingRate(hidden, found []float64, lost, intact float64) float64 {
	const best, lowest, highest = 0.5, 0.04, 0.5
	slices.Sort(hidden)
	top := min(len(hidden), 1+int(best*lost))
	bar, above := hidden[len(hidden)-top], 0.0
	for _, s := range found {
		if s >= bar {
			above++
		}
	}
	return min(highest, max(lowest, above/intact/(float64(top)/lost)))
}

// confidences scores a shortlist.
func (m *Model) confidences(p *pass, s shortlist) []float64 {
	scores := logOdds(p, s.rows, m.networks[:])
	for i, score := range scores {
		scores[i] = m.curve.Probability([]float64{1, score})
	}
	return scores
}
