package fit

import (
	"math"
	"slices"
)

// A Holdout shows how missing facts score. Some subjects had one fact hidden and others were left intact, and all
// were scored by models that had not seen them.
type Holdout struct {
	// Hidden holds the score of each hidden fact that was among its subject's candidates, and Damaged counts the
	// subjects that lost one.
	Hidden  []float64
	Damaged int
	// Found holds the scores of all candidates of the intact subjects, and Intact counts those subjects.
	Found  []float64
	Intact int
}

// MissingRate estimates how many facts an intact subject lacks, as in learning from positive and unlabelled
// examples. The candidates that score like the best share of the hidden facts are taken to be right, and to be the
// same share of all that are missing. A smaller share takes fewer wrong candidates for right, and varies more.
func MissingRate(h Holdout, share float64) float64 {
	if len(h.Hidden) == 0 || h.Intact == 0 {
		return 0
	}
	top := min(len(h.Hidden), 1+int(share*float64(h.Damaged)))
	bar, above := slices.Sorted(slices.Values(h.Hidden))[len(h.Hidden)-top], 0.0
	for _, score := range h.Found {
		if score >= bar {
			above++
		}
	}
	return above / float64(h.Intact) / (float64(top) / float64(h.Damaged))
}

// FitMissing returns the chance that a candidate with some log odds is a missing fact, if a subject lacks rate
// facts on average. The odds of hidden against found scores are the ratio of their densities, which the rate scales.
func FitMissing(h Holdout, rate float64) Sigmoid {
	const leastSlope = 0.05 // a better score never gives less confidence
	observations := make([]Observation, 0, len(h.Hidden)+len(h.Found))
	for target, scores := range [][]float64{h.Found, h.Hidden} {
		for _, score := range scores {
			observations = append(observations, Observation{Inputs: []float64{score, 1}, Target: float64(target), Weight: 1})
		}
	}
	w := FitLogistic(observations, Logistic{1, 0}, 1)
	return Sigmoid{Slope: max(w[0], leastSlope), Offset: w[1] + math.Log(rate*float64(h.Intact)/float64(h.Damaged))}
}
