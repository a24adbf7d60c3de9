package reason

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/go-air/gini"
	"github.com/go-air/gini/logic"
	"github.com/go-air/gini/z"

	"github.com/ontokern/ontokern/internal/owl"
)

// A reference is the direct semantics of OWL 2, written out for a domain of at most size elements
// and handed to a SAT solver. It shares nothing with the reasoner. A model that it finds is one; that
// it finds none says only that there is no small one.
type reference struct {
	*logic.C
	size  int
	names []owl.Individual
	vars  map[string]z.Lit
}

// dataDomain has enough values of each sort that the generator's data ranges can tell apart.
var dataDomain = func() (values []owl.Literal) {
	for n := -4; n < 8; n++ {
		values = append(values, integer(n))
	}
	for _, text := range []string{"a", "b", "c", "d", "e"} {
		values = append(values, owl.String(text), owl.Literal{Text: text, Datatype: "other"})
	}
	return append(values, owl.Literal{Text: "true", Datatype: owl.XSDBoolean}, owl.Literal{Text: "false", Datatype: owl.XSDBoolean})
}()

func inRange(v owl.Literal, r owl.DataRange) bool {
	switch r := r.(type) {
	case owl.Datatype:
		return r == owl.RDFSLiteral || r == v.Datatype
	case owl.DataOneOf:
		return slices.Contains(r, v)
	case owl.DataComplementOf:
		return !inRange(v, r.Operand)
	case owl.DataUnionOf:
		return slices.ContainsFunc(r, func(part owl.DataRange) bool { return inRange(v, part) })
	case owl.DataIntersectionOf:
		return !slices.ContainsFunc(r, func(part owl.DataRange) bool { return !inRange(v, part) })
	}
	n, _ := strconv.Atoi(v.Text)
	return v.Datatype == owl.XSDInteger && !slices.ContainsFunc(r.(owl.DatatypeRestriction).Facets, func(f owl.FacetRestriction) bool {
		bound, _ := strconv.Atoi(f.Value.Text)
		return (n < bound) == (f.Facet == owl.XSD+"minInclusive")
	})
}

func (r *reference) variable(parts ...any) z.Lit {
	key := fmt.Sprintln(parts...)
	if _, ok := r.vars[key]; !ok {
		r.vars[key] = r.Lit()
	}
	return r.vars[key]
}

func (r *reference) exists(x int) z.Lit { return r.variable("exists", x) }

func (r *reference) each(f func(x int) z.Lit) (all []z.Lit) {
	for x := range r.size {
		all = append(all, r.And(r.exists(x), f(x)))
	}
	return all
}

func (r *reference) some(f func(x int) z.Lit) z.Lit { return r.Ors(r.each(f)...) }
func (r *reference) all(f func(x int) z.Lit) z.Lit {
	return r.some(func(x int) z.Lit { return f(x).Not() }).Not()
}
func (r *reference) allPairs(f func(x, y int) z.Lit) z.Lit {
	return r.all(func(x int) z.Lit { return r.all(func(y int) z.Lit { return f(x, y) }) })
}

func (r *reference) atLeast(n int, of []z.Lit) z.Lit {
	reached := slices.Repeat([]z.Lit{r.F}, n+1)
	reached[0] = r.T
	for _, l := range of {
		for k := n; k > 0; k-- {
			reached[k] = r.Or(reached[k], r.And(reached[k-1], l))
		}
	}
	return reached[n]
}

func (r *reference) is(i owl.Individual, x int) z.Lit { return r.variable("is", i, x) }

func (r *reference) link(p owl.ObjectPropertyExpression, x, y int) z.Lit {
	if p.Property == owl.TopObjectProperty {
		return r.T
	}
	if p.Inverse {
		x, y = y, x
	}
	return r.variable(p.Property, x, y)
}

func (r *reference) values(p owl.DataProperty, x int, in owl.DataRange) (all []z.Lit) {
	for _, v := range dataDomain {
		if inRange(v, in) {
			all = append(all, r.variable(p, x, v))
		}
	}
	return all
}

