package ontokern

import (
	"context"
	"fmt"
	"slices"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/owl"
)

// ignoring returns the ontology without the assertions of some further classes and properties.
func (o *Ontology) ignoring(ctx context.Context, names []string) (*Ontology, error) {
	entities := make([]owl.Entity, len(names))
	for i, name := range names {
		var err error
		if entities[i], err = o.model.Resolve(name, owl.ObjectPropertyKind, owl.DataPropertyKind, owl.ClassKind); err != nil {
			return nil, fmt.Errorf("cannot ignore it: %w", err)
		}
	}
	return o.ignoringEntities(ctx, entities)
}

// ignoringEntities is ignoring for entities that the ontology need not have.
func (o *Ontology) ignoringEntities(ctx context.Context, entities []owl.Entity) (*Ontology, error) {
	ignored := slices.Clone(o.ignored)
	for _, e := range entities {
		if !slices.Contains(ignored, e) {
			ignored = append(ignored, e)
		}
	}
	if len(ignored) == len(o.ignored) {
		return o, nil
	}
	below, err := o.provedBelow(ctx, ignored)
	if err != nil {
		return nil, err
	}
	next := &Ontology{model: o.model.WithoutAssertionsOf(slices.Concat(ignored, below)), reduced: true, options: o.options, ignored: ignored}
	o.noticef("ignoring %s", display.Plural(o.model.Len()-next.model.Len(), "assertion"))
	return next, nil
}

// provedBelow returns the classes that the class axioms put under one of some entities. Their
// assertions would give those away as surely as the assertions of stated subclasses.
func (o *Ontology) provedBelow(ctx context.Context, entities []owl.Entity) (below []owl.Entity, err error) {
	var classes []owl.ClassID
	for _, e := range entities {
		if c, ok := o.model.Classes.ID(owl.Class(e.IRI)); ok && e.Kind == owl.ClassKind {
			classes = append(classes, c)
		}
	}
	if classes == nil {
		return nil, nil
	}
	schema := o.model.Filter(func(id owl.AxiomID) bool { return id < o.model.TypeID(0) && !owl.IsAssertion(o.model.Axioms[id].Axiom) })
	r, err := (&Ontology{model: schema, options: LoadOptions{Timeout: o.options.Timeout}}).reasoner(ctx)
	if err != nil {
		return nil, err
	}
	h, err := r.Hierarchy(ctx)
	if err != nil {
		return nil, err
	}
	for n, class := range o.model.Classes.All() {
		if c := owl.ClassID(n); !h.Empty(c) && slices.ContainsFunc(classes, func(super owl.ClassID) bool { return h.Subsumes(super, c) }) {
			below = append(below, owl.Entity{Kind: owl.ClassKind, IRI: owl.IRI(class)})
		}
	}
	return below, nil
}
