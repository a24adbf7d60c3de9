package label

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/learn/feature"
	"github.com/ontokern/ontokern/internal/learn/search"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/parallel"
	"github.com/ontokern/ontokern/internal/sparse"
	"github.com/ontokern/ontokern/internal/svm"
)

// Options steer [Train].
type Options struct {
	// Steps is the length of each search. 0 chooses it by the size of the ontology, and a negative number searches not at all.
	Steps    int
	Seed     uint64
	Progress parallel.Progress
}

const (
	folds = 5
	// MinExamples is the number of examples that each label needs.
	MinExamples = 3
	// maxCompared bounds the examples on which features are grown and settings compared.
	maxCompared = 1500
	maxGrown    = 4000
	// Definitions serve as reasons if they alone label leastAccuracy of the held-out examples rightly, and fall at most
	// maxShortfall below the whole model. Looser bounds show more of them, and some that mislead.
	leastAccuracy, maxShortfall = 0.85, 0.04
)

// A training is the data of one training.
type training struct {
	graph       *feature.Graph
	options     Options
	individuals []owl.IndividualID
	labels      []int
	labelCount  int
	grown       []feature.Feature
	grownRows   [][]int32
}

// Train learns from distinct individuals and their labels, which number the names. Each label needs [MinExamples].
func Train(ctx context.Context, g *feature.Graph, individuals []owl.IndividualID, labels []int, names []string, options Options) (*Model, Score, error) {
	c := &training{graph: g, options: options, labelCount: len(names)}
	// The examples to compare on come first, with each label's share of them.
	parts := fit.Folds(fit.SeedFor(options.Seed, "compared examples"), len(labels), (len(labels)+maxCompared-1)/maxCompared, func(i int) int { return labels[i] })
	compared := 0
	for _, first := range []bool{true, false} {
		for i, part := range parts {
			if (part == 0) == first {
				c.individuals, c.labels = append(c.individuals, individuals[i]), append(c.labels, labels[i])
			}
		}
		compared = cmp.Or(compared, len(c.labels))
	}
	if err := c.grow(ctx, compared); err != nil {
		return nil, Score{}, err
	}

	foldOf := fit.Folds(fit.SeedFor(options.Seed, "folds"), compared, folds, func(i int) int { return c.labels[i] })
	settings := newSettings(compared)
	m := &Model{Labels: names, Kinds: c.kinds()}
	err := parallel.Each(ctx, folds+1, options.Progress, func(fold int) (err error) {
		if fold == folds {
			m.committee, m.rows, err = c.searchCommittee(ctx, len(c.labels), sparse.UpTo[int](len(c.labels)), fold)
			return err
		}
		return c.validate(ctx, settings, foldOf, fold)
	})
	if err != nil {
		return nil, Score{}, err
	}
	for _, b := range c.selectEnsemble(settings, sparse.UpTo[int](compared)) {
		v := classifier{shape: b.setting.shape, share: b.share, curve: b.curve}
		if v.models, err = trainSVMs(ctx, m.kernel(v.shape, m.rows), c.labels, sparse.UpTo[int](len(c.labels)), c.labelCount, b.setting.cost); err != nil {
			return nil, Score{}, err
		}
		m.ensemble = append(m.ensemble, v)
	}
	m.keepSupportVectors()
	score := c.score(settings, foldOf)
	m.defined = c.accuracy(settings[0]) >= max(leastAccuracy, score.Accuracy()-maxShortfall) && !slices.ContainsFunc(m.Searched()[:m.definitions], search.Unwieldy)
	return m, score, nil
}

func (c *training) kinds() []owl.Class {
	kinds := map[owl.Class]bool{}
	for _, u := range c.individuals {
		for _, class := range c.graph.Types(u) {
			kinds[c.graph.Ontology.Classes.At(class)] = true
		}
	}
	return slices.Sorted(maps.Keys(kinds))
}

