package reason

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
)

const ex = "http://example.org/"

// A generator makes random ontologies over every constructor of OWL 2 DL. Each seed switches some
// constructors off, since a few of them used often go deeper than all of them used once.
type generator struct {
	*rand.Rand
	classes, individuals int
	weights              map[string]int
	outsideDL            bool // a role with chains may stand where a simple one must
}

func newGenerator(seed uint64, individuals int) *generator {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 7)), weights: map[string]int{}}
	g.classes, g.individuals = 2+g.IntN(4), 1+g.IntN(individuals)
	return g
}

// pick draws one of some options by this seed's weights.
func pick[T any](g *generator, group string, options ...func() T) T {
	total, weights := 0, make([]int, len(options))
	for i := range options {
		key := group + strconv.Itoa(i)
		if _, ok := g.weights[key]; !ok {
			g.weights[key] = []int{0, 0, 1, 1, 4}[g.IntN(5)]
		}
		if weights[i] = g.weights[key]; i == 0 {
			weights[i] += 2
		}
		total += weights[i]
	}
	i := 0
	for at := g.IntN(total); at >= weights[i]; i++ {
		at -= weights[i]
	}
	return options[i]()
}

func (g *generator) class() owl.Class { return owl.Class(fmt.Sprint(ex, "C", g.IntN(g.classes))) }
func (g *generator) individual() owl.Individual {
	return owl.Individual(fmt.Sprint(ex, "i", g.IntN(g.individuals)))
}
func (g *generator) property() owl.DataProperty {
	return owl.DataProperty(fmt.Sprint(ex, "p", g.IntN(3)/2))
}

// simple roles are r0 and r1. Only t0 and t1 are implied by chains.
func (g *generator) simple() owl.ObjectPropertyExpression {
	if g.outsideDL && g.IntN(2) == 0 {
		return g.complex(0)
	}
	return owl.ObjectPropertyExpression{Property: owl.ObjectProperty(fmt.Sprint(ex, "r", g.IntN(3)/2)), Inverse: g.IntN(3) == 0}
}

func (g *generator) complex(n int) owl.ObjectPropertyExpression {
	return owl.ObjectProperty(fmt.Sprint(ex, "t", n)).Forward()
}

func (g *generator) role() owl.ObjectPropertyExpression {
	return pick(g, "role", g.simple, g.simple, func() owl.ObjectPropertyExpression {
		if g.IntN(25) == 0 {
			return owl.TopObjectProperty.Forward()
		}
		return owl.ObjectPropertyExpression{Property: g.complex(g.IntN(2)).Property, Inverse: g.IntN(3) == 0}
	})
}

func integer(n int) owl.Literal { return owl.Literal{Text: strconv.Itoa(n), Datatype: owl.XSDInteger} }

func (g *generator) literal() owl.Literal {
	return []owl.Literal{integer(0), integer(1), integer(1), integer(2), owl.String("a"), {Text: "true", Datatype: owl.XSDBoolean}}[g.IntN(6)]
}

func (g *generator) dataRange(depth int) owl.DataRange {
	switch n := g.IntN(5 + 3*min(depth, 1)); n {
	case 0:
		return owl.RDFSLiteral
	case 1:
		return []owl.Datatype{owl.XSDInteger, owl.XSDString, owl.XSDBoolean}[g.IntN(3)]
	case 2:
		return owl.DataOneOf{g.literal(), g.literal()}
	case 3, 4:
		facets := []owl.FacetRestriction{{Facet: owl.XSD + "minInclusive", Value: integer(g.IntN(2))}, {Facet: owl.XSD + "maxExclusive", Value: integer(2 + g.IntN(2))}}
		return owl.DatatypeRestriction{Datatype: owl.XSDInteger, Facets: facets[:n-2]}
	case 5:
		return owl.DataComplementOf{Operand: g.dataRange(depth - 1)}
	case 6:
		return owl.DataUnionOf{g.dataRange(depth - 1), g.dataRange(depth - 1)}
	}
	return owl.DataIntersectionOf{g.dataRange(depth - 1), g.dataRange(depth - 1)}
}

