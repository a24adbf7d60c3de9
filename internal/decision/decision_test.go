package decision

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"
)

const sample = "testdata/version-1.decisions.tsv"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func row(subject string) Decision {
	return Decision{Key: Key{Types, subject, "C"}, Verdict: Accepted, Confidence: 0.5, Time: time.Unix(0, 0).UTC()}
}

func add(f *File, rows ...Decision) error {
	return f.Append(func() ([]Decision, error) { return rows, nil })
}

func fileWith(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "d.tsv")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func wantSubjects(t *testing.T, path string, want ...string) {
	t.Helper()
	var got []string
	for _, d := range must(Read(path)).History {
		got = append(got, d.Subject)
	}
	if !slices.Equal(got, want) {
		t.Errorf("the file holds %q, want %q", got, want)
	}
}

func TestSampleOfVersion1(t *testing.T) {
	history := must(Read(sample)).History
	var got []string
	for _, d := range Standing(history) {
		got = append(got, fmt.Sprint(d.Verdict, " ", d.Queue, " ", d.SubjectLabel))
	}
	if want := []string{"accepted types okapi", "rejected parents Prey", "accepted suspects ostrich", "rejected matches =Plant"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	path := filepath.Join(t.TempDir(), "d.tsv")
	if err := add(must(Create(path)), history...); err != nil {
		t.Fatal(err)
	}
	if written := must(os.ReadFile(path)); string(written) != string(must(os.ReadFile(sample))) {
		t.Errorf("written again, the sample is\n%s", written)
	}
}

func TestAnyTextComesBack(t *testing.T) {
	text := rapid.StringOf(rapid.SampledFrom([]rune("\\tn\t\r\n=-@\"# Zé")))
	rapid.Check(t, func(t *rapid.T) {
		d := row("s" + text.Draw(t, "subject"))
		d.SubjectLabel, d.Reason = text.Draw(t, "label"), text.Draw(t, "reason")
		if got, _, err := parse("d", string(appendRow([]byte(header), d))); err != nil || !slices.Equal(got, []Decision{d}) {
			t.Fatalf("got %+v, %v", got, err)
		}
	})
}

func TestEveryCutKeepsTheWholeRows(t *testing.T) {
	text, all := string(must(os.ReadFile(sample))), must(Read(sample)).History
	path := fileWith(t, "")
	for n := range len(text) {
		want := slices.Clone(all[:max(0, strings.Count(text[:n+1], "\n")-2)])
		if got, _, err := parse(path, text[:n]); err != nil || !slices.Equal(got, want) {
			t.Fatalf("cut at %d: %d rows, want %d; %v", n, len(got), len(want), err)
		}
		if n%13 != 0 && text[n] != '\n' {
			continue
		}
		if err := errors.Join(os.WriteFile(path, []byte(text[:n]), 0o666), add(must(Create(path)), row("next"))); err != nil {
			t.Fatal(err)
		}
		if got := must(Read(path)).History; !slices.Equal(got, append(want, row("next"))) {
			t.Fatalf("cut at %d and continued: %+v", n, got)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	text, want := string(must(os.ReadFile(sample))), Standing(must(Read(sample)).History)
	for name, variant := range map[string]string{
		"Windows":     "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"),
		"comments":    strings.Replace(text, "\nrejected", "\n\n# checked twice\nrejected", 1),
		"retyped":     strings.ReplaceAll(text, "accepted\t", " Accepted \t"),
		"power cut":   text + "accepted\ttyp\x00\x00",
		"joined":      text + text,
		"spreadsheet": `"` + strings.Replace(text, "\n", "\"\t\t\t\n", 1),
	} {
		if f, err := Read(fileWith(t, variant)); err != nil || !slices.Equal(Standing(f.History), want) {
			t.Errorf("%s: %+v, %v", name, f.History, err)
		}
	}
}

func TestFaultsAreNamedAndTheFileIsLeftAlone(t *testing.T) {
	good := string(appendRow(nil, row("a")))
	for text, want := range map[string]string{
		"@prefix : <x> .":                                                       ":1: this is no decisions file",
		strings.Replace(header, "1", "2", 1):                                    ":1: these decisions have version 2",
		strings.Replace(header, "\ttime", "\ttime\tnote", 1):                    ":2: the columns must be",
		header + strings.Replace(good, "T00:00:00Z\n", " 00:00", 1):             ":3: the time",
		header + "<<<<<<< HEAD\n" + good:                                        ":3: a merge left a conflict",
		header + good[:20] + "\n" + good:                                        ":3: a decision has 10 cells",
		header + strings.Replace(good, "0.5", "NaN", 1):                         ":3: the confidence",
		header + strings.TrimSpace(strings.Replace(good, "accepted", "yes", 1)): `:3: the verdict "yes"`,
	} {
		path := fileWith(t, text)
		if _, err := Create(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
		if string(must(os.ReadFile(path))) != text {
			t.Errorf("%q was changed", text)
		}
	}
}

func TestWritersShareAFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "d.tsv")
	var writers sync.WaitGroup
	for range 4 {
		writers.Go(func() {
			f := must(Create(path))
			for range 10 {
				if err := f.Append(func() ([]Decision, error) { return []Decision{row(fmt.Sprint(len(f.History)))}, nil }); err != nil {
					t.Error(err)
				}
			}
		})
	}
	writers.Wait()
	if n := len(Standing(must(Read(path)).History)); n != 40 {
		t.Errorf("%d different rows, want 40", n)
	}
}

func TestAReplacedOrDeletedFile(t *testing.T) {
	path := fileWith(t, "")
	f, other := must(Create(path)), fileWith(t, string(appendRow([]byte(header), row("pulled"))))
	err := f.Append(func() ([]Decision, error) {
		_ = os.Rename(other, path) // only the first time
		return []Decision{row("a")}, nil
	})
	if err != nil {
		t.Fatal(err)
	}
	wantSubjects(t, path, "pulled", "a")

	if err := errors.Join(os.Remove(path), f.Refresh(), add(f, row("b"))); err != nil {
		t.Fatal(err)
	}
	wantSubjects(t, path, "pulled", "a", "b")
}
