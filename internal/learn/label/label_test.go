package label

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/learn/learntest"
	"github.com/ontokern/ontokern/internal/owl"
)

// labelled gives each individual the number of the first expression that it is in, or else their count.
func labelled(w learntest.World, expressions ...string) (individuals []owl.IndividualID, labels []int) {
	evaluator := w.Graph.NewEvaluator()
	for u := range owl.IndividualID(w.Graph.Len()) {
		label := slices.IndexFunc(expressions, func(e string) bool { return evaluator.Extension(w.Parse(e)).Has(u) })
		if label < 0 {
			label = len(expressions)
		}
		individuals, labels = append(individuals, u), append(labels, label)
	}
	return individuals, labels
}

func accuracy(t *testing.T, m *Model, w learntest.World, expressions ...string) float64 {
	individuals, labels := labelled(w, expressions...)
	right := 0.0
	for i, p := range learntest.Must(m.Predict(t.Context(), w.Graph, individuals))(t) {
		if p.Label == labels[i] {
			right++
		}
	}
	return right / float64(len(labels))
}

func TestAStoredModelLabelsAnotherOntology(t *testing.T) {
	expressions := []string{"Female and hasChild some Male", "age some xsd:integer[< 30]"}
	w, other := learntest.Know(t, learntest.Kin(1, 150)), learntest.Know(t, learntest.Kin(2, 100))
	individuals, labels := labelled(w, expressions...)
	m, score, err := Train(t.Context(), w.Graph, individuals, labels, []string{"a", "b", "c"}, Options{Steps: 2500})
	if err != nil || score.Accuracy() < 0.9 {
		t.Fatalf("accuracy %v, error %v", score.Accuracy(), err)
	}
	var file bytes.Buffer
	if err := m.Write(&file); err != nil {
		t.Fatal(err)
	}
	read := learntest.Must(Read(&file))(t)
	for id, f := range m.features {
		if got := read.features[id].Text(owl.Text); got != f.Text(owl.Text) {
			t.Fatalf("%s comes back as %s", f.Text(owl.Text), got)
		}
	}
	if before, after := accuracy(t, m, other, expressions...), accuracy(t, read, other, expressions...); after != before || after < 0.9 {
		t.Errorf("accuracy %v before storing, and %v after", before, after)
	}
}

func TestShuffledLabelsScoreAtChance(t *testing.T) {
	const runs = 4
	w, mean := learntest.Know(t, learntest.Kin(1, 100)), 0.0
	for seed := range uint64(runs) {
		individuals, labels := labelled(w)
		for i, place := range fit.Shuffled(fit.SeedFor(seed, "labels"), len(labels)) {
			labels[i] = place % 2
		}
		m, score, err := Train(t.Context(), w.Graph, individuals, labels, []string{"a", "b"}, Options{Steps: 1000, Seed: seed})
		if err != nil {
			t.Fatal(err)
		}
		if mean += score.Accuracy() / runs; m.Definitions() != nil {
			t.Errorf("seed %d: noise has a definition", seed)
		}
	}
	if mean > 0.56 {
		t.Errorf("mean accuracy %v", mean)
	}
}

func TestTheSampleOfVersion1StillWorks(t *testing.T) {
	const path, mothers = "testdata/version1.model", "Female and Parent"
	if os.Getenv("UPDATE_SAMPLE") != "" {
		w := learntest.Know(t, learntest.Kin(1, 30))
		individuals, labels := labelled(w, mothers)
		m, _, _ := Train(t.Context(), w.Graph, individuals, labels, []string{"mother", "other"}, Options{})
		_ = m.Write(learntest.Must(os.Create(path))(t))
	}
	sample := string(learntest.Must(os.ReadFile(path))(t))
	if got := accuracy(t, learntest.Must(Read(strings.NewReader(sample)))(t), learntest.Know(t, learntest.Kin(5, 60)), mothers); got < 0.95 {
		t.Errorf("accuracy %v", got)
	}
	for text, want := range map[string]string{
		sample[:len(sample)/2]:                                   "damaged",
		strings.Replace(sample, `"mother"`, `"father"`, 1):       "damaged",
		strings.Replace(sample, `"version":1`, `"version":2`, 1): "newer",
		"":                    "not a model",
		"individual\tlabel\n": "not a model",
	} {
		if _, err := Read(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}
