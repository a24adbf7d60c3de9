package similarity

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/sparse"
	"github.com/ontokern/ontokern/internal/spectral"
)

const (
	folds        = 3
	scoredRanks  = 10
	heldOutGoal  = 2000 // rankings to judge by; few examples are split several times over
	maxRepeats   = 10
	defaultRidge = 0.3
)

var (
	ridges  = []float64{0.3, 0.1, 0.03}
	weights = []float64{0, 0.25, 0.5, 0.75, 0.9} // never 1: the kernel still orders what the labels say nothing about
)

// LearnOptions hold what the user has fixed. Cross-validation chooses a Form, Penalty or Ridge that is zero.
type LearnOptions struct {
	Settings
	FixedWeight bool
	Seed        uint64
	Progress    func(done, total int)
}

// A Validation is the mean of P@1 to P@10 among held-out examples, by the chosen metric and by the kernel alone.
type Validation struct {
	Done            bool
	Learned, Kernel float64
}

type learner struct {
	Problem
	gram   spectral.Dense // of the examples
	splits []split
	graph  *transduction
}

// A split has the places in Examples of those to learn from and of those held out.
type split struct{ train, test []int32 }

// Learn returns the metric that ranks held-out examples best. Its weight is 0 unless it beats the kernel by more
// than two standard errors. There must be at most MaxDense examples, and only the graph form can do with none.
func Learn(ctx context.Context, p Problem, options LearnOptions) (*Metric, Validation, error) {
	gram, err := Gram(ctx, p.Kernel, itemsOf(p.Examples), itemsOf(p.Examples))
	if err != nil {
		return nil, Validation{}, err
	}
	l := &learner{Problem: p, gram: gram}
	s, validation, err := l.tune(ctx, options)
	if err != nil {
		return nil, Validation{}, err
	}
	m, err := l.fit(ctx, s)
	return m, validation, err
}

// candidates returns the settings to try first. Without a form these are of the ridge form, which is the cheapest.
func (o LearnOptions) candidates() (all []Settings) {
	s := o.Settings
	s.Form, s.Neighbours = cmp.Or(s.Form, RidgeForm), cmp.Or(s.Neighbours, 20)
	if o.Form == "" && (s.Penalty.laplacian() || s.Push != 0 || s.Smoothness != 0) {
		s.Form = KernelForm // the ridge form has none of these
	}
	if s.Form == GraphForm {
		s.Penalty, s.Ridge = cmp.Or(s.Penalty, LaplacianPenalty), cmp.Or(s.Ridge, defaultRidge)
		return []Settings{s}
	}
	for _, penalty := range []Penalty{KernelPenalty, GaussianPenalty} {
		for _, ridge := range ridges {
			if s.Penalty, s.Ridge = cmp.Or(o.Penalty, penalty), cmp.Or(o.Ridge, ridge); !slices.Contains(all, s) {
				all = append(all, s)
			}
		}
	}
	return all
}

func (l *learner) tune(ctx context.Context, o LearnOptions) (Settings, Validation, error) {
	candidates, tried := o.candidates(), weights
	best := candidates[0]
	if o.FixedWeight {
		tried = []float64{0, o.Weight}
	} else if best.Weight = 0; len(l.Examples) == 0 {
		best.Weight = 1
	}
	if len(l.Examples) < 2*folds || (o.FixedWeight && len(candidates) == 1 && o.Form != "") {
		return best, Validation{}, nil
	}
	l.split(o.Seed, best.Form != GraphForm)
	var kernel, chosen []float64 // the score of each example
	first := len(candidates)
	for c := 0; c < len(candidates); c++ {
		if o.Progress != nil {
			o.Progress(c, first+1)
		}
		scores, err := l.validate(ctx, candidates[c], tried)
		if err != nil {
			return best, Validation{}, err
		}
		for w := 1; w < len(tried); w++ {
			if chosen == nil || floats.Sum(scores[w]) > floats.Sum(chosen) {
				best, kernel, chosen = candidates[c], scores[0], scores[w]
				best.Weight = tried[w]
			}
		}
		if c == first-1 && o.Form == "" && best.Form == RidgeForm {
			candidates = append(candidates, best)
			candidates[first].Form = KernelForm
		}
	}
	if !o.FixedWeight && !surelyAbove(chosen, kernel) {
		best.Weight, chosen = 0, kernel
	}
	n := float64(len(l.Examples))
	return best, Validation{true, floats.Sum(chosen) / n, floats.Sum(kernel) / n}, nil
}

