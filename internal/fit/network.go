package fit

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/ontokern/ontokern/internal/deadline"
	"github.com/ontokern/ontokern/internal/lanes"
	"github.com/ontokern/ontokern/internal/spectral"
)

// The shape of a network, and how it is trained. More units and epochs fit finer patterns and take longer.
const (
	units        = 64
	batch        = 16
	epochs       = 10
	minSteps     = 300
	hurriedSteps = 60 // are taken even after the time limit
	learningRate = 0.006
	weightDecay  = 0.1
)

// Candidates are a list of rivals, each described by the same few numbers.
type Candidates interface {
	Len() int
	Inputs(i int) []float32
}

// A Choice is a list of candidates and the place of the right one, which is negative if none is right.
type Choice struct {
	Candidates
	Right int
}

// A Network scores a candidate x as w · max(0, Wᵀx) + b, after scaling each input to the mean 0 and at most the
// variance 1. The chances of a list are the softmax of its scores and of a 0 that stands for "none of these".
type Network struct {
	mean, factor []float64
	weights      layers
}

// layers hold W by rows, then w, then b.
type layers []float64

func (l layers) first() spectral.Dense { return spectral.DenseOf(len(l)/units-1, units, l) }
func (l layers) second() []float64     { return l[len(l)-1-units:][:units] }

// A Pass is the scratch space for scoring lists. Its zero value is ready, and each goroutine needs its own.
type Pass struct {
	input, hidden spectral.Dense
	scores        []float64
}

// Scores returns the scores of a list, valid until the next use of the pass.
func (n *Network) Scores(p *Pass, list Candidates) []float64 {
	first, second := n.weights.first(), n.weights.second()
	// Whole tiles are the fastest to multiply.
	rows := (list.Len()/lanes.TileRows + 1) * lanes.TileRows
	if p.input.Rows < rows || p.input.Columns != first.Rows {
		*p = Pass{spectral.NewDense(rows, first.Rows), spectral.NewDense(rows, units), make([]float64, rows)}
	}
	for i := range list.Len() {
		in := p.input.Row(i)
		for j, x := range list.Inputs(i) {
			in[j] = (float64(x) - n.mean[j]) * n.factor[j]
		}
		in[len(n.mean)] = 1
	}
	hidden := p.hidden.RowRange(0, rows)
	hidden.Clear()
	hidden.AddProduct(1, p.input.RowRange(0, rows), first)
	for i := range list.Len() {
		hidden := p.hidden.Row(i)
		for j, x := range hidden {
			hidden[j] = (x + math.Abs(x)) / 2
		}
		p.scores[i] = floats.Dot(hidden, second) + n.weights[len(n.weights)-1]
	}
	return p.scores[:list.Len()]
}

