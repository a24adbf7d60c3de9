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

// Patches returns the edits that write the accepted decisions of a history into the files as they are now. A decision
// that no longer fits them is left out, with a notice.
func Patches(ctx context.Context, in *proposal.Input, files edit.Files, history []decision.Decision) ([]edit.Patch, error) {
	o, err := files.Read(ctx)
	if err != nil {
		return nil, err
	}
	given := in.With(o)
	given.Other, given.Reasoning.Strict = nil, false
	checked, err := (&Checker{Given: given}).Check(ctx, history)
	if err != nil {
		return nil, err
	}
	if _, stale := checked.Counts(); stale > 0 {
		in.Noticef("not written: %s that no longer fit the ontology; the review page shows why", display.Plural(stale, "decision"))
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

// Patches returns the edits that write the accepted decisions into the ontology's files.
func (r *Review) Patches(ctx context.Context) ([]edit.Patch, error) {
	if _, err := r.Proofs(); err != nil {
		return nil, err
	}
	return Patches(ctx, r.Given, r.options.Files, r.checked.Load().history)
}
