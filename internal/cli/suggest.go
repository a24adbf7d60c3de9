package cli

import (
	"context"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/table"
)

func suggestCommand() *command {
	var options ontokern.SuggestOptions
	return &command{
		use:   "suggest FILE...",
		short: "List the types that individuals probably lack",
		long: `Suggest learns each class from its known members, and lists the types that
individuals probably lack, most confident first, each with a reason.

A suggestion is a guess about what the ontology neither proves nor refutes.
All listed suggestions together are consistent with it. "evaluate --hide 0.2"
tells how good they are on this ontology.`,
		example: `  ontokern suggest zoo.ttl
  ontokern suggest zoo.ttl --class Bird --min-confidence 0.9 -o birds.ttl`,
		learns: true, proposes: true, formats: axiomFormats,
		flags: func(f flagSet) {
			minConfidenceVar(f, &options.MinConfidence)
			f.StringArrayVar(&options.Classes, "class", nil, "list only suggestions of this class `NAME` (repeatable)")
			f.IntVar(&options.Top, "top", 0, "list at most `N` suggestions for each subject")
			f.BoolVar(&options.Implied, "implied", false, "also list the unproved superclasses of what is suggested")
		},
		run: func(ctx context.Context, r *run) error {
			o, err := r.load(ctx)
			if err != nil {
				return err
			}
			suggestions, err := o.Suggest(ctx, options)
			if err != nil {
				return err
			}
			if syntax, ok := r.syntax(); ok {
				return o.WriteSuggestions(r.out, syntax, suggestions)
			}
			rows := r.table("individual", "class", "confidence", "reason")
			for _, s := range suggestions {
				if err := rows.Row(entityCell(s.Individual), entityCell(s.Class), table.Number(s.Confidence), table.Text(s.Reason)); err != nil {
					return err
				}
			}
			return nil
		},
	}
}

func minConfidenceVar(f flagSet, least *float64) {
	f.Float64Var(least, "min-confidence", ontokern.DefaultMinConfidence, "leave out guesses below this probability `P`")
}
