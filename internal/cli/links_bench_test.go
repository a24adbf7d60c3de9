//go:build linux

package cli

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/ontokern/ontokern/internal/testenv"
)

// cost runs a program, and returns its processor time in seconds and its peak memory in MiB.
func cost(b *testing.B, program string, arguments ...string) (seconds, mib float64) {
	command := exec.CommandContext(b.Context(), program, arguments...)
	if out, err := command.CombinedOutput(); err != nil {
		b.Fatalf("%s: %v: %s", program, err, out)
	}
	usage := command.ProcessState.SysUsage().(*syscall.Rusage)
	return (command.ProcessState.UserTime() + command.ProcessState.SystemTime()).Seconds(), float64(usage.Maxrss) / 1024
}

// BenchmarkLinks lists the missing links of a graph, beside the plain kernel ridge regression that comes with the data.
func BenchmarkLinks(b *testing.B) {
	python, baseline := testenv.Python(b, "scipy"), filepath.Join(testenv.Data(b, "links"), "..", "..", "baseline")
	for _, name := range []string{"umls", "wikidata"} {
		b.Run(name, func(b *testing.B) {
			arguments := []string{"suggest", testenv.Data(b, "links/"+name+"/input.nt.gz"), "--links", "--format", "tsv", "-o", filepath.Join(b.TempDir(), "out.tsv")}
			for b.Loop() {
				seconds, mib := cost(b, "ontokern", arguments...)
				peerSeconds, peerMiB := cost(b, python, append([]string{baseline}, arguments...)...)
				for unit, x := range map[string]float64{"cpu-s": seconds, "MiB": mib, "peer-cpu-s": peerSeconds, "peer-MiB": peerMiB} {
					b.ReportMetric(x, unit)
				}
			}
		})
	}
}

// BenchmarkLinksGrowth does so for ten copies of a graph, which share the individuals that have a hundred links or more.
func BenchmarkLinksGrowth(b *testing.B) {
	const copies, hub = 10, 100
	small, folder := unpack(b, testenv.Data(b, "links/wikidata/input.nt.gz")), b.TempDir()
	text, err := os.ReadFile(small)
	if err != nil {
		b.Fatal(err)
	}
	var triples [][]string
	uses := map[string]int{}
	for line := range strings.Lines(string(text)) {
		t := strings.Fields(line)
		triples = append(triples, t)
		uses[t[2]]++
	}
	var large bytes.Buffer
	for n := range copies {
		own := func(name string) string { return fmt.Sprintf("%s-%d>", strings.TrimSuffix(name, ">"), n) }
		for _, t := range triples {
			object := t[2]
			if uses[object] < hub {
				object = own(object)
			}
			fmt.Fprintln(&large, own(t[0]), t[1], object, ".")
		}
	}
	path, out := filepath.Join(folder, "large.nt"), filepath.Join(folder, "out.tsv")
	if err := os.WriteFile(path, large.Bytes(), 0o600); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		seconds, mib := cost(b, "ontokern", "suggest", small, "--links", "-o", out)
		moreSeconds, moreMiB := cost(b, "ontokern", "suggest", path, "--links", "-o", out)
		b.ReportMetric(moreSeconds, "cpu-s")
		b.ReportMetric(moreSeconds/seconds, "times-the-time")
		b.ReportMetric(moreMiB/mib, "times-the-memory")
	}
}
