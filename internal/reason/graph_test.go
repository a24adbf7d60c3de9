package reason

import (
	"fmt"
	"slices"
	"testing"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason/abox"
	"github.com/ontokern/ontokern/internal/reason/rules"
	"github.com/ontokern/ontokern/internal/reason/tableau"
)

// terminology returns a random ontology like an OBO release: many classes, mostly existential restrictions and
// definitions, with some inverses, chains, unions, disjointness, functional properties and links to individuals.
func (g *generator) terminology() *owl.Ontology {
	type a = owl.Axiom
	g.classes = 5 + g.IntN(8)
	link := func() owl.ClassExpression { return some(g.role(), g.class()) }
	b := g.withAllNames()
	for range g.classes + g.IntN(2*g.classes) {
		b.Add(owl.Statement{Axiom: pick(g, "terminology",
			func() a { return owl.SubClassOf{Sub: g.class(), Super: link()} },
			func() a { return owl.SubClassOf{Sub: g.class(), Super: g.class()} },
			func() a { return owl.EquivalentClasses{g.class(), owl.ObjectIntersectionOf{g.class(), link()}} },
			func() a { return owl.SubClassOf{Sub: link(), Super: g.class()} },
			func() a {
				return owl.SubClassOf{Sub: g.class(), Super: owl.ObjectUnionOf{g.class(), g.expression(g.IntN(2))}}
			},
			func() a { return owl.SubClassOf{Sub: link(), Super: owl.ObjectUnionOf{link(), link()}} },
			func() a {
				return owl.SubClassOf{Sub: g.class(), Super: owl.ObjectAllValuesFrom{Property: g.role(), Filler: g.expression(g.IntN(2))}}
			},
			func() a {
				return owl.SubClassOf{Sub: owl.ObjectIntersectionOf{g.class(), g.class(), link()}, Super: owl.Nothing}
			},
			func() a {
				return owl.SubClassOf{Sub: g.class(), Super: owl.ObjectHasValue{Property: g.role(), Value: g.individual()}}
			},
			func() a {
				return owl.ObjectPropertyCharacteristic{Characteristic: owl.Characteristic(g.IntN(2)), Property: g.simple()}
			},
			g.propertyAxiom, g.classAxiom, g.assertion,
		)})
	}
	return b.Build()
}

// The class graph shares and guesses, where the plain way is one fresh tableau, without the graph, for each pair.
func TestHierarchyAgreesWithOneTestAPair(t *testing.T) {
	classes, settled := 0, 0
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		o := newGenerator(seed, 3).terminology()
		r, err := NewIfConsistent(t.Context(), o, Options{})
		if check(t, err); (r != nil) != plainlyConsistent(t, o) {
			t.Fatalf("seed %d: consistent: %v, for\n%s", seed, r != nil, brief(show(o)))
		} else if r == nil {
			continue
		}
		h, err := r.Hierarchy(t.Context())
		check(t, err)
		results, err := r.checked.consequences(t.Context(), t.Context())
		check(t, err)
		var probes []owl.ClassExpression
		for _, class := range append(slices.Clone(o.Classes.All()), owl.Nothing) {
			probes = append(probes, class, not(class))
		}
		compiled, err := rules.Compile(o, probes...)
		check(t, err)
		a, err := abox.Saturate(t.Context(), compiled, rules.NewLabels(compiled), abox.Whole(compiled, o))
		check(t, err)
		for c := range owl.ClassID(o.Classes.Len()) {
			if classes++; results[c].Complete {
				settled++
			}
			for d := range owl.ClassID(o.Classes.Len() + 1) {
				in := rules.Membership{Individual: compiled.Anyone, Literal: compiled.Probes[2*c]}
				out := rules.Membership{Individual: compiled.Anyone, Literal: compiled.Probes[2*d+1]}
				plain := tableau.New(t.Context(), a, nil).Uncached()
				if plain.Solve(a.Same, []rules.Membership{in, out}, true) != tableau.Found {
					break
				}
				if got := h.Subsumes(d, c); h.Undecided(c) || got == (plain.Has(in.Individual, in.Literal) && plain.Has(out.Individual, out.Literal)) {
					t.Fatalf("seed %d: %s: %v, in\n%s", seed, brief(fmt.Sprint(probes[2*c], " ⊑ ", probes[2*d])), got, brief(show(o)))
				}
			}
		}
	}
	if t.Logf("the graph settled %d of %d classes", settled, classes); 4*settled < 3*classes {
		t.Error("the graph leaves too much to the tableau")
	}
}
