package ontokern

import (
	"fmt"
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
)

// ignoring returns the ontology without the assertions of some further classes and properties.
func (o *Ontology) ignoring(names []string) (*Ontology, error) {
	ignored := slices.Clone(o.ignored)
	for _, name := range names {
		e, err := o.model.Resolve(name, owl.ObjectPropertyKind, owl.DataPropertyKind, owl.ClassKind)
		if err != nil {
			return nil, fmt.Errorf("cannot ignore it: %w", err)
		}
		if !slices.Contains(ignored, e) {
			ignored = append(ignored, e)
		}
	}
	if len(ignored) == len(o.ignored) {
		return o, nil
	}
	next := &Ontology{model: o.model.WithoutAssertionsOf(ignored), options: o.options, ignored: ignored}
	o.noticef("ignoring %s", plural(o.model.Len()-next.model.Len(), "assertion"))
	return next, nil
}
