package similarity

import (
	"math"
	"strconv"
	"testing"

	"github.com/ontokern/ontokern/internal/hierarchy"
	"github.com/ontokern/ontokern/internal/load"
	"github.com/ontokern/ontokern/internal/spectral"
	"github.com/ontokern/ontokern/internal/table"
	"github.com/ontokern/ontokern/internal/testenv"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func geneOntology(tb testing.TB) *hierarchy.Graph {
	o, err := load.Files(tb.Context(), []string{testenv.Data(tb, "similarity/go-basic.obo.gz")}, load.Options{})
	must(tb, err)
	g, err := hierarchy.New(tb.Context(), o, hierarchy.Options{Relations: hierarchy.PartOf(o)})
	must(tb, err)
	return g
}

// biologicalProcess returns the adjacency of GO's largest namespace.
func biologicalProcess(tb testing.TB) *spectral.Sparse {
	g := geneOntology(tb)
	var terms numbering
	var edges []spectral.Entry
	for _, t := range g.Live() {
		for _, link := range g.Parents(t) {
			if g.Namespace(t) == "biological_process" {
				edges = append(edges, spectral.Entry{Row: terms.add(t), Column: terms.add(link.Parent), Value: 1})
			}
		}
	}
	return spectral.Adjacency(len(terms.items), edges)
}

func TestReferenceEigenvalues(t *testing.T) {
	records, err := table.ReadFile(testenv.Data(t, "similarity/reference/bp_laplacian_eigenvalues.tsv"),
		table.Column{Name: "combinatorial"}, table.Column{Name: "sym_normalised"})
	must(t, err)
	graph := biologicalProcess(t)
	for column, a := range []*spectral.Sparse{graph.Laplacian(), normalisedLaplacian(graph)} {
		e, err := spectral.Smallest(t.Context(), a, len(records))
		must(t, err)
		for i, r := range records {
			want, err := strconv.ParseFloat(r.Fields[column], 64)
			if must(t, err); !(math.Abs(e.Values[i]-want) <= 1e-10) {
				t.Errorf("column %d, eigenvalue %d: got %.12f, want %.12f", column, i, e.Values[i], want)
			}
		}
	}
}

// normalisedLaplacian returns D^(−½) (D − A) D^(−½), with D = diag(Ae). An isolated vertex has a row of zeros.
func normalisedLaplacian(s *spectral.Sparse) *spectral.Sparse {
	degrees := s.Degrees()
	return s.Laplacian().Map(func(e spectral.Entry) float64 {
		if e.Value == 0 {
			return 0
		}
		return e.Value / math.Sqrt(degrees[e.Row]*degrees[e.Column])
	})
}
