package parents

import (
	"context"
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/deadline"
	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/parallel"
	"github.com/ontokern/ontokern/internal/sparse"
	"github.com/ontokern/ontokern/internal/svm"
)

// folds is the number of parts into which the terms are dealt. Each model trains without one.
const folds = 4

// A ranker gives each candidate of a term its chance to be a parent. It averages a network and boosted trees from each
// fold, since the two err in different places.
type ranker struct {
	quick *quickWeights
	// networks and trees are by fold. A time limit can leave the last folds without them.
	networks []*fit.Network
	trees    []*fit.Trees
	curve    fit.Sigmoid
}

// An example is the shortlist of a term with a gap, or of an intact one.
type example struct {
	shortlist
	right []int // the places of the lost parents
	lost  bool
	fold  int
}

// logOdds scores a shortlist by the models of some folds.
func (r *ranker) logOdds(p *fit.Pass, s *shortlist, from, to int) []float64 {
	scores := p.LogOdds(s, r.networks[from:to]...)
	for i := range scores {
		for _, trees := range r.trees[from:to] {
			scores[i] += trees.LogOdds(s.Inputs(i)) / float64(to-from)
		}
		scores[i] /= 2
	}
	return scores
}

// The least chance of a candidate that the term's own text plainly names, and of one that is the head of its label. An
// omission that runs through the whole ontology looks like a rule to a model that learns from it.
const leastNamed, leastHead = 0.02, 0.4

// confidences scores a shortlist.
func (r *ranker) confidences(p *fit.Pass, s shortlist) []float64 {
	scores := r.logOdds(p, &s, 0, len(r.trees))
	for i, score := range scores {
		learned, row := r.curve.Probability(score), &s.rows[i]
		scores[i] = max(learned+(1-learned)*leastNamed*float64(row.named()), leastHead*float64(row.named()*row[headsLabel]))
	}
	return scores
}

// maxIntact bounds the terms that stand for the ontology as it is.
const maxIntact = 4000

// Under a time limit, each stage takes a share of the time that is left to it, and leaves the rest to the later ones.
const (
	trainingShare, scoringShare       = 0.45, 0.3
	quickShare, gapShare, intactShare = 0.1, 0.35, 0.2
	foldShare                         = 0.4 // for starting folds
	// alwaysDone is the number of terms that a stage handles even after its time is up.
	alwaysDone = 200
)

// train fits a ranker to some rounds of gaps and to some intact terms. It returns the examples that a fold held out,
// to calibrate on.
func (m *Model) train(ctx context.Context, rounds [][]gap, unchanged []term) (*ranker, []example, error) {
	r, tick := &ranker{}, m.in.Stage("learning").Counter(len(rounds)+folds)
	var examples []example
	gathering := deadline.Share(ctx, gapShare)
	for _, gaps := range rounds {
		if len(examples) >= alwaysDone && deadline.Passed(gathering) {
			break
		}
		v, err := m.view.without(ctx, gaps)
		gaps = slices.DeleteFunc(gaps, func(g gap) bool { return g.silent })
		if err == nil && r.quick == nil {
			r.quick, err = trainQuick(deadline.Share(ctx, quickShare), v, gaps, m.in.Seed)
		}
		if err == nil {
			examples, err = m.appendExamples(gathering, examples, v, gaps, r.quick)
		}
		if err != nil {
			return nil, nil, err
		}
		tick()
	}
	if !slices.ContainsFunc(examples, func(e example) bool { return e.right != nil }) {
		return nil, nil, errTooFewLinks
	}
	training := len(examples) + min(len(unchanged), len(examples)/4)
	var none []gap
	for _, i := range fit.Shuffled(fit.SeedFor(m.in.Seed, "intact examples"), len(unchanged)) {
		none = append(none, gap{term: unchanged[i]})
	}
	examples, err := m.appendExamples(deadline.Share(ctx, intactShare), examples, m.view, none, r.quick)
	if err != nil {
		return nil, nil, err
	}
	if err := r.fitFolds(ctx, examples[:min(training, len(examples))], m.in.Seed, tick); err != nil {
		return nil, nil, err
	}
	return r, slices.DeleteFunc(examples, func(e example) bool { return e.fold >= len(r.trees) }), nil
}

// fitFolds trains the models of the first fold, and of each further one that can start within the time limit.
func (r *ranker) fitFolds(ctx context.Context, examples []example, seed uint64, tick func()) (err error) {
	r.networks = make([]*fit.Network, folds)
	starting := deadline.Share(ctx, foldShare)
	foldOf := func(e example) int { return e.fold }
	r.trees, err = fit.CrossFit(ctx, examples, folds, foldOf, func(fold int, others []example) (_ *fit.Trees, err error) {
		defer tick()
		if fold > 0 && deadline.Passed(starting) {
			return nil, nil
		}
		if r.networks[fold], err = fitNetwork(ctx, others, fit.SeedFor(seed, "network").At(fold)); err != nil {
			return nil, err
		}
		return fitTrees(ctx, others, fit.SeedFor(seed, "trees").At(fold))
	})
	if skipped := slices.Index(r.trees, nil); skipped >= 0 {
		r.trees = r.trees[:skipped]
	}
	return err
}

