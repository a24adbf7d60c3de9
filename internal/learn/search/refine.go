package search

import (
	"math/rand/v2"
	"slices"

	"github.com/ontokern/ontokern/internal/learn/feature"
	"github.com/ontokern/ontokern/internal/owl"
)

// maxWalk is the number of links in a new part.
const maxWalk = 4

func pick[T any](r *rand.Rand, items []T) T { return items[r.IntN(len(items))] }

// refine changes an expression at one place. It follows the example's links on its way there, where it has them.
func (s *searcher) refine(c owl.ClassExpression, e Example) owl.ClassExpression {
	if s.random.Float64() < 0.6 {
		if next, ok := s.refineWithin(c, e); ok {
			return next
		}
	}
	// To take in a positive example, widen by what it has. To shut out a negative one, narrow by what a member has.
	start := e.Individual
	if members := s.evaluator.Extension(c); !e.Positive {
		for range 8 {
			if other := pick(s.random, s.examples); other.Positive && members.Has(other.Individual) {
				start = other.Individual
				break
			}
		}
	}
	switch move := s.random.IntN(20); {
	case move < 4 || c == owl.ClassExpression(owl.Thing):
		return s.describe(start, s.random.IntN(maxWalk+1))
	case move < 6:
		return and(c, s.describe(start, s.random.IntN(2)))
	case move < 13 && e.Positive:
		return or(c, s.describe(start, s.random.IntN(maxWalk+1)))
	case move < 11:
		return and(c, s.describe(start, s.random.IntN(maxWalk)))
	case move < 13:
		return and(c, not(s.describe(e.Individual, s.random.IntN(maxWalk))))
	case move < 16:
		if r, _, ok := s.link(start); ok { // "one, or linked to one"
			return or(c, atLeast(1, s.graph.Property(r), c))
		}
	}
	return s.simplify(c)
}

// refineWithin refines an operand or a filler, or changes a restriction's count or property.
func (s *searcher) refineWithin(c owl.ClassExpression, e Example) (owl.ClassExpression, bool) {
	within := func(operands []owl.ClassExpression) []owl.ClassExpression {
		operands, at := slices.Clone(operands), s.random.IntN(len(operands))
		operands[at] = s.refine(operands[at], e)
		return operands
	}
	restriction := func(n int, p owl.ObjectPropertyExpression, filler owl.ClassExpression) owl.ClassExpression {
		switch s.random.IntN(8) {
		case 0:
			return atLeast(max(1, n+pick(s.random, []int{-2, -1, 1, 2, n})), p, filler)
		case 1:
			if r, _, ok := s.link(e.Individual); ok {
				return atLeast(n, s.graph.Property(r), filler)
			}
		}
		r, _ := s.graph.Role(p)
		if fillers := s.graph.Fillers(e.Individual, r); len(fillers) > 0 {
			// The filler is described, not shut out: the examples are not of its kind.
			e = Example{pick(s.random, fillers), true}
		}
		return atLeast(n, p, s.refine(filler, e))
	}
	switch c := c.(type) {
	case owl.ObjectIntersectionOf:
		return and(within(c)...), true
	case owl.ObjectUnionOf:
		return or(within(c)...), true
	case owl.ObjectComplementOf:
		return not(s.refine(c.Operand, Example{e.Individual, !e.Positive})), true
	case owl.ObjectSomeValuesFrom:
		return restriction(1, c.Property, c.Filler), true
	case owl.ObjectMinCardinality:
		return restriction(c.N, c.Property, c.Filler), true
	}
	return nil, false
}

