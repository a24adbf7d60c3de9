package cli

import (
	"context"
	"slices"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/check"
)

func checkCommand() *command {
	var options ontokern.CheckOptions
	return &command{
		use:   "check FILE...",
		short: "Tell what was read, and explain every contradiction and empty class",
		long: `Tell what was read and what was not understood. Then find every contradiction
and every class that can have no member, and explain them. The exit status is 1
if there is one, or if a further test fails. It is 3 if consistency could not be
proved for all logical axioms.

Editing mistakes, such as an obsolete parent or a duplicate label, are listed as
problems. They fail the check only with --fail-on.`,
		example: "  ontokern check examples/zoo.ttl\n  ontokern check edit.owl --entails release.owl --fail-on-equivalence",
		formats: append(slices.Clone(reportFormats), formatGitHub),
		flags: func(f flagSet) {
			f.inputVar(&options.Entails, "entails", "test that the logical axioms of `FILE` follow")
			f.BoolVar(&options.Equivalences, "fail-on-equivalence", false, "fail if two classes are equivalent and no equivalence axiom states it")
			choiceVar(f, &options.FailOn, "fail-on", "fail if a problem is of this `LEVEL` or a more severe one", check.Levels...)
			f.BoolVar(&options.AllowUnused, "allow-unused", false, "pass although some axioms outside OWL 2 DL could not be checked")
		},
		run: func(ctx context.Context, r *run) error {
			o, err := r.load(ctx)
			if err != nil {
				return err
			}
			report, err := o.Check(ctx, options)
			if err != nil {
				return err
			}
			if err := r.reads(report.Files...); err != nil {
				return err
			}
			switch r.format {
			case formatJSON:
				err = r.json(report)
			case formatGitHub:
				err = annotateReport(r.prose(), report)
			default:
				err = writeReport(r.prose(), report, options)
			}
			switch {
			case err != nil:
				return err
			case report.Failed():
				return errCheckFailed
			}
			return report.Err()
		},
	}
}
