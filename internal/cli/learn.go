package cli

import (
	"cmp"
	"context"
	"errors"
	"math"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/table"
)

func learnCommand() *command {
	var (
		examplesPath, modelPath, committeePath string
		options                                ontokern.LearnOptions
	)
	return &command{
		use:   "learn FILE... --examples TSV -o MODEL",
		short: "Learn a model from labelled individuals",
		long: `Learn trains a model on individuals with two labels or more, and prints its
cross-validated score. It searches for class expressions that define each
label, and chooses its own settings. "predict" applies the model.`,
		example:    `  ontokern learn family.owl --examples aunts.tsv -o aunts.model`,
		learns:     true,
		ownsOutput: true,
		flags: func(f flagSet) {
			f.inputVar(&examplesPath, "examples", "a `FILE` with the columns individual and label")
			f.StringVarP(&modelPath, "output", "o", "", "write the model to `FILE`")
			f.StringVar(&committeePath, "save-committee", "", "write the class expressions that were found to `FILE`, for --committee")
			f.IntVar(&options.SearchSteps, "search-steps", 0, "search for `N` steps, or 0 for no search (default: suited to the ontology)")
			f.require("examples", "output")
		},
		run: func(ctx context.Context, r *run) error {
			if r.flags.Changed("search-steps") && options.SearchSteps == 0 {
				options.SearchSteps = -1
			}
			if modelPath == "-" || modelPath == "" {
				return errors.New("-o needs the name of a file for the model")
			}
			examples, err := ontokern.ReadLabelled(examplesPath)
			if err != nil {
				return err
			}
			modelFile, err := r.create(modelPath)
			if err != nil {
				return err
			}
			committeeFile, err := r.create(committeePath)
			if err != nil {
				return err
			}
			o, err := r.load(ctx)
			if err != nil {
				return err
			}
			model, report, err := o.Learn(ctx, examples, options)
			if err != nil {
				return err
			}
			if err := cmp.Or(model.Write(modelFile), model.WriteCommittee(committeeFile)); err != nil {
				return err
			}
			return writeLearnReport(r, report)
		},
	}
}

func writeLearnReport(r *run, report *ontokern.LearnReport) error {
	if r.format == formatJSON {
		return r.json(report)
	}
	none := table.Number(math.NaN())
	rows := r.table("label", "examples", "accuracy", "baseline", "precision", "recall", "f1")
	_ = rows.Row(table.Text("(all)"), table.Int(report.Examples), table.Number(report.Accuracy), table.Number(report.Baseline), none, none, none)
	for _, l := range report.Labels {
		_ = rows.Row(table.Text(l.Label), table.Int(l.Examples), none, none, table.Number(l.Precision), table.Number(l.Recall), table.Number(l.F1))
	}
	if err := rows.Close(); err != nil {
		return err
	}
	// Two standard errors of the baseline.
	if b := report.Baseline; report.Accuracy < b+2*math.Sqrt(b*(1-b)/float64(report.Examples)) {
		r.noticef("the model is not clearly better than always giving the most frequent label")
		return nil
	}
	for _, definition := range report.Definitions {
		r.noticef("found: %s", definition)
	}
	return nil
}
