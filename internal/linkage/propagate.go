package linkage

import (
	"context"
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/deadline"
	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/parallel"
)

// How pairs spread along links. More rounds reach further from the first pairs.
const (
	linkRounds         = 9
	linkCandidates     = 10   // of one record
	leastOfBestByLinks = 0.15 // the share of the best candidate's score that another needs
	// heldOutShare of the sure pairs, but at most maxHeldOut, are looked for like any other, to learn from.
	heldOutShare = 0.2
	maxHeldOut   = 3000
	minSure      = 30
	sure         = 20 // odds
)

// propagate adds what the neighbours say to the odds from values. In each round, boosted trees learn from the held-out
// pairs how shared neighbours tell a partner from its rivals, and all beliefs are renewed.
func propagate(ctx context.Context, n *neighbourhood, v *valueModel, byValues []candidate, given verdicts, seed fit.Seed) ([]candidate, []TermMatch, error) {
	sures := slices.DeleteFunc(slices.Clone(byValues), func(c candidate) bool {
		return c.belief < sure || len(n.edgesOf(c.a)) == 0 || len(n.edgesOf(c.b)) == 0
	})
	if len(sures) < minSure {
		return byValues, nil, nil
	}
	answer := slices.Repeat([]record{nobody}, v.len())
	for _, c := range fit.Sample(seed, sures, min(maxHeldOut, int(heldOutShare*float64(len(sures))))) {
		answer[c.a], answer[c.b] = c.b, c.a
	}
	hidden := func(c candidate) bool { return answer[c.a] != nobody || answer[c.b] != nobody }
	p := &propagation{neighbourhood: n, values: v, given: given, answer: answer, byValues: slices.DeleteFunc(slices.Clone(byValues), hidden)}
	current := p.byValues
	for round := range linkRounds {
		// The last rounds have all that is known, and so nothing new to learn from.
		late := deadline.Passed(ctx)
		if p.answer != nil && (round == linkRounds-2 || late) {
			current = merged(slices.DeleteFunc(current, hidden), slices.DeleteFunc(slices.Clone(byValues), func(c candidate) bool { return !hidden(c) }))
			p.byValues, p.answer = byValues, nil
		}
		if late {
			break
		}
		n.believe(current)
		var err error
		if current, err = p.round(ctx, seed.At(round)); err != nil {
			return nil, nil, err
		}
	}
	n.believe(current)
	return current, n.matchedProperties(), nil
}

// merged returns the candidates of two sorted lists, with the sum of the odds of one that both have.
func merged(a, b []candidate) []candidate {
	all := make([]candidate, 0, len(a)+len(b))
	for len(a) > 0 && len(b) > 0 {
		switch order := a[0].compare(b[0]); {
		case order < 0:
			all, a = append(all, a[0]), a[1:]
		case order > 0:
			all, b = append(all, b[0]), b[1:]
		default:
			all, a, b = append(all, candidate{a[0].a, a[0].b, a[0].odds + b[0].odds, max(a[0].belief, b[0].belief)}), a[1:], b[1:]
		}
	}
	return append(append(all, a...), b...)
}

type propagation struct {
	*neighbourhood
	values   *valueModel
	given    verdicts
	byValues []candidate
	// answer holds the partner of each held-out record. It is nil once they are held out no more.
	answer []record
	trees  *fit.Trees
}

func (p *propagation) round(ctx context.Context, seed fit.Seed) ([]candidate, error) {
	taken := make([]bool, p.len())
	for _, c := range p.byValues {
		if c.belief >= sure*sure {
			taken[c.a], taken[c.b] = true, true
		}
	}
	found := make([][]record, p.len())
	err := parallel.Workers(ctx, p.len(), func() func(int) {
		s := newTally(p.len())
		return func(r int) {
			if !taken[r] {
				p.search(record(r), s, taken)
				found[r] = s.best(linkCandidates, leastOfBestByLinks)
			}
		}
	})
	if err != nil {
		return nil, err
	}
	candidates := pairsOf(found, nil)
	inputs := make([]float32, len(candidates)*linkInputs)
	of := func(i int) []float32 { return inputs[i*linkInputs:][:linkInputs] }
	if err := parallel.For(ctx, len(candidates), func(i int) { p.describe(candidates[i].a, candidates[i].b, of(i)) }); err != nil {
		return nil, err
	}
	best := make([][2]float32, p.len())
	for i, c := range candidates {
		for _, r := range [2]record{c.a, c.b} {
			best[r] = [2]float32{max(best[r][0], of(i)[strength]), max(best[r][1], min(best[r][0], of(i)[strength]))}
		}
	}
	table := fit.Table{Width: linkInputs}
	for i, c := range candidates {
		in := of(i)
		for end, r := range [2]record{c.a, c.b} {
			if in[leadInFirst+end] = in[strength] - best[r][0]; in[strength] == best[r][0] {
				in[leadInFirst+end] = in[strength] - best[r][1]
			}
		}
		switch {
		case p.answer == nil:
		case p.answer[c.a] == c.b:
			table.Add(in, 1, 1)
		case p.answer[c.a] != nobody || p.answer[c.b] != nobody:
			table.Add(in, 0, 0.5) // a wrong pair is seen from either end, and a right one once
		}
	}
	if slices.Contains(table.Targets, 1) {
		if p.trees, err = fit.FitTrees(ctx, &table, fit.Boosting{Trees: 60, Depth: 4, Rate: 0.2, Ridge: 5, Seed: seed}); err != nil {
			return nil, err
		}
	} else if p.trees == nil {
		return p.byValues, nil
	}
	err = parallel.Workers(ctx, len(candidates), func() func(int) {
		var outcomes []outcome
		return func(i int) {
			// Values that did not find the pair still speak against it, and a little for it.
			const mostForIt = 2
			c := &candidates[i]
			outcomes = p.compare(c.a, c.b, outcomes[:0])
			pro, contra := p.values.weigh(outcomes)
			c.odds = math.Exp(p.trees.LogOdds(of(i)) + min(pro, mostForIt) + contra)
		}
	})
	candidates = merged(candidates, p.byValues)
	for i := range candidates {
		if c := &candidates[i]; p.answer == nil || p.answer[c.a] == nobody {
			p.given.override(c)
		}
	}
	newRivalry(candidates, p.len(), false).compete()
	return candidates, err
}
