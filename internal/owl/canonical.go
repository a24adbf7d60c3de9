package owl

import (
	"cmp"
	"slices"

	"github.com/ontokern/ontokern/internal/slice"
)

// Canonical sorts every set in a, so that axioms that differ only in the order of operands become
// equal. Repeats stay where they mean something: DisjointClasses(A A) makes A empty.
func Canonical(a Axiom) Axiom {
	switch a := a.(type) {
	case SubClassOf:
		return SubClassOf{CanonicalClass(a.Sub), CanonicalClass(a.Super)}
	case EquivalentClasses:
		return EquivalentClasses(sorted(slice.Map(a, CanonicalClass)))
	case DisjointClasses:
		return DisjointClasses(sorted(slice.Map(a, CanonicalClass)))
	case DisjointUnion:
		return DisjointUnion{a.Class, sorted(slice.Map(a.Operands, CanonicalClass))}
	case EquivalentObjectProperties:
		return EquivalentObjectProperties(sorted(a))
	case DisjointObjectProperties:
		return DisjointObjectProperties(sorted(a))
	case InverseObjectProperties:
		pair := sorted([]ObjectPropertyExpression{a.First, a.Second})
		return InverseObjectProperties{pair[0], pair[1]}
	case ObjectPropertyDomain:
		return ObjectPropertyDomain{a.Property, CanonicalClass(a.Domain)}
	case ObjectPropertyRange:
		return ObjectPropertyRange{a.Property, CanonicalClass(a.Range)}
	case EquivalentDataProperties:
		return EquivalentDataProperties(sorted(a))
	case DisjointDataProperties:
		return DisjointDataProperties(sorted(a))
	case DataPropertyDomain:
		return DataPropertyDomain{a.Property, CanonicalClass(a.Domain)}
	case DataPropertyRange:
		return DataPropertyRange{a.Property, canonicalRange(a.Range)}
	case DatatypeDefinition:
		return DatatypeDefinition{a.Datatype, canonicalRange(a.Range)}
	case HasKey:
		return HasKey{CanonicalClass(a.Class), set(a.ObjectProperties), set(a.DataProperties)}
	case DLSafeRule:
		return DLSafeRule{slice.Map(a.Body, canonicalAtom), slice.Map(a.Head, canonicalAtom)}
	case SameIndividual:
		return SameIndividual(sorted(a))
	case DifferentIndividuals:
		return DifferentIndividuals(sorted(a))
	case ClassAssertion:
		return ClassAssertion{CanonicalClass(a.Class), a.Individual}
	case ObjectPropertyAssertion:
		if a.Property.Inverse {
			return ObjectPropertyAssertion{a.Property.Inverted(), a.Object, a.Subject}
		}
	case NegativeObjectPropertyAssertion:
		if a.Property.Inverse {
			return NegativeObjectPropertyAssertion{a.Property.Inverted(), a.Object, a.Subject}
		}
	}
	return a
}

// CanonicalClass is [Canonical] for a class expression. A union or intersection of one is its operand.
func CanonicalClass(c ClassExpression) ClassExpression {
	switch c := c.(type) {
	case ObjectIntersectionOf:
		operands := set(slice.Map(c, CanonicalClass))
		return soleOr[ClassExpression](operands, ObjectIntersectionOf(operands))
	case ObjectUnionOf:
		operands := set(slice.Map(c, CanonicalClass))
		return soleOr[ClassExpression](operands, ObjectUnionOf(operands))
	case ObjectOneOf:
		return ObjectOneOf(set(c))
	case ObjectComplementOf:
		return ObjectComplementOf{CanonicalClass(c.Operand)}
	case ObjectSomeValuesFrom:
		return ObjectSomeValuesFrom{c.Property, CanonicalClass(c.Filler)}
	case ObjectAllValuesFrom:
		return ObjectAllValuesFrom{c.Property, CanonicalClass(c.Filler)}
	case ObjectMinCardinality:
		return ObjectMinCardinality{c.N, c.Property, CanonicalClass(c.Filler)}
	case ObjectMaxCardinality:
		return ObjectMaxCardinality{c.N, c.Property, CanonicalClass(c.Filler)}
	case ObjectExactCardinality:
		return ObjectExactCardinality{c.N, c.Property, CanonicalClass(c.Filler)}
	case DataSomeValuesFrom:
		return DataSomeValuesFrom{c.Property, canonicalRange(c.Filler)}
	case DataAllValuesFrom:
		return DataAllValuesFrom{c.Property, canonicalRange(c.Filler)}
	case DataMinCardinality:
		return DataMinCardinality{c.N, c.Property, canonicalRange(c.Filler)}
	case DataMaxCardinality:
		return DataMaxCardinality{c.N, c.Property, canonicalRange(c.Filler)}
	case DataExactCardinality:
		return DataExactCardinality{c.N, c.Property, canonicalRange(c.Filler)}
	}
	return c
}

func canonicalRange(r DataRange) DataRange {
	switch r := r.(type) {
	case DataIntersectionOf:
		operands := set(slice.Map(r, canonicalRange))
		return soleOr[DataRange](operands, DataIntersectionOf(operands))
	case DataUnionOf:
		operands := set(slice.Map(r, canonicalRange))
		return soleOr[DataRange](operands, DataUnionOf(operands))
	case DataOneOf:
		return DataOneOf(set(r))
	case DataComplementOf:
		return DataComplementOf{canonicalRange(r.Operand)}
	case DatatypeRestriction:
		return DatatypeRestriction{r.Datatype, set(r.Facets)}
	}
	return r
}

func soleOr[T Object](operands []T, whole T) T {
	if len(operands) == 1 {
		return operands[0]
	}
	return whole
}

func sorted[T Object](xs []T) []T { return sortByText(xs, false) }
func set[T Object](xs []T) []T    { return sortByText(xs, true) }

func sortByText[T Object](xs []T, distinct bool) []T {
	if len(xs) < 2 {
		return xs
	}
	type keyed struct {
		key string
		x   T
	}
	all := slice.Map(xs, func(x T) keyed { return keyed{Text(x), x} })
	slices.SortFunc(all, func(a, b keyed) int { return cmp.Compare(a.key, b.key) })
	out := make([]T, 0, len(xs))
	for i, k := range all {
		if !distinct || i == 0 || k.key != all[i-1].key {
			out = append(out, k.x)
		}
	}
	return out
}
