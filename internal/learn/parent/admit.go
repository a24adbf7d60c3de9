package parent

import (
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
)

// admit drops, from ranked suggestions, the less confident ones of those that together make a cycle, an empty
// class or a contradiction. A graph finds most of them, and in a plain ontology all.
func admit(ctx context.Context, r *reason.Reasoner, options reason.Options, ranked []Suggestion) ([]Suggestion, error) {
	h, err := r.Hierarchy(ctx)
	if err != nil {
		return nil, err
	}
	o := r.Ontology()
	g := newGuard(o, h)
	var kept []Suggestion
	for _, s := range ranked {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if g.add(s.Link) {
			kept = append(kept, s)
		}
	}
	if plain(o) {
		return kept, nil
	}
	j := jury{o: o, before: h, options: options, patience: maxHalvings}
	return j.admit(ctx, kept)
}

// plain reports whether a link can have no consequence but by way of other links and of disjoint named classes.
func plain(o *owl.Ontology) bool {
	named := func(x owl.ClassExpression) bool {
		class, _ := x.(owl.Class)
		return o.Classes.Has(class)
	}
	return o.Len() == len(o.Axioms) && !slices.ContainsFunc(o.Axioms, func(s owl.Statement) bool {
		switch a := s.Axiom.(type) {
		case owl.SubClassOf:
			if some, ok := a.Super.(owl.ObjectSomeValuesFrom); ok {
				a.Super = some.Filler
			}
			return !named(a.Sub) || !named(a.Super) && owl.Text(a.Super) != owl.Text(owl.Thing)
		case owl.DisjointClasses:
			return slices.ContainsFunc(a, func(x owl.ClassExpression) bool { return !named(x) })
		case owl.ObjectPropertyCharacteristic:
			return a.Characteristic != owl.Transitive
		case owl.SubObjectPropertyOf, owl.SubPropertyChainOf, owl.InverseObjectProperties:
			return false
		}
		return true
	})
}
