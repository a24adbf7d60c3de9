package label

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/ontokern/ontokern/internal/svm"
)

// A trial is a setting, with the scores that it gave to each example while that was held out.
type trial struct {
	shape
	cost   float64
	scores [][]float64
}

// newTrials lists the settings, the one with only the definitions first.
func newTrials(examples int) (trials []trial) {
	add := func(s shape, costs ...float64) {
		for _, cost := range costs {
			trials = append(trials, trial{s, cost, make([][]float64, examples)})
		}
	}
	add(shape{Scope: definitionsOnly}, 10)
	for _, s := range []shape{{grownOnly, 0, false}, {grownOnly, 1, false}, {grownOnly, 2, false}, {grownOnly, 4, false}, {everything, 2, false}, {everything, 6, false}} {
		add(s, 1, 10)
		s.Squared = true
		add(s, 1, 10)
	}
	return trials
}

// A ballot is a trial that takes part in the vote.
type ballot struct {
	trial       trial
	curve       svm.Sigmoid
	loss, share float64
}

const maxVoters = 5

// elect calibrates each trial on some examples, and shares the vote among those that predict them best.
func (c *course) elect(trials []trial, among []int) []ballot {
	ballots := make([]ballot, len(trials))
	for at, t := range trials {
		var outcomes []svm.Outcome
		for _, i := range among {
			for machine, score := range t.scores[i] {
				outcomes = append(outcomes, svm.Outcome{Score: score, Positive: c.labels[i] == machine+firstMachine(c.labelCount), Weight: 1})
			}
		}
		b := ballot{trial: t, curve: svm.FitRisingSigmoid(outcomes)}
		if b.curve.Slope == 0 { // no signal: the scores only break ties, as the machines' biases favour frequent labels
			b.curve.Slope = 1e-3
		}
		for _, i := range among {
			b.loss -= math.Log(max(1e-9, probabilities(b.curve, t.scores[i])[c.labels[i]]))
		}
		ballots[at] = b
	}
	slices.SortStableFunc(ballots, func(a, b ballot) int { return cmp.Compare(a.loss, b.loss) })
	ballots = ballots[:maxVoters]
	total := 0.0
	for i, b := range ballots {
		// The likelihood, tempered because the folds' machines are not those that will vote.
		ballots[i].share = math.Exp((ballots[0].loss - b.loss) / 2)
		total += ballots[i].share
	}
	for i := range ballots {
		ballots[i].share /= total
	}
	return slices.DeleteFunc(ballots, func(b ballot) bool { return b.share < 0.01 })
}

// A Score is the outcome of cross-validation, in which each fold is labelled by voters elected on the others.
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

// accuracy is that of one trial on its own.
func (c *course) accuracy(t trial) float64 {
	right := 0
	for i, scores := range t.scores {
		if floats.MaxIdx(probabilities(svm.Sigmoid{Slope: 1}, scores)) == c.labels[i] {
			right++
		}
	}
	return float64(right) / float64(len(t.scores))
}

func (c *course) score(trials []trial, dealt []int) Score {
	s := Score{make([][]int, c.labelCount)}
	for label := range s.Confusion {
		s.Confusion[label] = make([]int, c.labelCount)
	}
	for fold := range folds {
		ballots := c.elect(trials, slices.DeleteFunc(upTo(len(dealt)), func(i int) bool { return dealt[i] == fold }))
		for i := range dealt {
			if dealt[i] != fold {
				continue
			}
			votes := make([]float64, c.labelCount)
			for _, b := range ballots {
				floats.AddScaled(votes, b.share, probabilities(b.curve, b.trial.scores[i]))
			}
			s.Confusion[c.labels[i]][floats.MaxIdx(votes)]++
		}
	}
	return s
}
