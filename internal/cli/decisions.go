package cli

import (
	"context"
	"os"
	"slices"

	"github.com/ontokern/ontokern"
)

// decisionsVar declares --decisions for a command that reads them.
func decisionsVar(f flagSet) {
	f.inputVar(&f.run.decisionsPath, "decisions", "heed the review decisions in `FILE`; \"\" reads none (default: each <FILE>.decisions.tsv that exists)")
}

// decisions returns the path of --decisions, or else those of the default files that exist.
func (r *run) decisions() ([]string, error) {
	paths := ontokern.FindDecisions(slices.DeleteFunc(slices.Clone(r.files), func(file string) bool {
		_, err := os.Stat(file) // standard input and a git revision have none
		return err != nil
	}))
	if r.flags.Changed("decisions") {
		paths = slices.DeleteFunc([]string{r.decisionsPath}, func(path string) bool { return path == "" })
	}
	return paths, r.reads(paths...)
}

// loadDecided is load for a command that guesses.
func (r *run) loadDecided(ctx context.Context) (*ontokern.Ontology, error) {
	paths, err := r.decisions()
	if err != nil {
		return nil, err
	}
	o, err := r.load(ctx)
	if err != nil || len(paths) == 0 {
		return o, err
	}
	return o.WithDecisions(ctx, paths...)
}

func (r *run) decidedMatches(ontologies []*ontokern.Ontology) ([]ontokern.Mapping, error) {
	paths, err := r.decisions()
	if err != nil || len(paths) == 0 {
		return nil, err
	}
	return ontokern.ReadMatchDecisions(ontologies, paths...)
}
