package fit

import (
	"context"
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/deadline"
	"github.com/ontokern/ontokern/internal/parallel"
	"github.com/ontokern/ontokern/internal/slice"
)

// A Table holds the examples of [FitTrees]. Set Width, then add rows.
type Table struct {
	Width            int
	Inputs           []float32 // by example, then column
	Targets, Weights []float32
}

// Add appends an example with the probability that it should get, usually 0 or 1.
func (t *Table) Add(inputs []float32, target, weight float32) {
	t.Inputs, t.Targets, t.Weights = append(t.Inputs, inputs[:t.Width]...), append(t.Targets, target), append(t.Weights, weight)
}

// Boosting steers [FitTrees]. 100 trees of depth 5 at the rate 0.15, with a ridge of 5, are a fair start.
type Boosting struct {
	// Trees and Depth buy finer patterns with time, and with the risk of fitting noise.
	Trees, Depth int
	// Rate is the share of each tree's correction that is taken. A lower one needs more trees and varies less.
	Rate float64
	// Ridge pulls leaves with little weight towards 0.
	Ridge float64
	// Share is the part of the examples that each tree sees; 0 means all. Less is faster.
	Share float64
	// FromFirst starts from the log odds in the first column, so that the trees only correct a simpler model and
	// leave it in place where examples are few.
	FromFirst bool
	Seed      Seed
}

// Trees add up to the log odds of an example. Each tree is complete, with node i above nodes 2i and 2i + 1.
// The fields are exported so that a model can be stored; see [Trees.Valid].
type Trees struct {
	Depth     int
	Offset    float32
	FromFirst bool
	// Each tree has 2^Depth places in each of these. An input above its threshold goes to the right.
	Columns    []uint8
	Thresholds []float32
	Leaves     []float32
}

// LogOdds scores one example.
func (t *Trees) LogOdds(inputs []float32) float64 {
	sum, size := t.Offset, 1<<t.Depth
	if t.FromFirst {
		sum += inputs[0]
	}
	for at := 0; at < len(t.Leaves); at += size {
		columns, thresholds, node := t.Columns[at:][:size], t.Thresholds[at:][:size], 1
		for node < size {
			right := 0
			if inputs[columns[node]] > thresholds[node] {
				right = 1
			}
			node = 2*node + right
		}
		sum += t.Leaves[at+node-size]
	}
	return float64(sum)
}

// Valid reports whether trees that were read from a file can score examples of a width.
func (t *Trees) Valid(width int) bool {
	return t.Depth >= 0 && t.Depth <= 16 && len(t.Leaves)%(1<<t.Depth) == 0 && len(t.Columns) == len(t.Leaves) && len(t.Thresholds) == len(t.Leaves) &&
		!slices.ContainsFunc(t.Columns, func(c uint8) bool { return int(c) >= width })
}

// bins is the number of ranges that each column is cut into.
const bins = 64

// A moment sums the first and second derivatives of the loss.
type moment struct{ gradient, curvature float32 }

type histogram [bins]moment

type booster struct {
	Boosting
	*Table
	trees *Trees
	// The first column and those that vary are used. Within the booster, a column is a place among them.
	used    []uint8
	cuts    [][]float32 // by column
	binned  []uint8     // by example, then column
	moments []moment    // by example
	spare   [][]histogram
	// The tree that is being grown.
	columns, splits []uint8
	leaves          []float32
}

// FitTrees minimises the cross-entropy by gradient boosting with Newton steps, on up to 256 columns.
func FitTrees(ctx context.Context, table *Table, settings Boosting) (*Trees, error) {
	n, size := len(table.Targets), 1<<settings.Depth
	b := &booster{Boosting: settings, Table: table, trees: &Trees{Depth: settings.Depth, FromFirst: settings.FromFirst}, moments: make([]moment, n)}
	if err := b.bin(ctx); err != nil {
		return nil, err
	}
	if positive, all := 0.5, 1.0; !b.FromFirst {
		for i, target := range b.Targets {
			positive, all = positive+float64(target*b.Weights[i]), all+float64(b.Weights[i])
		}
		b.trees.Offset = float32(Logit(positive / all))
	}
	scores, seen := make([]float32, n), make([]int32, 0, n)
	for i := range scores {
		scores[i] = float32(b.trees.LogOdds(b.Inputs[i*b.Width:]))
	}
	for range b.Depth + 1 {
		b.spare = append(b.spare, make([]histogram, len(b.used)))
	}
	// A quarter of the trees are grown even after the time limit.
	for tree := 0; tree < b.Trees && ctx.Err() == nil && (4*tree < b.Trees || !deadline.Passed(ctx)); tree++ {
		seen = seen[:0]
		for i, seed := 0, b.Seed.At(tree); i < n; i++ {
			if b.Share == 0 || Chance(seed, i) < b.Share {
				p := float32(Expit(float64(scores[i])))
				b.moments[i], seen = moment{b.Weights[i] * (p - b.Targets[i]), b.Weights[i] * p * (1 - p)}, append(seen, int32(i))
			}
		}
		b.columns, b.splits, b.leaves = make([]uint8, size), slices.Repeat([]uint8{bins}, size), make([]float32, size)
		b.grow(1, 0, seen, b.count(seen, b.spare[0]))
		b.finish(scores)
	}
	return b.trees, ctx.Err()
}

