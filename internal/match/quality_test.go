package match

import (
	"context"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/ontokern/ontokern/internal/evaluate"
	"github.com/ontokern/ontokern/internal/load"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/syntax/alignment"
	"github.com/ontokern/ontokern/internal/table"
	"github.com/ontokern/ontokern/internal/testenv"
)

func readData(tb testing.TB, names ...string) (inputs []Input) {
	for _, name := range names {
		o, err := load.Files(tb.Context(), []string{testenv.Data(tb, name)}, load.Options{})
		if err != nil {
			tb.Fatal(err)
		}
		inputs = append(inputs, Input{Ontology: o})
	}
	return inputs
}

// A link is a source and a target.
type link = [2]owl.IRI

func report(b *testing.B, s evaluate.PairScore) {
	b.ReportMetric(s.Precision, "precision")
	b.ReportMetric(s.Recall, "recall")
	b.ReportMetric(s.F1, "f1")
}

type task struct {
	inputs    []Input
	reference []link
}

func readTasks(tb testing.TB, track string) (tasks []task) {
	folder := "mapping/" + track + "/"
	rows, err := table.ReadFile(testenv.Data(tb, folder+"pairs.tsv"), table.Column{Name: "source"}, table.Column{Name: "target"}, table.Column{Name: "reference"})
	if err != nil {
		tb.Fatal(err)
	}
	for _, row := range rows {
		file, err := os.Open(testenv.Data(tb, folder+row.Fields[2]))
		if err != nil {
			tb.Fatal(err)
		}
		cells, err := alignment.Read(tb.Context(), file.Name(), file)
		if file.Close(); err != nil {
			tb.Fatal(err)
		}
		t := task{inputs: readData(tb, folder+row.Fields[0], folder+row.Fields[1])}
		for _, c := range cells {
			t.reference = append(t.reference, link{c.Entity1, c.Entity2})
		}
		tasks = append(tasks, t)
	}
	return tasks
}

func kept(r *Result) (links []link) {
	for _, c := range r.Correspondences {
		if c.Status == Selected || c.Status == Confirmed {
			links = append(links, link{c.Source.IRI, c.Target.IRI})
		}
	}
	return links
}

// pooled scores a method on all tasks together. It may return some of the reference as not to be counted.
func pooled(tasks []task, method func(task) (found, uncounted []link)) evaluate.PairScore {
	var found, reference []link
	for _, t := range tasks {
		links, uncounted := method(t)
		out := func(l link) bool { return slices.Contains(uncounted, l) }
		found, reference = append(found, slices.DeleteFunc(links, out)...), append(reference, slices.DeleteFunc(slices.Clone(t.reference), out)...)
	}
	return evaluate.Pairs(found, nil, reference)
}

func TestQualityOnTheOAEITracks(t *testing.T) {
	for track, least := range map[string]float64{"anatomy": 0.915, "conference": 0.68} {
		s := pooled(readTasks(t, track), func(x task) ([]link, []link) { return kept(run(t, x.inputs, Options{})), nil })
		if s.F1 < least {
			t.Errorf("%s: F1 %.3f, want %v", track, s.F1, least)
		}
	}
}

// BenchmarkSteps reports the quality after each step of the method.
func BenchmarkSteps(b *testing.B) {
	type steps = []func(context.Context) error
	partly := func(options Options, choose func(*matcher) steps) func(task) ([]link, []link) {
		return func(t task) ([]link, []link) {
			m, err := newMatcher(b.Context(), t.inputs, options)
			if err != nil {
				b.Fatal(err)
			}
			r, err := m.run(b.Context(), choose(m)...)
			if err != nil {
				b.Fatal(err)
			}
			return kept(r), nil
		}
	}
	whole := func(options Options) func(task) ([]link, []link) {
		return func(t task) ([]link, []link) { return kept(run(b, t.inputs, options)), nil }
	}
	// rest counts only what is left once a person has judged 30% of the true pairs and of the false proposals.
	rest := func(tell bool) func(task) ([]link, []link) {
		return func(t task) (_, told []link) {
			var options Options
			random := rand.New(rand.NewPCG(1, 1))
			for _, l := range slices.Concat(t.reference, slices.DeleteFunc(kept(run(b, t.inputs, options)), func(l link) bool { return slices.Contains(t.reference, l) })) {
				if random.Float64() < 0.3 {
					told, options.Known = append(told, l), append(options.Known, Known{A: l[0], B: l[1], Rejected: !slices.Contains(t.reference, l)})
				}
			}
			if !tell {
				options.Known = nil
			}
			return kept(run(b, t.inputs, options)), told
		}
	}
	plain := Options{Form: NoGraph, NoRepair: true}
	for _, track := range []string{"anatomy", "conference"} {
		tasks := readTasks(b, track)
		for _, c := range []struct {
			name   string
			method func(task) ([]link, []link)
		}{
			{"same-words", partly(plain, func(m *matcher) steps { return steps{m.readNames, m.findAnchors, m.weighFirst, m.choose} })},
			{"shared-words", partly(plain, func(m *matcher) steps {
				return steps{m.readNames, m.findAnchors, m.findCandidates, m.weighFirst, m.weighAgain, m.choose}
			})},
			{"learned-words", whole(plain)},
			{"eigenvectors", whole(Options{Form: Eigenvectors, NoRepair: true})},
			{"solve", whole(Options{NoRepair: true})},
			{"repair", whole(Options{})},
			{"rest-untold", rest(false)},
			{"rest-told", rest(true)},
		} {
			b.Run(track+"/"+c.name, func(b *testing.B) {
				var s evaluate.PairScore
				for b.Loop() {
					s = pooled(tasks, c.method)
				}
				report(b, s)
			})
		}
	}
}
