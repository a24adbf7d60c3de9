package types

import (
	"context"
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/deadline"
	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/lanes"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/sparse"
)

// A descent trains the linear classifiers of all folds at once, one in each lane, by AdaGrad.
type descent struct {
	*linear
	data             *data
	paces, biasPaces []lanes.Pace
	// An example's outputs are numbered by slots, so that a step touches only those that its inputs reach.
	slotOf            []int32 // by output, or −1
	reached, identity []int32 // by slot: the output, and the slot itself
	slots             sparse.Rows[int32]
	// By slot: the scores from the features, the errors on one view, and those on all views.
	base, errors, total []lanes.Octet
}

func level(x float32) lanes.Octet { return lanes.Octet{x, x, x, x, x, x, x, x} }

// newDescent gives each weight a learning rate that grows with its correlation, as a fold's own examples show it.
// crowding is the number of an example's inputs, over the number of examples. The greater it is, the more inputs
// fit by chance, and the more the strongest are favoured.
func newDescent(l *linear, d *data, crowding float64) *descent {
	const biasRate, realRate, firstSquares = 0.3, 0.5, 0.01
	t := &descent{linear: l, data: d, paces: make([]lanes.Pace, len(l.weights)), slotOf: slices.Repeat([]int32{-1}, len(l.biases))}
	t.biasPaces = slices.Repeat([]lanes.Pace{{level(biasRate), level(1)}}, len(l.biases))
	strongest := slices.Repeat([]lanes.Octet{level(1e-9)}, len(l.biases))
	for input := range l.holders {
		start, _ := l.outputs.Span(input)
		for k, c := range l.outputs.Row(input) {
			pace := &t.paces[start+k]
			if *pace = (lanes.Pace{level(1), level(firstSquares)}); c == l.realOutput() || input >= l.stopInput(0) {
				continue
			}
			for fold := range folds {
				pace[0][fold] = relevance(float64(l.shared[start+k][fold]), float64(l.holders[input][fold]), float64(l.size(owl.ClassID(c), fold)), float64(l.all(fold)))
				strongest[c][fold] = max(strongest[c][fold], pace[0][fold])
			}
		}
	}
	crowded := crowding / (crowding + 0.1)
	// The rate is top · relevance^power, from a table.
	top, power, rates := 0.6+1.4*crowded, 0.4+1.6*crowded, make([]float32, 1025)
	for i := range rates {
		rates[i] = float32(top * math.Pow(float64(i)/1024, power))
	}
	for k, c := range l.outputs.Items() {
		for fold, x := range t.paces[k][0] {
			t.paces[k][0][fold] = rates[int(math.Ceil(float64(1024*min(1, x/strongest[c][fold]))))]
		}
		if c == l.realOutput() {
			t.paces[k][0] = level(realRate)
		}
	}
	return t
}

// relevance is the correlation of an input and a class, less what chance gives. Among many examples, a rare input
// that is precise counts too. It is 0 for a weight that only the held-out examples brought about.
func relevance(shared, holders, size, all float64) float32 {
	const deviations, kept, many = 3, 0.15, 2000
	if shared == 0 && !expected(holders, size, all) {
		return 0
	}
	phi, share := math.Abs(correlation(shared, holders, size, all)), size/all
	precise := 0.5 * (shared - holders*share) / (holders + 1) * (1 - share) * all / (all + many)
	return float32(max(kept*phi, phi-deviations/math.Sqrt(all+1), precise))
}

// run passes over the examples, and over few examples more often.
func (t *descent) run(ctx context.Context, examples []subject) error {
	const wantedSteps, fewestEpochs, mostEpochs = 20_000, 2, 12
	epochs := max(fewestEpochs, min(mostEpochs, wantedSteps/(len(examples)+1)))
	progress := t.data.in.Stage("learning")
	for epoch := range epochs {
		seed := fit.SeedFor(t.data.seed, "type descent").At(epoch)
		clear(t.recalled)
		order := fit.Shuffled(seed, len(examples))
		for n, i := range order {
			next := &examples[order[(n+1)%len(order)]]
			lanes.Prefetch(next.features)
			lanes.Prefetch(next.types)
			if t.step(&examples[i], seed.At(i)); n%256 < 255 {
				continue
			}
			if ctx.Err() != nil || deadline.Passed(ctx) {
				return ctx.Err()
			} else if progress != nil {
				progress(epoch*len(examples)+n, epochs*len(examples))
			}
		}
	}
	return ctx.Err()
}

func (t *descent) slot(output int32) int32 {
	if t.slotOf[output] < 0 {
		t.slotOf[output], t.reached = int32(len(t.reached)), append(t.reached, output)
	}
	return t.slotOf[output]
}

