package types

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/learn/feature"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/sparse"
	"github.com/ontokern/ontokern/internal/svm"
)

// A restriction learns who is in a property restriction although the links or values are missing, from all features
// but those of the restriction's own properties. The proved members stand for what such individuals look like.
type restriction struct {
	expression owl.ClassExpression
	members    feature.Individuals
	graph      *feature.Graph
	space      *feature.Space
	walker     *feature.Walker
	evaluator  *feature.Evaluator
	foldOf     func(owl.IndividualID) int
	models     []*svm.Linear
	// shares give, by score, ln of the share of the others that are members. They are level where features do not tell.
	shares       fit.Curve
	correlations []float64 // by feature
	signs        map[feature.ID]*proposal.Sign
}

func learnRestriction(ctx context.Context, d *data, x owl.ClassExpression, members feature.Individuals) (r *restriction, err error) {
	const maxEach, parts, bestShare = 3000, 4, 0.5
	g, seed := d.graph, fit.SeedFor(d.seed, "restriction")
	r = &restriction{expression: x, members: members, graph: g, evaluator: g.NewEvaluator(), signs: map[feature.ID]*proposal.Sign{}}
	r.foldOf = func(u owl.IndividualID) int { return foldOf(d.key(g.Node(u))) % parts }
	var sides [2][]owl.IndividualID
	for u := range owl.IndividualID(g.Len()) {
		if side := int(fit.Flag(members.Has(u))); g.Node(u) == u {
			sides[side] = append(sides[side], u)
		}
	}
	others, positives := fit.Sample(seed, sides[0], maxEach), fit.Sample(seed, sides[1], maxEach)
	if len(positives) < 2*parts || len(others) < 2*parts {
		return r, nil
	}
	sample := slices.Concat(others, positives)
	if r.space, err = grow(ctx, g, sample); err != nil {
		return nil, err
	}
	r.space = r.space.Only(withoutProperties(g, r.space, x))
	vectors, err := r.space.Vectors(ctx, sample)
	if err != nil {
		return nil, err
	}
	var matrix sparse.Matrix[float32]
	examples, counts := make([]svm.Example, len(sample)), make([][2]float64, r.space.Len())
	for i, vector := range vectors {
		examples[i] = svm.Example{Row: matrix.Append(vector, unitValues(vector)), Positive: i >= len(others), Weight: 1}
		for _, id := range vector {
			counts[id][int(fit.Flag(examples[i].Positive))]++
		}
	}
	for _, with := range counts {
		r.correlations = append(r.correlations, fit.Correlation([2]float64{float64(len(others)), float64(len(positives))}, with))
	}
	matrix.Width, r.walker = r.space.Len(), r.space.NewWalker()
	r.models, err = fit.CrossFit(ctx, examples, parts, func(e svm.Example) int { return r.foldOf(sample[e.Row]) }, func(_ int, own []svm.Example) (*svm.Linear, error) {
		return svm.TrainLinear(ctx, &matrix, own, svm.LinearParameters{C: 1, Bias: 1, MaxPasses: 15})
	})
	if err != nil {
		return nil, err
	}
	outcomes := make([]fit.Outcome, len(sample))
	for i, u := range sample {
		outcomes[i] = fit.Outcome{Score: r.score(u, vectors[i]), Positive: examples[i].Positive, Weight: 1}
	}
	strata := fit.Stratify(outcomes)
	sampling := float64(len(sides[1])*len(others)) / float64(len(positives)*len(sides[0]))
	r.shares = strata.LogShares(min(strata.Rate(bestShare), maxLossRate*sampling), 0.5, 0)
	return r, nil
}

// withoutProperties returns the features that do not rest on the links or values that an expression asks for.
func withoutProperties(g *feature.Graph, space *feature.Space, x owl.ClassExpression) (kept []feature.ID) {
	telling := map[owl.IRI]bool{}
	owl.Entities(x, func(e owl.Entity) {
		switch e.Kind {
		case owl.DataPropertyKind:
			telling[e.IRI] = true
		case owl.ObjectPropertyKind:
			for _, p := range g.Related(owl.ObjectProperty(e.IRI)) {
				telling[owl.IRI(p)] = true
			}
		}
	})
	for id := range feature.ID(space.Len()) {
		f := space.Feature(id)
		tells := telling[f.Word.In]
		if f.End != nil {
			owl.Entities(f.Expression(), func(e owl.Entity) { tells = tells || telling[e.IRI] })
		}
		if !tells {
			kept = append(kept, id)
		}
	}
	return kept
}

func unitValues(vector []feature.ID) []float32 {
	return slices.Repeat([]float32{scale(len(vector))}, len(vector))
}

func (r *restriction) score(u owl.IndividualID, vector []feature.ID) float64 {
	return r.models[r.foldOf(u)].Decide(vector, unitValues(vector))
}

// opinion returns the chance that an individual is a member, with the feature that tells most for and against it.
func (r *restriction) opinion(u owl.IndividualID) opinion {
	const ceiling = 0.9 // a link that its like all have may still not exist
	if len(r.shares.X) < 2 {
		return opinion{high: 1}
	}
	vector := r.walker.Vector(u, nil)
	p := ceiling * math.Exp(min(0, r.shares.At(r.score(u, vector))))
	o := opinion{low: p, high: max(p, negligible)}
	if len(vector) == 0 {
		return opinion{high: 1}
	}
	byCorrelation := func(a, b feature.ID) int { return cmp.Compare(r.correlations[a], r.correlations[b]) }
	ground := func(id feature.ID) []ground { return []ground{{claim{individual: u}, r, id}} }
	o.pro, o.contra = ground(slices.MaxFunc(vector, byCorrelation)), ground(slices.MinFunc(vector, byCorrelation))
	return o
}

func (r *restriction) sign(id feature.ID) *proposal.Sign {
	if r.signs[id] == nil {
		f := r.space.Feature(id)
		such := r.evaluator.Holders(f)
		r.signs[id] = &proposal.Sign{Condition: condition{feature: f}, Such: such.Len(), Members: such.Common(r.members), Class: r.expression}
	}
	return r.signs[id]
}
