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

// outcomes puts the found scores first, so that one which ties with a hidden fact ranks above it.
func (h Holdout) outcomes() []Outcome {
	outcomes := make([]Outcome, 0, len(h.Found)+len(h.Hidden))
	for i, score := range slices.Concat(h.Found, h.Hidden) {
		outcomes = append(outcomes, Outcome{Score: score, Positive: i >= len(h.Found), Weight: 1})
	}
	return outcomes
}

// MissingRate estimates how many facts an intact subject lacks, as in learning from positive and unlabelled
// examples. The candidates that score like the best share of the hidden facts are taken to be right, and to be the
// same share of all that are missing. A smaller share takes fewer wrong candidates for right, and varies more.
func MissingRate(h Holdout, share float64) float64 {
	if len(h.Hidden) == 0 || h.Intact == 0 {
		return 0
	}
	top := min(len(h.Hidden), 1+int(share*float64(h.Damaged)))
	best := BestScored(h.outcomes(), (float64(top)-0.5)/float64(len(h.Hidden)))
	return best.Real / float64(h.Intact) / (best.Simulated / float64(h.Damaged))
}

// FitMissing returns the chance that a candidate with some log odds is a missing fact, if a subject lacks rate
// facts on average. The odds of hidden against found scores are the ratio of their densities, which the rate scales.
func FitMissing(h Holdout, rate float64) Sigmoid {
	const leastSlope = 0.05 // a better score never gives less confidence
	observations := make([]Observation, 0, len(h.Hidden)+len(h.Found))
	for _, o := range h.outcomes() {
		observations = append(observations, Observation{Inputs: []float64{o.Score, 1}, Target: Indicator(o.Positive), Weight: 1})
	}
	w := FitLogistic(observations, Logistic{1, 0}, 1)
	return Sigmoid{Slope: max(w[0], leastSlope), Offset: w[1] + math.Log(rate*float64(h.Intact)/float64(h.Damaged))}
}
