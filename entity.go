package ontokern

import (
	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/owl"
)

// An Entity is a class, property or individual in a result.
type Entity = display.Entity

// Resolve finds the class, individual or property with a name. The error is a [*NameError].
func (o *Ontology) Resolve(name string) (Entity, error) {
	e, err := o.model.Resolve(name, owl.ClassKind, owl.IndividualKind, owl.ObjectPropertyKind, owl.DataPropertyKind)
	if err != nil {
		return Entity{}, err
	}
	return o.entity(e.IRI), nil
}

func (o *Ontology) entity(iri owl.IRI) Entity { return display.EntityOf(o.model, iri) }

func (o *Ontology) individualEntity(id owl.IndividualID) Entity {
	return o.entity(owl.IRI(o.model.Individuals.At(id)))
}
