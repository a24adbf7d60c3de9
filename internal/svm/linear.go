package svm

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"

	"github.com/ontokern/ontokern/internal/sparse"
)

// LinearParameters steer [TrainLinear]. Only C has no default.
type LinearParameters struct {
	C float64
	// Bias is the value of a constant coordinate added to every vector; 0 adds none.
	Bias float64
	// Tolerance is the largest spread of projected gradients to accept; 0.1 by default.
	Tolerance float64
	// MaxPasses bounds the passes over the examples; 1000 by default. Newton's method then finishes the work.
	MaxPasses int
}

// A Linear model decides by the sign of ⟨Weights, x⟩ + Bias.
type Linear struct {
	Weights []float64
	Bias    float64
	// Objective is the value of the dual at the solution.
	Objective float64
	Passes    int
}

// Decide returns the decision value of a vector whose columns are within the training matrix's width.
func (m *Linear) Decide(columns []int32, values []float32) float64 {
	return dot(m.Weights, columns, values) + m.Bias
}

// coordinate is what one step needs, kept together because steps come in random order.
type coordinate struct {
	columns          []int32
	values           []float32
	sign, alpha      float64
	curvature, ridge float64
}

// TrainLinear solves the dual for the kernel ⟨x, y⟩ + Bias², one coordinate at a time, keeping w = Σ αᵢyᵢxᵢ.
// Its loss is the squared hinge max(0, 1 − y·f)², which converges faster than the plain one.
func TrainLinear(ctx context.Context, x *sparse.Matrix[float32], examples []Example, p LinearParameters) (*Linear, error) {
	examples, err := weighted(examples, p.C)
	if err != nil {
		return nil, err
	}
	all := coordinates(x, examples, p)
	m := &Linear{Weights: make([]float64, x.Width)}
	order := sparse.UpTo[int32](len(all))
	random := rand.NewPCG(0, 0) // the order of the steps only sets the pace
	tolerance, limit := cmp.Or(p.Tolerance, 0.1), cmp.Or(p.MaxPasses, 1000)
	active, lastHigh := len(all), math.Inf(1)
	for m.Passes < limit {
		m.Passes++
		for i := active - 1; i > 0; i-- {
			j := (random.Uint64() >> 32) * uint64(i+1) >> 32
			order[i], order[j] = order[j], order[i]
		}
		high, low := 0.0, 0.0
		for k := 0; k < active; k++ {
			if k%4096 == 0 && ctx.Err() != nil {
				return nil, ctx.Err()
			}
			if k%lookahead == 0 {
				warm(all, order[k:min(k+lookahead, active)])
			}
			c := &all[order[k]]
			g := c.sign*m.Decide(c.columns, c.values) - 1 + c.ridge*c.alpha
			if c.alpha == 0 && g >= 0 {
				// At the bound and pressed against it harder than anything moved in the last pass: shrink.
				if g > lastHigh {
					active--
					order[k], order[active] = order[active], order[k]
					k--
				}
				continue
			}
			if g > high {
				high = g
			} else if g < low {
				low = g
			}
			alpha := c.alpha - g/c.curvature
			if alpha < 0 {
				alpha = 0
			}
			change := (alpha - c.alpha) * c.sign
			c.alpha = alpha
			addScaled(m.Weights, change, c.columns, c.values)
			m.Bias += change * p.Bias * p.Bias
		}
		if high-low <= tolerance {
			if active == len(all) {
				break
			}
			active, high = len(all), 0
		}
		lastHigh = cmp.Or(high, math.Inf(1))
	}
	if m.Passes == limit {
		return m, primal{all, p.Bias}.finish(ctx, m, tolerance*tolerance/10)
	}
	m.Objective = m.dual(all, p.Bias)
	return m, nil
}

const lookahead = 16

// warm reads the next few examples into the processor's cache. Their loads do not depend on each other, so they
// wait for memory together, where the steps would wait one after another.
//
//go:noinline
func warm(all []coordinate, next []int32) (sum int32) {
	for _, i := range next {
		c := &all[i]
		for k := 0; k < min(len(c.columns), 64); k += 16 {
			sum += c.columns[k] + int32(c.values[k])
		}
	}
	return sum
}

func coordinates(x *sparse.Matrix[float32], examples []Example, p LinearParameters) []coordinate {
	all := make([]coordinate, len(examples))
	for i, e := range examples {
		c := coordinate{sign: e.sign(), ridge: 0.5 / (p.C * e.Weight)}
		c.columns, c.values = x.Row(int(e.Row))
		c.curvature = c.ridge + p.Bias*p.Bias
		for _, v := range c.values {
			c.curvature += float64(v) * float64(v)
		}
		c.curvature = max(c.curvature, minCurvature)
		all[i] = c
	}
	return all
}

func (m *Linear) dual(all []coordinate, bias float64) float64 {
	sum := 0.0
	for _, w := range m.Weights {
		sum += w * w
	}
	if bias != 0 {
		sum += m.Bias * m.Bias / (bias * bias)
	}
	for _, c := range all {
		sum += c.alpha * (c.alpha*c.ridge - 2)
	}
	return sum / 2
}

// dot keeps four sums, since one would make each addition wait for the last.
func dot(weights []float64, columns []int32, values []float32) float64 {
	var a, b, c, d float64
	for len(columns) >= 4 && len(values) >= 4 {
		a += weights[columns[0]] * float64(values[0])
		b += weights[columns[1]] * float64(values[1])
		c += weights[columns[2]] * float64(values[2])
		d += weights[columns[3]] * float64(values[3])
		columns, values = columns[4:], values[4:]
	}
	for k, column := range columns {
		a += weights[column] * float64(values[k])
	}
	return a + b + c + d
}

func addScaled(weights []float64, scale float64, columns []int32, values []float32) {
	values = values[:len(columns)]
	for k, column := range columns {
		weights[column] += scale * float64(values[k])
	}
}
