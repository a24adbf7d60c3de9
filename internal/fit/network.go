package fit

import (
	"context"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"github.com/ontokern/ontokern/internal/deadline"
	"github.com/ontokern/ontokern/internal/lanes"
	"github.com/ontokern/ontokern/internal/slice"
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
	width int
	// weights have the scaling folded in, so that they apply to the inputs as they come.
	weights layers
}

// layers hold W by rows, of which the one after the inputs' is for a constant 1, then w, then b.
type layers []float32

func (l layers) first() []float32    { return l[:len(l)-1-units] }
func (l layers) row(i int) []float32 { return l[i*units:][:units] }
func (l layers) second() []float32   { return l[len(l)-1-units:][:units] }

// inTiles rounds a number of rows up to whole tiles.
func inTiles(rows int) int { return (rows + lanes.TileRows - 1) / lanes.TileRows * lanes.TileRows }

// stride is the number of rows of W.
func (n *Network) stride() int { return inTiles(n.width + 1) }

// A Pass is the scratch space for scoring lists. Its zero value is ready, and each goroutine needs its own.
type Pass struct {
	input, hidden []float32 // by candidate
	scores        []float64
}

// Scores returns the scores of a list, valid until the next use of the pass.
func (n *Network) Scores(p *Pass, list Candidates) []float64 {
	rows, stride := inTiles(list.Len()), n.stride()
	p.input, p.hidden, p.scores = slice.Resized(p.input, rows*stride), slice.Resized(p.hidden, rows*units), slice.Resized(p.scores, list.Len())
	if rows == 0 {
		return p.scores
	}
	clear(p.input)
	for i := range p.scores {
		copy(p.input[i*stride:], list.Inputs(i))
		p.input[i*stride+n.width] = 1
	}
	lanes.Multiply(p.hidden, p.input, stride, 1, n.weights.first(), units)
	for i, x := range p.hidden {
		bits := math.Float32bits(x)
		p.hidden[i] = math.Float32frombits(bits &^ uint32(int32(bits)>>31)) // max(0, x) without a branch
	}
	for i := range p.scores {
		p.scores[i] = float64(lanes.Dot(p.hidden[i*units:][:units], n.weights.second()) + n.weights[len(n.weights)-1])
	}
	return p.scores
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

// A trainer holds the weights of a network as they apply to scaled inputs, and the gradient of one batch in them.
type trainer struct {
	*Network
	mean, factor     []float32
	scaled, gradient layers
	// The batch's candidates that the loss depends on: their inputs, and its slopes in their hidden units.
	inputs, slopes []float32
}

func newTrainer[List Candidates](choices []List, width int, random *rand.Rand) *trainer {
	sums, squares, count := make([]float64, width), make([]float64, width), 1e-9
	for _, c := range choices {
		for i := range c.Len() {
			count++
			for j, x := range c.Inputs(i) {
				sums[j], squares[j] = sums[j]+float64(x), squares[j]+float64(x)*float64(x)
			}
		}
	}
	t := &trainer{Network: &Network{width: width}}
	for j := range width {
		mean := sums[j] / count
		t.mean, t.factor = append(t.mean, float32(mean)), append(t.factor, float32(1/math.Sqrt(squares[j]/count-mean*mean+0.01)))
	}
	size := (t.stride()+1)*units + 1
	t.weights, t.scaled, t.gradient = make(layers, size), make(layers, size), make(layers, size)
	for i := range size - 1 {
		t.scaled[i] = float32(random.NormFloat64() * 0.05)
	}
	t.fold()
	return t
}

// fold sets the network's weights from the scaled ones.
func (t *trainer) fold() {
	copy(t.weights, t.scaled)
	for j, factor := range t.factor {
		clear(t.weights.row(j))
		lanes.AddScaled(t.weights.row(j), t.scaled.row(j), factor)
		lanes.AddScaled(t.weights.row(t.width), t.weights.row(j), -t.mean[j])
	}
}

// add takes a list into the batch, given the slope of its loss in each score of the pass.
func (t *trainer) add(p *Pass, slopes []float64) {
	const negligible = 1e-4 // as the slopes of most candidates are
	second, stride := t.weights.second(), t.stride()
	for i, slope := range slopes {
		if math.Abs(slope) < negligible {
			continue
		}
		hidden := p.hidden[i*units:][:units]
		lanes.AddScaled(t.gradient.second(), hidden, float32(slope))
		t.gradient[len(t.gradient)-1] += float32(slope)
		for j, x := range hidden {
			hidden[j] = float32(slope) * second[j] * float32(min(math.Float32bits(x), 1)) // 0 where the unit is off
		}
		t.inputs, t.slopes = append(t.inputs, p.input[i*stride:][:stride]...), append(t.slopes, hidden...)
	}
}

// finishBatch completes the gradient, and empties the batch.
func (t *trainer) finishBatch() {
	if len(t.slopes) > 0 {
		lanes.Multiply(t.gradient.first(), t.inputs, 1, t.stride(), t.slopes, units)
	}
	for j, factor := range t.factor {
		row := t.gradient.row(j)
		lanes.AddScaled(row, t.gradient.row(t.width), -t.mean[j])
		for k := range row {
			row[k] *= factor
		}
	}
	t.inputs, t.slopes = t.inputs[:0], t.slopes[:0]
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
	random := seed.Rand()
	t := newTrainer(choices, width, random)
	w := t.scaled
	mean, square := make([]float64, len(w)), make([]float64, len(w))
	var order []int
	var p Pass
	steps := max(minSteps, epochs*len(choices)/batch)
	for step := 0; step < steps && ctx.Err() == nil && (step < hurriedSteps || !deadline.Passed(ctx)); step++ {
		clear(t.gradient)
		for range batch {
			if len(order) == 0 {
				order = random.Perm(len(choices))
			}
			scores := t.Scores(&p, choices[order[0]])
			toSlopes(choices[order[0]], scores)
			t.add(&p, scores)
			order = order[1:]
		}
		t.finishBatch()
		const keepMean, keepSquare = 0.9, 0.99
		rate := learningRate * (1 - float64(step)/float64(steps))
		unbias := math.Sqrt(1-math.Pow(keepSquare, float64(step+1))) / (1 - math.Pow(keepMean, float64(step+1)))
		for i, slope := range t.gradient {
			g := float64(slope)
			mean[i], square[i] = keepMean*mean[i]+(1-keepMean)*g, keepSquare*square[i]+(1-keepSquare)*g*g
			w[i] -= float32(rate * (unbias*mean[i]/(math.Sqrt(square[i])+1e-6) + weightDecay*float64(w[i])))
		}
		t.fold()
	}
	return t.Network, ctx.Err()
}
