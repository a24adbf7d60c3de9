package ontokern

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/annotation"
	"github.com/ontokern/ontokern/internal/similarity"
)

// SimilarOptions say what is compared, and how. The zero value compares everything by the kernel.
type SimilarOptions struct {
	// Items is the kind of thing to rank. By default it follows from the names given, or else from the input.
	Items ItemKind
	// To are the items whose neighbours are wanted. By default they are all the candidates.
	To []Name
	// Among are the candidates. By default they are all the items of their kind.
	Among []Name
	// Terms is a list of terms to ask with, such as "HP:0001250, HP:0001263", and Queries a file of such lists or
	// of Phenopackets. Neither alters information content.
	Terms, Queries string
	// Pairs are compared as they are, in place of any ranking.
	Pairs [][2]Name
	// Exact compares all pairs of individuals, even where they are billions.
	Exact bool
	// SkipUnknown leaves out, with a notice, the names in lists that fit nothing.
	SkipUnknown bool

	// Annotations are GAF, GPAD or HPOA files, or tables. They supply the entities and the terms' information content.
	Annotations []string
	// Filter chooses their rows. Evidence ND is excluded unless Filter.Evidence names it.
	Filter AnnotationFilter
	// Edges name the relations that lead up the term graph. The default is is_a and part_of.
	Edges []string
	// Inferred adds the superclasses that the reasoner proves to those that are stated.
	Inferred bool

	Measure SimilarityMeasure
	// Combine compares entities through their terms' best matches. It is CombineAverage by default for the measures
	// that are defined on terms alone; the others then compare the entities' closures.
	Combine Combination
	// InformationFile gives the information content, in the columns term and ic.
	InformationFile string
	// InformationBits takes logarithms to base 2, and NormaliseInformation divides by the greatest content in each namespace.
	InformationBits, NormaliseInformation bool

	// Committee holds the class expressions on which individuals are compared. The default is the named classes
	// and, unless ClassesOnly is set, features that are grown from the data.
	Committee   []Name
	ClassesOnly bool

	// Labels are examples from which a metric is learned, as Metric says.
	Labels []Labelled
	Metric MetricOptions

	// TestLabels, or Expert with each item's neighbours best first, are what [Similarity.Score] judges by.
	TestLabels []Labelled
	Expert     [][2]Name
}

// An AnnotationFilter chooses annotations by evidence, aspect and relation.
type AnnotationFilter = annotation.Filter

// An ItemKind is a kind of thing that can be compared.
type ItemKind string

// The kinds of item.
const (
	TermItems       ItemKind = "terms"
	EntityItems     ItemKind = "entities" // annotated with terms
	IndividualItems ItemKind = "individuals"
)

// A SimilarityMeasure is a formula of similarity. Individuals have only the kernel.
type SimilarityMeasure string

// The measures.
const (
	MeasureKernel             SimilarityMeasure = "kernel"
	MeasureResnik             SimilarityMeasure = "resnik"
	MeasureLin                SimilarityMeasure = "lin"
	MeasureJiangConrath       SimilarityMeasure = "jiang-conrath"
	MeasureJiangConrathLinear SimilarityMeasure = "jiang-conrath-linear"
	MeasureWang               SimilarityMeasure = "wang"
	MeasureJaccard            SimilarityMeasure = "jaccard"
	MeasureSimGIC             SimilarityMeasure = "simgic"
	MeasurePhenodigm          SimilarityMeasure = "phenodigm"
)

// onSets reports whether a measure compares whole sets of terms. Those measures are positive semi-definite.
func (m SimilarityMeasure) onSets() bool {
	return m == MeasureKernel || m == MeasureJaccard || m == MeasureSimGIC
}

// A Combination makes one value of the similarities between two entities' terms.
type Combination string

// The combinations. A term's best match is its highest similarity to a term of the other entity.
const (
	CombineAverage       Combination = "average"        // the mean of both entities' mean best matches
	CombinePooled        Combination = "pooled"         // the mean of all best matches
	CombineBestDirection Combination = "best-direction" // the greater of both entities' mean best matches
	CombineQuery         Combination = "query"          // the first entity's mean best match
	CombineMax           Combination = "max"            // the highest similarity of any two terms
	CombineAllPairs      Combination = "all-pairs"      // the mean over all pairs of terms
)

