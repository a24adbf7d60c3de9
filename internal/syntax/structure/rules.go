package structure

import "github.com/ontokern/ontokern/internal/owl"

func (a *arguments) atoms(keyword string) (atoms []owl.RuleAtom) {
	n := a.next(keyword)
	if n.Keyword != keyword || n.Form != Bracket {
		a.expected(n, keyword)
	}
	for list := a.open(n); len(list.rest) > 0; {
		inner := list.open(list.next(""))
		atoms = append(atoms, inner.atom())
		inner.close()
	}
	return atoms
}

func (a *arguments) atom() owl.RuleAtom {
	atom := func(predicate owl.Object, arguments ...owl.Term) owl.RuleAtom {
		return owl.RuleAtom{Predicate: predicate, Arguments: arguments}
	}
	individual := func() owl.Term { return a.variableOr(func() owl.Term { return a.individual() }) }
	value := func() owl.Term { return a.variableOr(func() owl.Term { return a.literal() }) }
	switch a.of.Keyword {
	case "ClassAtom":
		return atom(a.class(), individual())
	case "DataRangeAtom":
		return atom(a.dataRange(), value())
	case "ObjectPropertyAtom":
		return atom(a.objectProperty(), individual(), individual())
	case "DataPropertyAtom":
		return atom(a.dataProperty(), individual(), value())
	case "SameIndividualAtom", "DifferentIndividualsAtom":
		return atom(owl.Identity(a.of.Keyword == "SameIndividualAtom"), individual(), individual())
	case "BuiltInAtom":
		name := a.of.IRI // OWL/XML has it in an attribute
		if name == "" {
			name = a.iri()
		}
		return atom(owl.BuiltIn(name), all(a, value)...)
	}
	a.expected(a.of, "an atom of a rule")
	return owl.RuleAtom{}
}

func (a *arguments) variableOr(constant func() owl.Term) owl.Term {
	if !a.at("Variable") {
		return constant()
	}
	n := a.next("")
	if n.Form == Name {
		return owl.Variable(n.IRI)
	}
	inner := a.open(n)
	name := inner.iri()
	inner.close()
	return owl.Variable(name)
}
