package ontokern

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/learn/learntest"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/testenv"
)

// BenchmarkParents reads a part of the Gene Ontology, learns from it, and lists five parents for every term.
func BenchmarkParents(b *testing.B) {
	file := learntest.Must(source.Open(testenv.Data(b, "similarity/go-basic.obo.gz")))(b)
	defer file.Close()
	text := string(learntest.Must(io.ReadAll(file))(b))
	for _, percent := range []int{10, 25, 50, 100} {
		b.Run(fmt.Sprint(percent, "%"), func(b *testing.B) {
			part, terms := partOfOBO(text, percent)
			path := filepath.Join(b.TempDir(), "part.obo")
			if err := os.WriteFile(path, []byte(part), 0o600); err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				stage(b, "all", func() {
					o := learntest.Must(Load(b.Context(), []string{path}, LoadOptions{}))(b)
					rows := learntest.Must(o.SuggestParents(b.Context(), SuggestOptions{Top: 5}))(b)
					b.ReportMetric(float64(len(rows)), "rows")
				})
			}
			b.ReportMetric(float64(terms), "terms")
		})
	}
}

// partOfOBO keeps a share of the live terms, chosen at random with all that they link to.
func partOfOBO(text string, percent int) (part string, terms int) {
	stanzas, byID := strings.Split(text, "\n\n"), map[string]int{}
	var live []int
	for i, stanza := range stanzas {
		if rest, ok := strings.CutPrefix(stanza, "[Term]\nid: "); ok {
			id, _, _ := strings.Cut(rest, "\n")
			if byID[id] = i; !strings.Contains(stanza, "\nis_obsolete: true") {
				live = append(live, i)
			}
		}
	}
	links, kept := regexp.MustCompile(`\n(?:is_a:|relationship: \S+) (\S+)`), make([]bool, len(stanzas))
	var keep func(i int)
	keep = func(i int) {
		if !kept[i] {
			kept[i], terms = true, terms+1
			for _, link := range links.FindAllStringSubmatch(stanzas[i], -1) {
				keep(byID[link[1]])
			}
		}
	}
	for _, at := range fit.Shuffled(1, len(live)) {
		if 100*terms < percent*len(live) {
			keep(live[at])
		}
	}
	for _, i := range byID {
		if !kept[i] {
			stanzas[i] = ""
		}
	}
	return strings.Join(slices.DeleteFunc(stanzas, func(s string) bool { return s == "" }), "\n\n"), terms
}

// BenchmarkSuspect lists the suspects of each ontology with planted types, and checks it.
func BenchmarkSuspect(b *testing.B) {
	eachTask(b, []string{"planted"}, func(b *testing.B, task string) {
		for b.Loop() {
			o := learntest.Must(Load(b.Context(), []string{filepath.Join(task, "input.ttl.gz")}, LoadOptions{}))(b)
			stage(b, "check", func() { learntest.Must(o.Check(b.Context(), CheckOptions{}))(b) })
			stage(b, "suspect", func() {
				rows := learntest.Must(o.Suspects(b.Context(), SuspectOptions{DefaultMinConfidence}))(b)
				b.ReportMetric(float64(len(rows)), "rows")
			})
		}
	})
}
