package web

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"sync"

	"github.com/danielgtaylor/huma/v2"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/mapping"
)

var syntaxes = map[string]ontokern.Syntax{".ttl": ontokern.Turtle, ".owl": ontokern.RDFXML, ".ofn": ontokern.Functional, ".nt": ontokern.NTriples, ".robot.tsv": ontokern.ROBOT}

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
	files["axioms.shacl.ttl"] = func(w io.Writer) error { return s.Review.WriteAdditions(w, ontokern.SHACL, ontokern.AxiomQueue) }
	files["changes.ru"] = s.Review.WriteUpdate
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

// A Patch is a unified diff of some files. Its digest names it.
type Patch struct {
	Files  []string `json:"files"`
	Text   string   `json:"text"`
	Digest string   `json:"digest"`
}

func patchOf(patches []ontokern.Patch) Patch {
	all := Patch{Files: []string{}}
	for _, p := range patches {
		all.Files, all.Text = append(all.Files, p.Path), all.Text+p.String()
	}
	all.Digest = fmt.Sprintf("%x", sha256.Sum256([]byte(all.Text)))
	return all
}

type download struct {
	ContentType        string `header:"Content-Type"`
	ContentDisposition string `header:"Content-Disposition"`
	Body               []byte
}

func (s Server) exportCalls(api huma.API) {
	handle(api, "GET patch", "The edits that would write what was accepted into the ontology's files", func(ctx context.Context, _ *struct{}) (Patch, error) {
		patches, err := s.Review.Patches(ctx)
		return patchOf(patches), err
	})
	var applying sync.Mutex
	handle(api, "POST apply", "Make those edits, if they are still the ones that were shown", func(ctx context.Context, in *struct {
		Body struct {
			Digest string `json:"digest"`
		}
	}) (Patch, error) {
		applying.Lock()
		defer applying.Unlock()
		patches, err := s.Review.Patches(ctx)
		if err != nil {
			return Patch{}, atOnce(err)
		} else if patchOf(patches).Digest != in.Body.Digest {
			return Patch{}, refusal(http.StatusConflict, "the files or the decisions have changed since the patch was shown")
		}
		for _, p := range patches {
			if err := p.Write(); err != nil {
				return Patch{}, err
			}
		}
		return patchOf(patches), nil
	})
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
