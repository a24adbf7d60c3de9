package cli

import (
	"context"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/table"
)

func typesCommand() *command {
	var (
		options ontokern.TypesOptions
		unknown bool
		answer  string
	)
	answers := []ontokern.Answer{ontokern.Yes, ontokern.No, ontokern.Unknown, ontokern.Undecided}
	return &command{
		use:   "types FILE...",
		short: "List what is proved about individuals and classes",
		long: `List, for named individuals and named classes, every yes (entailed), no (the
negation is entailed) and undecided (the search hit a limit). All other pairs
are unknown: proved to be neither.`,
		example: "  ontokern types examples/zoo.ttl --answer yes --direct",
		flags: func(f flagSet) {
			f.BoolVar(&unknown, "unknown", false, "list the unknown pairs too")
			choiceVar(f, &answer, "answer", "list only this `ANSWER`", "yes", "no", "unknown", "undecided")
			f.BoolVar(&options.Direct, "direct", false, "list only the most specific yes and the most general no")
		},
		run: func(ctx context.Context, r *run) error {
			for _, a := range answers {
				if a.String() == answer || answer == "" && (unknown || a != ontokern.Unknown) {
					options.Answers = append(options.Answers, a)
				}
			}
			o, err := r.load(ctx)
			if err != nil {
				return err
			}
			types, err := o.Types(ctx, options)
			if err != nil {
				return err
			}
			rows := r.table("individual", "class", "answer")
			for m := range types.All() {
				if err := rows.Row(entityCell(m.Individual), entityCell(m.Class), table.Text(m.Answer.String())); err != nil {
					return err
				}
			}
			return types.Err()
		},
	}
}
