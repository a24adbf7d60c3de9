package ontokern

import (
	"context"

	"github.com/ontokern/ontokern/internal/edit"
	"github.com/ontokern/ontokern/internal/review"
)

// A Patch is a change to one file. It prints as a unified diff, and its Write method replaces the file.
type Patch = edit.Patch

// Patches returns the edits that write the accepted decisions of some decisions files into the ontology's own files.
// Each has been read back, and changes exactly those axioms. Nothing is written yet.
func (o *Ontology) Patches(ctx context.Context, decisions ...string) ([]Patch, error) {
	history, err := review.Read(decisions)
	if err != nil {
		return nil, err
	}
	model := o.model
	if o.reduced {
		if model, err = o.files().Read(ctx); err != nil {
			return nil, err
		}
	}
	return review.Patches(ctx, model, o.input().Settings, o.files(), history)
}

func (o *Ontology) files() edit.Files {
	files := edit.Files{Options: o.options.reading()}
	for _, d := range o.model.Documents {
		if !d.Imported {
			files.Paths = append(files.Paths, d.Path)
		}
	}
	return files
}
