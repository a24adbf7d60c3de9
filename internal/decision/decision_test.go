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

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
)

var samples = []string{"testdata/version-1.decisions.tsv", "testdata/version-2.decisions.tsv"}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func about(kind proposal.Kind, c proposal.Change) Decision {
	d := Decision{Verdict: Accepted, Time: time.Unix(0, 0).UTC()}
	key := c.Key(kind)
	d.Queue, d.Subject.IRI, d.Property.IRI, d.Object.IRI, d.Change, d.Confidence = kind, key.Subject, key.Property, key.Object, c, 0.5
	return d
}

func typed(subject string) Decision {
	return about("types", proposal.Adding(owl.ClassAssertion{Class: owl.Class("x:C"), Individual: owl.Individual("x:" + subject)}))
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

// written returns a file with just these decisions.
func written(rows ...Decision) string { return contents{separator: '\t'}.with(rows).text }

func wantHistory(t *testing.T, path string, want ...Decision) {
	t.Helper()
	if f, err := Read(path); err != nil || written(f.History...) != written(want...) {
		t.Errorf("the file holds\n%s\nwant\n%s\n%v", written(f.History...), written(want...), err)
	}
}

func TestASampleOfVersion1OpensWholeAndCanBeAddedTo(t *testing.T) {
	const zoo = "http://example.org/zoo#"
	text := string(must(os.ReadFile(samples[0])))
	path := fileWith(t, text)
	f := must(Create(path))
	var got []string
	for _, d := range Current(f.History) {
		got = append(got, strings.ReplaceAll(fmt.Sprintf("%s %s %s +%s -%s %v %q", d.Verdict, d.Queue, d.Subject.Label,
			proposal.Text(d.Change.Add), proposal.Text(d.Change.Remove), d.Confidence, d.Reason[:min(12, len(d.Reason))]), zoo, ""))
	}
	want := []string{
		`accepted types okapi +ClassAssertion(<Mammal> <okapi>) - 0.95 "coveredBy va"`,
		`rejected parents Prey +SubClassOf(<Prey> <Animal>) - 0.6 ""`,
		`accepted suspects ostrich +ClassAssertion(<Bird> <ostrich>) -ClassAssertion(<Mammal> <ostrich>) 0.99 "first\tsecond"`,
		`rejected matches =Plant +AnnotationAssertion(<` + owl.SKOS + `exactMatch> <Plant> <http://example.org/town#Factory>) - 0.7 ""`,
	}
	if !slices.Equal(got, want) || string(must(os.ReadFile(path))) != text {
		t.Errorf("got %q\nwant %q, and the file as it was", got, want)
	}
	link := about("links", proposal.Adding(owl.ObjectPropertyAssertion{Property: owl.ObjectProperty("x:p").Forward(), Subject: "x:a", Object: "x:b"}))
	all := slices.Concat(f.History, []Decision{link, typed("a")})
	if err := errors.Join(add(f, link), add(must(Create(path)), typed("a"))); err != nil {
		t.Fatal(err)
	}
	wantHistory(t, path, all...)
	after := string(must(os.ReadFile(path)))
	if !strings.HasPrefix(after, text) || strings.Count(after, signature) != 2 {
		t.Errorf("the file became\n%s", after)
	}
	// A merge with a branch that still writes version 1.
	wantHistory(t, fileWith(t, after+strings.SplitAfter(text, "\n")[2]), append(all, all[0])...)
}

func TestASampleOfVersion2IsWrittenAgainAsItIs(t *testing.T) {
	if got := written(must(Read(samples[1])).History...); got != string(must(os.ReadFile(samples[1]))) {
		t.Errorf("written again, the sample is\n%s", got)
	}
}

func TestAnyTextComesBack(t *testing.T) {
	text := rapid.StringOf(rapid.SampledFrom([]rune("\\tn\t\r\n=-@\"#,; Zé")))
	rapid.Check(t, func(t *rapid.T) {
		d := about("values", proposal.Adding(owl.DataPropertyAssertion{Property: "x:p", Subject: "x:a", Value: owl.String(text.Draw(t, "value"))}))
		d.Subject.Label, d.Reason = text.Draw(t, "label"), text.Draw(t, "reason")
		file := contents{separator: rapid.SampledFrom([]rune("\t,;")).Draw(t, "separator")}.with([]Decision{d}).text
		if got, err := parse("d", file); err != nil || written(got.history...) != written(d) {
			t.Fatalf("%s\ngives %+v, %v", file, got, err)
		}
	})
}

func TestEveryCutKeepsTheWholeRows(t *testing.T) {
	text := string(must(os.ReadFile(samples[0]))) + string(must(os.ReadFile(samples[1])))
	all, path := must(parse("d", text)).history, fileWith(t, "")
	for n := range len(text) {
		want := slices.Clone(all[:strings.Count(text[:n+1], "Z\n")])
		if got, err := parse(path, text[:n]); err != nil || written(got.history...) != written(want...) {
			t.Fatalf("cut at %d: %+v, want %d rows; %v", n, got, len(want), err)
		}
		if n%29 != 0 && text[n] != '\n' {
			continue
		}
		if err := errors.Join(os.WriteFile(path, []byte(text[:n]), 0o666), add(must(Create(path)), typed("next"))); err != nil {
			t.Fatal(err)
		}
		wantHistory(t, path, append(want, typed("next"))...)
	}
}

// rearranged returns a file with its cells quoted, in reverse order, after a column of notes.
func rearranged(text, separator string) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		cells := append(strings.Split(strings.TrimSuffix(line, "\n"), "\t"), "my\nnote")
		slices.Reverse(cells)
		if len(cells) == 2 {
			cells[0] = ""
		}
		for i, cell := range cells {
			cells[i] = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
		}
		b.WriteString(strings.Join(cells, separator) + "\r\n")
	}
	return b.String()
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for _, sample := range samples {
		text, want := string(must(os.ReadFile(sample))), Current(must(Read(sample)).History)
		for name, variant := range map[string]string{
			"Windows":        "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"),
			"old Mac":        strings.ReplaceAll(text, "\n", "\r"),
			"UTF-16":         must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)),
			"UTF-16BE":       must(unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(text)),
			"decimal commas": strings.ReplaceAll(text, "\t0.", "\t0,"),
			"comments":       strings.Replace(text, "\nrejected", "\n\n# checked twice\nrejected", 1),
			"retyped":        strings.ReplaceAll(text, "accepted\t", " Accepted \t"),
			"power cut":      text + "accepted\ttyp\x00\x00",
			"joined":         text + text,
			"no last end":    strings.TrimSpace(text),
			"spreadsheet":    `"` + strings.Replace(text, "\n", "\"\t\t\t\n", 1),
			"rearranged":     rearranged(text, "\t"),
			"semicolons":     rearranged(text, ";"),
		} {
			path := fileWith(t, variant)
			f, err := Create(path)
			if err == nil {
				err = add(f, typed("é"))
			}
			if err == nil {
				f, err = Read(path)
			}
			if err != nil || written(Current(f.History)...) != written(append(want, typed("é"))...) {
				t.Errorf("%s, %s: %v", sample, name, err)
			}
		}
	}
}

