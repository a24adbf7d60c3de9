package types

import (
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
)

// A row is a candidate with its answer.
type row struct {
	candidate
	weight   float32
	positive bool
	fold     uint8
}

// A ranker turns a candidate's inputs into log odds: by a logistic regression, which boosted trees then correct.
// Each of its parts is trained without the individuals that it scores.
type ranker []rankerPart

type rankerPart struct {
	Weights inputs
	Trees   fit.Trees
	// FewSingles says that the trees know nothing of single losses.
	FewSingles bool
}

func (p *rankerPart) regress(x *inputs) {
	var sum float32
	for i := inRegression + 1; i < width; i++ {
		sum += float32(p.Weights[i] * x[i])
	}
	x[inRegression] = sum
}

func (p *rankerPart) skipsTrees(x *inputs) bool { return p.FewSingles && x[inSingle] > 0 }

func (r ranker) logOdds(x *inputs, fold int) float64 {
	p := &r[fold%len(r)]
	if p.regress(x); p.skipsTrees(x) {
		return float64(x[inRegression])
	}
	return p.Trees.LogOdds(x[:])
}

// fitRanker starts from the weights that little data leave in place, the more so the greater the ridge. Few rows get fewer trees than maxTrees, and
// more parts, each of which then sees more of them.
func fitRanker(ctx context.Context, rows []*row, prior inputs, ridge float64, maxTrees int, seed fit.Seed) (ranker, error) {
	const manyRows, maxRegressed, rowsPerTree = 20_000, 12_000, 300
	start := make(fit.Logistic, width)
	for i, w := range prior {
		start[i] = float64(w)
	}
	parts := 4
	if len(rows) > manyRows {
		parts = 2
	}
	// A type that is really missing counts as a negative row. Trees that can single out a small class or an individual
	// therefore learn the lowest odds just where most is missing. The held-out rows do not show this harm.
	const manySingles = 5000
	singles := 0
	for _, r := range rows {
		singles += int(fit.Flag(r.positive) * r.inputs[inSingle])
	}
	return fit.CrossFit(ctx, rows, parts, func(r *row) int { return int(r.fold) % parts }, func(_ int, rows []*row) (p rankerPart, err error) {
		var observations []fit.Observation
		for _, r := range fit.Sample(seed, rows, maxRegressed) {
			o := fit.Observation{Inputs: make([]float64, width), Target: fit.Indicator(r.positive), Weight: float64(r.weight)}
			for i := inRegression + 1; i < width; i++ {
				o.Inputs[i] = float64(r.inputs[i])
			}
			observations = append(observations, o)
		}
		for i, w := range fit.FitLogistic(observations, start, ridge) {
			p.Weights[i] = float32(w)
		}
		boosting := fit.Boosting{Trees: min(maxTrees, len(rows)/rowsPerTree), Depth: 4, Rate: 0.2, Ridge: 4 + float64(len(rows))/4000, Share: 0.5, FromFirst: true, Seed: seed}
		p.FewSingles = singles < manySingles
		rows = slices.DeleteFunc(slices.Clone(rows), func(r *row) bool { return p.skipsTrees(&r.inputs) })
		if boosting.Trees == 0 || len(rows) == 0 {
			p.Trees.FromFirst = true
			return p, ctx.Err()
		}
		table := &fit.Table{Width: width, Inputs: make([]float32, 0, width*len(rows))}
		for _, r := range rows {
			x := r.inputs
			p.regress(&x)
			table.Add(x[:], fit.Flag(r.positive), r.weight)
		}
		trees, err := fit.FitTrees(ctx, table, boosting)
		if err == nil {
			p.Trees = *trees
		}
		return p, err
	})
}
