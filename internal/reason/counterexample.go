package reason

import (
	"fmt"
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
)

// A counterexample to some axioms is a class expression that holds of an individual, or of any. The
// axioms are entailed just if none of their counterexamples can be.
type counterexample struct {
	axioms     []owl.AxiomID
	individual owl.Individual
	expression owl.ClassExpression
}

// A translator turns axioms into counterexamples, in a copy of the premise that has the names for them.
type translator struct {
	owl.Builder
	counters []counterexample
	answers  []Answer
	current  []owl.AxiomID
	names    int
}

func copyOf(o *owl.Ontology) *translator {
	q := new(translator)
	for _, s := range o.Logical() {
		q.Add(owl.Statement{Axiom: s.Axiom})
	}
	for _, i := range o.Individuals.All() {
		q.Individual(i)
	}
	return q
}

func newTranslator(premise, conclusion *owl.Ontology) *translator {
	q := copyOf(premise)
	q.answers = slices.Repeat([]Answer{Yes}, conclusion.Len())
	var anonymous []owl.AxiomID
	for id, s := range conclusion.Logical() {
		if len(anonymousIn(s.Axiom)) > 0 {
			anonymous = append(anonymous, id)
		} else {
			q.current = []owl.AxiomID{id}
			q.question(s.Axiom)
		}
	}
	q.rollUp(conclusion, anonymous)
	return q
}

func (q *translator) leaveOpen(ids ...owl.AxiomID) {
	for _, id := range ids {
		if q.answers[id] == Yes {
			q.answers[id] = Undecided
		}
	}
}

func (q *translator) fresh() owl.IRI {
	q.names++
	return owl.IRI(fmt.Sprintf("_:counterexample %d", q.names))
}

// refute adds the counterexample that an individual, or anything if that is empty, is in all of parts.
func (q *translator) refute(i owl.Individual, parts ...owl.ClassExpression) {
	x := owl.ObjectIntersectionOf(parts)
	if owl.Entities(x, q.Mention); i != "" {
		q.Individual(i)
	}
	q.counters = append(q.counters, counterexample{q.current, i, x})
}

func not(x owl.ClassExpression) owl.ClassExpression { return owl.ObjectComplementOf{Operand: x} }

func some(p owl.ObjectPropertyExpression, x owl.ClassExpression) owl.ClassExpression {
	return owl.ObjectSomeValuesFrom{Property: p, Filler: x}
}

func pairs[T owl.Object](xs []T, visit func(T, T)) {
	for i, x := range xs {
		for _, y := range xs[:i] {
			visit(x, y)
		}
	}
}

func cycle[T owl.Object](xs []T, visit func(T, T)) {
	for i, x := range xs {
		visit(x, xs[(i+1)%len(xs)])
	}
}

func (q *translator) question(a owl.Axiom) {
	switch a := a.(type) {
	case owl.DLSafeRule:
		q.leaveOpen(q.current...)
	case owl.SubClassOf:
		q.subClass(a.Sub, a.Super)
	case owl.EquivalentClasses:
		cycle(a, q.subClass)
	case owl.DisjointClasses:
		pairs(a, func(x, y owl.ClassExpression) { q.refute("", x, y) })
	case owl.DisjointUnion:
		q.question(owl.EquivalentClasses{a.Class, owl.ObjectUnionOf(a.Operands)})
		q.question(owl.DisjointClasses(a.Operands))
	case owl.ClassAssertion:
		q.refute(a.Individual, not(a.Class))
	case owl.ObjectPropertyAssertion:
		q.refute(a.Subject, not(owl.ObjectHasValue{Property: a.Property, Value: a.Object}))
	case owl.NegativeObjectPropertyAssertion:
		q.refute(a.Subject, owl.ObjectHasValue{Property: a.Property, Value: a.Object})
	case owl.DataPropertyAssertion:
		q.refute(a.Subject, not(owl.DataHasValue{Property: a.Property, Value: a.Value}))
	case owl.NegativeDataPropertyAssertion:
		q.refute(a.Subject, owl.DataHasValue{Property: a.Property, Value: a.Value})
	case owl.SameIndividual:
		cycle(a, func(i, j owl.Individual) { q.refute(i, not(owl.ObjectOneOf{j})) })
	case owl.DifferentIndividuals:
		pairs(a, func(i, j owl.Individual) { q.refute(i, owl.ObjectOneOf{j}) })
	default:
		q.questionRoles(a)
		q.questionData(a)
	}
}

func (q *translator) subClass(sub, super owl.ClassExpression) { q.refute("", sub, not(super)) }

