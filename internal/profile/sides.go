package profile

import (
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
)

// QL and RL allow different class expressions on the two sides of an inclusion.

func (c *checker) misplaced(x owl.ClassExpression, side string, p Profile) {
	keyword, _, _ := strings.Cut(owl.Text(x), "(")
	if x == owl.Thing {
		keyword = "owl:Thing"
	}
	c.violate(keyword+" "+side, p)
}

func each(classes []owl.ClassExpression, check func(owl.ClassExpression)) {
	for _, x := range classes {
		check(x)
	}
}

// sides applies a profile's checks to the class expressions of an axiom.
func sides(axiom owl.Axiom, sub, super, both func(owl.ClassExpression)) {
	switch a := axiom.(type) {
	case owl.SubClassOf:
		sub(a.Sub)
		super(a.Super)
	case owl.EquivalentClasses:
		each(a, both)
	case owl.DisjointClasses:
		each(a, sub)
	case owl.ObjectPropertyDomain:
		super(a.Domain)
	case owl.ObjectPropertyRange:
		super(a.Range)
	case owl.DataPropertyDomain:
		super(a.Domain)
	case owl.HasKey:
		sub(a.Class)
	}
}

func (c *checker) ql(axiom owl.Axiom) {
	if a, ok := axiom.(owl.ClassAssertion); ok {
		if _, named := a.Class.(owl.Class); !named {
			c.misplaced(a.Class, "as a type", QL)
		}
	}
	sides(axiom, c.qlSub, c.qlSuper, c.qlSub)
}

func (c *checker) qlSub(x owl.ClassExpression) {
	switch x := x.(type) {
	case owl.Class, owl.DataSomeValuesFrom:
		return
	case owl.ObjectSomeValuesFrom:
		if x.Filler == owl.Thing {
			return
		}
	}
	c.misplaced(x, "as a subclass", QL)
}

func (c *checker) qlSuper(x owl.ClassExpression) {
	switch x := x.(type) {
	case owl.Class, owl.DataSomeValuesFrom:
	case owl.ObjectIntersectionOf:
		each(x, c.qlSuper)
	case owl.ObjectComplementOf:
		c.qlSub(x.Operand)
	case owl.ObjectSomeValuesFrom:
		if _, named := x.Filler.(owl.Class); !named {
			c.misplaced(x.Filler, "as a filler", QL)
		}
	default:
		c.misplaced(x, "as a superclass", QL)
	}
}

func (c *checker) rl(axiom owl.Axiom) {
	if a, ok := axiom.(owl.ClassAssertion); ok {
		c.rlSuper(a.Class)
	}
	sides(axiom, c.rlSub, c.rlSuper, c.rlEquivalent)
}

func (c *checker) rlSub(x owl.ClassExpression) {
	switch x := x.(type) {
	case owl.ObjectOneOf, owl.DataSomeValuesFrom:
	case owl.ObjectIntersectionOf:
		each(x, c.rlSub)
	case owl.ObjectUnionOf:
		each(x, c.rlSub)
	case owl.ObjectSomeValuesFrom:
		c.rlFiller(x.Filler)
	default:
		c.rlAnywhere(x, "as a subclass")
	}
}

func (c *checker) rlFiller(x owl.ClassExpression) {
	if x != owl.Thing {
		c.rlSub(x)
	}
}

func (c *checker) rlSuper(x owl.ClassExpression) {
	switch x := x.(type) {
	case owl.DataAllValuesFrom:
	case owl.ObjectIntersectionOf:
		each(x, c.rlSuper)
	case owl.ObjectComplementOf:
		c.rlSub(x.Operand)
	case owl.ObjectAllValuesFrom:
		c.rlSuper(x.Filler)
	case owl.ObjectMaxCardinality:
		if c.rlFiller(x.Filler); x.N > 1 {
			c.misplaced(x, "above 1", RL)
		}
	case owl.DataMaxCardinality:
		if x.N > 1 {
			c.misplaced(x, "above 1", RL)
		}
	default:
		c.rlAnywhere(x, "as a superclass")
	}
}

func (c *checker) rlEquivalent(x owl.ClassExpression) {
	if operands, ok := x.(owl.ObjectIntersectionOf); ok {
		each(operands, c.rlEquivalent)
	} else {
		c.rlAnywhere(x, "in an equivalence")
	}
}

func (c *checker) rlAnywhere(x owl.ClassExpression, side string) {
	switch x.(type) {
	case owl.Class, owl.ObjectHasValue, owl.DataHasValue:
		if x != owl.Thing {
			return
		}
	}
	c.misplaced(x, side, RL)
}
