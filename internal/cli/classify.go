package cli

import (
	"cmp"
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/table"
)

func classifyCommand() *command {
	var (
		equivalents bool
		profile     = "dl"
	)
	return &command{
		use:   "classify FILE...",
		short: "List each class's direct superclasses",
		long: `List each class's direct superclasses other than owl:Thing, as stated or
inferred. A class that can have no member has the parent owl:Nothing. With -o
and an ontology's extension, such as .ttl, it writes the inferred axioms.`,
		example: "  ontokern classify examples/zoo.ttl\n  ontokern classify go.obo -o inferred.ttl",
		formats: slices.Concat(axiomFormats, []*format{formatOBO}),
		flags: func(f flagSet) {
			f.BoolVar(&equivalents, "equivalents", false, "add a row with the basis 'equivalent' for each pair of classes with the same members")
			f.StringArrayVar(&f.run.options.Only, "only", nil, "list only the classes that start with `PREFIX` (repeatable)")
			choiceVar(f, &profile, "profile", "use only the axioms of this OWL 2 `PROFILE`", "dl", "el")
		},
		run: func(ctx context.Context, r *run) error {
			o, err := r.load(ctx)
			if err != nil {
				return err
			}
			if profile == "el" {
				o = o.WithinEL()
			}
			c, err := o.Classify(ctx)
			if err != nil {
				return err
			}
			if syntax, ok := r.syntax(); ok {
				return cmp.Or(c.WriteAxioms(r.out, syntax), c.Err())
			}
			rows := r.table("class", "parent", "basis")
			for _, s := range c.Parents {
				_ = rows.Row(entityCell(s.Class), entityCell(s.Parent), table.Text(string(s.Basis)))
			}
			if n := len(c.Equivalents); n > 0 && !equivalents {
				r.noticef("pairs of equivalent classes: %d; --equivalents lists them", n)
				return c.Err()
			}
			for _, s := range c.Equivalents {
				_ = rows.Row(entityCell(s.Class), entityCell(s.Parent), table.Text("equivalent"))
			}
			return c.Err()
		},
	}
}
