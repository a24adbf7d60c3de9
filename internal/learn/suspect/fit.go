package suspect

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/parallel"
)

// strays are the rates of wrong types whose class is any at all, and of those that follow the classes' frequencies.
type strays struct{ uniform, frequent float64 }

// coarseness is how much less usual it is to state a superclass than the class itself.
const coarseness = 0.2

// weigh fills in the chances of the options.
func (t *trial) weigh(w *clues) {
	top, total := math.Inf(-1), 0.0
	for i := range t.options {
		o := &t.options[i]
		o.chance = w.dot(&o.clues)
		top = max(top, o.chance)
	}
	for i := range t.options {
		t.options[i].chance = math.Exp(t.options[i].chance - top)
		total += t.options[i].chance
	}
	for i := range t.options {
		t.options[i].chance /= total
	}
}

// accounts returns the posterior chances that a weighed trial's stated class is the expected one, and a stray one.
func (m *Model) accounts(t *trial) (expected float64, stray strays) {
	stated, narrower := &t.options[t.stated], 0.0
	for i := range t.options {
		if t.options[i].narrower {
			narrower += t.options[i].chance
		}
	}
	elsewhere := max(0, 1-stated.chance-narrower)
	stray = strays{
		elsewhere * m.strays.uniform / float64(len(t.options)),
		elsewhere * m.strays.frequent * (m.counts[stated.class] + 0.5) / (m.total + 1),
	}
	total := stated.chance + coarseness*narrower + stray.uniform + stray.frequent
	return stated.chance / total, strays{stray.uniform / total, stray.frequent / total}
}

// fit alternates between how likely each type is a stray one, and a Newton step on the weights.
func (m *Model) fit(ctx context.Context) error {
	const rounds, priorTypes = 30, 100
	prior := strays{0.008, 0.002}
	trials, err := m.sampleTrials(ctx)
	if err != nil {
		return err
	}
	for range rounds {
		if err := ctx.Err(); err != nil {
			return err
		}
		sum, step := strays{priorTypes * prior.uniform, priorTypes * prior.frequent}, newNewtonStep(&m.weights)
		for i := range trials {
			trials[i].weigh(&m.weights)
			expected, stray := m.accounts(&trials[i])
			sum.uniform, sum.frequent = sum.uniform+stray.uniform, sum.frequent+stray.frequent
			step.add(&trials[i], expected)
		}
		n := float64(len(trials) + priorTypes)
		m.strays = strays{sum.uniform / n, sum.frequent / n}
		step.take(&m.weights)
	}
	return nil
}

func (m *Model) sampleTrials(ctx context.Context) ([]trial, error) {
	const maxIndividuals, maxOptions = 4000, 300_000
	teachers := slices.DeleteFunc(slices.Clone(m.typed), m.guessed.Has)
	perIndividual := 1 + len(m.classes)*len(m.given.Types)/(len(m.typed)+1)
	teachers = fit.Sample(fit.Seed(m.options.Seed+11), teachers, min(maxIndividuals, 1+maxOptions/perIndividual))
	trials := make([][]trial, len(teachers))
	err := parallel.Workers(ctx, len(teachers), func() func(int) {
		j := m.newJudge()
		return func(i int) {
			j.turnTo(teachers[i])
			trials[i] = make([]trial, len(j.own))
			for n, c := range j.own {
				j.try(c, j.own, &trials[i][n])
			}
		}
	})
	return slices.Concat(trials...), err
}

// A newtonStep gathers the gradient and curvature of the log-likelihood, with a pull towards the prior weights.
type newtonStep struct {
	gradient  clues
	curvature [clueCount * clueCount]float64
}

func newNewtonStep(w *clues) *newtonStep {
	var s newtonStep
	for i := range clueCount {
		ridge := 0.5
		if i == chanceClue && w[i] < priorWeights[i] {
			ridge = 8 // or else a few stray types would pass for machines that are less sure than they are
		}
		s.gradient[i], s.curvature[i*clueCount+i] = ridge*(priorWeights[i]-w[i]), ridge
	}
	return &s
}

func (s *newtonStep) add(t *trial, weight float64) {
	var mean clues
	for i := range t.options {
		for a, x := range &t.options[i].clues {
			mean[a] += t.options[i].chance * x
		}
	}
	for a, x := range &t.options[t.stated].clues {
		s.gradient[a] += weight * (x - mean[a])
	}
	for i := range t.options {
		if o := &t.options[i]; o.chance > 1e-6 {
			for a := range clueCount {
				for b := a; b < clueCount; b++ {
					s.curvature[a*clueCount+b] += weight * o.chance * (o.clues[a] - mean[a]) * (o.clues[b] - mean[b])
				}
			}
		}
	}
}

// take moves no weight by more than 0.3, since the curvature holds only nearby.
func (s *newtonStep) take(w *clues) {
	var factors mat.Cholesky
	var step mat.VecDense
	if factors.Factorize(mat.NewSymDense(clueCount, s.curvature[:])) && factors.SolveVecTo(&step, mat.NewVecDense(clueCount, s.gradient[:])) == nil {
		scale := min(1, 0.3/cmp.Or(step.Norm(math.Inf(1)), 1))
		for i := range w {
			w[i] += scale * step.AtVec(i)
		}
	}
}
