// Package evaluate cross-validates the paper's three-valued classifier against the reasoner.
package evaluate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/kernel"
	"github.com/ontokern/ontokern/internal/learn"
	"github.com/ontokern/ontokern/internal/learn/committee"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/parallel"
	"github.com/ontokern/ontokern/internal/reason"
	"github.com/ontokern/ontokern/internal/svm"
)

// Settings steer [CrossValidate].
type Settings struct {
	// HeldOut hides each class and its equivalents from the kernel while it is predicted.
	HeldOut bool
	Folds   int
	// Cost is the SVMs' C, and the family's own if 0.
	Cost float64
	// UnknownWeight is what an example with the answer unknown counts for.
	UnknownWeight float64
	Seed          uint64
	Progress      learn.Progress
}

// A Result holds the outcome for the named individuals.
type Result struct {
	Folds     []int             // by individual
	Predicted [][]reason.Answer // by class and individual
	Rates     []Rates[float64]  // by class
}

// labels orders the answers so that unknown wins a tied vote.
var labels = [...]reason.Answer{reason.Unknown, reason.Yes, reason.No}

// CrossValidate trains a three-valued classifier for each class and fold, and compares it with the reasoner.
// Undecided cells are predicted, but neither trained on nor counted.
func CrossValidate(ctx context.Context, k *learn.Knowledge, family committee.Family, options Settings) (*Result, error) {
	n, classes := k.Ontology.NamedIndividuals, len(k.Table)
	if classes == 0 {
		return nil, errors.New("the ontology has no classes to predict")
	}
	if n < options.Folds {
		return nil, fmt.Errorf("%d folds need as many named individuals, and the ontology has %d", options.Folds, n)
	}
	options.Cost = cmp.Or(options.Cost, family.Cost)
	// Names of one individual share a fold, or each would give the other away.
	result := &Result{fit.Folds(fit.Seed(options.Seed), n, options.Folds, func(int) int { return 0 }), make([][]reason.Answer, classes), make([]Rates[float64], classes)}
	for u := range owl.IndividualID(n) {
		result.Folds[u] = result.Folds[k.Graph.Node(u)]
	}
	var viewOf func(owl.ClassID) (*view, error)
	if options.HeldOut {
		hierarchy, err := k.Reasoner.Hierarchy(ctx)
		if err != nil {
			return nil, err
		}
		viewOf = func(c owl.ClassID) (*view, error) {
			return newView(ctx, family, append([]owl.ClassID{c}, hierarchy.Equivalents(c)...), n)
		}
	} else {
		whole, err := newView(ctx, family, nil, n)
		if err != nil {
			return nil, err
		}
		viewOf = func(owl.ClassID) (*view, error) { return whole, nil }
	}
	return result, parallel.Each(ctx, classes, options.Progress, func(c int) error {
		v, err := viewOf(owl.ClassID(c))
		if err == nil {
			result.Predicted[c], result.Rates[c], err = v.crossValidate(ctx, k, k.Table[c], result.Folds, options)
		}
		return err
	})
}

// A view is a kernel on the distinct individuals only.
type view struct {
	svm.Kernel
	rows  int
	rowOf []int32 // by individual
}

// maxPrecomputed is the number of rows up to which the whole matrix is kept.
const maxPrecomputed = 3000

func newView(ctx context.Context, family committee.Family, hidden []owl.ClassID, n int) (*view, error) {
	k, err := family.Without(ctx, hidden)
	if err != nil {
		return nil, err
	}
	v, distinct := &view{rowOf: k.Distinct()[:n]}, subset{Kernel: k}
	for u, first := range v.rowOf {
		if int(first) == u {
			v.rowOf[u], distinct.rows = int32(len(distinct.rows)), append(distinct.rows, first)
		} else {
			v.rowOf[u] = v.rowOf[first]
		}
	}
	if v.Kernel, v.rows = distinct, len(distinct.rows); v.rows <= maxPrecomputed {
		v.Kernel, err = kernel.Gram(ctx, k, distinct.rows, make([]float32, v.rows*v.rows))
	}
	return v, err
}

// A subset renumbers some rows of a kernel.
type subset struct {
	kernel.Kernel
	rows []int32
}

func (s subset) Values(row int32, columns []int32, out []float32) {
	mapped := make([]int32, len(columns))
	for i, c := range columns {
		mapped[i] = s.rows[c]
	}
	s.Kernel.Values(s.rows[row], mapped, out)
}

func (v *view) crossValidate(ctx context.Context, k *learn.Knowledge, column reason.Column, folds []int, options Settings) ([]reason.Answer, Rates[float64], error) {
	truth := make([]int, len(folds))
	for u := range truth {
		truth[u] = slices.Index(labels[:], column.Answer(owl.IndividualID(u)))
	}
	predicted, counts := make([]reason.Answer, len(folds)), make([][len(labels)]float64, v.rows)
	var rates Rates[float64]
	var examples []svm.Labelled
	for fold := range options.Folds {
		clear(counts)
		var totals [len(labels)]int
		for u, label := range truth {
			if folds[u] != fold && label >= 0 && !k.Guessed.Has(owl.IndividualID(u)) {
				counts[v.rowOf[u]][label]++
				totals[label]++
			}
		}
		examples = examples[:0]
		for row, weights := range counts {
			weights[0] *= options.UnknownWeight
			for label, weight := range weights {
				if weight > 0 {
					examples = append(examples, svm.Labelled{Row: int32(row), Label: label, Weight: weight})
				}
			}
		}
		classifier, err := svm.TrainClassifier(ctx, v.Kernel, examples, svm.Parameters{C: options.Cost})
		if errors.Is(err, svm.ErrNoExamples) {
			classifier = &svm.Classifier{Labels: []int{0}}
		} else if err != nil {
			return nil, rates, err
		}
		majority, answers := slices.Index(totals[:], slices.Max(totals[:])), slices.Repeat([]int{-1}, v.rows)
		for u, row := range v.rowOf {
			if folds[u] != fold {
				continue
			}
			if answers[row] < 0 {
				if answers[row] = classifier.Classify(v.Kernel, row); ctx.Err() != nil {
					return nil, rates, ctx.Err()
				}
			}
			predicted[u] = labels[answers[row]]
			count(&rates, truth[u], answers[row], majority)
		}
	}
	return predicted, shares(rates), nil
}

func count(r *Rates[float64], truth, predicted, majority int) {
	switch {
	case truth < 0:
	case predicted == truth:
		r.Match++
	case truth == 0:
		r.Induction++
	case predicted == 0:
		r.Omission++
	default:
		r.Commission++
	}
	if majority == truth {
		r.Baseline++
	}
}

func shares(r Rates[float64]) Rates[float64] {
	n := max(1, r.Match+r.Induction+r.Omission+r.Commission)
	return Rates[float64]{r.Match / n, r.Induction / n, r.Omission / n, r.Commission / n, r.Baseline / n}
}