// surelyAbove reports whether the mean of a − b exceeds two standard errors, as a is the best of many tries.
func surelyAbove(a, b []float64) bool {
	gains, n := floats.SubTo(make([]float64, len(a)), a, b), float64(len(a))
	mean := floats.Sum(gains) / n
	floats.AddConst(-mean, gains)
	return mean > 2*floats.Norm(gains, 2)/math.Sqrt(n*(n-1))
}

func (l *learner) split(seed uint64, repeat bool) {
	n, repeats := len(l.Examples), 1
	if repeat {
		repeats = min(maxRepeats, max(1, heldOutGoal/n))
	}
	for round := range repeats {
		dealt := fit.Folds(fit.SeedFor(seed, "folds").At(round), n, folds, func(int) int { return 0 })
		for fold := range folds {
			var s split
			for i := range dealt {
				if dealt[i] == fold {
					s.test = append(s.test, int32(i))
				} else {
					s.train = append(s.train, int32(i))
				}
			}
			l.splits = append(l.splits, s)
		}
	}
}

// validate returns, by weight and example, how well the example ranks the others that are held out with it.
func (l *learner) validate(ctx context.Context, s Settings, tried []float64) ([][]float64, error) {
	scores := make([][]float64, len(tried))
	for w := range scores {
		scores[w] = make([]float64, len(l.Examples))
	}
	for _, split := range l.splits {
		z, err := l.embedHeldOut(ctx, split, s)
		if err != nil {
			return nil, err
		}
		kernel, cosines := l.part(split.test, split.test), spectral.Product(z, z.T())
		blend := kernel.Clone()
		for w, weight := range tried {
			for i, example := range split.test {
				floats.AddScaled(floats.ScaleTo(blend.Row(i), 1-weight, kernel.Row(i)), weight, cosines.Row(i))
				near, hits := nearestInRow(blend, i, scoredRanks, func(int) bool { return true }), 0.0
				for rank, n := range near {
					if sparse.Common(l.Examples[example].Labels, l.Examples[split.test[n.Item]].Labels) > 0 {
						hits++
					}
					scores[w][example] += hits / float64((rank+1)*len(near)*len(l.splits)/folds)
				}
			}
		}
	}
	return scores, nil
}

func (l *learner) embedHeldOut(ctx context.Context, split split, s Settings) (spectral.Dense, error) {
	examples, gram := make([]Example, len(split.train)), l.part(split.train, split.train)
	for i, place := range split.train {
		examples[i] = l.Examples[place]
	}
	if s.Form != GraphForm {
		r, err := fitRepresenter(ctx, gram, examples, s)
		if err != nil {
			return spectral.Dense{}, err
		}
		return r.embed(l.part(split.test, split.train), diagonalOf(l.part(split.test, split.test))), nil
	}
	t, err := l.transduction(ctx, s)
	if err != nil {
		return spectral.Dense{}, err
	}
	v, err := t.solve(ctx, gram, examples, s)
	if err != nil {
		return spectral.Dense{}, err
	}
	rows := slice.Map(split.test, func(place int32) int32 { return t.vertices.place(l.Examples[place].Item) })
	return v.PickRows(rows), nil
}

func (l *learner) transduction(ctx context.Context, s Settings) (t *transduction, err error) {
	if l.graph == nil {
		l.graph, err = newTransduction(ctx, &l.Problem, s)
	}
	return l.graph, err
}

// part returns some rows and columns of the examples' Gram matrix.
func (l *learner) part(rows, columns []int32) spectral.Dense {
	part := spectral.NewDense(len(rows), len(columns))
	for i, row := range rows {
		from, to := l.gram.Row(int(row)), part.Row(i)
		for j, column := range columns {
			to[j] = from[column]
		}
	}
	return part
}
