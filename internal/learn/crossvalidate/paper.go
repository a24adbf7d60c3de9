// Package crossvalidate cross-validates the paper's three-valued classifier against the reasoner.
package crossvalidate

import (
	"context"
	"errors"
	"slices"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/kernel"
	"github.com/ontokern/ontokern/internal/learn"
	"github.com/ontokern/ontokern/internal/learn/committee"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/parallel"
	"github.com/ontokern/ontokern/internal/reason"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/svm"
)

// labels orders the answers so that unknown wins a tied vote.
var labels = [...]reason.Answer{reason.Unknown, reason.Yes, reason.No}

// predict trains a three-valued classifier for each class and fold, and compares it with the reasoner.
// Undecided cells are predicted, but neither trained on nor counted.
func (e *Evaluation) predict(ctx context.Context, chosen *committee.Choice, options Options, progress parallel.Progress) error {
	k, family, n := chosen.Knowledge, chosen.Family, e.Individuals
	var viewOf func(owl.ClassID) (*view, error)
	if e.Protocol == HeldOutProtocol {
		hierarchy, err := k.Reasoner.Hierarchy(ctx)
		if err != nil {
			return err
		}
		viewOf = func(c owl.ClassID) (*view, error) {
			return newView(ctx, family, append([]owl.ClassID{c}, hierarchy.Equivalents(c)...), n)
		}
	} else {
		whole, err := newView(ctx, family, nil, n)
		if err != nil {
			return err
		}
		viewOf = func(owl.ClassID) (*view, error) { return whole, nil }
	}
	e.predicted, e.Classes = make([][]reason.Answer, len(k.Table)), make([]ClassRates, len(k.Table))
	return parallel.Each(ctx, len(k.Table), progress, func(c int) error {
		v, err := viewOf(owl.ClassID(c))
		e.Classes[c].Class = display.Class(e.ontology, owl.ClassID(c))
		if err == nil {
			e.predicted[c], e.Classes[c].Rates, err = v.crossValidate(ctx, k, k.Table[c], e.foldOf, options)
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
	mapped := slice.Map(columns, func(c int32) int32 { return s.rows[c] })
	s.Kernel.Values(s.rows[row], mapped, out)
}

func (v *view) crossValidate(ctx context.Context, k *learn.Knowledge, column reason.Column, folds []int, options Options) ([]reason.Answer, Rates[float64], error) {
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
