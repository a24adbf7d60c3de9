package crossvalidate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/learn/committee"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/parallel"
	"github.com/ontokern/ontokern/internal/reason"
)

// A Protocol says whether the kernel may see the class that is being predicted.
type Protocol string

// The protocols.
const (
	// HeldOutProtocol hides the class and its equivalents from the kernel.
	HeldOutProtocol Protocol = "held-out"
	// PaperProtocol leaves them in, as the paper does, and so gives the answer away.
	PaperProtocol Protocol = "paper"
)

// Options steer [Run]. The zero value is ten folds under [HeldOutProtocol].
type Options struct {
	Kernel   committee.Options
	Protocol Protocol
	Folds    int
	// Cost is the SVMs' C. By default it suits the range of the kernel.
	Cost float64
	// UnknownWeight is what an example with the answer unknown counts for; 1 by default. Less makes the
	// classifier bolder.
	UnknownWeight float64
}

// A Spread sums a rate up over the classes.
type Spread struct {
	Mean float64 `json:"mean"`
	Min  float64 `json:"min"`
	Max  float64 `json:"max"`
}

// Rates compare a classifier's answers with the reasoner's, as shares of all cells.
type Rates[T float64 | Spread] struct {
	// Match is the same answer.
	Match T `json:"match"`
	// Induction is yes or no where the reasoner has unknown.
	Induction T `json:"induction"`
	// Omission is unknown where the reasoner has yes or no.
	Omission T `json:"omission"`
	// Commission is the opposite of the reasoner's yes or no.
	Commission T `json:"commission"`
	// Baseline is the match rate of always giving the most frequent answer.
	Baseline T `json:"baseline"`
}

// ClassRates are the rates of one class.
type ClassRates struct {
	Class display.Entity `json:"class"`
	Rates[float64]
}

// An Evaluation is the outcome of cross-validation against the reasoner.
type Evaluation struct {
	Kernel      committee.Kind `json:"kernel"`
	Protocol    Protocol       `json:"protocol"`
	Folds       int            `json:"folds"`
	Individuals int            `json:"individuals"`
	Rates[Spread]
	Classes []ClassRates `json:"classes"`

	ontology  *owl.Ontology
	foldOf    []int             // by individual
	predicted [][]reason.Answer // by class and individual
}

// A PredictedCell is what the classifier said about a cell while its individual was held out.
type PredictedCell struct {
	Individual, Class display.Entity
	// Fold counts from 1.
	Fold int
	// Predicted is "yes", "no" or "unknown". It is a guess, and so no Answer.
	Predicted string
}

// Predictions yields every cell, by individual and class.
func (e *Evaluation) Predictions() iter.Seq[PredictedCell] {
	return func(yield func(PredictedCell) bool) {
		for u, fold := range e.foldOf {
			individual := display.Individual(e.ontology, owl.IndividualID(u))
			for c, predicted := range e.predicted {
				if !yield(PredictedCell{individual, e.Classes[c].Class, fold + 1, predicted[u].String()}) {
					return
				}
			}
		}
	}
}

// Check refuses options that cannot be trained with.
func (options Options) Check() error {
	switch p := options.Kernel.P; {
	case p > 0 && p < 1:
		return fmt.Errorf("training needs p ≥ 1, since the kernel is not positive semi-definite at p = %v", p)
	case options.Folds < 2 && options.Folds != 0:
		return fmt.Errorf("cross-validation needs 2 folds or more, not %d", options.Folds)
	case options.Protocol != "" && options.Protocol != HeldOutProtocol && options.Protocol != PaperProtocol:
		return fmt.Errorf("there is no protocol %q", options.Protocol)
	case !(options.UnknownWeight >= 0):
		return fmt.Errorf("the weight of unknown examples cannot be %v", options.UnknownWeight)
	}
	return nil
}

// Run cross-validates a three-valued classifier for each class against the reasoner. If cells stayed
// undecided, the result comes with an error that wraps [reason.ErrUndecided].
func Run(ctx context.Context, chosen *committee.Choice, options Options, seed uint64, progress parallel.Progress) (*Evaluation, error) {
	k, n := chosen.Knowledge, chosen.Knowledge.Ontology.NamedIndividuals
	options.Folds, options.Cost, options.UnknownWeight = cmp.Or(options.Folds, 10), cmp.Or(options.Cost, chosen.Cost), cmp.Or(options.UnknownWeight, 1)
	if len(k.Table) == 0 {
		return nil, errors.New("the ontology has no classes to predict")
	} else if n < options.Folds {
		return nil, fmt.Errorf("%d folds need as many named individuals, and the ontology has %d", options.Folds, n)
	}
	e := &Evaluation{
		Kernel: cmp.Or(options.Kernel.Kind, committee.DLKernel), Protocol: cmp.Or(options.Protocol, HeldOutProtocol), Folds: options.Folds,
		Individuals: n, ontology: k.Ontology, foldOf: fit.Folds(fit.Seed(seed), n, options.Folds, func(int) int { return 0 }),
	}
	for u := range owl.IndividualID(n) { // names of one individual share a fold, or each would give the other away
		e.foldOf[u] = e.foldOf[k.Graph.Node(u)]
	}
	if err := e.predict(ctx, chosen, options, progress); err != nil {
		return nil, err
	}
	spread := func(rate func(ClassRates) float64) Spread {
		s := Spread{Min: math.Inf(1)}
		for _, c := range e.Classes {
			s = Spread{s.Mean + rate(c), min(s.Min, rate(c)), max(s.Max, rate(c))}
		}
		s.Mean /= float64(len(e.Classes))
		return s
	}
	e.Rates = Rates[Spread]{
		spread(func(c ClassRates) float64 { return c.Match }),
		spread(func(c ClassRates) float64 { return c.Induction }),
		spread(func(c ClassRates) float64 { return c.Omission }),
		spread(func(c ClassRates) float64 { return c.Commission }),
		spread(func(c ClassRates) float64 { return c.Baseline }),
	}
	chosen.Undecided = max(chosen.Undecided, chosen.Knowledge.Undecided())
	return e, chosen.Err()
}
