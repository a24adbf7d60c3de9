// Package label learns the user's own labels of individuals, and labels others.
//
// The committee holds features that are grown around the examples, and class expressions that a search finds
// for each label. Support vector machines (SVMs) with different kernels on that committee are compared by cross-validation, in which
// the search is repeated without each fold, and the probabilities of the best few are averaged.
package label

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/kernel"
	"github.com/ontokern/ontokern/internal/learn/feature"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/sparse"
	"github.com/ontokern/ontokern/internal/svm"
)

// A Model refers to entities by IRI, so it applies to any ontology.
type Model struct {
	Labels []string
	// Ignored are the classes and properties whose assertions were hidden from it.
	Ignored []owl.Entity
	// Kinds are the classes that some example is in.
	Kinds []owl.Class
	committee
	// rows list the features of the examples that are support vectors.
	rows     [][]int32
	ensemble []classifier
	// defined says that definitions alone labelled held-out examples well, so that they can serve as reasons.
	defined bool
}

// A committee is features, with the number of examples of each label that have them.
type committee struct {
	features []feature.Feature
	// The last of the features were searched, and the first few of those are each the best for a label.
	searched, definitions int
	counts                [][]int // by feature and label
	totals                []int   // by label
}

// Definitions returns the best class expression that the search found for each label; just one for two labels,
// and none where such expressions did not hold up in cross-validation, or are too long to read.
func (m *Model) Definitions() []owl.ClassExpression {
	if !m.defined {
		return nil
	}
	return m.Searched()[:m.definitions]
}

// Searched returns all class expressions that the search found, the definitions first.
func (c *committee) Searched() (found []owl.ClassExpression) {
	for _, f := range c.features[len(c.features)-c.searched:] {
		found = append(found, f.End)
	}
	return found
}

func (c *committee) count(rows [][]int32, labels []int, among []int, labelCount int) {
	c.counts, c.totals = make([][]int, len(c.features)), make([]int, labelCount)
	for f := range c.counts {
		c.counts[f] = make([]int, labelCount)
	}
	for _, i := range among {
		c.totals[labels[i]]++
		for _, f := range rows[i] {
			c.counts[f][labels[i]]++
		}
	}
}

func sum(counts []int) (total int) {
	for _, n := range counts {
		total += n
	}
	return total
}

func (c *committee) correlation(f, label int) float64 {
	split := func(counts []int) [2]float64 {
		return [2]float64{float64(sum(counts) - counts[label]), float64(counts[label])}
	}
	return fit.Correlation(split(c.totals), split(c.counts[f]))
}

// A scope says which features a kernel sees.
type scope string

const (
	definitionsOnly scope = "definitions"
	grownOnly       scope = "grown"
	everything      scope = "all"
)

// A shape is a kernel on the committee: the cosine, or its square, with each feature weighted by a power of its
// strongest correlation with a label. On the definitions it is the plain product.
type shape struct {
	Scope     scope   `json:"scope"`
	Sharpness float64 `json:"sharpness"`
	Squared   bool    `json:"squared"`
}

func (c *committee) kernel(s shape, rows [][]int32) *kernel.Sets {
	weights, grown := make([]float64, len(c.features)), len(c.features)-c.searched
	if s.Scope == definitionsOnly {
		floats.AddConst(1, weights[grown:][:c.definitions])
		return kernel.NewSets(rows, weights)
	}
	for f := range weights {
		if f >= grown && s.Scope == grownOnly {
			break
		}
		strength := 0.0
		for label := range c.totals {
			strength = max(strength, math.Abs(c.correlation(f, label)))
		}
		weights[f] = math.Pow(strength, s.Sharpness)
	}
	return kernel.NewSets(rows, weights).Cosine(s.Squared)
}

// A classifier has an SVM for each label against the rest, or one for the second of two labels.
type classifier struct {
	shape
	share  float64
	curve  fit.Sigmoid
	models []*svm.Model
}

func trainSVMs(ctx context.Context, k svm.Kernel, labels []int, among []int, labelCount int, cost float64) (models []*svm.Model, err error) {
	examples := make([]svm.Example, len(among))
	for label := firstScored(labelCount); label < labelCount; label++ {
		for at, i := range among {
			examples[at] = svm.Example{Row: int32(i), Positive: labels[i] == label, Weight: 1}
		}
		m, err := svm.Train(ctx, k, examples, svm.Parameters{C: cost})
		if err != nil {
			return nil, err
		}
		models = append(models, m)
	}
	return models, nil
}

// firstScored returns the first label that has an SVM.
func firstScored(labelCount int) int {
	if labelCount == 2 {
		return 1
	}
	return 0
}

func decide(models []*svm.Model, k svm.Kernel, row int32) []float64 {
	return slice.Map(models, func(m *svm.Model) float64 { return m.Decide(k, row) })
}

// probabilities turns the SVMs' scores into a probability for each label.
func probabilities(curve fit.Sigmoid, scores []float64) []float64 {
	if len(scores) == 1 {
		p := curve.Probability(scores[0])
		return []float64{1 - p, p}
	}
	p := slice.Map(scores, func(score float64) float64 { return curve.Probability(score) + 1e-12 })
	floats.Scale(1/floats.Sum(p), p)
	return p
}

// rowsOf lists, for each of some individuals, the features that it has, numbered from first.
func rowsOf(ctx context.Context, g *feature.Graph, features []feature.Feature, first int, individuals []owl.IndividualID) ([][]int32, error) {
	evaluator, rows := g.NewEvaluator(), make([][]int32, len(individuals))
	evaluator.Expect(features)
	for id, f := range features {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		holders := evaluator.Holders(f)
		for i, u := range individuals {
			if holders.Has(u) {
				rows[i] = append(rows[i], int32(first+id))
			}
		}
	}
	return rows, nil
}

// Fits reports whether an ontology has any class or property that the features use, or they use none.
func (m *Model) Fits(o *owl.Ontology) bool {
	uses, has := false, false
	for _, f := range m.features {
		if f.End != nil {
			owl.Entities(f.Expression(), func(e owl.Entity) { uses, has = true, has || e.Kind != owl.DatatypeKind && o.Has(e) })
		}
	}
	return has || !uses
}

// Concerns reports whether an individual is of the examples' kind: it has no class, or shares one with an example.
func (m *Model) Concerns(g *feature.Graph, u owl.IndividualID) bool {
	return len(m.Kinds) == 0 || len(g.Types(u)) == 0 || slices.ContainsFunc(g.Types(u), func(c owl.ClassID) bool {
		return sparse.Has(m.Kinds, g.Ontology.Classes.At(c))
	})
}
