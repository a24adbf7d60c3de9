package cli

import (
	"context"
	"errors"
	"io"
	"slices"
)

func applyCommand() *command {
	var dryRun bool
	return &command{
		use:   "apply FILE...",
		short: "Write the accepted decisions of a review into the ontology's own files",
		long: `Apply writes what was accepted on the review page into the files themselves, in
their style and order, and changes no other line. They may be in OBO, functional
syntax, Turtle, N-Triples or RDF/XML.

The new text is read back first. A file is replaced, in one step, only if
exactly the accepted axioms have changed. A second run changes nothing.`,
		example: "  ontokern apply zoo.ttl --dry-run\n  ontokern apply zoo.ttl",
		flags: func(f flagSet) {
			decisionsVar(f)
			f.BoolVar(&dryRun, "dry-run", false, "print the patch, and write nothing")
		},
		formats: []*format{formatText},
		run: func(ctx context.Context, r *run) error {
			paths, err := r.decisions()
			if slices.Contains(r.files, "-") || r.options.Store.URL != "" {
				return errors.New("apply changes files only; for a store, the review page exports a SPARQL Update")
			} else if err != nil {
				return err
			} else if len(paths) == 0 {
				return errors.New("there are no decisions to apply: make some with `ontokern serve`, or name their file with --decisions")
			}
			o, err := r.load(ctx)
			if err != nil {
				return err
			}
			patches, err := o.Patches(ctx, paths...)
			if err == nil && len(patches) == 0 {
				r.noticef("nothing to change: the files have all accepted decisions")
			}
			for _, patch := range patches {
				if dryRun {
					_, err = io.WriteString(r.out, patch.String())
				} else if err = patch.Write(); err == nil {
					r.noticef("changed %s", patch.Path)
				}
				if err != nil {
					break
				}
			}
			return err
		},
	}
}
