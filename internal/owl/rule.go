package owl

import "slices"

// SWRLB is the namespace of SWRL's built-ins.
const SWRLB = "http://www.w3.org/2003/11/swrlb#"

// A DLSafeRule is a SWRL rule whose variables stand for named individuals and their known data values.
type DLSafeRule struct{ Body, Head []RuleAtom }

// A RuleAtom applies a predicate to some terms. The predicate is a [ClassExpression], a [DataRange], an
// [ObjectPropertyExpression], a [DataProperty], a [BuiltIn] or an [Identity].
type RuleAtom struct {
	Predicate Object
	Arguments []Term
}

// A BuiltIn is a predicate on data values, such as swrlb:lessThan.
type BuiltIn IRI

// An Identity says that two individuals are the same, or that they differ.
type Identity bool

// The identities.
const (
	SameAs        Identity = true
	DifferentFrom Identity = false
)

// A Term is a [Variable], an [Individual] or a [Literal].
type Term interface {
	Object
	term()
}

// A Variable is local to its rule.
type Variable IRI

func (Variable) term()    {}
func (Individual) term()  {}
func (Literal) term()     {}
func (DLSafeRule) axiom() {}

func (x Variable) Walk(v Visitor) { bracket(v, "Variable", IRI(x)) }
func (x BuiltIn) Walk(v Visitor)  { v.IRI(IRI(x)) }
func (Identity) Walk(Visitor)     {}

func (x DLSafeRule) Walk(v Visitor) {
	v.Open("DLSafeRule")
	list(v, "Body", x.Body)
	list(v, "Head", x.Head)
	v.Close()
}

func (x RuleAtom) Walk(v Visitor) {
	keyword := "BuiltInAtom"
	switch p := x.Predicate.(type) {
	case ClassExpression:
		keyword = "ClassAtom"
	case DataRange:
		keyword = "DataRangeAtom"
	case ObjectPropertyExpression:
		keyword = "ObjectPropertyAtom"
	case DataProperty:
		keyword = "DataPropertyAtom"
	case Identity:
		if keyword = "DifferentIndividualsAtom"; p == SameAs {
			keyword = "SameIndividualAtom"
		}
	}
	v.Open(keyword)
	x.Predicate.Walk(v)
	each(v, x.Arguments)
	v.Close()
}

// WellFormed reports whether the atom has the number and the sorts of arguments that its predicate takes.
func (x RuleAtom) WellFormed() bool {
	var values []bool // for each argument, whether it is a data value
	switch x.Predicate.(type) {
	case ClassExpression:
		values = []bool{false}
	case DataRange:
		values = []bool{true}
	case DataProperty:
		values = []bool{false, true}
	case BuiltIn:
		values = slices.Repeat([]bool{true}, max(1, len(x.Arguments)))
	default:
		values = []bool{false, false}
	}
	return slices.EqualFunc(x.Arguments, values, func(t Term, value bool) bool {
		_, individual := t.(Individual)
		_, literal := t.(Literal)
		return !individual && value || !literal && !value
	})
}

func canonicalAtom(a RuleAtom) RuleAtom {
	switch p := a.Predicate.(type) {
	case ClassExpression:
		a.Predicate = CanonicalClass(p)
	case DataRange:
		a.Predicate = canonicalRange(p)
	}
	return a
}
