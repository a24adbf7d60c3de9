package reason

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ontokern/ontokern/internal/load"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/table"
	"github.com/ontokern/ontokern/internal/testenv"
)

func read(tb testing.TB, path string, declarations *owl.Ontology) *owl.Ontology {
	tb.Helper()
	o, err := load.Files(tb.Context(), []string{path}, load.Options{SkipMissingImports: true, Declarations: declarations})
	check(tb, err)
	return o
}

func tableOf(tb testing.TB, o *owl.Ontology) (*Reasoner, Table) {
	tb.Helper()
	r, err := New(tb.Context(), o, Options{})
	check(tb, err)
	answers, err := r.Table(tb.Context())
	check(tb, err)
	return r, answers
}

// wantCells compares with a list of cells. If that is whole, every other cell must be unknown.
func wantCells(t *testing.T, input, cells string, whole bool) {
	o := read(t, input, nil)
	_, answers := tableOf(t, o)
	records, err := table.ReadFile(cells, table.Column{Name: "individual"}, table.Column{Name: "class"}, table.Column{Name: "answer"})
	check(t, err)
	for _, record := range records {
		i, _ := o.Individuals.ID(owl.Individual(record.Fields[0]))
		c, _ := o.Classes.ID(owl.Class(record.Fields[1]))
		if got := answers[c].Answer(i); got.String() != record.Fields[2] {
			t.Fatalf("got %s for %q", got, record.Fields)
		}
	}
	proved := 0
	for _, column := range answers {
		if proved += column.Yes.Len() + column.No.Len(); !column.Undecided.Empty() {
			t.Fatal("some cell is undecided")
		}
	}
	if whole && o.NamedIndividuals == o.Individuals.Len() && proved != len(records) {
		t.Errorf("proved %d cells, want %d", proved, len(records))
	}
}

func TestReferenceTables(t *testing.T) {
	for name, whole := range map[string]bool{"memberships.tsv.gz": true, "cells.tsv": false} {
		lists := testenv.Glob(t, filepath.Join(testenv.Data(t, "abox"), "*", name))
		for _, list := range lists {
			folder := filepath.Dir(list)
			t.Run(filepath.Base(folder), func(t *testing.T) {
				wantCells(t, testenv.Glob(t, filepath.Join(folder, filepath.Base(folder)+".*"))[0], list, whole)
			})
		}
	}
}

func TestW3CConformance(t *testing.T) {
	folder := testenv.Data(t, "suites/owl2")
	manifest, err := os.ReadFile(filepath.Join(folder, "manifest.tsv"))
	check(t, err)
	tests := slices.Collect(strings.Lines(string(manifest)))[1:]
	if len(tests) == 0 {
		t.Fatal("the manifest lists no test")
	}
	for _, line := range tests {
		fields := strings.Split(strings.TrimRight(line, "\n"), "\t")
		premise, got := read(t, filepath.Join(folder, fields[2]), nil), "consistent"
		r, err := New(t.Context(), premise, Options{Strict: true})
		if refusal := new(ContradictionError); errors.As(err, &refusal) {
			got = "inconsistent"
		} else if check(t, err); fields[3] != "" {
			answers, err := r.Entails(t.Context(), read(t, filepath.Join(folder, fields[3]), premise))
			if check(t, err); slices.Contains(answers, Unknown) {
				got = "not-entails"
			} else if !slices.Contains(answers, Undecided) {
				got = "entails"
			}
		}
		if got != fields[1] {
			t.Errorf("%s: got %s, want %s", fields[0], got, fields[1])
		}
	}
}

func sameColumn(a, b Column) bool {
	return slices.Equal(a.Yes, b.Yes) && slices.Equal(a.No, b.No) && slices.Equal(a.Undecided, b.Undecided)
}

func TestAnyNumberOfCoresGivesOneTable(t *testing.T) {
	o := read(t, testenv.Data(t, "abox/wine/wine.owl"), nil)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	_, one := tableOf(t, o)
	runtime.GOMAXPROCS(5)
	if _, five := tableOf(t, o); !slices.EqualFunc(one, five, sameColumn) {
		t.Error("the tables differ")
	}
}

func TestATimeLimitKeepsProofsAndClaimsNothingElse(t *testing.T) {
	o := read(t, testenv.Data(t, "abox/wine/wine.owl"), nil)
	_, exact := tableOf(t, o)
	for _, limit := range []time.Duration{1, 20 * time.Millisecond, 100 * time.Millisecond} {
		r, err := New(t.Context(), o, Options{Timeout: limit})
		check(t, err)
		cut, err := r.Table(t.Context())
		check(t, err)
		var count [Undecided + 1]int
		for c := range cut {
			for i := range owl.IndividualID(o.Individuals.Len()) {
				got := cut[c].Answer(i)
				if count[got]++; got != Undecided && got != exact[c].Answer(i) {
					t.Fatalf("within %v: %s for %s in %s", limit, got, o.Individuals.At(i), o.Classes.At(owl.ClassID(c)))
				}
			}
		}
		if count[Yes] == 0 || count[No] == 0 || limit == 1 && count[Undecided] == 0 {
			t.Errorf("within %v the answers number %v", limit, count)
		}
	}
}

func TestTenContradictionsAreAllNamed(t *testing.T) {
	clean := read(t, testenv.Data(t, "abox/ntn/ntn.owl"), nil)
	_, before := tableOf(t, clean)
	var added []owl.TypeFact
	for i := owl.IndividualID(3); len(added) < 10; i += 61 {
		for n := range before {
			if c := (n + int(i)) % len(before); before[c].No.Has(i) {
				added = append(added, owl.TypeFact{Individual: i, Class: owl.ClassID(c)})
				break
			}
		}
	}
	o := clean.WithTypes(added)
	r, after := tableOf(t, o)
	affected := map[owl.Individual]bool{}
	for _, id := range r.SetAside() {
		owl.Entities(o.Statement(id).Axiom, func(e owl.Entity) { affected[owl.Individual(e.IRI)] = true })
	}
	for _, f := range added {
		if !slices.Contains(r.SetAside(), o.TypeID(slices.Index(o.Types, f))) {
			t.Errorf("%s in %s is not set aside", o.Individuals.At(f.Individual), o.Classes.At(f.Class))
		}
	}
	for i, name := range o.Individuals.All() {
		for c := range before {
			if i := owl.IndividualID(i); !affected[name] && before[c].Answer(i) != after[c].Answer(i) {
				t.Errorf("the answer for %s in %s has changed", name, o.Classes.At(owl.ClassID(c)))
			}
		}
	}
	if len(r.Clashes()) != 10 || len(affected) > o.Individuals.Len()/4 {
		t.Errorf("%d clashes affect %d names", len(r.Clashes()), len(affected))
	}
}
