package admit

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
)

// claim reads "a:C" as a type and "C<D" as a parent. A leading "-" rejects it.
func claim(text string) Claim {
	text, rejected := strings.CutPrefix(text, "-")
	if sub, super, ok := strings.Cut(text, "<"); ok {
		return Claim{owl.SubClassOf{Sub: owl.Class(sub), Super: owl.Class(super)}, rejected}
	}
	individual, class, _ := strings.Cut(text, ":")
	return Claim{owl.ClassAssertion{Class: owl.Class(class), Individual: owl.Individual(individual)}, rejected}
}

var classes = []string{"Animal", "Cat", "Dog", "Pet", "Plant"}

func pets(t *testing.T) *Checker {
	var b owl.Builder
	axioms := []owl.Axiom{owl.DisjointClasses{owl.Class("Cat"), owl.Class("Dog")}, owl.DisjointClasses{owl.Class("Animal"), owl.Class("Plant")}}
	for _, text := range []string{"Cat<Animal", "Dog<Animal", "tom:Cat", "rex:Pet"} {
		axioms = append(axioms, claim(text).Axiom)
	}
	for line, a := range axioms {
		b.Add(owl.Statement{Axiom: a, Origin: owl.Origin{Line: int32(line + 1)}})
	}
	base, err := reason.New(t.Context(), b.Build(), reason.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return &Checker{Base: base}
}

func TestConflicts(t *testing.T) {
	checker := pets(t)
	for _, c := range []struct {
		claims        string
		struck        int // -1 for none
		harm          Harm
		with          []int
		ontologyLines int
	}{
		{claims: "rex:Dog tom:Pet tom:Cat -rex:Cat Cat<Pet", struck: -1},
		{"tom:Dog", 0, Clash, nil, 2},
		{"rex:Dog tom:Pet rex:Cat", 2, Clash, []int{0}, 1},
		{"rex:Plant Pet<Animal", 1, Clash, []int{0}, 2},
		{"Dog<Plant", 0, EmptyClass, nil, 2},
		{"Dog<Pet Pet<Dog", 1, Cycle, []int{0}, 0},
		{"-rex:Animal rex:Dog", 1, ProvesDenied, []int{0}, 1},
		{"rex:Dog -rex:Animal", 1, ProvesDenied, []int{0}, 1},
		{"-Dog<Pet Animal<Pet", 1, ProvesDenied, []int{0}, 1},
		{"-tom:Animal", 0, ProvesDenied, nil, 2},
	} {
		var claims []Claim
		for text := range strings.FieldsSeq(c.claims) {
			claims = append(claims, claim(text))
		}
		found, err := checker.Conflicts(t.Context(), claims)
		got := found[c.struck]
		if err != nil || len(found) != min(1, c.struck+1) || c.struck >= 0 && (got == nil || got.Harm != c.harm || !slices.Equal(got.Claims, c.with) || len(got.Axioms) != c.ontologyLines) {
			t.Errorf("%s: %d conflicts, %+v, %v", c.claims, len(found), got, err)
		}
	}
}

// What is left stands, and each claim that was struck does not stand beside those that its conflict names.
func TestRandomClaims(t *testing.T) {
	checker, ctx := pets(t), t.Context()
	var all []string
	for _, class := range classes {
		all = append(all, "tom:"+class, "rex:"+class)
		for _, other := range classes {
			if other != class {
				all = append(all, class+"<"+other)
			}
		}
	}
	stand := func(t *rapid.T, claims []Claim) bool {
		o := checker.Base.Ontology()
		for _, c := range claims {
			if !c.Denied {
				o = o.With(c.Axiom)
			}
		}
		r, err := reason.New(ctx, o, reason.Options{Strict: true})
		if err != nil {
			return false
		}
		h, _ := r.Hierarchy(ctx)
		table, err := r.Table(ctx)
		if err != nil {
			t.Fatal(err)
		}
		for c := range owl.ClassID(len(classes)) {
			if h.Empty(c) || len(h.Equivalents(c)) > 0 {
				return false
			}
		}
		return !slices.ContainsFunc(claims, func(c Claim) bool {
			f, isType := o.TypeFact(c.Axiom)
			sub, super, isParent := o.Inclusion(c.Axiom)
			return c.Denied && (isType && table[f.Class].Yes.Has(f.Individual) || isParent && h.Subsumes(super, sub))
		})
	}
	rapid.Check(t, func(t *rapid.T) {
		var claims, left []Claim
		for n, text := range rapid.SliceOfNDistinct(rapid.SampledFrom(all), 1, 8, rapid.ID).Draw(t, "claims") {
			claims = append(claims, claim(rapid.SampledFrom([]string{"", "", "-"}).Draw(t, fmt.Sprint("sign", n))+text))
		}
		found, err := checker.Conflicts(ctx, claims)
		if err != nil {
			t.Fatal(err)
		}
		for n, c := range claims {
			if found[n] == nil {
				left = append(left, c)
				continue
			}
			named := []Claim{c}
			for _, earlier := range found[n].Claims {
				if named = append(named, claims[earlier]); earlier >= n {
					t.Fatalf("%v is blamed for a later claim", c)
				}
			}
			if stand(t, named) {
				t.Fatalf("%v stand together", named)
			}
		}
		if !stand(t, left) {
			t.Fatalf("%v do not stand together", left)
		}
	})
}
