package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/table"
)

func suggestCommand() *command {
	var options ontokern.SuggestOptions
	var parents bool
	return &command{
		use:   "suggest FILE...",
		short: "List the types that individuals, or the parents that classes, probably lack",
		long: `Suggest learns each class from its known members, and lists the types that
individuals probably lack, most confident first, each with a reason. With
--parents it learns from the links between classes, and lists the superclasses
that classes probably lack.

A suggestion is a guess about what the ontology neither proves nor refutes.
All listed suggestions together are consistent with it. "evaluate --hide 0.2"
tells how good they are on this ontology.`,
		example: `  ontokern suggest zoo.ttl
  ontokern suggest zoo.ttl --class Bird --min-confidence 0.9 -o birds.ttl
  ontokern suggest go.obo --parents -o parents.obo`,
		learns: true, proposes: true, formats: slices.Concat(axiomFormats, []*format{formatOBO}),
		flags: func(f flagSet) {
			f.BoolVar(&parents, "parents", false, "list missing superclasses of classes")
			minConfidenceVar(f, &options.MinConfidence)
			decisionsVar(f)
			f.StringArrayVar(&options.Classes, "class", nil, "list only suggestions of this class `NAME`, or with --parents for it (repeatable)")
			f.IntVar(&options.Top, "top", 0, "list at most `N` suggestions for each subject")
			f.BoolVar(&options.Implied, "implied", false, "also list the unproved superclasses of what is suggested")
		},
		run: func(ctx context.Context, r *run) error {
			if r.format == formatOBO && !parents {
				return errors.New("OBO stanzas hold no types of individuals; add --parents, or choose another format")
			}
			o, err := r.loadDecided(ctx)
			if err != nil {
				return err
			}
			if parents {
				return listParents(ctx, r, o, options)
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

func listParents(ctx context.Context, r *run, o *ontokern.Ontology, options ontokern.SuggestOptions) error {
	suggestions, err := o.SuggestParents(ctx, options)
	if err != nil {
		return err
	}
	if syntax, ok := r.syntax(); ok {
		return o.WriteParents(r.out, syntax, suggestions)
	}
	rows := r.table("class", "parent", "confidence", "reason")
	for _, s := range suggestions {
		if err := rows.Row(entityCell(s.Class), entityCell(s.Parent), table.Number(s.Confidence), table.Text(s.Reason)); err != nil {
			return err
		}
	}
	return nil
}

func minConfidenceVar(f flagSet, least *float64) {
	f.Float64Var(least, "min-confidence", ontokern.DefaultMinConfidence, "leave out guesses below this probability `P`")
}
