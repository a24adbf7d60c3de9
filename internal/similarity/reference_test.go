package similarity

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"testing"
	"time"

	"github.com/ontokern/ontokern/internal/annotation"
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
	for column, a := range []*spectral.Sparse{graph.Laplacian(), graph.NormalisedLaplacian()} {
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

// sciPy runs a script of testdata on some entries, and returns its own timing and its result.
func sciPy(b *testing.B, script string, entries []spectral.Entry, k int) (seconds, result float64) {
	var text bytes.Buffer
	for _, e := range entries {
		fmt.Fprintln(&text, e.Row, e.Column, e.Value)
	}
	path := filepath.Join(b.TempDir(), "entries.txt")
	must(b, os.WriteFile(path, text.Bytes(), 0o600))
	b.Setenv("OPENBLAS_NUM_THREADS", "1") // its threads spin, which slows it badly on a busy machine
	for _, python := range []string{"python3", "/usr/bin/python3"} {
		if exec.Command(python, "-c", "import scipy").Run() == nil {
			out, err := exec.Command(python, filepath.Join("testdata", script), path, strconv.Itoa(k)).Output()
			must(b, err)
			_, err = fmt.Sscan(string(out), &seconds, &result)
			must(b, err)
			return seconds, result
		}
	}
	b.Skip("needs python3 with SciPy")
	return 0, 0
}

// BenchmarkEigenvectors finds the 32 smallest eigenpairs of GO's biological_process, beside SciPy.
func BenchmarkEigenvectors(b *testing.B) {
	const k = 32
	graph := biologicalProcess(b)
	run := func(name string, a *spectral.Sparse) {
		b.Run(name, func(b *testing.B) {
			var entries []spectral.Entry
			a.Map(func(e spectral.Entry) float64 { entries = append(entries, e); return 0 })
			peer, want := sciPy(b, "eigsh.py", entries, k)
			for b.Loop() {
				e, err := spectral.Smallest(b.Context(), a, k)
				if must(b, err); !(math.Abs(e.Values[k-1]-want) <= 1e-8) {
					b.Fatalf("got %v, and SciPy %v", e.Values[k-1], want)
				}
			}
			b.ReportMetric(peer, "scipy-s")
			b.ReportMetric(peer*float64(b.N)/b.Elapsed().Seconds(), "times-faster")
		})
	}
	run("combinatorial", graph.Laplacian())
	run("normalised", graph.NormalisedLaplacian())
}

// BenchmarkNearestGenes finds the 20 nearest of each human gene: by SimGIC beside SciPy, and by other measures beside SimGIC.
func BenchmarkNearestGenes(b *testing.B) {
	const k = 20
	g := geneOntology(b)
	corpus, err := annotation.Load(b.Context(), g, []string{testenv.Data(b, "similarity/human.gaf.gz")}, annotation.Filter{ExcludeEvidence: []string{"ND"}})
	must(b, err)
	var genes []Item
	var direct, closures [][]hierarchy.Term
	for _, e := range corpus.Entities {
		if len(e.Terms) > 0 {
			genes, direct, closures = append(genes, Item(len(genes))), append(direct, e.Terms), append(closures, g.Closure(e.Terms))
		}
	}
	ic := CorpusInformation(g, closures)
	rank := func(b *testing.B, m Measure) (mean float64) {
		must(b, Nearest(b.Context(), Search{Measure: m, Queries: genes, Targets: genes, Top: k}, func(_ Item, near []Neighbour) error {
			for _, n := range near {
				mean += n.Similarity / float64(k*len(genes))
			}
			return nil
		}))
		return mean
	}
	start := time.Now()
	mean := rank(b, Jaccard(closures, ic))
	simGIC := time.Since(start).Seconds()

	b.Run("scipy", func(b *testing.B) {
		var entries []spectral.Entry
		for gene, closure := range closures {
			for _, t := range closure {
				entries = append(entries, spectral.Entry{Row: int32(gene), Column: t, Value: ic[t]})
			}
		}
		for b.Loop() {
			peer, want := sciPy(b, "simgic.py", entries, k)
			if !(math.Abs(mean-want) <= 1e-9) {
				b.Fatalf("a mean of %v, and SciPy has %v", mean, want)
			}
			b.ReportMetric(peer*1e9, "ns/op")
			b.ReportMetric(peer/simGIC, "times-simgic")
		}
	})
	run := func(name string, m Measure) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				rank(b, m)
			}
			b.ReportMetric(b.Elapsed().Seconds()/float64(b.N)/simGIC, "times-simgic")
			b.ReportMetric(peakMiB(), "peak-MiB")
		})
	}
	run("simgic", Jaccard(closures, ic))
	run("kernel", Kernel(ic, closures, direct))
	run("resnik", Combine(Resnik(g, ic), direct, BestMatchAverage))
	run("lin", Combine(Lin(g, ic), direct, BestMatchAverage))
	run("wang", Combine(Wang(g), direct, BestMatchAverage))
}

// peakMiB returns all the memory that the runtime has ever taken from the system.
func peakMiB() float64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.Sys) / (1 << 20)
}
