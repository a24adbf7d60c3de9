package cli

import (
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ontokern/ontokern/internal/load"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/testenv"
)

// BenchmarkTypes times whole runs. Konclude gets the ontology with a named complement C__NOT of each
// class C, so that its realization holds the same table. A run of it that is cut off counts as the limit.
func BenchmarkTypes(b *testing.B) {
	const limit = time.Minute
	konclude := testenv.Peer(b, "Konclude")
	for _, probe := range testenv.Glob(b, testenv.Data(b, "abox"), "*", "konclude.owx.gz") {
		name := filepath.Base(filepath.Dir(probe))
		b.Run(name, func(b *testing.B) {
			folder := b.TempDir()
			input, theirTable, ourTable := unpack(b, probe), filepath.Join(folder, "out.owx"), filepath.Join(folder, "out.tsv")
			ontologies, _ := filepath.Glob(filepath.Join(filepath.Dir(probe), name+".*"))
			fastest := func(program string, arguments ...string) time.Duration {
				best := limit
				for run := 0; run < 3 && (run == 0 || best < limit/10); run++ {
					ctx, cancel := context.WithTimeout(b.Context(), limit)
					start := time.Now()
					if err := exec.CommandContext(ctx, program, arguments...).Run(); err != nil && ctx.Err() == nil {
						b.Fatal(program, ": ", err)
					}
					best = min(best, time.Since(start))
					cancel()
				}
				return best
			}
			for b.Loop() {
				theirs, ours := fastest(konclude, "realization", "-w", "2", "-i", input, "-o", theirTable), fastest("ontokern", "types", ontologies[0], "-o", ourTable)
				b.ReportMetric(float64(ours), "ns/op")
				b.ReportMetric(theirs.Seconds(), "peer-s")
				b.ReportMetric(theirs.Seconds()/ours.Seconds(), "times-faster")
				if theirs < limit {
					compareTables(b, ourTable, theirTable)
				}
			}
		})
	}
}

func unpack(b *testing.B, path string) string {
	file, err := source.Open(path)
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	text, err := io.ReadAll(file)
	plain := filepath.Join(b.TempDir(), strings.TrimSuffix(filepath.Base(path), ".gz"))
	if err != nil || os.WriteFile(plain, text, 0o600) != nil {
		b.Fatal("cannot unpack ", path, err)
	}
	return plain
}

// compareTables fails on a cell that only Konclude proves. It counts the others, since on wine Konclude
// misses some that HermiT confirms.
func compareTables(b *testing.B, ours, theirs string) {
	realized, err := load.Files(b.Context(), []string{theirs}, load.Options{})
	if err != nil {
		b.Fatal(err)
	}
	var want []string
	for _, f := range realized.Types {
		individual, answer := realized.Individuals.At(f.Individual), "yes"
		class, negated := strings.CutSuffix(string(realized.Classes.At(f.Class)), "__NOT")
		if negated {
			answer = "no"
		}
		if !individual.Anonymous() && !owl.IRI(class).Builtin() {
			want = append(want, string(individual)+"\t"+class+"\t"+answer+"\n")
		}
	}
	text, err := os.ReadFile(ours)
	got := slices.Sorted(slices.Values(slices.Collect(strings.Lines(string(text)))[1:]))
	for _, cell := range want {
		if _, found := slices.BinarySearch(got, cell); !found {
			b.Fatalf("only Konclude has %q: %v", cell, err)
		}
	}
	b.ReportMetric(float64(len(got)-len(want)), "cells-only-ours")
}