func fitNetwork(ctx context.Context, examples []example, seed fit.Seed) (*fit.Network, error) {
	var choices []fit.Choice
	for i := range examples {
		e := &examples[i]
		for _, right := range e.right {
			choices = append(choices, fit.Choice{Candidates: &e.shortlist, Right: right})
		}
		if e.right == nil {
			choices = append(choices, fit.Choice{Candidates: &e.shortlist, Right: -1})
		}
	}
	if choices == nil {
		return nil, errTooFewLinks
	}
	return fit.FitNetwork(ctx, choices, features, seed)
}

func fitTrees(ctx context.Context, examples []example, seed fit.Seed) (*fit.Trees, error) {
	// Past the first few wrong candidates, a sample stands for all.
	const first, sampled = 6, 0.15
	table := fit.Table{Width: features, Inputs: make([]float32, 0, len(examples)*features*(first+1+int(math.Ceil(sampled*(listed-first)))))}
	for n, e := range examples {
		for i := range e.rows {
			switch {
			case slices.Contains(e.right, i):
				table.Add(e.Inputs(i), 1, 1)
			case i < first:
				table.Add(e.Inputs(i), 0, 1)
			case fit.Chance(seed.At(n), i) < sampled:
				table.Add(e.Inputs(i), 0, 1/sampled)
			}
		}
	}
	return fit.FitTrees(ctx, &table, fit.Boosting{Trees: 80, Depth: 4, Rate: 0.15, Ridge: 10, Share: 0.5, Seed: seed})
}

func (m *Model) appendExamples(ctx context.Context, examples []example, v *view, gaps []gap, quick *quickWeights) ([]example, error) {
	more := make([]example, len(gaps))
	err := parallel.Workers(ctx, len(gaps), func() func(int) {
		f := v.newFinder()
		return func(i int) {
			if i >= alwaysDone && deadline.Passed(ctx) {
				more[i].term = noTerm
				return
			}
			g := gaps[i]
			more[i] = example{shortlist: f.shortlist(g.term, quick), lost: g.kind != intact, fold: int(fit.Chance(fit.SeedFor(m.in.Seed, "folds"), g.term) * folds)}
			for j, c := range more[i].candidates {
				if sparse.Has(g.answers, c) {
					more[i].right = append(more[i].right, j)
				}
			}
		}
	})
	return append(examples, slices.DeleteFunc(more, func(e example) bool { return e.term == noTerm })...), err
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
		} else if n >= alwaysDone && deadline.Passed(ctx) {
			break
		}
		f.find(g.term)
		right := slices.IndexFunc(f.candidates, func(c term) bool { return sparse.Has(g.answers, c) })
		for i := range f.rows {
			if right < 0 || sparse.Has(g.answers, f.candidates[i]) || fit.Chance(fit.SeedFor(seed, "rivals").At(n), i)*float64(len(f.rows)) >= rivals {
				continue
			}
			positive := len(examples)%2 == 0 // the solver wants both sides
			for j := range values {
				values[j] = (f.rows[right][j] - f.rows[i][j]) * (2*fit.Flag(positive) - 1)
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

// leastOdds are the log odds below which a candidate says nothing about the rest.
const leastOdds = -7

// trainExisting fits the ranker for terms that have a place. The held-out scores of lost parents show how missing ones
// score, and the intact terms show how often each score occurs at all.
func (m *Model) trainExisting(ctx context.Context) (*ranker, error) {
	// Curators find the plainest gaps first, so the estimate of the parents that a term lacks runs low, and has a floor.
	const bestShare, fewestLacking, mostLacking = 0.5, 0.04, 0.5
	unchanged := slices.DeleteFunc(slices.Clone(m.view.live), m.view.Isolated)
	r, examples, err := m.train(ctx, m.view.planGaps(m.in.Seed), fit.Sample(fit.SeedFor(m.in.Seed, "intact terms"), unchanged, maxIntact))
	if err != nil {
		return nil, err
	}
	var h fit.Holdout
	var p fit.Pass
	for _, e := range examples {
		scores := r.logOdds(&p, &e.shortlist, e.fold, e.fold+1)
		if !e.lost {
			h.Intact++
			h.Found = append(h.Found, slices.DeleteFunc(scores, func(s float64) bool { return s < leastOdds })...)
		} else if h.Damaged++; e.right != nil {
			h.Hidden = append(h.Hidden, max(leastOdds, scores[e.right[0]]))
		}
	}
	r.curve = fit.FitMissing(h, min(mostLacking, max(fewestLacking, fit.MissingRate(h, bestShare))))
	return r, ctx.Err()
}

// trainNew fits the ranker for terms without a place. All their parents are known, so each held-out score has its answer.
func (m *Model) trainNew(ctx context.Context) (*ranker, error) {
	r, examples, err := m.train(ctx, m.view.planNewTerms(m.in.Seed), nil)
	if err != nil {
		return nil, err
	}
	var outcomes []fit.Outcome
	var p fit.Pass
	for _, e := range examples {
		for i, score := range r.logOdds(&p, &e.shortlist, e.fold, e.fold+1) {
			if score > leastOdds/2 {
				outcomes = append(outcomes, fit.Outcome{Score: score, Positive: slices.Contains(e.right, i), Weight: 1})
			}
		}
	}
	r.curve = fit.FitRisingSigmoid(outcomes)
	return r, ctx.Err()
}
