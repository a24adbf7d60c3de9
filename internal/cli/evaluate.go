package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/table"
)

// The flags of each of evaluate's two jobs.
var (
	crossValidationFlags = []string{
		"protocol", "predictions", "folds", "cost", "unknown-weight", "kernel", "committee", "p", "lookup", "identity", "depth", "lambda", "weights",
	}
	hideFlags = []string{"coarse", "parents", "suspects", "min-confidence", "plot"}
)

func evaluateCommand() *command {
	var (
		kernel            kernelFlags
		options           = ontokern.EvaluateOptions{Protocol: ontokern.HeldOutProtocol}
		hide              ontokern.HideOptions
		predictions, plot string
	)
	return &command{
		use:   "evaluate FILE...",
		short: "Measure how well the ontology's classes can be learned",
		long: `Evaluate cross-validates a three-valued classifier for each class against the
reasoner, and prints the rates of match, induction, omission and commission.

With --hide it measures "suggest" instead: it hides the stated types of some
individuals, and prints how many come back, by confidence and by class.
--parents hides links between classes, to measure "suggest --parents".
--suspects puts wrong types in place of true ones, to measure "suspect".`,
		example: `  ontokern evaluate zoo.ttl --protocol paper --kernel alc
  ontokern evaluate zoo.ttl --hide 0.2 --plot reliability.svg`,
		learns: true,
		flags: func(f flagSet) {
			f.Float64Var(&hide.Fraction, "hide", 0, "measure suggestions, by hiding the types of this `FRACTION` of the individuals")
			f.BoolVar(&hide.Coarse, "coarse", false, "with --hide: leave the direct superclasses in place of the types")
			f.BoolVar(&hide.Parents, "parents", false, "with --hide: hide a parent of classes that have several")
			f.BoolVar(&hide.Suspects, "suspects", false, "with --hide: put a wrong class in place of a type")
			minConfidenceVar(f, &hide.MinConfidence)
			f.StringVar(&plot, "plot", "", "with --hide: draw precision against confidence into an SVG `FILE`")
			choiceVar(f, &options.Protocol, "protocol", "whether the kernel sees the predicted class, by `PROTOCOL`", ontokern.HeldOutProtocol, ontokern.PaperProtocol)
			f.StringVar(&predictions, "predictions", "", "write the classifier's answer for every cell to `FILE`")
			f.IntVar(&options.Folds, "folds", 10, "the number `N` of folds")
			f.Float64Var(&options.Cost, "cost", 0, "the machines' `C` (default: suited to the kernel)")
			f.Float64Var(&options.UnknownWeight, "unknown-weight", 1, "the weight `W` of an example whose answer is unknown")
			kernel.declare(f)
		},
		run: func(ctx context.Context, r *run) (err error) {
			if r.flags.Changed("hide") {
				if at := slices.IndexFunc(crossValidationFlags, r.flags.Changed); at >= 0 {
					return fmt.Errorf("--%s does not go with --hide", crossValidationFlags[at])
				}
				return runHide(ctx, r, hide, plot)
			}
			if at := slices.IndexFunc(hideFlags, r.flags.Changed); at >= 0 {
				return fmt.Errorf("--%s needs --hide", hideFlags[at])
			}
			if options.Kernel, err = kernel.options(r); err != nil {
				return err
			}
			return runCrossValidation(ctx, r, options, predictions)
		},
	}
}

func runCrossValidation(ctx context.Context, r *run, options ontokern.EvaluateOptions, predictions string) (err error) {
	if err := r.positive("folds", "cost", "unknown-weight"); err != nil {
		return err
	}
	var cells *table.Writer
	if predictions != "" {
		if cells, err = r.tableFile(predictions, "individual", "class", "fold", "predicted"); err != nil {
			return err
		}
	}
	o, err := r.load(ctx)
	if err != nil {
		return err
	}
	e, outcome := o.Evaluate(ctx, options)
	if e == nil {
		return outcome
	}
	if cells != nil {
		for p := range e.Predictions() {
			if err := cells.Row(entityCell(p.Individual), entityCell(p.Class), table.Int(p.Fold), table.Text(p.Predicted)); err != nil {
				return err
			}
		}
	}
	if r.format == formatJSON {
		if err := r.json(e); err != nil {
			return err
		}
		return outcome
	}
	rows := r.table("class", "match", "induction", "omission", "commission", "baseline")
	row := func(class table.Cell, rates ...float64) {
		cells := []table.Cell{class}
		for _, rate := range rates {
			cells = append(cells, table.Number(rate))
		}
		_ = rows.Row(cells...)
	}
	row(summaryCell("mean"), e.Match.Mean, e.Induction.Mean, e.Omission.Mean, e.Commission.Mean, e.Baseline.Mean)
	row(summaryCell("min"), e.Match.Min, e.Induction.Min, e.Omission.Min, e.Commission.Min, e.Baseline.Min)
	row(summaryCell("max"), e.Match.Max, e.Induction.Max, e.Omission.Max, e.Commission.Max, e.Baseline.Max)
	for _, c := range e.Classes {
		row(entityCell(c.Class), c.Match, c.Induction, c.Omission, c.Commission, c.Baseline)
	}
	return outcome
}

// summaryCell names a row that sums up, in a column of entities.
func summaryCell(name string) table.Cell { return table.Entity("("+name+")", "") }