func (r *reference) member(c owl.ClassExpression, x int) z.Lit {
	objects := func(n int, p owl.ObjectPropertyExpression, filler owl.ClassExpression) z.Lit {
		return r.atLeast(n, r.each(func(y int) z.Lit { return r.And(r.link(p, x, y), r.member(filler, y)) }))
	}
	switch c := c.(type) {
	case owl.Class:
		if owl.IRI(c).Builtin() {
			return map[owl.Class]z.Lit{owl.Thing: r.T, owl.Nothing: r.F}[c]
		}
		return r.variable(c, x)
	case owl.ObjectIntersectionOf:
		return r.Ands(lits(c, func(d owl.ClassExpression) z.Lit { return r.member(d, x) })...)
	case owl.ObjectUnionOf:
		return r.Ors(lits(c, func(d owl.ClassExpression) z.Lit { return r.member(d, x) })...)
	case owl.ObjectComplementOf:
		return r.member(c.Operand, x).Not()
	case owl.ObjectOneOf:
		return r.Ors(lits(c, func(i owl.Individual) z.Lit { return r.is(i, x) })...)
	case owl.ObjectSomeValuesFrom:
		return objects(1, c.Property, c.Filler)
	case owl.ObjectAllValuesFrom:
		return objects(1, c.Property, not(c.Filler)).Not()
	case owl.ObjectHasValue:
		return objects(1, c.Property, owl.ObjectOneOf{c.Value})
	case owl.ObjectHasSelf:
		return r.link(c.Property, x, x)
	case owl.ObjectMinCardinality:
		return objects(c.N, c.Property, c.Filler)
	case owl.ObjectMaxCardinality:
		return objects(c.N+1, c.Property, c.Filler).Not()
	case owl.ObjectExactCardinality:
		return r.And(r.member(owl.ObjectMinCardinality(c), x), r.member(owl.ObjectMaxCardinality(c), x))
	case owl.DataSomeValuesFrom:
		return r.Ors(r.values(c.Property, x, c.Filler)...)
	case owl.DataAllValuesFrom:
		return r.Ors(r.values(c.Property, x, owl.DataComplementOf{Operand: c.Filler})...).Not()
	case owl.DataHasValue:
		return r.variable(c.Property, x, c.Value)
	case owl.DataMinCardinality:
		return r.atLeast(c.N, r.values(c.Property, x, c.Filler))
	case owl.DataMaxCardinality:
		return r.atLeast(c.N+1, r.values(c.Property, x, c.Filler)).Not()
	}
	exact := c.(owl.DataExactCardinality)
	return r.And(r.member(owl.DataMinCardinality(exact), x), r.member(owl.DataMaxCardinality(exact), x))
}

func lits[T any](xs []T, f func(T) z.Lit) (all []z.Lit) {
	for _, x := range xs {
		all = append(all, f(x))
	}
	return all
}

func (r *reference) allEqual(ls []z.Lit) z.Lit  { return r.Or(r.Ands(ls...), r.Ors(ls...).Not()) }
func (r *reference) atMostOne(ls []z.Lit) z.Lit { return r.atLeast(2, ls).Not() }

