package types

import (
	"context"
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/lanes"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/parallel"
	"github.com/ontokern/ontokern/internal/sparse"
)

// A tally has, for each fold, a count of the examples outside that fold.
type tally [folds]uint16

// total returns the count of all examples.
func (t *tally) total() (n float64) {
	for _, x := range t {
		n += float64(x)
	}
	return n / (folds - 1)
}

// linear holds a logistic regression for each fold and class. Its inputs are the features, the classes that the
// individual is known to be in, the classes at which its stated types stop, and a constant. An input has weights
// for a few classes only, so that the cost of a score does not grow with the number of classes.
//
// One more output follows the classes. It tells the ontology's own coarsely typed individuals from simulated ones.
type linear struct {
	features, classes int
	widest            int                // the most classes that an input has
	outputs           sparse.Rows[int32] // by input
	// weights and shared run beside the outputs. shared counts the examples that have the input and are in the class.
	weights []lanes.Octet
	shared  []tally
	holders []tally       // by input
	biases  []lanes.Octet // by output
	// recalled is, by class, the sum of the held-out probabilities that its members get from their features.
	recalled []lanes.Octet
}

func newLinear(features, classes int) *linear {
	l := &linear{features: features, classes: classes, biases: make([]lanes.Octet, classes+1), recalled: make([]lanes.Octet, classes)}
	l.holders = make([]tally, l.constant()+1)
	return l
}

func (l *linear) typeInput(c owl.ClassID) int { return l.features + int(c) }
func (l *linear) stopInput(c owl.ClassID) int { return l.features + l.classes + int(c) }
func (l *linear) constant() int               { return l.features + 2*l.classes }
func (l *linear) realOutput() int32           { return int32(l.classes) }

// size returns the number of a class's examples outside a fold, and all returns that of all typed examples.
func (l *linear) size(c owl.ClassID, fold int) float32 {
	return float32(l.holders[l.typeInput(c)][fold])
}
func (l *linear) all(fold int) float32 { return float32(l.holders[l.constant()][fold]) }

// sharedBy returns the counts of an input and a class, or nil if the input has no weight for the class.
func (l *linear) sharedBy(input int, c owl.ClassID) (*tally, *lanes.Octet) {
	start, _ := l.outputs.Span(input)
	if k := slices.Index(l.outputs.Row(input), int32(c)); k >= 0 {
		return &l.shared[start+k], &l.weights[start+k]
	}
	return nil, nil
}

// baseRate returns the log odds of a class of some size, before anything is known of an individual.
func baseRate(size, all float32) float32 {
	return float32(fit.Logit(float64((size + 0.5) / (all + 4))))
}

// scale is the value of each of n inputs that gives them about the length 1.
func scale(n int) float32 { return 1 / float32(math.Sqrt(float64(n+1))) }

// typeScale is the length of the inputs for types, beside that of the features.
const typeScale = 0.6

func correlation(shared, holders, size, all float64) float64 {
	return fit.Correlation([2]float64{all - size, size}, [2]float64{holders - shared, shared})
}

// An input has up to wide classes, which is a little more accurate, or narrow ones if the examples have many inputs in all.
const narrow, wide, manyInputs = 24, 64, 2_000_000

// fitLinear counts the examples, chooses the classes of each input, and trains.
func fitLinear(ctx context.Context, d *data, examples []subject, features int) (*linear, error) {
	l := newLinear(features, len(d.first))
	holders := sparse.Gather(len(l.holders), func(add func(int, *subject)) {
		for i := range examples {
			s := &examples[i]
			if len(s.stated) == 0 {
				continue
			}
			add(l.constant(), s)
			for _, id := range s.features {
				add(int(id), s)
			}
			for _, c := range s.types {
				if add(l.typeInput(c), s); len(d.children[c]) > 0 {
					add(l.stopInput(c), s)
				}
			}
		}
	})
	for input := range l.holders {
		var n count
		for _, s := range holders.Row(input) {
			n.add(s.fold)
		}
		l.holders[input] = n.tally()
	}
	for c := range owl.ClassID(l.classes) {
		for fold := range folds {
			l.biases[c][fold] = baseRate(l.size(c, fold), l.all(fold))
		}
	}
	if l.widest = wide; len(holders.Items()) > manyInputs {
		l.widest = narrow
	}
	if err := l.chooseOutputs(ctx, d, &holders); err != nil {
		return nil, err
	}
	all := l.holders[l.constant()].total()
	return l, newDescent(l, d, float64(len(holders.Items()))/(all*all+1)).run(ctx, examples)
}

// A count is of the examples within each fold, and in all.
type count struct {
	within tally
	all    uint16
}

func (n *count) add(fold int) { n.within[fold], n.all = n.within[fold]+1, n.all+1 }

func (n *count) tally() (t tally) {
	for fold, within := range n.within {
		t[fold] = n.all - within
	}
	return t
}

// expected reports whether enough of an input's holders were to be expected in a class for their absence to tell.
func expected(holders, size, all float64) bool { return holders*size >= 2*all && all > 0 }

// chooseOutputs gives each input the classes that it is most correlated with. The constant gets the largest
// classes, and a class at which types stop gets the largest of its subclasses.
func (l *linear) chooseOutputs(ctx context.Context, d *data, holders *sparse.Rows[*subject]) error {
	size := func(c owl.ClassID) float64 { return float64(len(holders.Row(l.typeInput(c)))) }
	var largest sparse.Top[owl.ClassID]
	largest.Reset(l.widest / 2)
	for c := range owl.ClassID(l.classes) {
		largest.Offer(c, size(c))
	}
	frequent, all := largest.Best(), float64(len(holders.Row(l.constant())))
	outputs, shared := make([][]int32, len(l.holders)), make([][]tally, len(l.holders))
	err := parallel.Workers(ctx, len(l.holders), func() func(int) {
		var best sparse.Top[owl.ClassID]
		var seen classes
		counts := make([]count, l.classes)
		return func(input int) {
			n, own := float64(len(holders.Row(input))), owl.ClassID(input-l.features)
			for _, s := range holders.Row(input) {
				for _, c := range s.types {
					if counts[c].add(s.fold); counts[c].all == 1 {
						seen = append(seen, c)
					}
				}
			}
			for _, c := range frequent {
				if counts[c.Item].all == 0 && expected(n, c.Score, all) {
					seen = append(seen, c.Item)
				}
			}
			best.Reset(l.widest)
			for _, c := range seen {
				switch k, stop := float64(counts[c].all), own-owl.ClassID(l.classes); {
				case input == l.constant() || stop >= 0 && d.above[c].has(stop):
					best.Offer(c, k)
				case l.widest == narrow && own < 0 && k == 1 && n > 2: // one member among several holders tells little
				case own < 0 || stop < 0 && own != c && !d.above[own].has(c):
					best.Offer(c, math.Abs(correlation(k, n, size(c), all)))
				}
			}
			outputs[input], shared[input] = append(make([]int32, 0, 1+len(best.Best())), l.realOutput()), make([]tally, 1, 1+len(best.Best()))
			for _, c := range best.Best() {
				outputs[input], shared[input] = append(outputs[input], int32(c.Item)), append(shared[input], counts[c.Item].tally())
			}
			for _, c := range seen {
				counts[c] = count{}
			}
			seen = seen[:0]
		}
	})
	l.shared = slices.Concat(shared...)
	l.weights = make([]lanes.Octet, len(l.shared))
	l.outputs.Grow(len(outputs), len(l.shared))
	for _, row := range outputs {
		l.outputs.Append(row...)
	}
	return err
}
