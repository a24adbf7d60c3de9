package label

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/ontokern/ontokern/internal/kernel"
	"github.com/ontokern/ontokern/internal/learn/feature"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/parallel"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/sparse"
)

// A Prediction is the likeliest label of an individual.
type Prediction struct {
	Label      int
	Confidence float64
	Signs      []*Sign
}

// A Sign is a feature that an individual has, or lacks, and how it goes with a label among the examples.
type Sign struct {
	Feature       feature.Feature
	Absent        bool
	Such, Members int

	id    int32
	merit float64
	terms []owl.Entity
}

// Text words the condition. render writes the Manchester syntax.
func (s *Sign) Text(render func(owl.Object) string) string { return s.Feature.Stated(s.Absent, render) }

// batch bounds the individuals whose rows are held at once.
const batch = 50_000

// Predict labels individuals of any graph.
func (m *Model) Predict(ctx context.Context, g *feature.Graph, individuals []owl.IndividualID) ([]Prediction, error) {
	signs := make([][]*Sign, len(m.Labels))
	for label := range signs {
		signs[label] = m.signs(label)
	}
	predictions := make([]Prediction, 0, len(individuals))
	for part := range slices.Chunk(individuals, batch) {
		rows, err := rowsOf(ctx, g, m.features, 0, part)
		if err != nil {
			return nil, err
		}
		kernels := slice.Map(m.ensemble, func(v classifier) *kernel.Sets { return m.kernel(v.shape, slices.Concat(m.rows, rows)) })
		done := len(predictions)
		predictions = predictions[:done+len(part)]
		err = parallel.For(ctx, len(part), func(i int) {
			mean := make([]float64, len(m.Labels))
			for at, v := range m.ensemble {
				floats.AddScaled(mean, v.share, probabilities(v.curve, decide(v.models, kernels[at], int32(len(m.rows)+i))))
			}
			label := floats.MaxIdx(mean)
			predictions[done+i] = Prediction{label, mean[label] / floats.Sum(mean), choose(signs[label], rows[i])}
		})
		if err != nil {
			return nil, err
		}
	}
	return predictions, nil
}

// A sign needs a χ² of leastChiSquare, which chance seldom gives. Each term that it names costs termCost of its merit, and
// one of absence keeps absenceMerit, so that reasons are short and say what an individual has.
const leastChiSquare, termCost, absenceMerit = 3, 0.01, 0.8

// signs ranks the features by how well their presence or absence tells a label.
func (m *Model) signs(label int) (signs []*Sign) {
	grown, definitions := len(m.features)-m.searched, len(m.Definitions())
	for id, f := range m.features {
		phi := m.correlation(id, label)
		if phi*phi*float64(sum(m.totals)) < leastChiSquare || id >= grown+definitions {
			continue
		}
		s := &Sign{Feature: f, Such: sum(m.counts[id]), Members: m.counts[id][label], id: int32(id)}
		if phi < 0 {
			s.Absent, s.Such, s.Members = true, sum(m.totals)-s.Such, m.totals[label]-s.Members
		}
		if f.End != nil {
			owl.Entities(f.Expression(), func(e owl.Entity) { s.terms = append(s.terms, e) })
		}
		s.merit = math.Abs(phi) * float64(s.Members) / float64(s.Such+1) / (1 + termCost*float64(len(s.terms)))
		if s.Absent && id < grown {
			s.merit *= absenceMerit
		}
		signs = append(signs, s)
	}
	slices.SortStableFunc(signs, func(a, b *Sign) int { return cmp.Compare(b.merit, a.merit) })
	return signs
}

// choose returns the best sign that holds for a row, and the next one on other terms unless the first leaves little doubt.
func choose(ranked []*Sign, row []int32) (signs []*Sign) {
	for _, s := range ranked {
		if sparse.Has(row, s.id) != s.Absent && (signs == nil || s.terms == nil || !slices.Equal(s.terms, signs[0].terms)) {
			if signs = append(signs, s); len(signs) == 2 || 10*s.Members >= 9*s.Such {
				break
			}
		}
	}
	return signs
}