// grow chooses features without a look at the labels: the simplest of those that vary most.
func (c *training) grow(ctx context.Context, compared int) error {
	sample := c.individuals[:compared]
	space, err := feature.Grow(ctx, c.graph, sample, feature.Options{OwnTypes: true, NeighbourWords: true, MinSupport: 2})
	if err != nil {
		return err
	}
	vectors, err := space.Vectors(ctx, sample)
	if err != nil {
		return err
	}
	for _, id := range space.Best(feature.Varied(vectors, space.Len()), vectors, maxGrown) {
		c.grown = append(c.grown, space.Feature(id))
	}
	c.grownRows, err = rowsOf(ctx, c.graph, c.grown, 0, c.individuals)
	return err
}

// steps returns the length of one label's search, whose steps each take time in proportion to the ontology.
func (c *training) steps() int {
	const budget = 120_000_000
	return cmp.Or(c.options.Steps, max(100, min(50_000, budget/(c.graph.Len()+len(c.labels))/c.labelCount)))
}

// searchCommittee searches on some of the first n examples, and returns the committee with the rows of all n.
func (c *training) searchCommittee(ctx context.Context, n int, among []int, round int) (committee, [][]int32, error) {
	var best, rest []search.Result
	for label := range c.labelCount {
		var examples []search.Example
		for _, i := range fit.Sample(fit.SeedFor(c.options.Seed, "searched examples"), among, maxCompared) {
			examples = append(examples, search.Example{Individual: c.individuals[i], Positive: c.labels[i] == label})
		}
		results, err := search.Anneal(ctx, c.graph, examples, c.steps(), fit.SeedFor(c.options.Seed, "search").At(round).At(label))
		if err != nil {
			return committee{}, nil, err
		}
		if slices.SortStableFunc(results, byScore); len(results) > 0 {
			best, rest = append(best, results[0]), append(rest, results[1:]...)
		}
	}
	if c.labelCount == 2 && len(best) == 2 {
		slices.SortStableFunc(best, byScore)
		best, rest = best[:1], append(rest, best[1])
	}
	m, seen := committee{features: slices.Clip(c.grown)}, map[string]bool{}
	for i, result := range append(best, rest...) {
		if text := owl.Text(owl.CanonicalClass(result.Expression)); !seen[text] {
			seen[text], m.features = true, append(m.features, feature.Of(result.Expression))
			if m.searched++; i < len(best) {
				m.definitions++
			}
		}
	}
	rows, err := rowsOf(ctx, c.graph, m.features[len(c.grown):], len(c.grown), c.individuals[:n])
	if err != nil {
		return m, nil, err
	}
	for i := range rows {
		rows[i] = slices.Concat(c.grownRows[i], rows[i])
	}
	m.count(rows, c.labels, among, c.labelCount)
	return m, rows, nil
}

func byScore(a, b search.Result) int { return cmp.Compare(b.Score, a.Score) }

// validate scores one fold under every setting, with a committee and models that have not seen its labels.
func (c *training) validate(ctx context.Context, settings []setting, foldOf []int, fold int) error {
	n := len(foldOf)
	among := slices.DeleteFunc(sparse.UpTo[int](n), func(i int) bool { return foldOf[i] == fold })
	m, rows, err := c.searchCommittee(ctx, n, among, fold)
	if err != nil {
		return err
	}
	var gram svm.Dense
	for at, t := range settings {
		if at == 0 || t.shape != settings[at-1].shape {
			gram = svm.Precompute(m.kernel(t.shape, rows), n)
		}
		models, err := trainSVMs(ctx, gram, c.labels, among, c.labelCount, t.cost)
		if err != nil {
			return err
		}
		for i := range n {
			if foldOf[i] == fold {
				t.scores[i] = decide(models, gram, int32(i))
			}
		}
	}
	return nil
}

// keepSupportVectors forgets the examples that are no support vector.
func (m *Model) keepSupportVectors() {
	var kept [][]int32
	place := map[int32]int32{}
	for _, v := range m.ensemble {
		for _, model := range v.models {
			for i, row := range model.Support {
				if _, ok := place[row]; !ok {
					place[row], kept = int32(len(kept)), append(kept, m.rows[row])
				}
				model.Support[i] = place[row]
			}
		}
	}
	m.rows = kept
}
