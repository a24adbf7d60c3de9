package compare

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/annotation"
	"github.com/ontokern/ontokern/internal/similarity"
	"github.com/ontokern/ontokern/internal/table"
)

// Options say what is compared, and how. The zero value compares everything by the kernel.
type Options struct {
	// Items is the kind of thing to rank. By default it follows from the names given, or else from the input.
	Items ItemKind
	// To are the items whose neighbours are wanted. By default they are all the candidates.
	To []table.Name
	// Among are the candidates. By default they are all the items of their kind.
	Among []table.Name
	// Terms is a list of terms to ask with, such as "HP:0001250, HP:0001263", and Queries are files or folders of
	// such lists or of Phenopackets. Neither alters information content.
	Terms   string
	Queries []string
	// Pairs are compared as they are, in place of any ranking.
	Pairs [][2]table.Name
	// Exact compares all pairs of individuals, even where they are billions.
	Exact bool
	// SkipUnknown leaves out, with a notice, the names in lists that fit nothing.
	SkipUnknown bool

	// Annotations are GAF, GPAD or HPOA files, or tables. They supply the entities and the terms' information content.
	Annotations []string
	// Filter chooses their rows. Evidence ND is excluded unless Filter.Evidence names it.
	Filter annotation.Filter
	// Edges name the relations that lead up the term graph. The default is is_a and part_of. A name may be followed
	// by its weight in Wang's measure, as in regulates=0.7.
	Edges []string
	// Inferred adds the superclasses that the reasoner proves to those that are stated.
	Inferred bool

	Measure Measure
	// Combine compares entities through their terms' best matches. It is the average by default for the measures
	// that are defined on terms alone; the others then compare the entities' closures.
	Combine similarity.Combination
	// InformationFile gives the information content, in the columns term and ic.
	InformationFile string
	// InformationBits takes logarithms to base 2, and NormaliseInformation divides by the greatest content in each namespace.
	InformationBits, NormaliseInformation bool

	// Committee holds the class expressions on which individuals are compared. The default is the named classes
	// and, unless ClassesOnly is set, features that are grown from the data.
	Committee   []table.Name
	ClassesOnly bool

	// Labels are examples from which a metric is learned, as Metric says.
	Labels []table.Labelled
	Metric MetricOptions

	// TestLabels, or Expert with each item's neighbours best first, are what [Similarity.Score] judges by.
	TestLabels []table.Labelled
	Expert     [][2]table.Name
}

// An ItemKind is a kind of thing that can be compared.
type ItemKind string

// The kinds of item.
const (
	TermItems       ItemKind = "terms"
	EntityItems     ItemKind = "entities" // annotated with terms
	IndividualItems ItemKind = "individuals"
)

// A Measure is a formula of similarity. Individuals have only the kernel.
type Measure string

// The measures.
const (
	Kernel             Measure = "kernel"
	Resnik             Measure = "resnik"
	Lin                Measure = "lin"
	JiangConrath       Measure = "jiang-conrath"
	JiangConrathLinear Measure = "jiang-conrath-linear"
	Wang               Measure = "wang"
	Jaccard            Measure = "jaccard"
	SimGIC             Measure = "simgic"
	Phenodigm          Measure = "phenodigm"
)

// onSets reports whether a measure compares whole sets of terms. Those measures are positive semi-definite.
func (m Measure) onSets() bool {
	return m == Kernel || m == Jaccard || m == SimGIC
}

// MetricOptions fix parts of a learned metric. Cross-validation chooses a Form, Penalty, Ridge or Weight that is not set.
type MetricOptions struct {
	Form    similarity.Form
	Penalty similarity.Penalty
	// Weight is that of the learned part, from 0 to 1, against the plain measure.
	Weight *float64
	// Ridge is added to the kernel's diagonal before it is inverted.
	Ridge float64
	// Smoothness is the weight λ of the penalty, and Push that of the loss between examples without a common label.
	Smoothness, Push float64
	// Neighbours is the k of the loss matrix, and Eigenvectors the d of the eigenproblem.
	Neighbours, Eigenvectors int
}

func (s Options) learns() bool { return s.Labels != nil || s.Metric.Form == similarity.GraphForm }

func (s Options) validate() error {
	m, f := s.Metric, s.Filter

	asks := s.To != nil || s.Terms != "" || s.Queries != nil
	switch {
	case s.Combine != "" && !slices.Contains(similarity.Combinations, s.Combine),
		!slices.Contains([]ItemKind{"", TermItems, EntityItems, IndividualItems}, s.Items),
		!slices.Contains([]similarity.Form{"", similarity.KernelForm, similarity.GraphForm, similarity.RidgeForm}, m.Form),
		!slices.Contains([]similarity.Penalty{"", similarity.KernelPenalty, similarity.GaussianPenalty, similarity.LaplacianPenalty, similarity.SumPenalty}, m.Penalty):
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
	case m.Form == similarity.RidgeForm && (m.Penalty == similarity.LaplacianPenalty || m.Penalty == similarity.SumPenalty || m.Push != 0 || m.Smoothness != 0):
		return errors.New("the ridge form has no Laplacian, push or smoothness; choose the kernel or graph form")
	case m.Weight != nil && !(*m.Weight >= 0 && *m.Weight <= 1):
		return errors.New("the weight must be from 0 to 1")
	case !(min(m.Ridge, m.Smoothness, m.Push) >= 0) || math.IsInf(m.Ridge+m.Smoothness+m.Push, 0) || min(m.Neighbours, m.Eigenvectors) < 0:
		return errors.New("ridge, smoothness, push, neighbours and eigenvectors must be finite and not negative")
	}
	return nil
}
