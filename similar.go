package ontokern

import (
	"context"

	"github.com/ontokern/ontokern/internal/annotation"
	"github.com/ontokern/ontokern/internal/compare"
	"github.com/ontokern/ontokern/internal/reason"
	"github.com/ontokern/ontokern/internal/similarity"
)

type (
	// SimilarOptions say what is compared, and how. The zero value compares everything by the kernel.
	SimilarOptions = compare.Options
	// An AnnotationFilter chooses annotations by evidence, aspect and relation.
	AnnotationFilter = annotation.Filter
	// An ItemKind is a kind of thing that can be compared.
	ItemKind = compare.ItemKind
	// A SimilarityMeasure is a formula of similarity. Individuals have only the kernel.
	SimilarityMeasure = compare.Measure
	// A Combination makes one value of the similarities between two entities' terms.
	Combination = similarity.Combination

	// MetricOptions fix parts of a learned metric. Cross-validation chooses the rest.
	MetricOptions = compare.MetricOptions
	// A MetricForm is a way to turn labels into coordinates. Only the graph form can do without labels.
	MetricForm = similarity.Form
	// A MetricPenalty says what learned coordinates should be smooth on.
	MetricPenalty = similarity.Penalty

	// An Item is a term, an annotated entity, an individual or a list of terms.
	Item = compare.Item
	// A Likeness says how alike two items are.
	Likeness = compare.Likeness
	// A Precision is the mean share of right answers among a measure's first N, for each of [PrecisionRanks].
	Precision = compare.Precision
	// An Embedding gives items coordinates whose dot products come close to their similarity.
	Embedding = compare.Embedding
	// A Point is an item on a map.
	Point = compare.Point
)

// The kinds of item.
const (
	TermItems       = compare.TermItems
	EntityItems     = compare.EntityItems // annotated with terms
	IndividualItems = compare.IndividualItems
)

// The measures and combinations, which docs/similar.md defines.
const (
	MeasureKernel             = compare.Kernel
	MeasureResnik             = compare.Resnik
	MeasureLin                = compare.Lin
	MeasureJiangConrath       = compare.JiangConrath
	MeasureJiangConrathLinear = compare.JiangConrathLinear
	MeasureWang               = compare.Wang
	MeasureJaccard            = compare.Jaccard
	MeasureSimGIC             = compare.SimGIC
	MeasurePhenodigm          = compare.Phenodigm

	CombineAverage       = similarity.BestMatchAverage
	CombinePooled        = similarity.Pooled
	CombineBestDirection = similarity.BestDirection
	CombineQuery         = similarity.QueryDirection
	CombineMax           = similarity.Maximum
	CombineAllPairs      = similarity.AllPairs
)

// The forms and penalties, which docs/learned-similarity.md defines.
const (
	FormKernel = similarity.KernelForm
	FormGraph  = similarity.GraphForm
	FormRidge  = similarity.RidgeForm

	PenaltyKernel    = similarity.KernelPenalty
	PenaltyGaussian  = similarity.GaussianPenalty
	PenaltyLaplacian = similarity.LaplacianPenalty
	PenaltySum       = similarity.SumPenalty
)

// MaxMapPoints is the most items that a map shows.
const MaxMapPoints = compare.MaxMapPoints

// ErrUnknownName is wrapped by the error about a name in a list, which SimilarOptions.SkipUnknown would leave out.
var ErrUnknownName = compare.ErrUnknownName

// PrecisionRanks returns the N of each P@N in a [Precision].
func PrecisionRanks() [4]int { return compare.PrecisionRanks() }

// A Similarity is a measure, ready for the items that were chosen. Each ranks them, Matrix compares them all, Embed
// gives them coordinates and Score judges the measure. It serves one goroutine at a time.
type Similarity struct{ *compare.Similarity }

// Undecided returns an error that wraps [ErrUndecided] if the measure rests on answers that stayed undecided.
func (s *Similarity) Undecided() error { return reason.StayedUndecided(s.UndecidedAnswers(), "answer") }

// Similar prepares the comparison of terms, annotated entities or individuals, and learns from labels if there are any.
func (o *Ontology) Similar(ctx context.Context, options SimilarOptions) (*Similarity, error) {
	s, err := compare.New(ctx, compare.Input{
		Ontology: o.model, Seed: o.options.Seed, Noticef: o.noticef, Progress: o.progress, Reasoner: o.reasoner, Kernel: o.chooseKernel,
	}, options)
	if err != nil {
		return nil, err
	}
	return &Similarity{s}, nil
}
