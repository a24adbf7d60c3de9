package ontokern

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"runtime/metrics"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/ontokern/ontokern/internal/learn/learntest"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/testenv"
)

// stage reports the time of some work, and the most memory that the process held meanwhile.
func stage(b *testing.B, name string, work func()) {
	debug.FreeOSMemory()
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	done, peak := make(chan struct{}), make(chan uint64)
	go func() {
		var most uint64
		for running := true; running; {
			select {
			case <-done:
				running = false
			case <-time.After(2 * time.Millisecond):
			}
			metrics.Read(samples)
			most = max(most, samples[0].Value.Uint64()-samples[1].Value.Uint64())
		}
		peak <- most
	}()
	start := time.Now()
	work()
	b.ReportMetric(float64(time.Since(start).Milliseconds()), name+"-ms")
	close(done)
	b.ReportMetric(float64(<-peak>>20), name+"-MiB")
}

// eachTask runs a benchmark on each folder of some kinds of the public data.
func eachTask(b *testing.B, kinds []string, run func(b *testing.B, task string)) {
	for _, kind := range kinds {
		for _, folder := range learntest.Must(os.ReadDir(testenv.Data(b, kind)))(b) {
			b.Run(kind+"/"+folder.Name(), func(b *testing.B) {
				for b.Loop() {
					run(b, kind+"/"+folder.Name())
				}
			})
		}
	}
}

func BenchmarkSuggest(b *testing.B) {
	eachTask(b, []string{"untyped", "coarse"}, func(b *testing.B, task string) {
		var o *Ontology
		ctx, found := b.Context(), []Suggestion{}
		stage(b, "1read", func() { o = loadData(b, task+"/input.owl.gz", LoadOptions{}) })
		stage(b, "2reason", func() { learntest.Must(o.reasoner(ctx))(b) })
		stage(b, "3learn", func() { learntest.Must(o.input().Model(ctx, Kinds()[0]))(b) })
		stage(b, "4list", func() {
			found = learntest.Must(o.Suggest(ctx, SuggestOptions{MinConfidence: DefaultMinConfidence, Implied: true}))(b)
		})
		b.ReportMetric(scoreSuggestions(b, task, found), "f1")
	})
}

func BenchmarkLearn(b *testing.B) {
	eachTask(b, []string{"examples"}, func(b *testing.B, task string) {
		setup := strings.Fields(string(learntest.Must(os.ReadFile(testenv.Data(b, task+"/ontology.txt")))(b)))
		train := learntest.Must(ReadLabelled(testenv.Data(b, task+"/train.tsv")))(b)
		test := learntest.Must(ReadLabelled(testenv.Data(b, task+"/test.tsv")))(b)
		o := loadData(b, task+"/"+setup[0], LoadOptions{Ignore: setup[1:]})
		var model *Model
		stage(b, "learn", func() {
			m, report, err := o.Learn(b.Context(), train, LearnOptions{})
			model = learntest.Must(m, err)(b)
			b.ReportMetric(report.Accuracy, "cross-validated")
		})
		var names []Name
		labels, right := map[string]string{}, 0.0
		for _, e := range test {
			names, labels[e.Name.Text] = append(names, e.Name), e.Label
		}
		stage(b, "predict", func() {
			for _, p := range learntest.Must(o.Predict(b.Context(), model, names))(b) {
				if labels[p.Individual.IRI] == p.Label {
					right++
				}
			}
		})
		b.ReportMetric(right/float64(len(test)), "accuracy")
	})
}

// BenchmarkEvaluate has svm-train do the same ten folds for each class of NTN. At p = 1 the DL kernel is the
// linear one divided by 2m, plus a constant, so the peer gets sparse vectors and C = 4m/2m.
func BenchmarkEvaluate(b *testing.B) {
	program, o := testenv.Peer(b, "svm-train"), loadData(b, "abox/ntn/ntn.owl", LoadOptions{})
	k := learntest.Must(o.knowledge(b.Context()))(b)
	learntest.Must(k, k.Tabulate(b.Context()))(b)
	var e *Evaluation
	for b.Loop() {
		e = learntest.Must(o.Evaluate(b.Context(), EvaluateOptions{Protocol: PaperProtocol}))(b)
	}
	ours, path := b.Elapsed().Seconds()/float64(b.N), filepath.Join(b.TempDir(), "fold")
	sign := map[Answer]int{Yes: 1, No: -1}
	vectors := make([]string, e.Individuals)
	for u := range vectors {
		for c, column := range k.Table {
			if x := sign[column.Answer(owl.IndividualID(u))]; x != 0 {
				vectors[u] += fmt.Sprintf(" %d:%d", c+1, x)
			}
		}
	}
	var peer time.Duration
	foldOf := folds(e)
	for _, column := range k.Table {
		for fold := range e.Folds {
			var text []byte
			for u, vector := range vectors {
				if foldOf[u] != fold {
					text = append(strconv.AppendInt(text, int64(sign[column.Answer(owl.IndividualID(u))]), 10), vector+"\n"...)
				}
			}
			train := exec.Command(program, "-q", "-t", "0", "-c", "2", path, path+".model")
			if err := os.WriteFile(path, text, 0o600); err != nil || train.Run() != nil {
				b.Fatal("svm-train failed: ", err)
			}
			peer += train.ProcessState.UserTime()
		}
	}
	b.ReportMetric(peer.Seconds()/ours, "times-faster")
}

// folds returns the fold of each individual, from 0.
func folds(e *Evaluation) (folds []int) {
	for cell := range e.Predictions() {
		if cell.Class == e.Classes[0].Class {
			folds = append(folds, cell.Fold-1)
		}
	}
	return folds
}
