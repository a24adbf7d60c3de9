package svm

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// primal minimises ½‖w‖² + Σ C·wᵢ·max(0, 1 − yᵢ⟨w, xᵢ⟩)² by Newton's method with conjugate gradients. It takes
// over where coordinate descent crawls, as it does when heavy examples contradict each other. The last
// coordinate of w belongs to the bias.
type primal struct {
	all  []coordinate
	bias float64
}

func (p primal) product(w []float64, c *coordinate) float64 {
	return dot(w, c.columns, c.values) + p.bias*w[len(w)-1]
}

func (p primal) add(w []float64, scale float64, c *coordinate) {
	addScaled(w, scale, c.columns, c.values)
	w[len(w)-1] += scale * p.bias
}

// at returns the objective, its gradient and the examples within the margin. An example's ridge is 1/(2C·wᵢ).
func (p primal) at(w []float64) (objective float64, gradient []float64, within []*coordinate) {
	objective, gradient = floats.Dot(w, w)/2, slices.Clone(w)
	for i := range p.all {
		c := &p.all[i]
		if short := 1 - c.sign*p.product(w, c); short > 0 {
			objective, within = objective+short*short/(2*c.ridge), append(within, c)
			p.add(gradient, -c.sign*short/c.ridge, c)
		}
	}
	return objective, gradient, within
}

// direction solves H·d = −gradient roughly.
func (p primal) direction(ctx context.Context, gradient []float64, within []*coordinate) []float64 {
	d, curved := make([]float64, len(gradient)), make([]float64, len(gradient))
	residual := floats.ScaleTo(make([]float64, len(gradient)), -1, gradient)
	along, squared := slices.Clone(residual), floats.Dot(residual, residual)
	for step, enough := 0, squared/400; step < 100 && squared > enough && ctx.Err() == nil; step++ {
		copy(curved, along)
		for _, c := range within {
			p.add(curved, p.product(along, c)/c.ridge, c)
		}
		length := squared / floats.Dot(along, curved)
		floats.AddScaled(d, length, along)
		floats.AddScaled(residual, -length, curved)
		next := floats.Dot(residual, residual)
		floats.AddScaledTo(along, residual, next/squared, along)
		squared = next
	}
	return d
}

// finish improves a model until a step gains less than a share of the objective.
func (p primal) finish(ctx context.Context, m *Linear, share float64) error {
	w := append(m.Weights, 0)
	if p.bias != 0 {
		w[len(w)-1] = m.Bias / p.bias
	}
	objective, gradient, within := p.at(w)
	for round, gain := 0, objective; round < 100 && gain > share*objective && ctx.Err() == nil; round++ {
		d := p.direction(ctx, gradient, within)
		gain = 0
		for length := 1.0; length > 1e-6 && ctx.Err() == nil; length /= 2 {
			moved := floats.AddScaledTo(make([]float64, len(w)), w, length, d)
			if lower, g, in := p.at(moved); lower < objective {
				w, gain, objective, gradient, within = moved, objective-lower, lower, g, in
				break
			}
		}
	}
	m.Weights, m.Bias, m.Objective = w[:len(w)-1], w[len(w)-1]*p.bias, -objective
	return ctx.Err()
}
