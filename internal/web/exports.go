package web

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/danielgtaylor/huma/v2"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/mapping"
)

var syntaxes = map[string]ontokern.Syntax{".ttl": ontokern.Turtle, ".owl": ontokern.RDFXML, ".ofn": ontokern.Functional, ".robot.tsv": ontokern.ROBOT}

// exports returns the writer of each file by its name.
func (s Server) exports() map[string]func(io.Writer) error {
	files := map[string]func(io.Writer) error{}
	matches := func(name string, withRejected bool, write func(mapping.Between, io.Writer, []mapping.Pair) error) {
		files[name] = func(w io.Writer) error {
			between, pairs, err := s.Review.Matches()
			if err != nil {
				return err
			}
			return write(between, w, slices.DeleteFunc(pairs, func(p mapping.Pair) bool { return p.Standing == mapping.Rejected && !withRejected }))
		}
	}
	files["parents.obo"] = func(w io.Writer) error { return s.Review.WriteAdditions(w, ontokern.OBO, ontokern.ParentQueue) }
	matches("matches.rdf", false, mapping.Between.WriteAlignment)
	matches("matches.sssom.tsv", true, func(b mapping.Between, w io.Writer, pairs []mapping.Pair) error {
		return b.WriteSSSOM(w, pairs, s.Metadata)
	})
	for extension, syntax := range syntaxes {
		files["additions"+extension] = func(w io.Writer) error { return s.Review.WriteAdditions(w, syntax) }
		files["removals"+extension] = func(w io.Writer) error { return s.Review.WriteRemovals(w, syntax) }
		matches("matches"+extension, false, func(b mapping.Between, w io.Writer, pairs []mapping.Pair) error {
			return b.WriteAxioms(w, pairs, syntax)
		})
	}
	return files
}

type download struct {
	ContentType        string `header:"Content-Type"`
	ContentDisposition string `header:"Content-Disposition"`
	Body               []byte
}

func (s Server) exportCalls(api huma.API) {
	files := s.exports()
	register(api, "GET exports/{name}", "A file of what was accepted", func(_ context.Context, in *struct {
		Name string `path:"name"`
	}) (*download, error) {
		if files[in.Name] == nil {
			return nil, fmt.Errorf("the export %q is %w; there are %s", in.Name, ontokern.ErrNotFound, slices.Sorted(maps.Keys(files)))
		}
		var content bytes.Buffer
		err := files[in.Name](&content)
		return &download{"text/plain; charset=utf-8", `attachment; filename="` + in.Name + `"`, content.Bytes()}, atOnce(err)
	})
}
