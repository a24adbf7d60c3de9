package load_test

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ontokern/ontokern/internal/load"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/sparse"
	"github.com/ontokern/ontokern/internal/testenv"
)

var offline = load.Options{SkipMissingImports: true}

func open(tb testing.TB, options load.Options, paths ...string) *owl.Ontology {
	tb.Helper()
	o, err := load.Files(tb.Context(), paths, options)
	if err != nil {
		tb.Fatal(err)
	}
	return o
}

func parse(tb testing.TB, text string) *owl.Ontology {
	tb.Helper()
	o, err := load.Reader(tb.Context(), "input", strings.NewReader(text), offline)
	if err != nil {
		tb.Fatalf("%v\n%.2000s", err, text)
	}
	return o
}

func glob(tb testing.TB, patterns ...string) (paths []string) {
	tb.Helper()
	for _, pattern := range patterns {
		paths = append(paths, testenv.Glob(tb, testenv.Data(tb, "."), pattern)...)
	}
	return paths
}

// files writes pairs of name and content into a new folder.
func files(tb testing.TB, pairs ...string) (dir string) {
	tb.Helper()
	dir = tb.TempDir()
	for pair := range slices.Chunk(pairs, 2) {
		path := filepath.Join(dir, pair[0])
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			tb.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(pair[1]), 0o644); err != nil {
			tb.Fatal(err)
		}
	}
	return dir
}

func unpacked(tb testing.TB, path string) string {
	tb.Helper()
	f, err := source.Open(path)
	if err != nil {
		tb.Fatal(err)
	}
	defer f.Close()
	text, err := io.ReadAll(f)
	if err != nil {
		tb.Fatal(err)
	}
	return string(text)
}

func statements(o *owl.Ontology) (all []owl.Statement) {
	for _, s := range o.Logical() {
		all = append(all, s)
	}
	return all
}

func notes(o *owl.Ontology) (all []owl.Statement) {
	for _, subject := range o.NoteSubjects() {
		for _, n := range o.Notes(subject) {
			all = append(all, owl.Statement{Axiom: owl.AnnotationAssertion{Property: n.Property, Subject: subject, Value: n.Value}, Annotations: n.Annotations})
		}
	}
	return all
}

var blankNode = regexp.MustCompile(`\b_:[^\s)]+`)

// texts spells statements with their annotations, sorted, and with all blank nodes alike.
func texts(all []owl.Statement) (lines []string) {
	for _, s := range all {
		var parts []string
		for _, a := range s.Annotations {
			parts = append(parts, owl.Text(a))
		}
		slices.Sort(parts)
		line := strings.Join(append([]string{owl.Text(s.Axiom)}, slices.Compact(parts)...), " ")
		if strings.Contains(line, "_:") {
			line = blankNode.ReplaceAllString(line, "_:x")
		}
		lines = append(lines, line)
	}
	slices.Sort(lines)
	return lines
}

func logical(o *owl.Ontology) []string { return texts(statements(o)) }

func same(tb testing.TB, what string, got, want []string) {
	tb.Helper()
	only := func(these, those []string) []string {
		these = slices.DeleteFunc(slices.Clone(these), func(line string) bool {
			return sparse.Has(those, line)
		})
		return these[:min(len(these), 3)]
	}
	if !slices.Equal(got, want) {
		tb.Errorf("%s: %d axioms, want %d\n extra: %s\n missing: %s", what, len(got), len(want),
			strings.Join(only(got, want), "\n  "), strings.Join(only(want, got), "\n  "))
	}
}

// owlapi runs testdata/OwlApi.java, and returns its output for each file.
func owlapi(tb testing.TB, mode string, paths ...string) []string {
	tb.Helper()
	var stderr bytes.Buffer
	command := testenv.Java(tb, testenv.OWLAPI(), append([]string{"testdata/OwlApi.java", mode}, paths...)...)
	command.Stderr = &stderr
	out, err := command.Output()
	if err != nil {
		tb.Fatalf("OWLAPI: %v\n%.3000s", err, &stderr)
	}
	results := strings.Split(strings.TrimSuffix(string(out), "\x00"), "\x00")
	if len(results) < len(paths) {
		tb.Fatalf("OWLAPI gave %d results for %d files", len(results), len(paths))
	}
	return results
}
