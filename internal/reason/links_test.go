package reason_test

import (
	"slices"
	"testing"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
	"github.com/ontokern/ontokern/internal/syntax/functional"
)

func TestLinksFollowChainsInversesAndEquality(t *testing.T) {
	axioms, err := functional.Axioms(t.Context(), `TransitiveObjectProperty(<a:in>) InverseObjectProperties(<a:in> <a:has>)
		SubObjectPropertyOf(ObjectPropertyChain(<a:born> <a:in>) <a:born>) SameIndividual(<a:c> <a:c2>)
		ObjectPropertyAssertion(<a:born> <a:x> <a:a>) ObjectPropertyAssertion(<a:in> <a:a> <a:b>) ObjectPropertyAssertion(<a:has> <a:c> <a:b>)`)
	if err != nil {
		t.Fatal(err)
	}
	var b owl.Builder
	for _, a := range axioms {
		b.Add(owl.Statement{Axiom: a})
	}
	o := b.Build()
	r, err := reason.New(t.Context(), o, reason.Options{})
	if err != nil {
		t.Fatal(err)
	}
	links, err := r.Links(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		from     owl.Individual
		property owl.ObjectProperty
		inverse  bool
		want     []owl.Individual
	}{
		{"a:x", "a:born", false, []owl.Individual{"a:a", "a:b", "a:c", "a:c2"}},
		{"a:c2", "a:has", false, []owl.Individual{"a:a", "a:b"}},
		{"a:b", "a:born", true, []owl.Individual{"a:x"}},
		{"a:x", "a:in", false, nil},
	} {
		from, _ := o.Individuals.ID(c.from)
		p, _ := o.ObjectProperties.ID(c.property)
		var got []owl.Individual
		role := p.Forward()
		if c.inverse {
			role = role.Inverse()
		}
		for _, to := range slices.Sorted(links.Objects(from, role)) {
			got = append(got, o.Individuals.At(to))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%v: got %v", c, got)
		}
	}
}
