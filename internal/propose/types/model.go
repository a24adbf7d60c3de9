package types

import (
	"context"
	"slices"
	"sync"

	"github.com/ontokern/ontokern/internal/deadline"
	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/learn/feature"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/parallel"
)

// Bounds on training, which keep its time from growing with the ontology. More examples help rare features.
const (
	maxExamples = 60_000 // of the linear classifiers, whose counts have 16 bits
	maxLinks    = 2_000_000
	maxRanked   = 15_000 // the examples of a ranker
	// fewestOfClass members of each class are examples, however large the ontology is.
	fewestOfClass = 8
)

// A model is the linear classifiers, on the data of one ontology. Goroutines may share it.
type model struct {
	*data
	space    *feature.Space
	linear   *linear
	index    *exampleIndex
	examples []subject // by node; none in a model that was read from a file
	marks    func() [][]mark
}

func newModel(d *data, space *feature.Space, l *linear, index *exampleIndex, examples []subject) *model {
	return &model{d, space, l, index, examples, sync.OnceValue(l.marks)}
}

// grow returns the features of a sample, which reach as far as the time allows. A large or dense graph has too many
// long paths to try them all, and needs them less.
func grow(ctx context.Context, g *feature.Graph, sample []owl.IndividualID) (*feature.Space, error) {
	const smallGraph, probed, maxFeatures, linksPerSupport = 50_000, 50, 1_500_000, 300_000
	for _, far := range []int{100, 12} {
		if len(g.Ontology.Links) > smallGraph {
			break
		}
		probe := fit.Sample(fit.SeedFor(0, "probe"), sample, probed)
		space, err := feature.Grow(ctx, g, probe, feature.Options{MinSupport: 1, FarDegree: far})
		if err != nil {
			return nil, err
		}
		vectors, err := space.Vectors(ctx, probe)
		if err != nil {
			return nil, err
		} else if len(slices.Concat(vectors...))*len(sample) <= maxFeatures*len(probe) {
			return feature.Grow(ctx, g, sample, feature.Options{MinSupport: 2, FarDegree: far})
		}
	}
	return feature.Grow(ctx, g, sample, feature.Options{MinSupport: 2 + degrees(g, sample)/linksPerSupport, FarDegree: 3, Sparing: true})
}

func degrees(g *feature.Graph, nodes []owl.IndividualID) (sum int) {
	for _, u := range nodes {
		sum += g.Degree(u)
	}
	return sum
}

// sample returns up to limit nodes that have a stated or a rejected type, ascending.
func (d *data) sample(limit int) (sample []owl.IndividualID) {
	var nodes, rest []owl.IndividualID
	for u := range owl.IndividualID(d.graph.Len()) {
		if len(d.stated.Row(int(u)))+len(d.rejected.Row(int(u))) > 0 && !d.guessed.Has(u) && (d.in.Example == nil || d.in.Example(owl.IRI(d.graph.Ontology.Individuals.At(u)))) {
			nodes = append(nodes, u)
		}
	}
	limit = min(limit, int(float64(len(nodes))*maxLinks/float64(1+degrees(d.graph, nodes)))+1)
	taken := make([]int, len(d.first))
	for _, i := range fit.Shuffled(fit.SeedFor(d.seed, "type examples"), len(nodes)) {
		u := nodes[i]
		stated := d.stated.Row(int(u))
		if len(d.rejected.Row(int(u))) == 0 && !slices.ContainsFunc(stated, func(c owl.ClassID) bool { return taken[c] < fewestOfClass }) {
			rest = append(rest, u)
			continue
		}
		sample = append(sample, u)
		for _, c := range stated {
			taken[c]++
		}
	}
	sample = append(sample, rest...)[:min(limit, len(nodes))]
	slices.Sort(sample)
	return sample
}

// train grows features on up to limit examples, and fits the linear classifiers.
func train(ctx context.Context, d *data, limit int) (*model, error) {
	d.in.Stage("growing features")
	sample := d.sample(limit)
	space, err := grow(ctx, d.graph, sample)
	if err != nil {
		return nil, err
	}
	vectors, err := space.Vectors(ctx, sample)
	if err != nil {
		return nil, err
	}
	kept, examples := feature.Varied(vectors, space.Len()), make([]subject, len(sample))
	for i, vector := range feature.Project(vectors, kept, space.Len()) {
		examples[i] = d.subject(sample[i], vector)
	}
	space = space.Only(kept)
	l, err := fitLinear(ctx, d, examples, len(kept))
	return newModel(d, space, l, newExampleIndex(examples, space, len(d.first)), examples), err
}

// eachNode joins what visit returns for a scorer that is turned to each of some nodes, on all cores.
// Past the time limit it skips the rest.
func eachNode[T any](ctx context.Context, m *model, stage string, nodes []owl.IndividualID, visit func(s *scorer, i int) []T) ([]T, error) {
	const batch = 64
	found := make([][]T, (len(nodes)+batch-1)/batch)
	tick := m.in.Stage(stage).Counter(len(found))
	err := parallel.Workers(ctx, len(found), func() func(int) {
		s := m.newScorer()
		return func(part int) {
			for i := part * batch; i < min(len(nodes), (part+1)*batch) && (part == 0 || !deadline.Passed(ctx)); i++ {
				s.turnTo(nodes[i])
				found[part] = append(found[part], visit(s, i)...)
			}
			tick()
		}
	})
	return slices.Concat(found...), err
}

// eachExample is [eachNode] for the examples of a ranker, each with a seed of its own.
func eachExample[T any](ctx context.Context, m *model, visit func(*scorer, fit.Seed) []T) ([]T, error) {
	seed := fit.SeedFor(m.seed, "ranker examples")
	var nodes []owl.IndividualID
	for _, e := range fit.Sample(seed, m.examples, maxRanked) {
		nodes = append(nodes, e.node)
	}
	return eachNode(ctx, m, "testing on known types", nodes, func(s *scorer, _ int) []T { return visit(s, seed.At(int(s.node))) })
}

// chosen returns the named individuals that pass a test.
func (d *data) chosen(test func(owl.IRI) bool) (chosen []owl.IndividualID) {
	o := d.graph.Ontology
	for u := range owl.IndividualID(o.NamedIndividuals) {
		if test(owl.IRI(o.Individuals.At(u))) {
			chosen = append(chosen, u)
		}
	}
	return chosen
}