func (g *generator) expression(depth int) owl.ClassExpression {
	type x = owl.ClassExpression
	if depth == 0 {
		if g.IntN(8) == 0 {
			return owl.Thing
		}
		return g.class()
	}
	sub := func() x { return g.expression(g.IntN(depth)) }
	return pick(g, "expression",
		func() x { return owl.ObjectSomeValuesFrom{Property: g.role(), Filler: sub()} },
		func() x { return owl.ObjectAllValuesFrom{Property: g.role(), Filler: sub()} },
		func() x { return owl.ObjectIntersectionOf{sub(), sub()} },
		func() x { return owl.ObjectUnionOf{sub(), sub()} },
		func() x { return owl.ObjectComplementOf{Operand: sub()} },
		func() x { return owl.ObjectOneOf{g.individual(), g.individual()} },
		func() x { return owl.ObjectHasValue{Property: g.role(), Value: g.individual()} },
		func() x { return owl.ObjectHasSelf{Property: g.simple()} },
		func() x { return owl.ObjectMinCardinality{N: 1 + g.IntN(3), Property: g.simple(), Filler: sub()} },
		func() x { return owl.ObjectMaxCardinality{N: 1 + g.IntN(2), Property: g.simple(), Filler: sub()} },
		func() x { return owl.ObjectExactCardinality{N: g.IntN(3), Property: g.simple(), Filler: sub()} },
		func() x {
			p, values, n := g.property(), g.dataRange(1), g.IntN(3)
			return []x{
				owl.DataSomeValuesFrom{Property: p, Filler: values}, owl.DataAllValuesFrom{Property: p, Filler: values},
				owl.DataHasValue{Property: p, Value: g.literal()}, owl.DataMinCardinality{N: n + 1, Property: p, Filler: values},
				owl.DataMaxCardinality{N: n, Property: p, Filler: values}, owl.DataExactCardinality{N: n, Property: p, Filler: values},
			}[g.IntN(6)]
		},
	)
}

func (g *generator) classAxiom() owl.Axiom {
	type a = owl.Axiom
	return pick(g, "class axiom",
		func() a { return owl.SubClassOf{Sub: g.class(), Super: g.expression(1 + g.IntN(2))} },
		func() a { return owl.SubClassOf{Sub: g.expression(g.IntN(3)), Super: g.expression(g.IntN(3))} },
		func() a { return owl.EquivalentClasses{g.class(), g.expression(1 + g.IntN(2))} },
		func() a { return owl.DisjointClasses{g.class(), g.expression(g.IntN(2))} },
		func() a {
			return owl.DisjointUnion{Class: g.class(), Operands: []owl.ClassExpression{g.class(), not(g.expression(1))}}
		},
		func() a { return owl.ObjectPropertyDomain{Property: g.role(), Domain: g.expression(g.IntN(2))} },
		func() a { return owl.ObjectPropertyRange{Property: g.role(), Range: g.expression(g.IntN(2))} },
		g.propertyAxiom, g.propertyAxiom,
	)
}

func (g *generator) propertyAxiom() owl.Axiom {
	type a = owl.Axiom
	type path = []owl.ObjectPropertyExpression
	p0, p1 := owl.DataProperty(ex+"p0"), owl.DataProperty(ex+"p1")
	return pick(g, "property axiom",
		func() a {
			return owl.ObjectPropertyCharacteristic{Characteristic: owl.Characteristic(g.IntN(2)), Property: g.simple()}
		},
		func() a {
			return owl.ObjectPropertyCharacteristic{Characteristic: owl.Characteristic(2 + g.IntN(4)), Property: g.simple()}
		},
		func() a {
			return []a{
				owl.SubObjectPropertyOf{Sub: g.simple(), Super: g.simple()}, owl.SubObjectPropertyOf{Sub: g.simple(), Super: g.complex(g.IntN(2))},
				owl.InverseObjectProperties{First: g.simple(), Second: g.simple()}, owl.EquivalentObjectProperties{g.simple(), g.simple()},
				owl.SubObjectPropertyOf{Sub: g.complex(0), Super: g.complex(1)},
			}[g.IntN(5)]
		},
		func() a {
			t := g.complex(g.IntN(2))
			return []a{
				owl.ObjectPropertyCharacteristic{Characteristic: owl.Transitive, Property: t}, owl.ObjectPropertyCharacteristic{Characteristic: owl.Symmetric, Property: t},
				owl.SubPropertyChainOf{Chain: path{g.simple(), g.simple()}, Super: t}, owl.SubPropertyChainOf{Chain: path{t, g.simple()}, Super: t},
				owl.SubPropertyChainOf{Chain: path{g.simple(), t}, Super: t}, owl.SubPropertyChainOf{Chain: path{g.complex(0), g.simple()}, Super: g.complex(1)},
			}[g.IntN(6)]
		},
		func() a {
			return owl.DisjointObjectProperties{owl.ObjectProperty(ex + "r0").Forward(), {Property: ex + "r1", Inverse: g.IntN(2) == 0}}
		},
		func() a {
			return []a{
				owl.SubDataPropertyOf{Sub: p1, Super: p0}, owl.EquivalentDataProperties{p0, p1}, owl.DisjointDataProperties{p0, p1},
				owl.FunctionalDataProperty{Property: g.property()}, owl.DataPropertyDomain{Property: g.property(), Domain: g.expression(g.IntN(2))},
				owl.DataPropertyRange{Property: g.property(), Range: g.dataRange(1)},
			}[g.IntN(6)]
		},
		func() a {
			if g.IntN(2) == 0 {
				return owl.HasKey{Class: g.expression(g.IntN(2)), ObjectProperties: path{g.simple()}}
			}
			return owl.HasKey{Class: g.expression(0), DataProperties: []owl.DataProperty{g.property()}}
		},
	)
}