// subRole looks for a path whose end, marked by a fresh class, the super-role does not reach.
func (q *translator) subRole(super owl.ObjectPropertyExpression, path ...owl.ObjectPropertyExpression) {
	mark := owl.Class(q.fresh())
	var along owl.ClassExpression = mark
	for _, step := range slices.Backward(path) {
		along = some(step, along)
	}
	q.subClass(along, some(super, mark))
}

func (q *translator) disjointRoles(r, s owl.ObjectPropertyExpression) {
	target := owl.ObjectOneOf{owl.Individual(q.fresh())}
	q.refute("", some(r, target), some(s, target))
}

func (q *translator) questionRoles(a owl.Axiom) {
	switch a := a.(type) {
	case owl.SubObjectPropertyOf:
		q.subRole(a.Super, a.Sub)
	case owl.SubPropertyChainOf:
		q.subRole(a.Super, a.Chain...)
	case owl.EquivalentObjectProperties:
		cycle(a, func(r, s owl.ObjectPropertyExpression) { q.subRole(r, s) })
	case owl.InverseObjectProperties:
		q.question(owl.EquivalentObjectProperties{a.First, a.Second.Inverted()})
	case owl.DisjointObjectProperties:
		pairs(a, q.disjointRoles)
	case owl.ObjectPropertyDomain:
		q.subClass(some(a.Property, owl.Thing), a.Domain)
	case owl.ObjectPropertyRange:
		q.subClass(some(a.Property.Inverted(), owl.Thing), a.Range)
	case owl.ObjectPropertyCharacteristic:
		q.questionCharacteristic(a.Characteristic, a.Property)
	}
}

// questionCharacteristic avoids counting and Self, which would refuse a role with chains.
func (q *translator) questionCharacteristic(k owl.Characteristic, r owl.ObjectPropertyExpression) {
	switch k {
	case owl.Functional:
		mark := owl.Class(q.fresh())
		q.refute("", some(r, mark), some(r, not(mark)))
	case owl.InverseFunctional:
		q.questionCharacteristic(owl.Functional, r.Inverted())
	case owl.Reflexive:
		q.subRole(r)
	case owl.Irreflexive:
		self := owl.ObjectOneOf{owl.Individual(q.fresh())}
		q.refute("", self, some(r, self))
	case owl.Symmetric:
		q.subRole(r, r.Inverted())
	case owl.Asymmetric:
		q.disjointRoles(r, r.Inverted())
	case owl.Transitive:
		q.subRole(r, r, r)
	}
}

// sharedValue looks for a value of a fresh data property that is under p, and under or disjoint with other.
func (q *translator) sharedValue(p, other owl.DataProperty, disjoint bool) {
	f := owl.DataProperty(q.fresh())
	q.Add(owl.Statement{Axiom: owl.SubDataPropertyOf{Sub: f, Super: p}})
	switch {
	case disjoint && other == owl.TopDataProperty:
		return
	case disjoint:
		q.Add(owl.Statement{Axiom: owl.DisjointDataProperties{f, other}})
	default:
		q.Add(owl.Statement{Axiom: owl.SubDataPropertyOf{Sub: f, Super: other}})
	}
	q.refute("", owl.DataSomeValuesFrom{Property: f, Filler: owl.RDFSLiteral})
}

func (q *translator) questionData(a owl.Axiom) {
	switch a := a.(type) {
	case owl.SubDataPropertyOf:
		q.sharedValue(a.Sub, a.Super, true)
	case owl.EquivalentDataProperties:
		cycle(a, func(p, other owl.DataProperty) { q.sharedValue(p, other, true) })
	case owl.DisjointDataProperties:
		pairs(a, func(p, other owl.DataProperty) { q.sharedValue(p, other, false) })
	case owl.DataPropertyDomain:
		q.subClass(owl.DataSomeValuesFrom{Property: a.Property, Filler: owl.RDFSLiteral}, a.Domain)
	case owl.DataPropertyRange:
		q.subClass(owl.Thing, owl.DataAllValuesFrom{Property: a.Property, Filler: a.Range})
	case owl.FunctionalDataProperty:
		q.refute("", owl.DataMinCardinality{N: 2, Property: a.Property, Filler: owl.RDFSLiteral})
	case owl.DatatypeDefinition:
		cycle([]owl.DataRange{a.Datatype, a.Range}, func(x, y owl.DataRange) {
			only := owl.DataIntersectionOf{x, owl.DataComplementOf{Operand: y}}
			q.refute("", owl.DataSomeValuesFrom{Property: owl.DataProperty(q.fresh()), Filler: only})
		})
	}
}
