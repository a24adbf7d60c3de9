package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/table"
)

func suspectCommand() *command {
	var (
		options     ontokern.SuspectOptions
		remove, add string
	)
	return &command{
		use:   "suspect FILE...",
		short: "List the stated types that are probably wrong",
		long: `Suspect scores each stated type with machines that never trained on its
individual, and lists those that the other data speak against, most surely
wrong first, each with the likelier class and a reason. Within a clash it picks
the assertion that is probably at fault.

"evaluate --hide 0.05 --suspects" tells how good it is on this ontology.`,
		example: `  ontokern suspect zoo.ttl
  ontokern suspect zoo.ttl --min-confidence 0.9 --remove wrong.ttl --add right.ttl`,
		learns: true, proposes: true,
		flags: func(f flagSet) {
			minConfidenceVar(f, &options.MinConfidence)
			decisionsVar(f)
			f.StringVar(&remove, "remove", "", "write the listed types as axioms to `FILE` (.ttl, .owl, .ofn, .robot.tsv)")
			f.StringVar(&add, "add", "", "write the likelier types as axioms to `FILE`")
		},
		run: func(ctx context.Context, r *run) error {
			removals, err := r.axiomFile(remove)
			if err != nil {
				return err
			}
			additions, err := r.axiomFile(add)
			if err != nil {
				return err
			}
			o, err := r.loadDecided(ctx)
			if err != nil {
				return err
			}
			suspects, err := o.Suspects(ctx, options)
			if err == nil && removals != nil {
				err = o.WriteRemovals(removals, removals.syntax, suspects)
			}
			if err == nil && additions != nil {
				err = o.WriteAdditions(additions, additions.syntax, suspects)
			}
			if err != nil {
				return err
			}
			rows := r.table("individual", "class", "confidence", "instead", "reason")
			for _, s := range suspects {
				instead := entityCell(*cmp.Or(s.Instead, &ontokern.Entity{}))
				if err := rows.Row(entityCell(s.Individual), entityCell(s.Class), table.Number(s.Confidence), instead, table.Text(s.Reason)); err != nil {
					return err
				}
			}
			return nil
		},
	}
}

func writeDoubt(out prose, d *ontokern.Doubt) {
	verdict := fmt.Sprintf("suspected, not proved: the stated type is wrong, with a confidence of %.2f.", d.Confidence)
	if d.Instead != nil {
		verdict += fmt.Sprintf(" %s is likelier.", d.Instead)
	}
	if d.Confidence < ontokern.DefaultMinConfidence {
		verdict = fmt.Sprintf("estimated, not proved: the stated type has a chance of %.2f to be wrong.", d.Confidence)
	}
	out.linef("")
	out.linef("%s", verdict)
	writeFew(out, "  clashes with: ", d.Opponents)
	for _, sign := range d.Signs {
		out.linef("  %s", sign)
	}
}
