package cli

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/ontokern/ontokern/internal/source"
)

// graphFlag is --graph for a command that has a flag of that name itself. An IRI tells which is meant.
type graphFlag struct {
	pflag.Value
	iri *string
}

func (g graphFlag) Set(value string) error {
	if !strings.Contains(value, ":") {
		return g.Value.Set(value)
	}
	*g.iri = value
	return nil
}

func (r *run) storeFlags(f flagSet) {
	store := &r.options.Store
	f.StringVar(&store.URL, "endpoint", "", "also read from the SPARQL endpoint at `URL`; FILE may then be left out")
	if own := f.Lookup("graph"); own != nil {
		own.Value, own.Usage = graphFlag{own.Value, &store.Graph}, own.Usage+"; or the IRI of the endpoint's graph"
	} else {
		f.StringVar(&store.Graph, "graph", "", "read the endpoint's graph with this `IRI`")
	}
	f.inputVar(&store.Construct, "construct", "read what this CONSTRUCT `QUERY` gives at the endpoint, or the one in this file")
}

// openStore reads the query, and takes the credentials from the environment, where other users cannot see them.
func (r *run) openStore(ctx context.Context) (err error) {
	store := &r.options.Store
	if store.URL == "" && store.Graph+store.Construct != "" {
		return errors.New("a graph's IRI and --construct need --endpoint")
	}
	if store.Construct != "" && !strings.Contains(store.Construct, "{") {
		store.Construct, _, err = source.ReadText(ctx, store.Construct)
	}
	store.Graph = strings.Trim(store.Graph, "<>")
	store.Token, store.User, store.Password = os.Getenv("ONTOKERN_ENDPOINT_TOKEN"), os.Getenv("ONTOKERN_ENDPOINT_USER"), os.Getenv("ONTOKERN_ENDPOINT_PASSWORD")
	return err
}

// inputs returns the names of FILE..., and then that of the endpoint.
func (r *run) inputs() []string {
	if r.options.Store.URL == "" {
		return r.files
	}
	return append(slices.Clip(r.files), r.options.Store.Name())
}