// reach gives an input the next place, and its outputs slots.
func (t *descent) reach(input int) {
	t.slots.Append(t.outputs.Row(input)...)
	row := t.slots.Row(t.slots.Len() - 1)
	for k, output := range row {
		row[k] = t.slot(output)
	}
}

func (t *descent) forward(sums []lanes.Octet, input, place int, x float32) {
	start, _ := t.outputs.Span(input)
	lanes.Scatter(sums, t.slots.Row(place), t.weights[start:], x)
}

func (t *descent) backward(errors []lanes.Octet, input, place int, x float32) {
	start, _ := t.outputs.Span(input)
	lanes.Descend(t.weights[start:], t.paces[start:], errors, t.slots.Row(place), x)
}

// step learns from one example. Its features are summed once, for all its views.
func (t *descent) step(s *subject, seed fit.Seed) {
	t.slots.Reset()
	for place, id := range s.features {
		lanes.Prefetch(t.outputs.Row(s.ahead(place)))
		t.reach(int(id))
	}
	for _, c := range s.types {
		t.reach(t.typeInput(c))
		t.reach(t.stopInput(c))
		t.slot(int32(c))
	}
	t.reach(t.constant())
	for len(t.identity) < len(t.reached) {
		t.identity = append(t.identity, int32(len(t.identity)))
	}
	t.base, t.total = t.base[:0], slice.Resized(t.total, len(t.reached))
	clear(t.total)
	for _, output := range t.reached {
		t.base = append(t.base, t.biases[output])
	}
	x := scale(len(s.features))
	for place, id := range s.features {
		start, end := t.outputs.Span(s.ahead(place))
		lanes.Prefetch(t.weights[start:end])
		t.forward(t.base, int(id), place, x)
	}
	t.learnViews(s, seed)
	for place, id := range s.features {
		start, end := t.outputs.Span(s.ahead(place))
		lanes.Prefetch(t.paces[start:end])
		t.backward(t.total, int(id), place, x)
	}
	for slot, output := range t.reached {
		lanes.Descend(t.biases[output:], t.biasPaces[output:], t.total, t.identity[slot:slot+1], 1)
		t.slotOf[output] = -1
	}
	t.reached = t.reached[:0]
}

// learnViews learns from the example's types as they are, and after each kind of loss.
func (t *descent) learnViews(s *subject, seed fit.Seed) {
	const singleLosses = 3
	d := t.data
	if v := d.view(s, s.stated); d.refinable(v) || len(d.rejected.Row(int(s.node))) > 0 {
		t.learn(s, v, d.refinable(v), true)
	}
	if len(s.stated) == 0 {
		return
	}
	for _, c := range s.types {
		p := float32(fit.Expit(float64(t.base[t.slotOf[c]][s.fold])))
		for fold := range folds {
			t.recalled[c][fold] += p * fit.Flag(fold != s.fold)
		}
	}
	t.learn(s, d.view(s, nil), false, false)
	for _, v := range d.coarsened(s, seed) {
		t.learn(s, v, true, false)
	}
	for round := 0; len(s.stated) > 1 && round < singleLosses; round++ {
		c, _ := pick(seed.At(round), s.stated)
		t.learn(s, d.without(s, c), false, false)
	}
}

// learn takes the errors on one view. Of a view that is real, only that fact and the rejected types are known.
func (t *descent) learn(s *subject, v view, coarse, real bool) {
	eachType := func(visit func(sums []lanes.Octet, input, place int, x float32)) {
		for _, c := range v.known {
			if at, ok := slices.BinarySearch(s.types, c); ok {
				visit(t.errors, t.typeInput(c), len(s.features)+2*at, typeScale*scale(len(v.known)))
				if v.leaves.has(c) && len(t.data.children[c]) > 0 {
					visit(t.errors, t.stopInput(c), len(s.features)+2*at+1, typeScale)
				}
			}
		}
	}
	t.errors = append(t.errors[:0], t.base...)
	eachType(t.forward)
	lanes.Logistic(t.errors)
	answer := func(output int32, counts bool, target float32) {
		for fold, e := 0, &t.errors[t.slotOf[output]]; fold < folds; fold++ {
			e[fold] = (e[fold] - target) * fit.Flag(counts)
		}
	}
	answer(t.realOutput(), coarse, fit.Flag(real))
	if real {
		for slot, output := range t.reached {
			if output != t.realOutput() && !slices.Contains(t.data.rejected.Row(int(s.node)), owl.ClassID(output)) {
				t.errors[slot] = lanes.Octet{}
			}
		}
	} else {
		for _, c := range s.types {
			answer(int32(c), !v.known.has(c), 1)
		}
	}
	for slot := range t.errors {
		t.errors[slot][s.fold] = 0
	}
	eachType(t.backward)
	lanes.Scatter(t.total, t.identity[:len(t.reached)], t.errors, 1)
}
