package review

import (
	"context"

	"github.com/ontokern/ontokern/internal/decision"
	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/edit"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/propose"
)

// Patches returns the edits that write the accepted decisions of a history into some files, which hold the ontology o.
// A decision that no longer fits it is left out, with a notice.
func Patches(ctx context.Context, o *owl.Ontology, settings proposal.Settings, files edit.Files, history []decision.Decision) ([]edit.Patch, error) {
	settings.Reasoning.Strict = false
	given := proposal.NewInput(o, settings, nil)
	checked, err := (&Checker{Given: given}).Check(ctx, history)
	if err != nil {
		return nil, err
	}
	if _, stale := checked.Counts(); stale > 0 {
		given.Noticef("not written: %s in conflict with the ontology as it is now; the review page shows why", display.Plural(stale, "decision"))
	}
	change := accepted(checked.valid())
	for _, d := range decision.Current(history) {
		if p := propose.Find(d.Queue); p != nil && p.Mapping != nil && d.Verdict == decision.Accepted {
			for _, kind := range p.Terms[0].Kinds {
				if o.Has(owl.Entity{Kind: kind, IRI: owl.IRI(d.Subject.IRI)}) {
					change.Add = append(change.Add, d.Change.Add...)
				}
			}
		}
	}
	return files.Plan(ctx, o, change.Add, change.Remove)
}

// Patches returns the edits that write the accepted decisions into the ontology's files as they are now.
func (r *Review) Patches(ctx context.Context) ([]edit.Patch, error) {
	if _, err := r.Proofs(); err != nil {
		return nil, err
	}
	o, err := r.options.Files.Read(ctx)
	if err != nil {
		return nil, err
	}
	return Patches(ctx, o, r.Given.Settings, r.options.Files, r.checked.Load().history)
}
