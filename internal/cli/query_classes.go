package cli

import (
	"context"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/table"
)

// classFlags turn a query from individuals to classes.
type classFlags struct{ classes, direct, subclasses, superclasses, equivalents bool }

func (c *classFlags) declare(f flagSet) {
	f.BoolVar(&c.classes, "classes", false, "list classes instead of individuals: the subclasses, unless others are asked for")
	f.BoolVar(&c.subclasses, "subclasses", false, "list the subclasses")
	f.BoolVar(&c.superclasses, "superclasses", false, "list the superclasses")
	f.BoolVar(&c.equivalents, "equivalents", false, "list the equivalent classes")
	f.BoolVar(&c.direct, "direct", false, "list only the nearest subclasses and superclasses")
}

func (c *classFlags) given() bool { return *c != classFlags{} }

func (c *classFlags) query(ctx context.Context, r *run, o *ontokern.Ontology, expression string) error {
	options := ontokern.ClassOptions{Direct: c.direct}
	for relation, wanted := range map[ontokern.Relation]bool{ontokern.Subclass: c.subclasses, ontokern.Superclass: c.superclasses, ontokern.Equivalent: c.equivalents} {
		if wanted {
			options.Relations = append(options.Relations, relation)
		}
	}
	classes, err := o.QueryClasses(ctx, expression, options)
	if err != nil {
		return err
	}
	rows := r.table("class", "answer", "relation")
	for _, related := range classes.Related {
		_ = rows.Row(entityCell(related.Class), table.Text(related.Answer.String()), table.Text(string(related.Relation)))
	}
	return classes.Err()
}