// bin cuts each column at quantiles of its distinct values in a sample.
func (b *booster) bin(ctx context.Context) error {
	const maxSample = 8192
	n := len(b.Targets)
	for column := range b.Width {
		var values []float32
		for i := range min(n, maxSample) {
			if n > maxSample {
				i = int(Chance(b.Seed, i) * float64(n))
			}
			values = append(values, b.Inputs[i*b.Width+column])
		}
		if values = slice.Set(values); len(values) < 2 && column > 0 {
			continue
		}
		var cuts []float32
		for q, parts := 1, min(bins, len(values)); q < parts; q++ {
			at := q * len(values) / parts
			cuts = append(cuts, values[at-1]/2+values[at]/2)
		}
		b.used, b.cuts = append(b.used, uint8(column)), append(b.cuts, cuts)
	}
	b.binned = make([]uint8, n*len(b.used))
	const chunk = 1024
	return parallel.For(ctx, (n+chunk-1)/chunk, func(part int) {
		for i := part * chunk; i < min(n, (part+1)*chunk); i++ {
			for column, cuts := range b.cuts {
				b.row(i)[column] = binOf(cuts, b.Inputs[i*b.Width+int(b.used[column])])
			}
		}
	})
}

// binOf counts the cuts below x. Unlike a library search it has no branch on x, which no processor could predict.
func binOf(cuts []float32, x float32) uint8 {
	at := 0
	for n := len(cuts); n > 0; n /= 2 {
		below := 0
		if cuts[at+n/2] < x {
			below = 1
		}
		at += below * (n - n/2)
	}
	return uint8(at)
}

func (b *booster) row(example int) []uint8 { return b.binned[example*len(b.used):][:len(b.used)] }

func (b *booster) count(examples []int32, into []histogram) []histogram {
	clear(into)
	for _, i := range examples {
		m := b.moments[i]
		for column, bin := range b.row(int(i))[:len(into)] {
			cell := &into[column][bin%bins]
			cell.gradient += m.gradient
			cell.curvature += m.curvature
		}
	}
	return into
}

// grow splits a node where that lowers the loss most, or else makes it a leaf that all its examples reach by going left.
func (b *booster) grow(node, depth int, examples []int32, counts []histogram) {
	const leastGain, leastCurvature = 0.5, 0.2 // below these a split follows noise
	var all moment
	for _, m := range &counts[0] {
		all = moment{all.gradient + m.gradient, all.curvature + m.curvature}
	}
	value := func(m moment) float32 { return -m.gradient / (m.curvature + float32(b.Ridge)) }
	best, sides := leastGain-all.gradient*value(all), [2]moment{all}
	for column := range counts {
		var left moment
		for bin, m := range counts[column][:len(b.cuts[column])] {
			left = moment{left.gradient + m.gradient, left.curvature + m.curvature}
			right := moment{all.gradient - left.gradient, all.curvature - left.curvature}
			if left.curvature < leastCurvature || right.curvature < leastCurvature {
				continue
			}
			if gain := -left.gradient*value(left) - right.gradient*value(right); gain > best {
				best, sides, b.columns[node], b.splits[node] = gain, [2]moment{left, right}, uint8(column), uint8(bin)
			}
		}
	}
	if b.splits[node] == bins || depth == b.Depth-1 {
		for side, m := range sides {
			b.leaves[node<<(b.Depth-depth)+side-len(b.leaves)] = float32(b.Rate) * value(m)
		}
		return
	}
	middle := 0
	for k, i := range examples {
		if b.row(int(i))[b.columns[node]] <= b.splits[node] {
			examples[middle], examples[k] = i, examples[middle]
			middle++
		}
	}
	// Only the smaller side is counted: the other is what remains.
	parts, small := [2][]int32{examples[:middle], examples[middle:]}, 0
	if 2*middle > len(examples) {
		small = 1
	}
	part := b.count(parts[small], b.spare[depth+1])
	for column := range counts {
		for bin, m := range &part[column] {
			counts[column][bin].gradient -= m.gradient
			counts[column][bin].curvature -= m.curvature
		}
	}
	b.grow(2*node+small, depth+1, parts[small], part)
	b.grow(2*node+1-small, depth+1, parts[1-small], counts)
}

// finish adds the tree that was grown to the model, and to the scores.
func (b *booster) finish(scores []float32) {
	t, size := b.trees, len(b.leaves)
	for node, split := range b.splits {
		threshold := float32(math.MaxFloat32)
		if split < bins {
			threshold = b.cuts[b.columns[node]][split]
		}
		t.Columns, t.Thresholds = append(t.Columns, b.used[b.columns[node]]), append(t.Thresholds, threshold)
	}
	t.Leaves = append(t.Leaves, b.leaves...)
	for i := range scores {
		row, node := b.row(i), 1
		for node < size {
			node = 2*node + int(uint32(int32(b.splits[node])-int32(row[b.columns[node]]))>>31)
		}
		scores[i] += b.leaves[node-size]
	}
}
