package ontokern

import (
	"context"

	"github.com/ontokern/ontokern/internal/learn/crossvalidate"
)

// EvaluateOptions steer [Ontology.Evaluate]. The zero value is ten folds under [HeldOutProtocol].
type EvaluateOptions = crossvalidate.Options

// A Protocol says whether the kernel may see the class that is being predicted.
type Protocol = crossvalidate.Protocol

// HeldOutProtocol hides the class and its equivalents from the kernel. PaperProtocol leaves them in, as the paper
// does, and so gives the answer away.
const (
	HeldOutProtocol = crossvalidate.HeldOutProtocol
	PaperProtocol   = crossvalidate.PaperProtocol
)

type (
	// An Evaluation is the outcome of cross-validation against the reasoner.
	Evaluation = crossvalidate.Evaluation
	// Rates compare a classifier's answers with the reasoner's, as shares of all cells.
	Rates[T float64 | Spread] = crossvalidate.Rates[T]
	// ClassRates are the rates of one class, and a Spread sums a rate up over the classes.
	ClassRates = crossvalidate.ClassRates
	Spread     = crossvalidate.Spread
	// A PredictedCell is what the classifier said about a cell while its individual was held out.
	PredictedCell = crossvalidate.PredictedCell
)

// Evaluate cross-validates a three-valued classifier for each class against the reasoner. If cells stayed
// undecided, the result comes with an error that wraps [ErrUndecided].
func (o *Ontology) Evaluate(ctx context.Context, options EvaluateOptions) (*Evaluation, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	chosen, err := o.chooseKernel(ctx, options.Kernel)
	if err != nil {
		return nil, err
	}
	return crossvalidate.Run(ctx, chosen, options, o.options.Seed, o.progress("cross-validating"))
}
