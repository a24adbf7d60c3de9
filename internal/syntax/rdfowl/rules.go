package rdfowl

import (
	"strconv"
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/rdf"
)

// A rulePart holds a node's values for SWRL's predicates by their local names, and its SWRL class under "".
type rulePart map[string]rdf.Term

func (m *mapper) collectRulePart(t rdf.Triple) {
	if !m.is(t.S, isRulePart) {
		return
	}
	name, ok := strings.CutPrefix(m.g.Text(t.P), rdf.SWRL)
	if t.P == rdf.Type {
		name, ok = "", strings.HasPrefix(m.g.Text(t.O), rdf.SWRL)
	}
	if ok {
		if m.ruleParts[t.S] == nil {
			m.ruleParts[t.S] = rulePart{}
		}
		m.ruleParts[t.S][name] = t.O
	}
}

func (m *mapper) ruleTriple(t rdf.Triple) {
	if t.P == rdf.Type && t.O == rdf.SWRLImp {
		atoms := func(side string) []owl.RuleAtom { return mapList(m, m.ruleValue(t.S, side), m.ruleAtom) }
		m.add(owl.DLSafeRule{Body: atoms("body"), Head: atoms("head")}, nil)
	}
}

func (m *mapper) ruleValue(node rdf.Term, name string) rdf.Term {
	o := m.ruleParts[node][name]
	if o == rdf.None {
		m.fail("SWRL rule that is incomplete")
	}
	return o
}

func (m *mapper) ruleAtom(node rdf.Term) owl.RuleAtom {
	get := func(name string) rdf.Term { return m.ruleValue(node, name) }
	term := func(t rdf.Term, data bool) owl.Term {
		switch {
		case m.ruleParts[t][""] == rdf.SWRLVariable:
			return owl.Variable(m.iri(t))
		case data:
			return m.literal(t)
		}
		return m.individual(t)
	}
	atom := func(predicate owl.Object, data ...bool) owl.RuleAtom {
		a := owl.RuleAtom{Predicate: predicate}
		for n, name := range []string{"argument1", "argument2"}[:len(data)] {
			a.Arguments = append(a.Arguments, term(get(name), data[n]))
		}
		return a
	}
	switch kind := strings.TrimPrefix(m.g.Text(get("")), rdf.SWRL); kind {
	case "ClassAtom":
		return atom(m.class(get("classPredicate")), false)
	case "DataRangeAtom":
		return atom(m.dataRange(get("dataRange")), true)
	case "IndividualPropertyAtom":
		return atom(m.objectProperty(m.ruleProperty(get("propertyPredicate"), isObjectProperty)), false, false)
	case "DatavaluedPropertyAtom":
		return atom(m.dataProperty(m.ruleProperty(get("propertyPredicate"), isDataProperty)), false, true)
	case "SameIndividualAtom", "DifferentIndividualsAtom":
		return atom(owl.Identity(kind == "SameIndividualAtom"), false, false)
	case "BuiltinAtom":
		return owl.RuleAtom{Predicate: owl.BuiltIn(m.iri(get("builtin"))), Arguments: mapList(m, get("arguments"), func(t rdf.Term) owl.Term { return term(t, true) })}
	}
	m.fail("SWRL rule that is incomplete")
	return owl.RuleAtom{}
}

// ruleProperty gives a property that nothing else mentions the kind that its atom says.
func (m *mapper) ruleProperty(p rdf.Term, kind flags) rdf.Term {
	if m.g.Kind(p) == rdf.IRI && !m.is(p, anyProperty) && !m.isReserved(p) {
		m.flags[p] |= kind
	}
	return p
}

func (e encoder) swrl(name string) rdf.Term { return e.g.Named(rdf.SWRL + name) }

func (e encoder) rule(r owl.DLSafeRule) rdf.Term {
	return e.node(rdf.Type, rdf.SWRLImp, e.swrl("body"), list(e, r.Body), e.swrl("head"), list(e, r.Head))
}

func (e encoder) ruleAtom(a owl.RuleAtom) rdf.Term {
	var class, predicate string
	switch p := a.Predicate.(type) {
	case owl.BuiltIn:
		return e.node(rdf.Type, e.swrl("BuiltinAtom"), e.swrl("builtin"), e.term(owl.IRI(p)), e.swrl("arguments"), list(e, a.Arguments))
	case owl.ClassExpression:
		class, predicate = "ClassAtom", "classPredicate"
	case owl.DataRange:
		class, predicate = "DataRangeAtom", "dataRange"
	case owl.ObjectPropertyExpression:
		class, predicate = "IndividualPropertyAtom", "propertyPredicate"
	case owl.DataProperty:
		class, predicate = "DatavaluedPropertyAtom", "propertyPredicate"
	case owl.Identity:
		class = map[owl.Identity]string{owl.SameAs: "SameIndividualAtom", owl.DifferentFrom: "DifferentIndividualsAtom"}[p]
	}
	pairs := []rdf.Term{rdf.Type, e.swrl(class)}
	if predicate != "" {
		pairs = append(pairs, e.swrl(predicate), e.term(a.Predicate))
	}
	for n, argument := range a.Arguments {
		pairs = append(pairs, e.swrl("argument"+strconv.Itoa(n+1)), e.term(argument))
	}
	return e.node(pairs...)
}