// simplify drops an operand, keeps only one, or lifts a conjunct of one disjunct to the whole union.
func (s *searcher) simplify(c owl.ClassExpression) owl.ClassExpression {
	without := func(operands []owl.ClassExpression, at int) []owl.ClassExpression {
		return slices.Delete(slices.Clone(operands), at, at+1)
	}
	switch c := c.(type) {
	case owl.ObjectIntersectionOf:
		return and(without(c, s.random.IntN(len(c)))...)
	case owl.ObjectUnionOf:
		at := s.random.IntN(len(c))
		if conjuncts, ok := c[at].(owl.ObjectIntersectionOf); ok && s.random.IntN(2) == 0 {
			lifted := s.random.IntN(len(conjuncts))
			return and(conjuncts[lifted], or(append(without(c, at), and(without(conjuncts, lifted)...))...))
		}
		return or(without(c, at)...)
	case owl.ObjectComplementOf:
		return c.Operand
	case owl.ObjectSomeValuesFrom:
		return c.Filler
	case owl.ObjectMinCardinality:
		return atLeast(1, c.Property, c.Filler)
	}
	return owl.Thing
}

// link returns a random role of u, and one of its fillers.
func (s *searcher) link(u owl.IndividualID) (role feature.Role, filler owl.IndividualID, ok bool) {
	seen := 0
	for r, fillers := range s.graph.Links(u) {
		if seen++; s.random.IntN(seen) == 0 {
			role, filler = r, pick(s.random, fillers)
		}
	}
	return role, filler, seen > 0
}

// describe returns a random expression that holds for u, with up to so many links.
func (s *searcher) describe(u owl.IndividualID, links int) owl.ClassExpression {
	o := s.graph.Ontology
	if r, v, ok := s.link(u); ok && links > 0 {
		p := s.graph.Property(r)
		switch name := o.Individuals.At(v); {
		case links == 1 && s.random.IntN(8) == 0 && !name.Anonymous():
			return owl.ObjectHasValue{Property: p, Value: name}
		case s.random.IntN(8) == 0:
			return atLeast(1, p, and(s.describe(v, 0), s.describe(v, links-1)))
		}
		return atLeast(1, p, s.describe(v, links-1))
	}
	types, values := s.graph.Types(u), s.graph.Values(u)
	at := s.random.IntN(len(types) + len(values) + 1)
	if at < len(types) {
		return o.Classes.At(types[at])
	}
	if at -= len(types); at == len(values) {
		return owl.Thing
	}
	p, value := o.DataProperties.At(values[at].Property), o.Literals[values[at].Literal]
	if _, numeric := feature.Number(value); numeric {
		return feature.Threshold(p, value, s.random.IntN(2) == 0)
	}
	// A value that hardly anyone has is a name in disguise.
	var has owl.ClassExpression = owl.DataHasValue{Property: p, Value: value}
	if s.random.IntN(4) == 0 || len(value.Text) > feature.MaxValueBytes || s.evaluator.Extension(has).Len() < 3 {
		return owl.DataSomeValuesFrom{Property: p, Filler: owl.RDFSLiteral}
	}
	return has
}

func atLeast(n int, p owl.ObjectPropertyExpression, filler owl.ClassExpression) owl.ClassExpression {
	if n == 1 {
		return owl.ObjectSomeValuesFrom{Property: p, Filler: filler}
	}
	return owl.ObjectMinCardinality{N: n, Property: p, Filler: filler}
}

func not(c owl.ClassExpression) owl.ClassExpression {
	if complement, ok := c.(owl.ObjectComplementOf); ok {
		return complement.Operand
	}
	return owl.ObjectComplementOf{Operand: c}
}

func and(operands ...owl.ClassExpression) owl.ClassExpression {
	return join[owl.ObjectIntersectionOf](operands)
}

func or(operands ...owl.ClassExpression) owl.ClassExpression {
	return join[owl.ObjectUnionOf](operands)
}

// join flattens nested operands of its own kind, leaves out owl:Thing, and puts the shortest first.
func join[List interface {
	~[]owl.ClassExpression
	owl.ClassExpression
}](operands []owl.ClassExpression) owl.ClassExpression {
	var flat List
	for _, operand := range operands {
		if nested, ok := operand.(List); ok {
			flat = append(flat, nested...)
		} else if class, _ := operand.(owl.Class); class != owl.Thing {
			flat = append(flat, operand)
		}
	}
	switch len(flat) {
	case 0:
		return owl.Thing
	case 1:
		return flat[0]
	}
	slices.SortStableFunc(flat, func(a, b owl.ClassExpression) int { return int(10 * (length(a) - length(b))) })
	return flat
}