func (r *reference) holds(a owl.Axiom) z.Lit {
	classes := func(cs []owl.ClassExpression, relation func([]z.Lit) z.Lit) z.Lit {
		return r.all(func(x int) z.Lit {
			return relation(lits(cs, func(c owl.ClassExpression) z.Lit { return r.member(c, x) }))
		})
	}
	individuals := func(is []owl.Individual, relation func([]z.Lit) z.Lit) z.Lit {
		return r.all(func(x int) z.Lit { return relation(lits(is, func(i owl.Individual) z.Lit { return r.is(i, x) })) })
	}
	has := func(i owl.Individual, c owl.ClassExpression) z.Lit {
		return r.holds(owl.SubClassOf{Sub: owl.ObjectOneOf{i}, Super: c})
	}
	switch a := a.(type) {
	case owl.SubClassOf:
		return r.all(func(x int) z.Lit { return r.Implies(r.member(a.Sub, x), r.member(a.Super, x)) })
	case owl.EquivalentClasses:
		return classes(a, r.allEqual)
	case owl.DisjointClasses:
		return classes(a, r.atMostOne)
	case owl.DisjointUnion:
		return r.And(classes(a.Operands, r.atMostOne), r.holds(owl.EquivalentClasses{a.Class, owl.ObjectUnionOf(a.Operands)}))
	case owl.SameIndividual:
		return individuals(a, r.allEqual)
	case owl.DifferentIndividuals:
		return individuals(a, r.atMostOne)
	case owl.ClassAssertion:
		return has(a.Individual, a.Class)
	case owl.ObjectPropertyAssertion:
		return has(a.Subject, owl.ObjectHasValue{Property: a.Property, Value: a.Object})
	case owl.NegativeObjectPropertyAssertion:
		return r.holds(owl.ObjectPropertyAssertion(a)).Not()
	case owl.DataPropertyAssertion:
		return has(a.Subject, owl.DataHasValue{Property: a.Property, Value: a.Value})
	case owl.NegativeDataPropertyAssertion:
		return r.holds(owl.DataPropertyAssertion(a)).Not()
	case owl.DLSafeRule:
		return r.rule(a, map[owl.Term]int{})
	case owl.HasKey:
		return r.key(a)
	}
	return r.propertyAxiom(a)
}

// rule binds one more term to each named element, until all are bound.
func (r *reference) rule(a owl.DLSafeRule, bound map[owl.Term]int) z.Lit {
	for _, atom := range slices.Concat(a.Body, a.Head) {
		for _, term := range atom.Arguments {
			if _, ok := bound[term]; !ok {
				defer delete(bound, term)
				names := owl.ObjectOneOf(r.names)
				if i, constant := term.(owl.Individual); constant {
					names = owl.ObjectOneOf{i}
				}
				return r.all(func(x int) z.Lit {
					bound[term] = x
					return r.Implies(r.member(names, x), r.rule(a, bound))
				})
			}
		}
	}
	holds := func(atom owl.RuleAtom) z.Lit {
		x, y := bound[atom.Arguments[0]], bound[atom.Arguments[len(atom.Arguments)-1]]
		switch p := atom.Predicate.(type) {
		case owl.ClassExpression:
			return r.member(p, x)
		case owl.ObjectPropertyExpression:
			return r.link(p, x, y)
		}
		return map[bool]z.Lit{true: r.T, false: r.F}[atom.Predicate == owl.Object(owl.Identity(x == y))]
	}
	if len(a.Head) == 0 {
		return r.Ands(lits(a.Body, holds)...).Not()
	}
	return r.Implies(r.Ands(lits(a.Body, holds)...), r.Ands(lits(a.Head, holds)...))
}

func (r *reference) key(a owl.HasKey) z.Lit {
	named := func(x int) z.Lit { return r.member(owl.ObjectOneOf(r.names), x) }
	return r.allPairs(func(x, y int) z.Lit {
		agree := []z.Lit{named(x), named(y), r.member(a.Class, x), r.member(a.Class, y)}
		for _, p := range a.ObjectProperties {
			agree = append(agree, r.some(func(v int) z.Lit { return r.Ands(named(v), r.link(p, x, v), r.link(p, y, v)) }))
		}
		for _, p := range a.DataProperties {
			agree = append(agree, r.Ors(lits(dataDomain, func(v owl.Literal) z.Lit { return r.And(r.variable(p, x, v), r.variable(p, y, v)) })...))
		}
		if x == y {
			return r.T
		}
		return r.Ands(agree...).Not()
	})
}

