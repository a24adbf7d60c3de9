package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/table"
)

var crossValidationFlags = []string{
	"protocol", "predictions", "folds", "cost", "unknown-weight", "kernel", "committee", "p", "lookup", "identity", "depth", "lambda", "weights",
}

func evaluateCommand() *command {
	var (
		kernel      kernelFlags
		options     = ontokern.EvaluateOptions{Protocol: ontokern.HeldOutProtocol}
		measure     = measureFlags{choice: kindChoice{}}
		predictions string
	)
	return &command{
		use:   "evaluate FILE...",
		short: "Measure how good the guesses are on this ontology",
		long: `With --hide, evaluate measures "suggest": it damages the ontology in each way
that the kind of suggestion has, and prints how much comes back, overall, by
confidence and by class. Flags such as --parents choose the kind, and
--suspects measures "suspect". With --test, your own answers take the place of
the damage.

Without either, it cross-validates a three-valued classifier for each class
against the reasoner, and prints the rates of match, induction, omission and
commission.`,
		example: `  ontokern evaluate zoo.ttl --hide 0.2 --plot reliability.svg
  ontokern evaluate old.obo --parents --test new.obo
  ontokern evaluate zoo.ttl --protocol paper --kernel alc`,
		learns: true,
		flags: func(f flagSet) {
			measure.declare(f)
			choiceVar(f, &options.Protocol, "protocol", "the `PROTOCOL`, which says whether the kernel sees the predicted class", ontokern.HeldOutProtocol, ontokern.PaperProtocol)
			f.StringVar(&predictions, "predictions", "", "write the classifier's answer for every cell to `FILE`")
			f.IntVar(&options.Folds, "folds", 10, "the number `N` of folds")
			f.Float64Var(&options.Cost, "cost", 0, "the SVM's `C` (default: suited to the kernel)")
			f.Float64Var(&options.UnknownWeight, "unknown-weight", 1, "the weight `W` of an example whose answer is unknown")
			kernel.declare(f)
		},
		run: func(ctx context.Context, r *run) (err error) {
			if r.flags.Changed("hide") || measure.test != "" {
				if at := slices.IndexFunc(crossValidationFlags, r.flags.Changed); at >= 0 {
					return fmt.Errorf("--%s does not go with --hide or --test", crossValidationFlags[at])
				}
				return measure.run(ctx, r)
			}
			if given := slices.DeleteFunc(measure.names(), func(flag string) bool { return !r.flags.Changed(flag) }); len(given) > 0 {
				return fmt.Errorf("--%s needs --hide or --test", slices.Min(given))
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
		return cmp.Or(r.json(e), outcome)
	}
	rows := r.table("class", "match", "induction", "omission", "commission", "baseline")
	row := func(class table.Cell, rates ...float64) {
		_ = rows.Row(appendNumbers([]table.Cell{class}, rates)...)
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
