package svm

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ontokern/ontokern/internal/sparse"
)

// sample draws sparse vectors whose labels follow noisy linear rules.
func sample(seed uint64, n, width, filled, labels int) (*sparse.Matrix[float32], []Labelled) {
	r := rand.New(rand.NewPCG(seed, 1))
	rules := make([]float64, labels*width)
	for i := range rules {
		rules[i] = r.NormFloat64()
	}
	x, examples := &sparse.Matrix[float32]{}, make([]Labelled, n)
	for i := range examples {
		var columns []int32
		var values []float32
		for len(columns) < filled {
			if c := r.Int32N(int32(width)); !slices.Contains(columns, c) {
				columns, values = append(columns, c), append(values, float32(1+r.IntN(8))/16)
			}
		}
		slices.Sort(columns)
		scores := make([]float64, labels)
		for l := range scores {
			scores[l] = dot(rules[l*width:], columns, values) + 0.3*r.NormFloat64()
		}
		examples[i] = Labelled{Row: x.Append(columns, values), Label: slices.Index(scores, slices.Max(scores)), Weight: 1}
	}
	return x, examples
}

func binary(labelled []Labelled) []Example {
	examples := make([]Example, len(labelled))
	for i, e := range labelled {
		examples[i] = Example{Row: e.Row, Positive: e.Label == 0, Weight: e.Weight}
	}
	return examples
}

// quadratic is the kernel (⟨x, y⟩ + 1)².
type quadratic struct{ x *sparse.Matrix[float32] }

func (q quadratic) Values(row int32, columns []int32, out []float32) {
	dense := make([]float64, q.x.Width)
	c, v := q.x.Row(int(row))
	addScaled(dense, 1, c, v)
	for k, other := range columns {
		c, v := q.x.Row(int(other))
		d := dot(dense, c, v) + 1
		out[k] = float32(d * d)
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func near(a, b, relative float64) bool { return math.Abs(a-b) <= relative*(1+math.Abs(b)) }

// The primal, computed plainly from the model, meets the dual only at the optimum.
func TestTrainClosesTheDualityGap(t *testing.T) {
	for seed := range uint64(12) {
		x, labelled := sample(seed, 40+30*int(seed), 12, 4, 2)
		examples, k := binary(labelled), quadratic{x}
		for i := range examples {
			examples[i].Weight = float64(i % 4)
		}
		for _, p := range []Parameters{{}, {CacheBytes: 1}, {CacheBytes: 20_000}} {
			p.C, p.Tolerance = math.Pow(4, float64(seed%4)-1), 1e-5
			m := must(Train(t.Context(), k, examples, p))
			primal := 0.0
			for i, row := range m.Support {
				primal += m.Coefficients[i] * (m.Decide(k, row) - m.Bias) / 2
			}
			for _, e := range examples {
				primal += p.C * e.Weight * max(0, 1-e.sign()*m.Decide(k, e.Row))
			}
			if !near(primal, -m.Objective, 1e-3) {
				t.Errorf("seed %d, %+v: primal %v, dual %v", seed, p, primal, -m.Objective)
			}
		}
	}
}

func TestTrainLinearClosesTheDualityGap(t *testing.T) {
	for seed := range uint64(12) {
		x, labelled := sample(seed, 200, 30, 5, 2)
		examples := binary(labelled)
		for i := range examples {
			examples[i].Weight = float64(i % 3)
		}
		p := LinearParameters{C: 2, Bias: 0.5, Tolerance: 1e-6, MaxPasses: 1e5}
		if seed%4 == 0 {
			p.MaxPasses = 1
		}
		m := must(TrainLinear(t.Context(), x, examples, p))
		primal := m.Bias * m.Bias / (p.Bias * p.Bias) / 2
		for _, w := range m.Weights {
			primal += w * w / 2
		}
		for _, e := range examples {
			loss := max(0, 1-e.sign()*m.Decide(x.Row(int(e.Row))))
			primal += p.C * e.Weight * loss * loss
		}
		if !near(primal, -m.Objective, 1e-4) {
			t.Errorf("seed %d: primal %v, dual %v", seed, primal, -m.Objective)
		}
	}
}

func TestHeavyExamplesThatContradictEachOther(t *testing.T) {
	var x sparse.Matrix[float32]
	a, b := x.Append([]int32{0}, []float32{1}), x.Append([]int32{1}, []float32{1})
	m := must(TrainLinear(t.Context(), &x, []Example{{a, true, 3e4}, {a, false, 1e4}, {b, true, 1e4}, {b, false, 3e4}}, LinearParameters{C: 10, Bias: 1}))
	if !near(m.Decide(x.Row(int(a))), 0.5, 1e-2) || !near(m.Decide(x.Row(int(b))), -0.5, 1e-2) {
		t.Errorf("%+v", m)
	}
}

func TestAWeightActsAsCopies(t *testing.T) {
	x, labelled := sample(1, 60, 10, 3, 2)
	merged := binary(labelled)
	copies := append(slices.Clone(merged), merged[:20]...)
	for i := range 20 {
		merged[i].Weight = 2
	}
	p := Parameters{C: 1, Tolerance: 1e-6}
	if a, b := must(Train(t.Context(), quadratic{x}, merged, p)), must(Train(t.Context(), quadratic{x}, copies, p)); !near(a.Objective, b.Objective, 1e-6) {
		t.Errorf("merged %v, copied %v", a.Objective, b.Objective)
	}
}

func TestDegenerateProblems(t *testing.T) {
	x, _ := sample(1, 2, 4, 2, 2)
	k := Precompute(quadratic{x}, 2)
	if m := must(Train(t.Context(), k, []Example{{0, false, 1}, {1, false, 1}}, Parameters{C: 1})); m.Decide(k, 0) != -1 {
		t.Errorf("one side gives %+v", m)
	}
	if m := must(Train(t.Context(), k, []Example{{0, true, 3}, {0, false, 1}}, Parameters{C: 1})); m.Decide(k, 0) <= 0 {
		t.Errorf("the heavier of two equal examples loses: %+v", m)
	}
	if _, err := Train(t.Context(), k, []Example{{0, true, 0}}, Parameters{C: 1}); !errors.Is(err, ErrNoExamples) {
		t.Errorf("no examples: %v", err)
	}
	if _, err := Train(t.Context(), k, []Example{{0, true, math.NaN()}}, Parameters{C: 1}); err == nil {
		t.Error("a weight of NaN is accepted")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	both := []Example{{0, true, 1}, {1, false, 1}}
	if _, err := Train(ctx, k, both, Parameters{C: 1}); !errors.Is(err, context.Canceled) {
		t.Errorf("Train after cancelling: %v", err)
	}
	if _, err := TrainLinear(ctx, x, both, LinearParameters{C: 1}); !errors.Is(err, context.Canceled) {
		t.Errorf("TrainLinear after cancelling: %v", err)
	}
}