func TestFaultsAreNamedAndTheFileIsLeftAlone(t *testing.T) {
	header := written()
	good := strings.TrimPrefix(written(typed("a")), header)
	for text, want := range map[string]string{
		"@prefix : <x> .":                                                       ":1: this is no decisions file",
		strings.Replace(header, "2", "3", 1):                                    ":1: these decisions have version 3",
		strings.Replace(header, "\tqueue", "", 1):                               ":2: the header must have",
		header + strings.Replace(good, "T00:00:00Z\n", " 00:00", 1):             ":3: the time",
		header + "<<<<<<< HEAD\n" + good:                                        ":3: a merge left a conflict",
		header + good[:16] + "\n" + good:                                        ":3: a decision needs",
		header + strings.Replace(good, "0.5", "NaN", 1):                         ":3: the confidence",
		header + strings.Replace(good, "\tx:C", "\tx:D", 1):                     ":3: the cells subject",
		header + strings.Replace(good, ">)", ">", 1):                            ":3: under add",
		header + strings.Replace(good, "Z\n", "Z\t\"a note\n", 1) + good:        ":3: a quotation mark",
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
				if err := f.Append(func() ([]Decision, error) { return []Decision{typed(fmt.Sprint(len(f.History)))}, nil }); err != nil {
					t.Error(err)
				}
			}
		})
	}
	writers.Wait()
	if n := len(Current(must(Read(path)).History)); n != 40 {
		t.Errorf("%d different rows, want 40", n)
	}
}

func TestAReplacedOrDeletedFile(t *testing.T) {
	path := fileWith(t, "")
	f, other := must(Create(path)), fileWith(t, written(typed("pulled")))
	err := f.Append(func() ([]Decision, error) {
		_ = os.Rename(other, path) // only the first time
		return []Decision{typed("a")}, nil
	})
	if err != nil {
		t.Fatal(err)
	}
	wantHistory(t, path, typed("pulled"), typed("a"))

	if err := errors.Join(os.Remove(path), f.Refresh(), add(f, typed("b"))); err != nil {
		t.Fatal(err)
	}
	wantHistory(t, path, typed("pulled"), typed("a"), typed("b"))
}

func TestOfSeveralFilesTheLatestDecisionCounts(t *testing.T) {
	early, late := typed("a"), typed("a")
	late.Verdict, late.Time = Rejected, early.Time.Add(time.Hour)
	for _, histories := range [][][]Decision{{{early}, {late}}, {{late}, nil, {early}}} {
		if got := Current(Merge(histories...)); len(got) != 1 || got[0].Verdict != Rejected {
			t.Errorf("got %+v", got)
		}
	}
}

func FuzzDecisions(f *testing.F) {
	for _, sample := range samples {
		text := string(must(os.ReadFile(sample)))
		f.Add(text)
		f.Add(rearranged(text, ";"))
	}
	f.Fuzz(func(t *testing.T, text string) {
		read, err := parse("d", text)
		if err != nil {
			return
		}
		if again, err := parse("d", read.with([]Decision{typed("a")}).text); err == nil && len(again.history) != len(read.history)+1 {
			t.Errorf("%d rows and one more make %d", len(read.history), len(again.history))
		}
	})
}
