package cli

import (
	"cmp"
	"context"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/table"
)

func queryCommand() *command {
	var (
		options    ontokern.QueryOptions
		expression string
		classes    classFlags
	)
	return &command{
		use:   "query FILE... -q EXPR",
		short: "List who is in a class expression, and who is not",
		long: `List the individuals that are in a class expression, and those that are not.

With --classes, or where the ontology has no individuals, list the classes that
are proved to be its subclasses.`,
		example: `  ontokern query examples/zoo.ttl -q "Animal and not Bird" --proved
  ontokern query examples/zoo.ttl -q "eats only Plant" --classes`,
		learns: true,
		flags: func(f flagSet) {
			f.StringVarP(&expression, "query", "q", "", "a class expression `EXPR` in the Manchester syntax")
			f.BoolVar(&options.Proved, "proved", false, "leave suggestions out")
			minConfidenceVar(f, &options.MinConfidence)
			classes.declare(f)
			decisionsVar(f)
			f.require("query")
		},
		run: func(ctx context.Context, r *run) error {
			load := r.loadDecided
			if options.Proved || classes.given() {
				load = r.load
			}
			o, err := load(ctx)
			if err != nil {
				return err
			}
			if classes.given() || !o.HasIndividuals() {
				return classes.query(ctx, r, o, expression)
			}
			members, err := o.Query(ctx, expression, options)
			if members == nil || err != nil && ctx.Err() == nil { // the proved rows outlast a time limit on the suggestions
				return err
			}
			rows := r.table("individual", "answer", "basis", "confidence", "reason")
			for _, m := range members.Proved {
				basis, confidence := table.Text(string(ontokern.Proved)), table.Number(1)
				if m.Answer == ontokern.Undecided {
					basis, confidence = table.Cell{}, table.Cell{}
				}
				_ = rows.Row(entityCell(m.Individual), table.Text(m.Answer.String()), basis, confidence, table.Cell{})
			}
			for _, m := range members.Suggested {
				answer := table.Text(verdict(m.Member).String())
				_ = rows.Row(entityCell(m.Individual), answer, table.Text(string(ontokern.Suggested)), table.Number(m.Confidence), table.Text(m.Reason))
			}
			return cmp.Or(err, members.Err())
		},
	}
}

// verdict words a guess as the answer that it guesses at.
func verdict(member bool) ontokern.Answer {
	if member {
		return ontokern.Yes
	}
	return ontokern.No
}