func (g *generator) assertion() owl.Axiom {
	type a = owl.Axiom
	i, j := g.individual(), g.individual()
	member := func() a { return owl.ClassAssertion{Class: g.class(), Individual: i} }
	link := func() a { return owl.ObjectPropertyAssertion{Property: g.role(), Subject: i, Object: j} }
	if g.IntN(3) == 0 || i == j && g.IntN(3) > 0 {
		return member()
	}
	return pick(g, "assertion", link, link, member,
		func() a { return owl.ClassAssertion{Class: g.expression(1 + g.IntN(2)), Individual: i} },
		func() a { return owl.DataPropertyAssertion{Property: g.property(), Subject: i, Value: g.literal()} },
		func() a {
			if i == j {
				return member()
			}
			return []a{
				owl.SameIndividual{i, j}, owl.DifferentIndividuals{i, j}, owl.DifferentIndividuals{i, j},
				owl.NegativeObjectPropertyAssertion{Property: g.simple(), Subject: i, Object: j},
				owl.NegativeDataPropertyAssertion{Property: g.property(), Subject: i, Value: g.literal()},
			}[g.IntN(5)]
		},
	)
}

// rule returns a rule on individuals. Those on data values have other tests.
func (g *generator) rule() owl.Axiom {
	variables := 1 + g.IntN(3)
	term := func() owl.Term {
		if g.IntN(10) == 0 {
			return g.individual()
		}
		return owl.Variable(fmt.Sprint(ex, "v", g.IntN(variables)))
	}
	atoms := func(n int) (all []owl.RuleAtom) {
		for range n {
			all = append(all, pick(g, "atom",
				func() owl.RuleAtom {
					return owl.RuleAtom{Predicate: g.expression(g.IntN(3) / 2), Arguments: []owl.Term{term()}}
				},
				func() owl.RuleAtom { return owl.RuleAtom{Predicate: g.simple(), Arguments: []owl.Term{term(), term()}} },
				func() owl.RuleAtom { return owl.RuleAtom{Predicate: g.role(), Arguments: []owl.Term{term(), term()}} },
				func() owl.RuleAtom {
					return owl.RuleAtom{Predicate: owl.Identity(g.IntN(2) == 0), Arguments: []owl.Term{term(), term()}}
				},
			))
		}
		return all
	}
	return owl.DLSafeRule{Body: atoms(1 + g.IntN(3)), Head: atoms(min(1, g.IntN(8)))}
}

// ontology returns a random ontology that has every name which the generator can draw.
func (g *generator) ontology() *owl.Ontology {
	var axioms []owl.Axiom
	for range 2 + g.IntN(7) {
		axioms = append(axioms, g.classAxiom())
	}
	for range 1 + g.IntN(2*g.individuals+1) {
		axioms = append(axioms, g.assertion())
	}
	for g.IntN(4) == 0 {
		axioms = append(axioms, g.rule())
	}
	b := g.withAllNames()
	for _, a := range axioms {
		b.Add(owl.Statement{Axiom: a})
	}
	return b.Build()
}

func (g *generator) withAllNames() *owl.Builder {
	var b owl.Builder
	for n := range g.classes {
		b.Class(owl.Class(fmt.Sprint(ex, "C", n)))
	}
	for n := range g.individuals {
		b.Individual(owl.Individual(fmt.Sprint(ex, "i", n)))
	}
	for n := range 2 {
		b.ObjectProperty(owl.ObjectProperty(fmt.Sprint(ex, "r", n)))
		b.ObjectProperty(g.complex(n).Property)
		b.DataProperty(owl.DataProperty(fmt.Sprint(ex, "p", n)))
	}
	return &b
}

func show(o *owl.Ontology) string {
	var text strings.Builder
	for _, s := range o.Logical() {
		text.WriteString(owl.Text(s.Axiom) + "\n")
	}
	return text.String()
}

func brief(text string) string {
	return strings.NewReplacer(ex, "", owl.XSD, "", owl.OWL, "", "<", "", ">", "").Replace(text)
}
