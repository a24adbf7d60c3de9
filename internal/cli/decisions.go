package cli

import (
	"context"
	"errors"
	"io/fs"
	"os"

	"github.com/ontokern/ontokern"
)

// decisionsVar declares --decisions for a command that reads them.
func decisionsVar(f flagSet) {
	f.inputVar(&f.run.decisionsPath, "decisions", "learn from the review decisions in `FILE`; \"\" reads none (default: <first FILE>.decisions.tsv, if it exists)")
}

// decisions returns the path of --decisions, or else of the default file where it exists, or else "".
func (r *run) decisions() (string, error) {
	if r.flags.Changed("decisions") || r.files[0] == "-" {
		return r.decisionsPath, nil
	}
	path := ontokern.DecisionsPath(r.files[0])
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return path, r.reads(path)
}

// loadDecided is load for a command that learns from decisions.
func (r *run) loadDecided(ctx context.Context) (*ontokern.Ontology, error) {
	path, err := r.decisions()
	if err != nil {
		return nil, err
	}
	o, err := r.load(ctx)
	if err != nil || path == "" {
		return o, err
	}
	return o.WithDecisions(ctx, path)
}

func (r *run) decidedMatches(ontologies []*ontokern.Ontology) ([]ontokern.Mapping, error) {
	path, err := r.decisions()
	if err != nil || path == "" {
		return nil, err
	}
	return ontokern.ReadMatchDecisions(path, ontologies)
}
