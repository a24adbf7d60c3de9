package reason

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/ontokern/ontokern/internal/owl"
)

// Each shape has hundreds of conflicts that share assertions. Individuals named bad… are in one, and good… in none.
func TestEveryOverlappingConflictIsSetAside(t *testing.T) {
	const n = 1500
	var pairwise, all strings.Builder
	for c := range 12 {
		fmt.Fprintf(&all, " :c%d", c)
		for d := range c {
			fmt.Fprintf(&pairwise, "DifferentIndividuals(:c%d :c%d)", c, d)
		}
	}
	different := "DifferentIndividuals(" + all.String() + ")"
	const born, twice = "ObjectPropertyAssertion(:r WHO HERE)", "ObjectPropertyAssertion(:r WHO HERE) ObjectPropertyAssertion(:r WHO THERE)"
	for name, shape := range map[string]struct{ shared, good, bad string }{
		"all different":      {"FunctionalObjectProperty(:r)" + different, born, twice},
		"pairwise different": {"FunctionalObjectProperty(:r)" + pairwise.String(), born, twice},
		"three countries":    {"FunctionalObjectProperty(:r)" + different + "DifferentIndividuals(:x " + all.String() + ")", born, twice + "ObjectPropertyAssertion(:r WHO :x)"},
		"inverse": {"InverseFunctionalObjectProperty(:r)" + different, "ObjectPropertyAssertion(:r HERE WHO)",
			"ObjectPropertyAssertion(:r HERE WHO) ObjectPropertyAssertion(:r THERE WHO)"},
		"two shared types": {"FunctionalObjectProperty(:r) DisjointClasses(:A :B) ClassAssertion(:A :c0) ClassAssertion(:B :c1)",
			"ObjectPropertyAssertion(:r WHO :c0)", "ObjectPropertyAssertion(:r WHO :c0) ObjectPropertyAssertion(:r WHO :c1)"},
		"from a hub": {"ClassAssertion(ObjectAllValuesFrom(:r :A) :c0) DisjointClasses(:A :B)",
			"ObjectPropertyAssertion(:r :c0 WHO)", "ObjectPropertyAssertion(:r :c0 WHO) ClassAssertion(:B WHO)"},
		"onto a hub": {"SubClassOf(:B ObjectAllValuesFrom(:r :C)) DisjointClasses(:A :C) ClassAssertion(:A :c0)",
			"ObjectPropertyAssertion(:r WHO :c0)", "ObjectPropertyAssertion(:r WHO :c0) ClassAssertion(:B WHO)"},
		"same as two": {different, "ClassAssertion(:A WHO)", "SameIndividual(WHO HERE) SameIndividual(WHO THERE)"},
	} {
		t.Run(name, func(t *testing.T) {
			var text strings.Builder
			for i := range n {
				who, axioms := fmt.Sprint(":good", i), shape.good
				if i%5 == 0 {
					who, axioms = fmt.Sprint(":bad", i), shape.bad
				}
				text.WriteString(strings.NewReplacer("WHO", who, "HERE", fmt.Sprint(":c", i%12), "THERE", fmt.Sprint(":c", (i+1+i/5%11)%12)).Replace(axioms))
			}
			o := parse(t, shape.shared+text.String())
			r, err := New(t.Context(), o, Options{})
			check(t, err)
			for id, s := range o.Logical() {
				text := owl.Text(s.Axiom)
				if _, aside := slices.BinarySearch(r.SetAside(), id); aside && strings.Contains(text, "good") || !aside && strings.Contains(text, "bad") {
					t.Fatalf("%s is set aside: %v", brief(text), aside)
				}
			}
		})
	}
}
