package web_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/ontokern/ontokern/internal/browse"
	"github.com/ontokern/ontokern/internal/testenv"
)

// BenchmarkCarcinogenesis times whole requests over loopback, once the work in the background is done.
// The ontology lacks no type, so every fifth atom loses its own.
func BenchmarkCarcinogenesis(b *testing.B) {
	packed := must(os.ReadFile(testenv.Data(b, "abox/carcinogenesis/carcinogenesis.owl.gz")))
	text := string(must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(packed))))))
	text = regexp.MustCompile(`<[\w-]+( rdf:about="#d\d+_\d*[05]">\s*<charge.*\s*)</[\w-]+>`).ReplaceAllString(text, "<Atom$1</Atom>")
	s := serve(b, write(b, filepath.Join(b.TempDir(), "carcinogenesis.owl"), text))
	s.text("queues/parents")
	iri := func(name string) string { return url.QueryEscape(get[[]browse.Hit](s, "search?q="+name)[0].IRI) }
	rows, atom, compound := s.proposals("types?limit=10000"), iri("Atom"), iri("d1")
	b.Logf("%d suggested types", len(rows))
	for _, c := range [][2]string{
		{"status", "status"},
		{"overview", "overview"},
		{"tree", "classes?parent=" + atom},
		{"queue", "queues/types"},
		{"evidence", "queues/types/dossier?subject=" + rows[0].Subject.IRI + "&object=" + rows[0].Object.IRI},
		{"class", "entity?kind=class&iri=" + atom},
		{"members", "members?offset=5000&iri=" + atom},
		{"individual", "entity?kind=individual&iri=" + compound},
		{"proof", "proof?kind=individual&q=Atom&iri=" + iri("d1_1")},
		{"similar", "similar?kind=individual&iri=" + compound},
		{"search", "search?q=d1"},
		{"completion", "complete?q=hasAtom+some+c"},
		{"map", "map?kind=individual"},
	} {
		b.Run(c[0], func(b *testing.B) {
			s.text(c[1])
			for b.Loop() {
				s.text(c[1])
			}
		})
	}
	b.Run("query", func(b *testing.B) {
		for n := 0; b.Loop(); n++ { // in turn, since the last answer is kept
			s.text("query?q=hasAtom+some+" + []string{"Carbon", "Chlorine"}[n%2])
		}
	})
	b.Run("accept", func(b *testing.B) {
		for n := 0; b.Loop(); n++ {
			if status, answer, err := s.send(http.MethodPost, "api/decisions", choice("accepted", rows[n%len(rows)].Key())); status != http.StatusOK {
				b.Fatal(answer, err)
			}
		}
	})
}
