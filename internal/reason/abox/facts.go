// Package abox derives what follows about individuals without any choice, for all of them at once.
//
// An individual's state is one shared label, and a step from label to label is computed once for all
// who take it, so saturation costs a few nanoseconds an edge. The result is sound but not complete:
// the tableau starts from it.
package abox

import (
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason/rules"
)

// Facts are assertions on individuals that are numbered from 0.
type Facts struct {
	Individuals int
	Types       []owl.TypeFact
	Links       []owl.LinkFact
	Values      []owl.ValueFact
	Assertions  []*rules.Assertion // may hold nils
	// Nominals holds the individual of each of the rules' nominals.
	Nominals []owl.IndividualID

	o        *owl.Ontology
	original []owl.IndividualID // nil if the numbers are the ontology's
}

// Original returns the ontology's id of an individual.
func (f *Facts) Original(i owl.IndividualID) owl.IndividualID {
	if f.original == nil {
		return i
	}
	return f.original[i]
}

// Literal returns a stated value.
func (f *Facts) Literal(id owl.LiteralID) owl.Literal { return f.o.Literals[id] }

// Whole returns all assertions of an ontology whose Axioms r was compiled from.
func Whole(r *rules.Rules, o *owl.Ontology) *Facts {
	f := &Facts{Individuals: r.Individuals, Types: o.Types, Links: o.Links, Values: o.Values, Assertions: r.Assertions, o: o}
	for _, n := range r.Nominals {
		f.Nominals = append(f.Nominals, n.Individual)
	}
	return f
}

// Part returns some assertions, in time that does not depend on the rest. The individuals in first
// get the first numbers, in order.
func Part(r *rules.Rules, o *owl.Ontology, ids []owl.AxiomID, first ...owl.IndividualID) *Facts {
	f := &Facts{o: o}
	numbers := map[owl.IndividualID]owl.IndividualID{}
	number := func(i owl.IndividualID) owl.IndividualID {
		n, ok := numbers[i]
		if !ok {
			n = owl.IndividualID(len(f.original))
			numbers[i], f.original = n, append(f.original, i)
		}
		return n
	}
	numberAll := func(all []owl.IndividualID) (out []owl.IndividualID) {
		for _, i := range all {
			out = append(out, number(i))
		}
		return out
	}
	numberAll(first)
	number(r.Anyone)
	for _, n := range r.Nominals {
		f.Nominals = append(f.Nominals, number(n.Individual))
	}
	var long [][]owl.IndividualID
	for _, id := range ids {
		switch {
		case id < o.TypeID(0):
			a := r.Assertions[id]
			part := &rules.Assertion{Same: numberAll(a.Same)}
			if len(a.Different) > 4*len(ids) && r.BareIsInert {
				long = append(long, a.Different)
			} else {
				part.Different = numberAll(a.Different)
			}
			for _, m := range a.Literals {
				part.Literals = append(part.Literals, rules.Membership{Individual: number(m.Individual), Literal: m.Literal})
			}
			f.Assertions = append(f.Assertions, part)
		case id < o.LinkID(0):
			t := o.Types[id-o.TypeID(0)]
			f.Types = append(f.Types, owl.TypeFact{Individual: number(t.Individual), Class: t.Class})
		case id < o.ValueID(0):
			l := o.Links[id-o.LinkID(0)]
			f.Links = append(f.Links, owl.LinkFact{Subject: number(l.Subject), Property: l.Property, Object: number(l.Object)})
		default:
			v := o.Values[id-o.ValueID(0)]
			f.Values = append(f.Values, owl.ValueFact{Subject: number(v.Subject), Property: v.Property, Value: v.Value})
		}
	}
	for _, different := range long {
		part := new(rules.Assertion)
		for n, i := range f.original {
			for at, _ := slices.BinarySearch(different, i); at < len(different) && different[at] == i; at++ {
				part.Different = append(part.Different, owl.IndividualID(n))
			}
		}
		f.Assertions = append(f.Assertions, part)
	}
	f.Individuals = len(f.original)
	return f
}
