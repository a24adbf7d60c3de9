package label

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/sparse"
)

// A setting is a kernel and a cost, with the scores that it gave to each example while that was held out.
type setting struct {
	shape
	cost   float64
	scores [][]float64
}

// newSettings lists the settings, the one with only the definitions first.
func newSettings(examples int) (settings []setting) {
	add := func(s shape, costs ...float64) {
		for _, cost := range costs {
			settings = append(settings, setting{s, cost, make([][]float64, examples)})
		}
	}
	add(shape{Scope: definitionsOnly}, 10)
	for _, s := range []shape{{grownOnly, 0, false}, {grownOnly, 1, false}, {grownOnly, 2, false}, {grownOnly, 4, false}, {everything, 2, false}, {everything, 6, false}} {
		add(s, 1, 10)
		s.Squared = true
		add(s, 1, 10)
	}
	return settings
}

// A calibrated setting has a share in the ensemble.
type calibrated struct {
	setting     setting
	curve       fit.Sigmoid
	loss, share float64
}

// maxEnsemble bounds the classifiers that are averaged. More vary less, and make the model larger and slower.
const maxEnsemble = 5

// selectEnsemble calibrates each setting on some examples, and shares the ensemble among those that predict them best.
func (c *training) selectEnsemble(settings []setting, among []int) []calibrated {
	ranked := make([]calibrated, len(settings))
	for at, t := range settings {
		var outcomes []fit.Outcome
		for _, i := range among {
			for model, score := range t.scores[i] {
				outcomes = append(outcomes, fit.Outcome{Score: score, Positive: c.labels[i] == model+firstScored(c.labelCount), Weight: 1})
			}
		}
		b := calibrated{setting: t, curve: fit.FitRisingSigmoid(outcomes)}
		if b.curve.Slope == 0 { // no signal: the scores only break ties, as the models' biases favour frequent labels
			b.curve.Slope = 1e-3
		}
		for _, i := range among {
			b.loss -= math.Log(max(1e-9, probabilities(b.curve, t.scores[i])[c.labels[i]]))
		}
		ranked[at] = b
	}
	slices.SortStableFunc(ranked, func(a, b calibrated) int { return cmp.Compare(a.loss, b.loss) })
	ranked = ranked[:maxEnsemble]
	total := 0.0
	for i, b := range ranked {
		// The likelihood, tempered because the folds' models are not the final ones.
		ranked[i].share = math.Exp((ranked[0].loss - b.loss) / 2)
		total += ranked[i].share
	}
	for i := range ranked {
		ranked[i].share /= total
	}
	return slices.DeleteFunc(ranked, func(b calibrated) bool { return b.share < 0.01 })
}

// A Score is the outcome of cross-validation, in which each fold is labelled by an ensemble chosen on the others.
type Score struct {
	// Confusion counts the examples by true and by predicted label.
	Confusion [][]int
}

// Accuracy returns the share of the examples that got their label.
func (s Score) Accuracy() float64 {
	right, all := 0, 0
	for label, predicted := range s.Confusion {
		right, all = right+predicted[label], all+sum(predicted)
	}
	return float64(right) / float64(all)
}

// accuracy is that of one setting on its own.
func (c *training) accuracy(t setting) float64 {
	right := 0
	for i, scores := range t.scores {
		if floats.MaxIdx(probabilities(fit.Sigmoid{Slope: 1}, scores)) == c.labels[i] {
			right++
		}
	}
	return float64(right) / float64(len(t.scores))
}

func (c *training) score(settings []setting, foldOf []int) Score {
	s := Score{make([][]int, c.labelCount)}
	for label := range s.Confusion {
		s.Confusion[label] = make([]int, c.labelCount)
	}
	for fold := range folds {
		ranked := c.selectEnsemble(settings, slices.DeleteFunc(sparse.UpTo[int](len(foldOf)), func(i int) bool { return foldOf[i] == fold }))
		for i := range foldOf {
			if foldOf[i] != fold {
				continue
			}
			mean := make([]float64, c.labelCount)
			for _, b := range ranked {
				floats.AddScaled(mean, b.share, probabilities(b.curve, b.setting.scores[i]))
			}
			s.Confusion[c.labels[i]][floats.MaxIdx(mean)]++
		}
	}
	return s
}