// LogOdds returns those of each candidate's share of the softmax, by the mean score of some networks.
func (p *Pass) LogOdds(list Candidates, networks ...*Network) []float64 {
	scores := make([]float64, list.Len())
	for _, n := range networks {
		floats.AddScaled(scores, 1/float64(len(networks)), n.Scores(p, list))
	}
	total := logTotal(scores)
	for i, s := range scores {
		scores[i] = s - total - math.Log(1e-6-math.Expm1(s-total))
	}
	return scores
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

// addGradient adds that of a list's loss, given its slope in each score of the pass.
func (n *Network) addGradient(gradient layers, p *Pass, slopes []float64) {
	second := n.weights.second()
	for i, slope := range slopes {
		hidden := p.hidden.Row(i)
		floats.AddScaled(gradient.second(), slope, hidden)
		gradient[len(gradient)-1] += slope
		for j, x := range hidden {
			hidden[j] = slope * second[j] * float64(min(math.Float64bits(x), 1)) // 0 where the unit is off
		}
	}
	gradient.first().AddProduct(1, p.input.RowRange(0, len(slopes)).T(), p.hidden.RowRange(0, len(slopes)))
}

func newNetwork[List Candidates](choices []List, width int) *Network {
	n := &Network{mean: make([]float64, width), factor: make([]float64, width)}
	squares, count := make([]float64, width), 1e-9
	for _, c := range choices {
		for i := range c.Len() {
			count++
			for j, x := range c.Inputs(i) {
				n.mean[j], squares[j] = n.mean[j]+float64(x), squares[j]+float64(x)*float64(x)
			}
		}
	}
	for j := range width {
		n.mean[j] /= count
		n.factor[j] = 1 / math.Sqrt(squares[j]/count-n.mean[j]*n.mean[j]+0.01)
	}
	inputs := (width/lanes.Narrow + 1) * lanes.Narrow // with a constant, padded for the vector instructions
	n.weights = make(layers, (inputs+1)*units+1)
	return n
}

// FitNetwork learns from one choice or more, whose candidates have width inputs.
func FitNetwork(ctx context.Context, choices []Choice, width int, seed Seed) (*Network, error) {
	return descend(ctx, choices, width, seed, Choice.toSlopes)
}

func (c Choice) toSlopes(scores []float64) {
	total := logTotal(scores)
	for i, score := range scores {
		if scores[i] = math.Exp(score - total); i == c.Right {
			scores[i]--
		}
	}
}

// A Selection is a list of candidates and the places of the right ones, of which there can be any number.
type Selection struct {
	Candidates
	Right []int
}

// FitSelections learns scores that are the log odds of each candidate on its own. The lists are a sample that has
// all with a right candidate, and the share kept of the others. The likelihood allows for that: it is
// P(right ones) / (1 − (1 − kept)·P(none)), which nears the softmax where few are kept.
func FitSelections(ctx context.Context, lists []Selection, kept float64, width int, seed Seed) (*Network, error) {
	return descend(ctx, lists, width, seed, func(s Selection, scores []float64) {
		none := 1.0
		for i, score := range scores {
			scores[i] = Expit(score)
			none *= 1 - scores[i]
		}
		floats.Scale(1/(1-(1-kept)*none), scores)
		for _, i := range s.Right {
			scores[i]--
		}
	})
}

// descend runs Adam with decoupled weight decay, at a rate that falls to 0. toSlopes replaces the scores of a list by
// the slopes of its loss.
func descend[List Candidates](ctx context.Context, choices []List, width int, seed Seed, toSlopes func(List, []float64)) (*Network, error) {
	n, random := newNetwork(choices, width), seed.Rand()
	w := n.weights
	for i := range len(w) - 1 {
		w[i] = random.NormFloat64() * 0.05
	}
	gradient, mean, square := make(layers, len(w)), make([]float64, len(w)), make([]float64, len(w))
	var order []int
	var p Pass
	steps := max(minSteps, epochs*len(choices)/batch)
	for step := 0; step < steps && ctx.Err() == nil && (step < hurriedSteps || !deadline.Passed(ctx)); step++ {
		clear(gradient)
		for range batch {
			if len(order) == 0 {
				order = random.Perm(len(choices))
			}
			scores := n.Scores(&p, choices[order[0]])
			toSlopes(choices[order[0]], scores)
			n.addGradient(gradient, &p, scores)
			order = order[1:]
		}
		const keepMean, keepSquare = 0.9, 0.99
		rate := learningRate * (1 - float64(step)/float64(steps))
		unbias := math.Sqrt(1-math.Pow(keepSquare, float64(step+1))) / (1 - math.Pow(keepMean, float64(step+1)))
		for i, g := range gradient {
			mean[i], square[i] = keepMean*mean[i]+(1-keepMean)*g, keepSquare*square[i]+(1-keepSquare)*g*g
			w[i] -= rate * (unbias*mean[i]/(math.Sqrt(square[i])+1e-6) + weightDecay*w[i])
		}
	}
	return n, ctx.Err()
}
