package reason

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/ontokern/ontokern/internal/export"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/testenv"
)

// classifyBoth gives Konclude and the reasoner the same file, and compares their hierarchies. It
// returns the time that each took, reading included.
func classifyBoth(tb testing.TB, name string) (ours, theirs time.Duration) {
	konclude, source := testenv.Peer(tb, "Konclude"), read(tb, testenv.Data(tb, name), nil)
	input, output := filepath.Join(tb.TempDir(), "input.ofn"), filepath.Join(tb.TempDir(), "output.owx")
	var statements []owl.Statement
	for _, s := range source.Logical() {
		statements = append(statements, owl.Statement{Axiom: s.Axiom})
	}
	file, err := os.Create(input)
	check(tb, err)
	check(tb, export.Write(file, export.Functional, statements, nil))
	check(tb, file.Close())

	start := time.Now()
	check(tb, exec.CommandContext(tb.Context(), konclude, "classification", "-w", "2", "-i", input, "-o", output).Run())
	theirs, start = time.Since(start), time.Now()
	o := read(tb, input, nil)
	r, err := New(tb.Context(), o, Options{})
	check(tb, err)
	h, err := r.Hierarchy(tb.Context())
	check(tb, err)
	ours = time.Since(start)

	// Konclude names one parent of each set of equivalent ones.
	parents, equals := map[owl.Class][]owl.Class{}, map[owl.Class][]owl.Class{}
	for _, s := range read(tb, output, nil).Axioms {
		switch a := s.Axiom.(type) {
		case owl.SubClassOf:
			parents[a.Sub.(owl.Class)] = append(parents[a.Sub.(owl.Class)], a.Super.(owl.Class))
		case owl.EquivalentClasses:
			for _, c := range a {
				for _, d := range a {
					equals[c.(owl.Class)] = append(equals[c.(owl.Class)], d.(owl.Class))
				}
			}
		}
	}
	for n, class := range o.Classes.All() {
		c := owl.ClassID(n)
		var want, got []owl.Class
		for _, equal := range append(equals[class], class) {
			for _, parent := range parents[equal] {
				want = append(append(want, parent), equals[parent]...)
			}
		}
		want = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(want))), func(d owl.Class) bool { return d == owl.Thing })
		for _, parent := range h.Parents(c) {
			got = append(got, o.Classes.At(parent))
		}
		if empty := slices.Contains(equals[class], owl.Nothing); empty != h.Empty(c) || h.Undecided(c) ||
			!empty && (!slices.Equal(got, want) || len(h.Equivalents(c)) != max(0, len(equals[class])-1)) {
			tb.Errorf("%s: got the parents %v, want %v", class, got, want)
		}
	}
	return ours, theirs
}

func TestHierarchyIsKoncludes(t *testing.T) {
	for _, name := range []string{"abox/pizza/pizza.owl", "abox/wine/wine.owl", "similarity/so.obo.gz",
		"releases/cl-edit/input.owx.gz", "releases/eco-edit/input.owx.gz", "releases/envo/input.owx.gz", "releases/obi-edit/input.owx.gz", "releases/xao-ro/input.owx.gz"} {
		t.Run(name, func(t *testing.T) { classifyBoth(t, name) })
	}
}

func BenchmarkClassify(b *testing.B) {
	for _, name := range []string{"abox/pizza/pizza.owl", "abox/wine/wine.owl", "similarity/so.obo.gz", "similarity/go-basic.obo.gz",
		"releases/cl-edit/input.owx.gz", "releases/eco-edit/input.owx.gz", "releases/envo/input.owx.gz", "releases/obi-edit/input.owx.gz", "releases/xao-ro/input.owx.gz"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				ours, theirs := classifyBoth(b, name)
				b.ReportMetric(float64(ours), "ns/op")
				b.ReportMetric(float64(theirs)/float64(ours), "times-faster")
			}
		})
	}
}
