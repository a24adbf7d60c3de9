package parents

import (
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/parallel"
	"github.com/ontokern/ontokern/internal/sparse"
	"github.com/ontokern/ontokern/internal/svm"
)

// A gap is a link to hide. If it is the term's only one, the grandparents may take the parent's place.
type gap struct {
	term, parent term
	coarse       bool
}

// An example is the shortlist of a term that lost a link, or of one that lost none.
type example struct {
	shortlist
	right int // the place of the hidden parent, or −1
	lost  bool
	fold  int
}

// How many links are hidden.
const (
	wantedGaps = 8000
	maxRounds  = 16
	// roundShare is the share of the terms that lose a link at once. More would blur the patterns of the rest.
	roundShare = 0.06
	// minGaps is the fewest that anything is learned from.
	minGaps = 12
)

// planRounds chooses the links to hide in each round. Most are of terms with several parents, where there are such.
func (c *corpus) planRounds(seed uint64) (rounds [][]gap) {
	var several, single []gap
	for _, t := range c.live {
		for _, p := range c.stated[t] {
			if len(c.proved.parents[t]) > 1 {
				several = append(several, gap{term: t, parent: p})
			} else {
				single = append(single, gap{t, p, fit.Chance(fit.SeedFor(seed, "hidden with siblings"), t) < 0.5})
			}
		}
	}
	// Every term gets its turn before any gets a second.
	turns := map[term]int{}
	var byTurn [][]gap
	for _, i := range fit.Shuffled(fit.SeedFor(seed, "several parents"), len(several)) {
		g := several[i]
		if turns[g.term] == len(byTurn) {
			byTurn = append(byTurn, nil)
		}
		byTurn[turns[g.term]] = append(byTurn[turns[g.term]], g)
		turns[g.term]++
	}
	several = slices.Concat(byTurn...)
	several = several[:min(len(several), wantedGaps)]
	gaps := slices.Concat(several, fit.Sample(fit.SeedFor(seed, "single parents"), single, max(len(several)/8, 1000-len(several))))
	if len(gaps) < minGaps {
		return nil
	}
	count := min(maxRounds, 1+int(float64(len(gaps))/(roundShare*float64(len(c.live)))))
	rounds, next := make([][]gap, count), map[term]int{}
	clear(turns)
	for i, at := range fit.Shuffled(fit.SeedFor(seed, "rounds"), len(gaps)) {
		g := gaps[at]
		if turns[g.term]++; turns[g.term] == 1 {
			next[g.term] = i
		}
		if turns[g.term] <= count {
			rounds[next[g.term]%count] = append(rounds[next[g.term]%count], g)
			next[g.term]++
		}
	}
	return rounds
}

// without returns the view in which some links, of distinct terms, are hidden.
func (c *corpus) without(ctx context.Context, gaps []gap) (*view, error) {
	parents := slices.Clone(c.proved.parents)
	for _, g := range gaps {
		parents[g.term] = slices.DeleteFunc(slices.Clone(parents[g.term]), func(p term) bool { return p == g.parent })
		if g.coarse {
			parents[g.term] = c.proved.parents[g.parent]
		}
	}
	g, err := newTaxonomy(ctx, parents)
	if err != nil {
		return nil, err
	}
	return newView(ctx, c, g)
}

// trainQuick fits a ranking SVM: the hidden parent's features less those of another candidate are on the positive side.
func trainQuick(ctx context.Context, v *view, gaps []gap, seed uint64) (*quickWeights, error) {
	const maxGaps, rivals = 1000, 60
	x, f := &sparse.Matrix[float32]{}, v.newFinder()
	var examples []svm.Example
	columns, values := make([]int32, quickFeatures), make([]float32, quickFeatures)
	for j := range columns {
		columns[j] = int32(j)
	}
	for n, g := range gaps[:min(len(gaps), maxGaps)] {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		f.find(g.term)
		right := slices.Index(f.candidates, g.parent)
		for i := range f.rows {
			if right < 0 || i == right || fit.Chance(fit.SeedFor(seed, "rivals").At(n), i)*float64(len(f.rows)) >= rivals {
				continue
			}
			positive := len(examples)%2 == 0 // the solver wants both sides
			for j := range values {
				values[j] = (f.rows[right][j] - f.rows[i][j]) * (2*flag(positive) - 1)
			}
			examples = append(examples, svm.Example{Row: x.Append(columns, values), Positive: positive, Weight: 1})
		}
	}
	weights := &quickWeights{nameCosine: 1}
	if len(examples) < 2 {
		return weights, nil
	}
	linear, err := svm.TrainLinear(ctx, x, examples, svm.LinearParameters{C: 0.02, MaxPasses: 20})
	if err != nil {
		return nil, err
	}
	for j, w := range linear.Weights {
		weights[j] = float32(w)
	}
	return weights, nil
}

// examples returns the shortlists of some gaps. One without a parent stands for a term that lost nothing.
func (m *Model) examples(ctx context.Context, v *view, gaps []gap) ([]example, error) {
	examples := make([]example, len(gaps))
	return examples, parallel.Workers(ctx, len(gaps), func() func(int) {
		f := v.newFinder()
		return func(i int) {
			s := f.shortlist(gaps[i].term, m.quick)
			examples[i] = example{s, slices.Index(s.candidates, gaps[i].parent), gaps[i].parent != noTerm, m.foldOf(s.term)}
		}
	})
}
