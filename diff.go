package ontokern

import (
	"context"

	"github.com/ontokern/ontokern/internal/diff"
	"github.com/ontokern/ontokern/internal/load"
)

type (
	// Differences lists what one version of an ontology has gained and lost beside another.
	Differences = diff.Report
	// Suggesting says when [Ontology.Diff] adds suggestions: "auto", "always" or "never".
	Suggesting = diff.Suggesting
)

// LoadRevision is [Load] for a file of a git working copy, as a revision has it and its imports.
func LoadRevision(ctx context.Context, revision, path string, options LoadOptions) (*Ontology, error) {
	model, err := load.Revision(ctx, revision, path, options.reading())
	if err != nil {
		return nil, err
	}
	o := &Ontology{model: model, options: options}
	o.reportReading()
	return o.ignoring(ctx, options.Ignore)
}

// Diff compares the ontology with a later version: its terms and axioms, and all that follows from them. Its
// suggestions heed some decisions files.
func (o *Ontology) Diff(ctx context.Context, later *Ontology, suggesting Suggesting, decisions ...string) (*Differences, error) {
	history, err := o.readDecisions(decisions)
	if err != nil {
		return nil, err
	}
	return diff.Of(ctx, o.input(), later.input(), suggesting, history...)
}
