package ontokern

import (
	"context"

	"github.com/ontokern/ontokern/internal/check"
	"github.com/ontokern/ontokern/internal/load"
	"github.com/ontokern/ontokern/internal/propose"
)

// CheckOptions add tests to [Ontology.Check].
type CheckOptions struct {
	// Entails names a file whose logical axioms must follow. It is read with the ontology's
	// declarations, and its anonymous individuals mean "some individual".
	Entails string
	// Equivalences fails the check if two classes are equivalent and no equivalence axiom states it.
	Equivalences bool
	// AllowUnused accepts that consistency stays unproved only because of axioms that cannot be used.
	AllowUnused bool
	// FailOn fails the check if a problem is of this level or a more severe one: "error", "warning" or "info". By default none does.
	FailOn check.Level
}

// ErrUnchecked is wrapped by [Report.Err] if consistency is unproved only because of axioms that cannot be used.
var ErrUnchecked = check.ErrUnchecked

// The parts of a check's result.
type (
	// A Report is the verdict on an ontology as it was given. A nil answer is undecided, or was not asked for.
	Report = check.Report
	// Contents tells what was read.
	Contents = check.Contents
	// A Clash is one contradiction.
	Clash = check.Clash
	// An EmptyClass can have no member.
	EmptyClass = check.EmptyClass
	// A Document is a file that was read.
	Document = check.Document
	// Counts are the sizes of an ontology.
	Counts = check.Counts
	// Unused lists the statements that take no full part in reasoning for one cause.
	Unused = check.Unused
)

// Check tells what was read, finds every contradiction and every empty class, and explains them.
func (o *Ontology) Check(ctx context.Context, options CheckOptions) (report *Report, err error) {
	run := check.Options{Reasoning: o.reasoning(), Equivalences: options.Equivalences, AllowUnused: options.AllowUnused, FailOn: options.FailOn, Blame: propose.Blame(o.input())}
	if options.Entails != "" {
		reading := o.options.reading()
		reading.Declarations, reading.Store = o.model, Store{}
		if run.Entails, err = load.Files(ctx, []string{options.Entails}, reading); err != nil {
			return nil, err
		}
	}
	return check.Run(ctx, o.model, run)
}
