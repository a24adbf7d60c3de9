package search

import (
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
)

// useNames puts a named class for each part, and a named property for each inverse, that has the same members.
func (s *searcher) useNames(c owl.ClassExpression) owl.ClassExpression {
	members := s.evaluator.Extension(c)
	if _, named := c.(owl.Class); named {
		return c
	}
	for u := range members.All() { // such a class is among those of any member
		for _, class := range s.graph.Types(u) {
			if slices.Equal(s.graph.Members(class), members) {
				return s.graph.Ontology.Classes.At(class)
			}
		}
		break
	}
	each := func(operands []owl.ClassExpression) (tidied []owl.ClassExpression) {
		for _, operand := range operands {
			tidied = append(tidied, s.useNames(operand))
		}
		return tidied
	}
	restriction := func(n int, p owl.ObjectPropertyExpression, filler owl.ClassExpression) owl.ClassExpression {
		filler = s.useNames(filler)
		for _, other := range s.graph.Ontology.ObjectProperties.All() {
			if forward := atLeast(n, other.Forward(), filler); p.Inverse && slices.Equal(s.evaluator.Extension(forward), members) {
				return forward
			}
		}
		return atLeast(n, p, filler)
	}
	switch c := c.(type) {
	case owl.ObjectIntersectionOf:
		return and(each(c)...)
	case owl.ObjectUnionOf:
		return or(each(c)...)
	case owl.ObjectComplementOf:
		return not(s.useNames(c.Operand))
	case owl.ObjectSomeValuesFrom:
		return restriction(1, c.Property, c.Filler)
	case owl.ObjectMinCardinality:
		return restriction(c.N, c.Property, c.Filler)
	}
	return c
}
