package hierarchy

import (
	"errors"
	"strings"
	"testing"

	"github.com/ontokern/ontokern/internal/load"
)

func parse(t *testing.T, text string) (*Graph, func(string) Term) {
	o, err := load.Reader(t.Context(), "input", strings.NewReader(text), load.Options{})
	if err != nil {
		t.Fatal(err)
	}
	g, err := New(t.Context(), o, Options{Relations: PartOf(o)})
	if err != nil {
		t.Fatal(err)
	}
	return g, func(name string) Term {
		term, err := g.Find(name)
		if err != nil {
			t.Fatal(err)
		}
		return term
	}
}

func names(g *Graph, terms []Term) string {
	var all []string
	for _, t := range terms {
		all = append(all, g.IRI(t).LocalName())
	}
	return strings.Join(all, " ")
}

func TestLinksOfOWL(t *testing.T) {
	g, term := parse(t, `Prefix(:=<http://x#>) Ontology(
		EquivalentClasses(:Finger ObjectIntersectionOf(:Digit ObjectSomeValuesFrom(:isPartOf :Hand)))
		EquivalentClasses(:Hand :Manus)
		EquivalentClasses(:Part ObjectUnionOf(:Digit :Limb))
		SubClassOf(:Finger ObjectSomeValuesFrom(:hasPart :Nail))
		SubClassOf(:Finger ObjectAllValuesFrom(:isPartOf :Body))
		SubClassOf(ObjectIntersectionOf(:Finger :Short) :Thumb))`)
	if got, want := names(g, g.Ancestors(term("Finger"))), "Digit Finger Hand Manus Part"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got, want := names(g, g.TopLevel([]Term{term("Finger"), term("Limb")})), "Digit Limb"; got != want {
		t.Errorf("top level: got %s, want %s", got, want)
	}
}

func TestBranchesAndReplacements(t *testing.T) {
	g, term := parse(t, `format-version: 1.4

[Term]
id: X:1
namespace: one

[Term]
id: X:2
namespace: stray
is_a: X:1

[Term]
id: X:3
namespace: two
relationship: part_of X:1

[Term]
id: X:4
is_obsolete: true
replaced_by: X:5

[Term]
id: X:5
is_obsolete: true
replaced_by: X:4

[Term]
id: X:6
is_obsolete: true
replaced_by: X:1
replaced_by: X:3
`)
	if one := g.Branch(term("X:1")); g.Branch(term("X:2")) != one || g.Branch(term("X:3")) == one {
		t.Error("is_a must join namespaces, and part_of must not")
	}
	for _, id := range []string{"X:4", "X:6"} {
		if _, err := g.Find(id); !errors.Is(err, ErrObsolete) {
			t.Errorf("%s: got %v", id, err)
		}
	}
}
