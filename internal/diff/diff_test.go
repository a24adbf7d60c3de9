package diff

import (
	"context"
	"path/filepath"
	"testing"
	"time"

	"github.com/ontokern/ontokern/internal/load"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/reason"
	"github.com/ontokern/ontokern/internal/testenv"
)

func read(tb testing.TB, path string) *proposal.Input {
	o, err := load.Files(tb.Context(), []string{path}, load.Options{})
	if err != nil {
		tb.Fatal(err)
	}
	return proposal.NewInput(o, proposal.Settings{}, func(ctx context.Context) (*reason.Reasoner, error) { return reason.New(ctx, o, reason.Options{}) })
}

func classify(tb testing.TB, in *proposal.Input) *reason.Hierarchy {
	r, err := in.Reasoner(tb.Context())
	if err != nil {
		tb.Fatal(err)
	}
	h, err := r.Hierarchy(tb.Context())
	if err != nil {
		tb.Fatal(err)
	}
	return h
}

func histories(tb testing.TB) []string { return testenv.Glob(tb, testenv.Data(tb, "history"), "*") }

func TestParentsAreThoseOfTheTwoHierarchies(t *testing.T) {
	for _, folder := range histories(t) {
		versions := map[Change]*proposal.Input{Lost: read(t, folder+"/old.obo.gz"), Gained: read(t, folder+"/new.obo.gz")}
		direct, all := map[Change]map[[2]string]bool{}, map[Change]map[[2]string]bool{}
		empty := map[string]bool{} // such a class is under every other
		for change, in := range versions {
			h, classes := classify(t, in), in.Ontology.Classes
			direct[change], all[change] = map[[2]string]bool{}, map[[2]string]bool{}
			for c := range owl.ClassID(classes.Len()) {
				if h.Empty(c) {
					empty[string(classes.At(c))] = true
				}
				for _, p := range h.Parents(c) {
					direct[change][[2]string{string(classes.At(c)), string(classes.At(p))}] = true
				}
				for _, p := range append(h.Supers(c), h.Equivalents(c)...) {
					all[change][[2]string{string(classes.At(c)), string(classes.At(p))}] = true
				}
			}
		}
		report, err := Of(t.Context(), versions[Lost], versions[Gained], Never)
		if err != nil {
			t.Fatal(err)
		}
		other := map[Change]Change{Gained: Lost, Lost: Gained}
		for _, row := range report.Rows {
			if link := [2]string{row.Subject.IRI, row.Object.IRI}; row.Kind == Parent {
				if !direct[row.Change][link] || all[other[row.Change]][link] || len(row.Causes) == 0 {
					t.Errorf("%s: %+v", folder, row)
				}
				delete(direct[row.Change], link)
			}
		}
		for change, links := range direct {
			for link := range links {
				if !all[other[change]][link] && !empty[link[0]] {
					t.Errorf("%s: %v is not listed as %s", folder, link, change)
				}
			}
		}
	}
}

// BenchmarkHistories reads and compares each pair of releases, beside reading and classifying the two.
func BenchmarkHistories(b *testing.B) {
	for _, folder := range histories(b) {
		b.Run(filepath.Base(folder), func(b *testing.B) {
			var own, plain time.Duration
			for b.Loop() {
				start := time.Now()
				if _, err := Of(b.Context(), read(b, folder+"/old.obo.gz"), read(b, folder+"/new.obo.gz"), Auto); err != nil {
					b.Fatal(err)
				}
				own, start = own+time.Since(start), time.Now()
				classify(b, read(b, folder+"/old.obo.gz"))
				classify(b, read(b, folder+"/new.obo.gz"))
				plain += time.Since(start)
			}
			b.ReportMetric(float64(own)/float64(plain), "×classifying")
		})
	}
}
