//go:build unix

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
	"syscall"
	"testing"
	"time"

	"github.com/ontokern/ontokern/internal/annotation"
	"github.com/ontokern/ontokern/internal/hierarchy"
	"github.com/ontokern/ontokern/internal/spectral"
	"github.com/ontokern/ontokern/internal/testenv"
)

// cpuSeconds sums over all cores. Ratios of it hold on a busy machine, and give no credit for using more cores than the peer.
func cpuSeconds(b *testing.B) float64 {
	var usage syscall.Rusage
	must(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()).Seconds()
}

// sciPy runs a script of testdata on some entries, and returns the CPU time of its timed part, and its result.
func sciPy(b *testing.B, script string, entries []spectral.Entry, k int) (seconds, result float64) {
	var text bytes.Buffer
	for _, e := range entries {
		fmt.Fprintln(&text, e.Row, e.Column, e.Value)
	}
	path := filepath.Join(b.TempDir(), "entries.txt")
	must(b, os.WriteFile(path, text.Bytes(), 0o600))
	b.Setenv("OPENBLAS_NUM_THREADS", "1") // its threads spin, which slows it badly on a busy machine
	out, err := exec.Command(testenv.Python(b, "scipy"), filepath.Join("testdata", script), path, strconv.Itoa(k)).Output()
	must(b, err)
	_, err = fmt.Sscan(string(out), &seconds, &result)
	must(b, err)
	return seconds, result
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
			start := cpuSeconds(b)
			for b.Loop() {
				e, err := spectral.Smallest(b.Context(), a, k)
				if must(b, err); !(math.Abs(e.Values[k-1]-want) <= 1e-8) {
					b.Fatalf("got %v, and SciPy %v", e.Values[k-1], want)
				}
			}
			ours := (cpuSeconds(b) - start) / float64(b.N)
			b.ReportMetric(ours, "cpu-s")
			b.ReportMetric(peer, "scipy-cpu-s")
			b.ReportMetric(peer/ours, "times-faster")
		})
	}
	run("combinatorial", graph.Laplacian())
	run("normalised", normalisedLaplacian(graph))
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
	start, clock := cpuSeconds(b), time.Now()
	mean := rank(b, Jaccard(closures, ic))
	simGIC, elapsed := cpuSeconds(b)-start, time.Since(clock)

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
			b.ReportMetric(peer, "cpu-s")
			b.ReportMetric(peer/simGIC, "times-simgic")
			b.ReportMetric(peer/elapsed.Seconds(), "times-simgic-by-clock") // SciPy's product uses one core
		}
	})
	run := func(name string, m Measure) {
		b.Run(name, func(b *testing.B) {
			start := cpuSeconds(b)
			for b.Loop() {
				rank(b, m)
			}
			ours := (cpuSeconds(b) - start) / float64(b.N)
			b.ReportMetric(ours, "cpu-s")
			b.ReportMetric(ours/simGIC, "times-simgic")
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
