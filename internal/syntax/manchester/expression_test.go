package manchester_test

import (
	"errors"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/syntax/manchester"
)

// labels are awkward on purpose: keywords, numbers, quotes, and one that is another class's name.
var labels = map[owl.IRI]string{"x:/B": "red wine", "x:/C": "A", "x:/D": "not", "x:/E": `5' "cap" \`, "x:/F": "red wine", "x:/s": "some", "x:/b": "12"}

func ontology() *owl.Ontology {
	var b owl.Builder
	for kind, names := range map[owl.Kind]string{owl.ClassKind: "A B C D E F", owl.ObjectPropertyKind: "r s", owl.DataPropertyKind: "d", owl.IndividualKind: "a b"} {
		for name := range strings.FieldsSeq(names) {
			b.Mention(owl.Entity{Kind: kind, IRI: owl.IRI("x:/" + name)})
		}
	}
	for iri, label := range labels {
		b.Add(owl.Statement{Axiom: owl.AnnotationAssertion{Property: owl.Label, Subject: iri, Value: owl.AnnotationValue{Literal: owl.String(label)}}})
	}
	return b.Build()
}

func TestParse(t *testing.T) {
	short := strings.NewReplacer("<x:/", "", "<"+owl.XSD, "", "<"+owl.OWL, "", "<"+owl.RDFS, "", ">", "", "Object", "")
	for text, want := range map[string]string{
		"A or B and not C":               "UnionOf(A IntersectionOf(B ComplementOf(C)))",
		"r\u00a0some\u00a0‘not’":         "SomeValuesFrom(r D)",
		"r some A AND 'A'":               "IntersectionOf(SomeValuesFrom(r A) C)",
		"r min 2 and s max 1 {a, b}":     "IntersectionOf(MinCardinality(2 r Thing) MaxCardinality(1 s OneOf(a b)))",
		"inverse r some s only Thing":    "SomeValuesFrom(InverseOf(r) AllValuesFrom(s Thing))",
		"(inverse (r)) value x:/a":       "HasValue(InverseOf(r) a)",
		"(inverse r Self)":               "HasSelf(InverseOf(r))",
		"d some integer[>=2,<10]":        `DataSomeValuesFrom(d DatatypeRestriction(integer minInclusive "2"^^integer maxExclusive "10"^^integer))`,
		"d only xsd:double[> 5]":         `DataAllValuesFrom(d DatatypeRestriction(double minExclusive "5"^^double))`,
		`d exactly 1 {1.5f, "x"@EN, -2}`: `DataExactCardinality(1 d DataOneOf("1.5"^^float "x"@en "-2"^^integer))`,
		"":                               "column 1: expected a class expression",
		"A and Bx":                       `column 7: no class is named "Bx"; nearest: B`,
		"r some 'red wine'":              `column 8: "'red wine'" fits more than one class`,
		"A B":                            `column 3: expected "and", "or" or the end`,
		"r min -1":                       "column 7: expected a whole number",
		"(A or B":                        `column 8: expected ")"`,
		"d value a":                      "column 9: expected a literal",
	} {
		c, err := manchester.ParseClass(text, ontology())
		if err != nil && !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: %v, want %s", text, err, want)
		} else if err == nil && short.Replace(owl.Text(c)) != want {
			t.Errorf("%s: %s, want %s", text, short.Replace(owl.Text(c)), want)
		}
	}
	_, err := manchester.ParseClass("Nope", ontology())
	if _, ok := errors.AsType[*owl.NameError](err); !ok {
		t.Errorf("%v does not wrap the resolver's error", err)
	}
}

func pick[T any](t *rapid.T, choices ...T) T { return rapid.SampledFrom(choices).Draw(t, "choice") }

func literal(t *rapid.T) owl.Literal {
	text := pick(t, "1", "-2.50", "1e3", "1f", "true", "", `a "b" \`)
	return owl.NewLiteral(text, pick(t, owl.XSDInteger, owl.XSDDecimal, owl.XSDFloat, owl.XSDDouble, owl.XSDBoolean, owl.XSDString, "x:/T"), pick(t, "", "", "", "en"))
}

func dataRange(t *rapid.T, depth int) owl.DataRange {
	base := pick(t, owl.XSDInteger, owl.XSDDouble, owl.RDFSLiteral)
	if depth == 0 {
		facet := owl.FacetRestriction{Facet: pick[owl.IRI](t, owl.XSD+"maxExclusive", owl.XSD+"minInclusive", owl.XSD+"pattern"), Value: literal(t)}
		return pick[owl.DataRange](t, base, owl.DataOneOf{literal(t), literal(t)}, owl.DatatypeRestriction{Datatype: base, Facets: []owl.FacetRestriction{facet}})
	}
	x, y := dataRange(t, depth-1), dataRange(t, depth-1)
	return pick[owl.DataRange](t, x, owl.DataUnionOf{x, y}, owl.DataIntersectionOf{x, y}, owl.DataComplementOf{Operand: x})
}

func class(t *rapid.T, depth int) owl.ClassExpression {
	r := owl.ObjectPropertyExpression{Property: pick[owl.ObjectProperty](t, "x:/r", "x:/s", owl.TopObjectProperty), Inverse: pick(t, false, true)}
	if depth == 0 {
		values := dataRange(t, 1)
		return pick[owl.ClassExpression](t, owl.Thing, owl.Class("x:/"+pick(t, "A", "B", "C", "D", "E", "F")), owl.ObjectOneOf{"x:/a", "x:/b"},
			owl.ObjectHasSelf{Property: r}, owl.ObjectHasValue{Property: r, Value: "x:/b"}, owl.DataHasValue{Property: "x:/d", Value: literal(t)},
			owl.DataAllValuesFrom{Property: "x:/d", Filler: values}, owl.DataMaxCardinality{N: 1, Property: "x:/d", Filler: values})
	}
	x, y := class(t, depth-1), class(t, depth-1)
	return pick[owl.ClassExpression](t, x, owl.ObjectUnionOf{x, y}, owl.ObjectIntersectionOf{x, y}, owl.ObjectComplementOf{Operand: x},
		owl.ObjectSomeValuesFrom{Property: r, Filler: x}, owl.ObjectMinCardinality{N: 2, Property: r, Filler: x})
}

func TestWhatIsRenderedParsesBack(t *testing.T) {
	o := ontology()
	rapid.Check(t, func(t *rapid.T) {
		c := class(t, 3)
		for _, name := range []manchester.Namer{manchester.IRIs, manchester.Labels(o)} {
			text := manchester.Class(c, name)
			if back, err := manchester.ParseClass(text, o); err != nil || owl.Text(back) != owl.Text(c) {
				t.Fatalf("%s: %v", text, err)
			}
		}
	})
}

func TestAxiom(t *testing.T) {
	r, a := owl.ObjectProperty("x:/r").Forward(), owl.Class("x:/A")
	for want, axiom := range map[string]owl.Axiom{
		"A EquivalentTo r some (not 'not')": owl.EquivalentClasses{owl.ObjectSomeValuesFrom{Property: r, Filler: owl.ObjectComplementOf{Operand: owl.Class("x:/D")}}, a},
		"r o inverse r SubPropertyOf r":     owl.SubPropertyChainOf{Chain: []owl.ObjectPropertyExpression{r, r.Inverted()}, Super: r},
		"not (a r '12')":                    owl.NegativeObjectPropertyAssertion{Property: r, Subject: "x:/a", Object: "x:/b"},
		"a Type A":                          owl.ClassAssertion{Class: a, Individual: "x:/a"},
	} {
		if got := manchester.Axiom(axiom, manchester.Labels(ontology())); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
