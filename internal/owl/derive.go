package owl

import "slices"

// Filter returns the ontology with only the logical axioms that keep accepts. Entities keep their
// ids; axioms get new ones.
func (o *Ontology) Filter(keep func(AxiomID) bool) *Ontology {
	next := *o
	next.Axioms = filtered(o.Axioms, 0, keep)
	next.Types = filtered(o.Types, o.TypeID(0), keep)
	next.Links = filtered(o.Links, o.LinkID(0), keep)
	next.Values = filtered(o.Values, o.ValueID(0), keep)
	return &next
}

// Without is [Ontology.Filter] for a list of axioms to leave out.
func (o *Ontology) Without(ids []AxiomID) *Ontology {
	if len(ids) == 0 {
		return o
	}
	out := make([]bool, o.Len())
	for _, id := range ids {
		out[id] = true
	}
	return o.Filter(func(id AxiomID) bool { return !out[id] })
}

// Only returns the ontology with just these logical axioms, in time that depends on their number
// alone. If ids is sorted, the new id of ids[i] is i.
func (o *Ontology) Only(ids []AxiomID) *Ontology {
	next := *o
	next.Axioms, next.Types, next.Links, next.Values = nil, nil, nil, nil
	for _, id := range slices.Sorted(slices.Values(ids)) {
		switch {
		case id < o.TypeID(0):
			next.Axioms = append(next.Axioms, o.Axioms[id])
		case id < o.LinkID(0):
			next.Types = append(next.Types, o.Types[id-o.TypeID(0)])
		case id < o.ValueID(0):
			next.Links = append(next.Links, o.Links[id-o.LinkID(0)])
		default:
			next.Values = append(next.Values, o.Values[id-o.ValueID(0)])
		}
	}
	return &next
}

// filtered shares the column where nothing is left out, since columns can be very long.
func filtered[T Statement | TypeFact | LinkFact | ValueFact](column []T, first AxiomID, keep func(AxiomID) bool) []T {
	for i := range column {
		if keep(first + AxiomID(i)) {
			continue
		}
		kept := append(make([]T, 0, len(column)-1), column[:i]...)
		for i++; i < len(column); i++ {
			if keep(first + AxiomID(i)) {
				kept = append(kept, column[i])
			}
		}
		return kept
	}
	return column
}

// WithTypes returns the ontology with further class assertions. Entities keep their ids.
func (o *Ontology) WithTypes(facts []TypeFact) *Ontology {
	next := *o
	next.Types = sortFacts(slices.Concat(o.Types, facts), o.Individuals.Len())
	return &next
}

// With returns the ontology with further logical axioms at the end of Axioms. Entities keep their ids,
// so any that the axioms introduce have none.
func (o *Ontology) With(axioms ...Axiom) *Ontology {
	next := *o
	next.Axioms = slices.Clip(o.Axioms)
	for _, a := range axioms {
		next.Axioms = append(next.Axioms, Statement{Axiom: Canonical(a)})
	}
	return &next
}

// WithBlankClass returns the ontology with one more class, which gets the last id. Its name must start with "_:".
func (o *Ontology) WithBlankClass(c Class) *Ontology {
	next := *o
	next.Classes = indexOf[Class, ClassID](append(slices.Clip(o.Classes.names), c))
	return &next
}
