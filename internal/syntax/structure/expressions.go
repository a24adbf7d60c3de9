package structure

import (
	"strconv"

	"github.com/ontokern/ontokern/internal/owl"
)

func (a *arguments) atLeaf() bool { return len(a.rest) == 0 || a.rest[0].Form != Bracket }

func (a *arguments) class() owl.ClassExpression {
	if a.atLeaf() {
		return owl.Class(a.entity(owl.ClassKind, "a class expression"))
	}
	inner := a.open(a.next(""))
	c := inner.classExpression()
	inner.close()
	return c
}

func (a *arguments) classExpression() owl.ClassExpression {
	switch a.of.Keyword {
	case "ObjectIntersectionOf":
		return owl.ObjectIntersectionOf(all(a, a.class))
	case "ObjectUnionOf":
		return owl.ObjectUnionOf(all(a, a.class))
	case "ObjectOneOf":
		return owl.ObjectOneOf(all(a, a.individual))
	case "ObjectComplementOf":
		return owl.ObjectComplementOf{Operand: a.class()}
	case "ObjectSomeValuesFrom":
		return owl.ObjectSomeValuesFrom{Property: a.objectProperty(), Filler: a.class()}
	case "ObjectAllValuesFrom":
		return owl.ObjectAllValuesFrom{Property: a.objectProperty(), Filler: a.class()}
	case "ObjectHasValue":
		return owl.ObjectHasValue{Property: a.objectProperty(), Value: a.individual()}
	case "ObjectHasSelf":
		return owl.ObjectHasSelf{Property: a.objectProperty()}
	case "ObjectMinCardinality":
		return a.objectCardinality()
	case "ObjectMaxCardinality":
		return owl.ObjectMaxCardinality(a.objectCardinality())
	case "ObjectExactCardinality":
		return owl.ObjectExactCardinality(a.objectCardinality())
	case "DataSomeValuesFrom":
		return a.dataQuantifier()
	case "DataAllValuesFrom":
		return owl.DataAllValuesFrom(a.dataQuantifier())
	case "DataHasValue":
		return owl.DataHasValue{Property: a.dataProperty(), Value: a.literal()}
	case "DataMinCardinality":
		return a.dataCardinality()
	case "DataMaxCardinality":
		return owl.DataMaxCardinality(a.dataCardinality())
	case "DataExactCardinality":
		return owl.DataExactCardinality(a.dataCardinality())
	}
	a.expected(a.of, "a class expression")
	return nil
}

func (a *arguments) cardinality() int {
	const what = "a cardinality from 0 to 2147483647"
	node := a.next(what)
	n, err := strconv.ParseUint(node.Literal.Text, 10, 31)
	if node.Form != Number || err != nil {
		a.expected(node, what)
	}
	return int(n)
}

func (a *arguments) objectCardinality() owl.ObjectMinCardinality {
	c := owl.ObjectMinCardinality{N: a.cardinality(), Property: a.objectProperty(), Filler: owl.Thing}
	if len(a.rest) > 0 {
		c.Filler = a.class()
	}
	return c
}

func (a *arguments) dataCardinality() owl.DataMinCardinality {
	c := owl.DataMinCardinality{N: a.cardinality(), Property: a.dataProperty(), Filler: owl.RDFSLiteral}
	if len(a.rest) > 0 {
		c.Filler = a.dataRange()
	}
	return c
}

func (a *arguments) dataQuantifier() owl.DataSomeValuesFrom {
	p := a.dataProperty()
	for len(a.rest) > 1 {
		a.dataProperty()
		a.unsupported = "restriction on several properties"
	}
	return owl.DataSomeValuesFrom{Property: p, Filler: a.dataRange()}
}

func (a *arguments) dataRange() owl.DataRange {
	if a.atLeaf() {
		return a.datatype()
	}
	inner := a.open(a.next(""))
	r := inner.dataRangeExpression()
	inner.close()
	return r
}

func (a *arguments) dataRangeExpression() owl.DataRange {
	switch a.of.Keyword {
	case "DataIntersectionOf":
		return owl.DataIntersectionOf(all(a, a.dataRange))
	case "DataUnionOf":
		return owl.DataUnionOf(all(a, a.dataRange))
	case "DataOneOf":
		return owl.DataOneOf(all(a, a.literal))
	case "DataComplementOf":
		return owl.DataComplementOf{Operand: a.dataRange()}
	case "DatatypeRestriction":
		return owl.DatatypeRestriction{Datatype: a.datatype(), Facets: all(a, a.facet)}
	}
	a.expected(a.of, "a data range")
	return nil
}

func (a *arguments) facet() owl.FacetRestriction {
	if !a.at("FacetRestriction") {
		return owl.FacetRestriction{Facet: a.iri(), Value: a.literal()}
	}
	inner := a.open(a.next(""))
	f := inner.facet()
	inner.close()
	return f
}
