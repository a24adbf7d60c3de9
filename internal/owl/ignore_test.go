package owl

import (
	"reflect"
	"testing"
)

func TestWithoutAssertionsOf(t *testing.T) {
	member, head, has, knows := ObjectProperty("member").Forward(), ObjectProperty("head").Forward(), ObjectProperty("has").Forward(), ObjectProperty("knows").Forward()
	kept := []Axiom{ClassAssertion{Class("Person"), "a"}, ObjectPropertyAssertion{knows, "a", "b"}}
	var b Builder
	for _, a := range append([]Axiom{
		SubObjectPropertyOf{head, member},
		SubObjectPropertyOf{member, knows},
		InverseObjectProperties{has, member},
		SubClassOf{Class("Staff"), Class("Person")},
		EquivalentClasses{Class("Chair"), ObjectIntersectionOf{Class("Staff"), Class("Old")}},
		ClassAssertion{Class("Chair"), "a"},
		ClassAssertion{ObjectHasValue{member, "b"}, "a"},
		ObjectPropertyAssertion{head, "a", "b"},
		ObjectPropertyAssertion{has, "b", "a"},
	}, kept...) {
		b.Add(Statement{Axiom: a})
	}
	var got []Axiom
	for _, s := range b.Build().WithoutAssertionsOf([]Entity{{ObjectPropertyKind, "member"}, {ClassKind, "Staff"}}).Logical() {
		if IsAssertion(s.Axiom) {
			got = append(got, s.Axiom)
		}
	}
	if !reflect.DeepEqual(got, kept) {
		t.Errorf("kept %v, want %v", got, kept)
	}
}