func (r *reference) propertyAxiom(a owl.Axiom) z.Lit {
	type path = []owl.ObjectPropertyExpression
	roles := func(ps path, relation func([]z.Lit) z.Lit) z.Lit {
		return r.allPairs(func(x, y int) z.Lit {
			return relation(lits(ps, func(p owl.ObjectPropertyExpression) z.Lit { return r.link(p, x, y) }))
		})
	}
	data := func(ps []owl.DataProperty, relation func([]z.Lit) z.Lit) z.Lit {
		return r.all(func(x int) z.Lit {
			return r.Ands(lits(dataDomain, func(v owl.Literal) z.Lit {
				return relation(lits(ps, func(p owl.DataProperty) z.Lit { return r.variable(p, x, v) }))
			})...)
		})
	}
	implies := func(ls []z.Lit) z.Lit { return r.Implies(ls[0], ls[1]) }
	everywhere := func(c owl.ClassExpression) z.Lit { return r.holds(owl.SubClassOf{Sub: owl.Thing, Super: c}) }
	switch a := a.(type) {
	case owl.SubObjectPropertyOf:
		return roles(path{a.Sub, a.Super}, implies)
	case owl.SubPropertyChainOf:
		return r.allPairs(func(x, y int) z.Lit {
			return r.Implies(r.some(func(v int) z.Lit { return r.And(r.link(a.Chain[0], x, v), r.link(a.Chain[1], v, y)) }), r.link(a.Super, x, y))
		})
	case owl.EquivalentObjectProperties:
		return roles(a, r.allEqual)
	case owl.DisjointObjectProperties:
		return roles(a, r.atMostOne)
	case owl.InverseObjectProperties:
		return roles(path{a.First, a.Second.Inverted()}, r.allEqual)
	case owl.ObjectPropertyDomain:
		return everywhere(owl.ObjectAllValuesFrom{Property: a.Property.Inverted(), Filler: a.Domain})
	case owl.ObjectPropertyRange:
		return everywhere(owl.ObjectAllValuesFrom{Property: a.Property, Filler: a.Range})
	case owl.SubDataPropertyOf:
		return data([]owl.DataProperty{a.Sub, a.Super}, implies)
	case owl.EquivalentDataProperties:
		return data(a, r.allEqual)
	case owl.DisjointDataProperties:
		return data(a, r.atMostOne)
	case owl.DataPropertyDomain:
		return r.holds(owl.SubClassOf{Sub: owl.DataSomeValuesFrom{Property: a.Property, Filler: owl.RDFSLiteral}, Super: a.Domain})
	case owl.DataPropertyRange:
		return everywhere(owl.DataAllValuesFrom{Property: a.Property, Filler: a.Range})
	case owl.FunctionalDataProperty:
		return everywhere(owl.DataMaxCardinality{N: 1, Property: a.Property, Filler: owl.RDFSLiteral})
	}
	k := a.(owl.ObjectPropertyCharacteristic)
	switch p := k.Property; k.Characteristic {
	case owl.Functional:
		return everywhere(owl.ObjectMaxCardinality{N: 1, Property: p, Filler: owl.Thing})
	case owl.InverseFunctional:
		return everywhere(owl.ObjectMaxCardinality{N: 1, Property: p.Inverted(), Filler: owl.Thing})
	case owl.Reflexive:
		return everywhere(owl.ObjectHasSelf{Property: p})
	case owl.Irreflexive:
		return everywhere(not(owl.ObjectHasSelf{Property: p}))
	case owl.Symmetric:
		return roles(path{p, p.Inverted()}, r.allEqual)
	case owl.Asymmetric:
		return roles(path{p, p.Inverted()}, r.atMostOne)
	}
	return r.holds(owl.SubPropertyChainOf{Chain: path{k.Property, k.Property}, Super: k.Property})
}

// countermodels returns a test of whether the ontology has a model of at most size elements in which
// an axiom does not hold. For nil it asks for any model.
func countermodels(o *owl.Ontology, size int) func(owl.Axiom) bool {
	r := &reference{C: logic.NewC(), size: size, names: o.Individuals.All(), vars: map[string]z.Lit{}}
	required := []z.Lit{r.exists(0)}
	for n, i := range r.names {
		places := r.each(func(x int) z.Lit { return r.is(i, x) })
		required = append(required, r.Ors(places[:min(n+1, size)]...), r.atMostOne(places)) // elements are interchangeable
	}
	for _, s := range o.Logical() {
		required = append(required, r.holds(s.Axiom))
	}
	solver := gini.New()
	var sent []int8
	return func(a owl.Axiom) bool {
		goal := r.Ands(required...)
		if a != nil {
			goal = r.And(goal, r.holds(a).Not())
		}
		sent, _ = r.CnfSince(solver, sent, goal)
		solver.Assume(goal)
		return solver.Solve() == 1
	}
}
