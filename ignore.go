package ontokern

import (
	"fmt"
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
)

// ignoring returns the ontology without the assertions of some further classes and properties.
func (o *Ontology) ignoring(names []string) (*Ontology, error) {
	entities := make([]owl.Entity, len(names))
	for i, name := range names {
		var err error
		if entities[i], err = o.model.Resolve(name, owl.ObjectPropertyKind, owl.DataPropertyKind, owl.ClassKind); err != nil {
			return nil, fmt.Errorf("cannot ignore it: %w", err)
		}
	}
	return o.ignoringEntities(entities), nil
}

// ignoringEntities is ignoring for entities that the ontology need not have.
func (o *Ontology) ignoringEntities(entities []owl.Entity) *Ontology {
	ignored := slices.Clone(o.ignored)
	for _, e := range entities {
		if !slices.Contains(ignored, e) {
			ignored = append(ignored, e)
		}
	}
	if len(ignored) == len(o.ignored) {
		return o
	}
	next := &Ontology{model: o.model.WithoutAssertionsOf(ignored), options: o.options, ignored: ignored}
	o.noticef("ignoring %s", plural(o.model.Len()-next.model.Len(), "assertion"))
	return next
}
