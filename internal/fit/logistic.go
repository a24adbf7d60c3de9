package fit

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// An Outcome is the score that a model gave to an example that it never trained on, and the truth.
type Outcome struct {
	Score    float64
	Positive bool
	Weight   float64
}

// A Sigmoid gives the probability 1 / (1 + exp(−Slope·score − Offset)).
type Sigmoid struct{ Slope, Offset float64 }

// Probability returns the chance that an example with this score is positive.
func (s Sigmoid) Probability(score float64) float64 { return Expit(s.Slope*score + s.Offset) }

// Expit turns log odds into a probability.
func Expit(logOdds float64) float64 { return 1 / (1 + math.Exp(-logOdds)) }

// Logit turns a probability into log odds.
func Logit(p float64) float64 { return math.Log(p / (1 - p)) }

// FitSigmoid is Platt's scaling. Its targets are (P+1)/(P+2) and 1/(N+2) for P positives and N negatives,
// so that few examples never give certainty.
func FitSigmoid(outcomes []Outcome) Sigmoid {
	var positives, negatives float64
	for _, o := range outcomes {
		if o.Positive {
			positives += o.Weight
		} else {
			negatives += o.Weight
		}
	}
	observations, inputs := make([]Observation, len(outcomes)), make([]float64, 2*len(outcomes))
	for i, o := range outcomes {
		inputs[2*i], inputs[2*i+1] = o.Score, 1
		observations[i] = Observation{Inputs: inputs[2*i : 2*i+2], Target: 1 / (negatives + 2), Weight: o.Weight}
		if o.Positive {
			observations[i].Target = (positives + 1) / (positives + 2)
		}
	}
	w := FitLogistic(observations, []float64{0, 0}, 1e-6)
	return Sigmoid{Slope: w[0], Offset: w[1]}
}

// FitRisingSigmoid is [FitSigmoid], or the level share of positives where that would fall with the score.
func FitRisingSigmoid(outcomes []Outcome) Sigmoid {
	if curve := FitSigmoid(outcomes); curve.Slope > 0 {
		return curve
	}
	level := slices.Clone(outcomes)
	for i := range level {
		level[i].Score = 0
	}
	return FitSigmoid(level)
}

// An Observation is a few scores and the probability that they should have given.
type Observation struct {
	Inputs         []float64
	Target, Weight float64
}

// Logistic weights combine several scores into log odds. An offset is an input that is always 1.
type Logistic []float64

// Probability returns the chance that an example with these inputs is positive.
func (w Logistic) Probability(inputs []float64) float64 { return Expit(floats.Dot(w, inputs)) }

// FitLogistic minimises the cross-entropy plus ½·ridge·‖w − prior‖² by Newton's method with backtracking.
// The ridge must be positive. With no observations the result is the prior.
func FitLogistic(observations []Observation, prior Logistic, ridge float64) Logistic {
	d := len(prior)
	loss := func(w Logistic) float64 {
		distance := floats.Distance(w, prior, 2)
		sum := ridge * distance * distance / 2
		for _, o := range observations {
			z := floats.Dot(w, o.Inputs)
			sum += o.Weight * (max(z, 0) + math.Log1p(math.Exp(-math.Abs(z))) - o.Target*z)
		}
		return sum
	}
	w, moved := slices.Clone(prior), make(Logistic, d)
	current := loss(w)
	for range 100 {
		gradient, hessian := make([]float64, d), make([]float64, d*d)
		for i := range d {
			gradient[i], hessian[i*d+i] = ridge*(w[i]-prior[i]), ridge
		}
		for _, o := range observations {
			p := w.Probability(o.Inputs)
			for i, x := range o.Inputs {
				if x != 0 {
					gradient[i] += o.Weight * (p - o.Target) * x
					floats.AddScaled(hessian[i*d+i:(i+1)*d], o.Weight*p*(1-p)*x, o.Inputs[i:])
				}
			}
		}
		var factor mat.Cholesky
		direction := mat.NewVecDense(d, nil)
		if !factor.Factorize(mat.NewSymDense(d, hessian)) || factor.SolveVecTo(direction, mat.NewVecDense(d, gradient)) != nil {
			break
		}
		slope := floats.Dot(gradient, direction.RawVector().Data)
		if slope < 1e-9*(1+current) {
			break
		}
		for step := 1.0; ; step /= 2 {
			if step < 1e-10 {
				return w
			}
			floats.AddScaledTo(moved, w, -step, direction.RawVector().Data)
			if next := loss(moved); next < current-1e-4*step*slope {
				w, moved, current = moved, w, next
				break
			}
		}
	}
	return w
}
