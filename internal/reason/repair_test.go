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
	const n = 1200
	var pairwise, all, codes strings.Builder
	for c := range 12 {
		fmt.Fprintf(&all, " :c%d", c)
		fmt.Fprintf(&codes, `DataPropertyAssertion(:code :c%d "%[1]d")`, c)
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
		"different codes": {"FunctionalObjectProperty(:r) FunctionalDataProperty(:code)" + codes.String(), born, twice},
		"two hubs against all": {"FunctionalObjectProperty(:r) FunctionalDataProperty(:code)" + codes.String(), born,
			"ObjectPropertyAssertion(:r WHO HALF) ObjectPropertyAssertion(:r WHO OTHER)"},
		"a key": {"HasKey(owl:Thing () (:code))" + different, `DataPropertyAssertion(:code WHO "WHO")`,
			`DataPropertyAssertion(:code HERE "WHO") DataPropertyAssertion(:code THERE "WHO")`},
		"same as two": {different, "ClassAssertion(:A WHO)", "SameIndividual(WHO HERE) SameIndividual(WHO THERE)"},
	} {
		t.Run(name, func(t *testing.T) {
			var text strings.Builder
			for i := range n {
				who, axioms := fmt.Sprint(":good", i), shape.good
				if i%5 == 0 {
					who, axioms = fmt.Sprint(":bad", i), shape.bad
				}
				text.WriteString(strings.NewReplacer("WHO", who, "HALF", fmt.Sprint(":c", i%2), "OTHER", fmt.Sprint(":c", 2+i/10%10), "HERE", fmt.Sprint(":c", i%12), "THERE", fmt.Sprint(":c", (i+1+i/5%11)%12)).Replace(axioms))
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

// The plain way tests every subset of the assertions.
func TestWhatIsSetAsideIsTheUnionOfAllConflicts(t *testing.T) {
	contradictory, incomplete := 0, 0
	for seed := *firstSeed; seed < *firstSeed+*seeds*2; seed++ {
		o := newGenerator(seed, 4).ontology()
		r, err := New(t.Context(), o, Options{})
		if err != nil || len(r.Clashes()) == 0 {
			continue
		}
		var assertions, union []owl.AxiomID
		for id, s := range o.Logical() {
			if owl.IsAssertion(s.Axiom) {
				assertions = append(assertions, id)
			}
		}
		s, clashes := newMinimiser(t.Context(), o, r.givenRules), make([]bool, 1<<len(assertions))
		for set := range clashes {
			var ids []owl.AxiomID
			for n, id := range assertions {
				if set>>n&1 == 1 {
					ids, clashes[set] = append(ids, id), clashes[set] || clashes[set&^(1<<n)]
				}
			}
			if !clashes[set] && s.assertionsClash(ids) {
				clashes[set], union = true, append(union, ids...)
			}
		}
		slices.Sort(union)
		union = slices.Compact(union)
		if contradictory++; slices.ContainsFunc(r.SetAside(), func(id owl.AxiomID) bool { return !slices.Contains(union, id) }) {
			t.Fatalf("seed %d: set aside %v, but only %v are in a conflict of\n%s", seed, r.SetAside(), union, brief(show(o)))
		} else if len(union) > len(r.SetAside()) {
			incomplete++
			t.Logf("seed %d: set aside %v of %v", seed, r.SetAside(), union)
		}
	}
	if t.Logf("%d of %d are incomplete", incomplete, contradictory); contradictory == 0 || incomplete > contradictory/100 {
		t.Error("too many")
	}
}