var combinations = map[Combination]similarity.Combination{
	"": similarity.BestMatchAverage, CombineAverage: similarity.BestMatchAverage, CombinePooled: similarity.Pooled,
	CombineBestDirection: similarity.BestDirection, CombineQuery: similarity.QueryDirection,
	CombineMax: similarity.Maximum, CombineAllPairs: similarity.AllPairs,
}

// MetricOptions fix parts of a learned metric. Cross-validation chooses a Form, Penalty, Ridge or Weight that is not set.
type MetricOptions struct {
	Form    MetricForm
	Penalty MetricPenalty
	// Weight is that of the learned part, from 0 to 1, against the plain measure.
	Weight *float64
	// Ridge is added to the kernel's diagonal before it is inverted.
	Ridge float64
	// Smoothness is the weight λ of the penalty, and Push that of the loss between examples without a common label.
	Smoothness, Push float64
	// Neighbours is the k of the loss matrix, and Eigenvectors the d of the eigenproblem.
	Neighbours, Eigenvectors int
}

// A MetricForm is a way to turn labels into coordinates.
type MetricForm = similarity.Form

// A MetricPenalty says what learned coordinates should be smooth on.
type MetricPenalty = similarity.Penalty

// The forms and penalties. Only the graph form can do without labels.
const (
	FormKernel = similarity.KernelForm
	FormGraph  = similarity.GraphForm
	FormRidge  = similarity.RidgeForm

	PenaltyKernel    = similarity.KernelPenalty
	PenaltyGaussian  = similarity.GaussianPenalty
	PenaltyLaplacian = similarity.LaplacianPenalty
	PenaltySum       = similarity.SumPenalty
)

func (s SimilarOptions) learns() bool { return s.Labels != nil || s.Metric.Form == FormGraph }

func (s SimilarOptions) validate() error {
	m, f := s.Metric, s.Filter
	_, knownCombination := combinations[s.Combine]
	asks := s.To != nil || s.Terms != "" || s.Queries != ""
	switch {
	case !knownCombination,
		!slices.Contains([]ItemKind{"", TermItems, EntityItems, IndividualItems}, s.Items),
		!slices.Contains([]MetricForm{"", FormKernel, FormGraph, FormRidge}, m.Form),
		!slices.Contains([]MetricPenalty{"", PenaltyKernel, PenaltyGaussian, PenaltyLaplacian, PenaltySum}, m.Penalty):
		return fmt.Errorf("one of the choices %q, %q, %q and %q is not known", s.Combine, s.Items, m.Form, m.Penalty)
	case s.Pairs != nil && (asks || s.Among != nil || s.TestLabels != nil || s.Expert != nil):
		return errors.New("pairs are compared as they are: they go with no other choice of items")
	case s.TestLabels != nil && s.Expert != nil:
		return errors.New("score by test labels or by an expert's lists, not both")
	case s.Annotations == nil && (s.Items == EntityItems || f.Evidence != nil || f.ExcludeEvidence != nil || f.Relations != nil):
		return errors.New("entities, evidence and relations come from annotations, and none are given")
	case !s.learns() && m != MetricOptions{}:
		return errors.New("the settings of a learned metric need labels, or the graph form")
	case s.learns() && (!s.Measure.onSets() || s.Combine != ""):
		return errors.New("a metric is learned on the measure kernel, simgic or jaccard, without best matches")
	case m.Form == FormRidge && (m.Penalty == PenaltyLaplacian || m.Penalty == PenaltySum || m.Push != 0 || m.Smoothness != 0):
		return errors.New("the ridge form has no Laplacian, push or smoothness; choose the kernel or graph form")
	case m.Weight != nil && !(*m.Weight >= 0 && *m.Weight <= 1):
		return errors.New("the weight must be from 0 to 1")
	case !(min(m.Ridge, m.Smoothness, m.Push) >= 0) || math.IsInf(m.Ridge+m.Smoothness+m.Push, 0) || min(m.Neighbours, m.Eigenvectors) < 0:
		return errors.New("ridge, smoothness, push, neighbours and eigenvectors must be finite and not negative")
	}
	return nil
}
