package types

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/ontokern/ontokern/internal/learn/learntest"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/testenv"
)

// BenchmarkBaseline ranks ten types for everyone in each real graph, beside the ridge regression that comes with the
// public data. Both times are on the clock, and include reading.
func BenchmarkBaseline(b *testing.B) {
	python, root := testenv.Python(b, "scipy"), testenv.Data(b, "typing")
	for _, folder := range learntest.Must(os.ReadDir(root))(b) {
		b.Run(folder.Name(), func(b *testing.B) {
			graph, out := filepath.Join(root, folder.Name(), "input.nt.gz"), filepath.Join(b.TempDir(), "rows.tsv")
			var ours, theirs [][2]string
			for b.Loop() {
				in := loaded(b, graph)
				ours = nil
				for _, c := range learntest.Must(in.List(b.Context(), &Proposer, proposal.Request{Top: 10}))(b) {
					ours = append(ours, [2]string{c.Key("").Subject, c.Key("").Object})
				}
			}
			start := time.Now()
			baseline := exec.Command(python, filepath.Join(root, "../../baseline"), "suggest", graph, "--top", "10", "--min-confidence", "0", "--format", "tsv", "-o", out)
			if text, err := baseline.CombinedOutput(); err != nil {
				b.Fatalf("%v: %s", err, text)
			}
			b.ReportMetric(time.Since(start).Seconds()/(b.Elapsed().Seconds()/float64(b.N)), "times-as-fast")
			theirs = cells(b, out)
			hidden := cells(b, filepath.Join(root, folder.Name(), "hidden.tsv.gz"))
			b.ReportMetric(meanReciprocalRank(ours, hidden), "mrr")
			b.ReportMetric(meanReciprocalRank(theirs, hidden), "baseline-mrr")
		})
	}
}

func cells(b *testing.B, path string) (rows [][2]string) {
	file := learntest.Must(source.Open(path))(b)
	defer file.Close()
	for line := range strings.Lines(string(learntest.Must(io.ReadAll(file))(b))) {
		rows = append(rows, [2]string(strings.Fields(line)))
	}
	return rows[1:]
}

// meanReciprocalRank does not count one hidden type against another.
func meanReciprocalRank(ranked, hidden [][2]string) (mean float64) {
	right, wrongBefore := map[[2]string]bool{}, map[string]float64{}
	for _, cell := range hidden {
		right[cell] = true
	}
	for _, cell := range ranked {
		if right[cell] {
			mean += 1 / (1 + wrongBefore[cell[0]]) / float64(len(hidden))
		} else {
			wrongBefore[cell[0]]++
		}
	}
	return mean
}
