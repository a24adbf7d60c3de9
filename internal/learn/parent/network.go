package parent

import (
	"context"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"github.com/ontokern/ontokern/internal/learn"
	"github.com/ontokern/ontokern/internal/spectral"
)

// The shape of a network, and how it is trained.
const (
	inputs       = (features + 8) / 8 * 8 // the features and a constant, padded for the vector instructions
	units        = 64
	batch        = 16
	epochs       = 10
	minSteps     = 300
	learningRate = 0.006
	weightDecay  = 0.1
)

// A scaling gives each feature the mean 0 and at most the variance 1.
type scaling struct{ mean, factor [features]float64 }

func newScaling(examples []example) *scaling {
	var s scaling
	var squares [features]float64
	n := 0.0
	for _, e := range examples {
		for i := range e.rows {
			n++
			for j, x := range e.rows[i] {
				s.mean[j], squares[j] = s.mean[j]+float64(x), squares[j]+float64(x)*float64(x)
			}
		}
	}
	for j := range features {
		s.mean[j] /= n
		s.factor[j] = 1 / math.Sqrt(squares[j]/n-s.mean[j]*s.mean[j]+0.01)
	}
	return &s
}

// A pass is the scratch space for scoring one shortlist.
type pass struct {
	*scaling
	input, hidden spectral.Dense
	scores        []float64
}

func (s *scaling) newPass() *pass {
	return &pass{s, spectral.NewDense(listed, inputs), spectral.NewDense(listed, units), make([]float64, listed)}
}

func (p *pass) load(rows []row) {
	p.scores = p.scores[:len(rows)]
	for i := range rows {
		in := p.input.Row(i)
		for j, x := range &rows[i] {
			in[j] = (float64(x) - p.mean[j]) * p.factor[j]
		}
		in[features] = 1
	}
}

// A network scores a candidate x as w · max(0, Wᵀx) + b. The score of "none of these" is 0.
// Its values are W by rows, then w, then b.
type network []float64

const networkSize = (inputs+1)*units + 1

func (n network) first() spectral.Dense { return spectral.DenseOf(inputs, units, n) }
func (n network) second() []float64     { return n[inputs*units:][:units] }

// score fills p.scores for the shortlist that is loaded.
func (n network) score(p *pass) []float64 {
	p.hidden.Clear()
	p.hidden.AddProduct(1, p.input, n.first())
	for i := range p.scores {
		hidden := p.hidden.Row(i)
		for j, x := range hidden {
			hidden[j] = (x + math.Abs(x)) / 2
		}
		p.scores[i] = floats.Dot(hidden, n.second()) + n[networkSize-1]
	}
	return p.scores
}

// logTotal returns ln(1 + Σ exp score), the divisor of the softmax.
func logTotal(scores []float64) float64 {
	top := 0.0
	for _, s := range scores {
		top = max(top, s)
	}
	sum := math.Exp(-top)
	for _, s := range scores {
		sum += math.Exp(s - top)
	}
	return top + math.Log(sum)
}

// addGradient adds that of an example's cross-entropy.
func (n network) addGradient(gradient network, p *pass, e *example) {
	p.load(e.rows)
	total, second := logTotal(n.score(p)), n.second()
	for i := range listed {
		hidden, slope := p.hidden.Row(i), 0.0
		if i < len(p.scores) {
			slope = math.Exp(p.scores[i]-total) - float64(flag(i == e.right))
		}
		floats.AddScaled(gradient.second(), slope, hidden)
		gradient[networkSize-1] += slope
		for j, x := range hidden {
			hidden[j] = slope * second[j] * float64(min(math.Float64bits(x), 1)) // 0 where the unit is off
		}
	}
	gradient.first().AddProduct(1, p.input.T(), p.hidden)
}

// trainNetwork descends by Adam with decoupled weight decay, at a rate that falls to 0.
func trainNetwork(ctx context.Context, examples []*example, s *scaling, seed uint64) (network, error) {
	random := rand.New(rand.NewPCG(seed, 0))
	n, gradient := make(network, networkSize), make(network, networkSize)
	for i := range networkSize - 1 {
		n[i] = random.NormFloat64() * 0.05
	}
	mean, square, p := make([]float64, networkSize), make([]float64, networkSize), s.newPass()
	var order []int
	steps := max(minSteps, epochs*len(examples)/batch)
	for step := 0; step < steps && ctx.Err() == nil; step++ {
		clear(gradient)
		for range batch {
			if len(order) == 0 {
				order = learn.Shuffled(random.Uint64(), len(examples))
			}
			n.addGradient(gradient, p, examples[order[0]])
			order = order[1:]
		}
		const keepMean, keepSquare = 0.9, 0.99
		rate := learningRate * (1 - float64(step)/float64(steps))
		unbias := math.Sqrt(1-math.Pow(keepSquare, float64(step+1))) / (1 - math.Pow(keepMean, float64(step+1)))
		for i, g := range gradient {
			mean[i], square[i] = keepMean*mean[i]+(1-keepMean)*g, keepSquare*square[i]+(1-keepSquare)*g*g
			n[i] -= rate * (unbias*mean[i]/(math.Sqrt(square[i])+1e-6) + weightDecay*n[i])
		}
	}
	return n, ctx.Err()
}
