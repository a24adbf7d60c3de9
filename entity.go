package ontokern

import (
	"strings"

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

func (o *Ontology) classEntity(id owl.ClassID) Entity {
	return o.entity(owl.IRI(o.model.Classes.At(id)))
}

func (o *Ontology) individualEntity(id owl.IndividualID) Entity {
	return o.entity(owl.IRI(o.model.Individuals.At(id)))
}

// changeable returns the test of whether a change may be proposed to a term.
func (o *Ontology) changeable() func(owl.IRI) bool {
	if len(o.options.Only) == 0 {
		imported := o.model.ImportedTerms()
		return func(term owl.IRI) bool { return !imported[term] && !o.model.Obsolete(term) }
	}
	var prefixes []string
	for _, only := range o.options.Only {
		only = strings.Trim(only, "<>")
		name, local, _ := strings.Cut(only, ":")
		prefixes = append(prefixes, only, owl.OBO+strings.TrimSuffix(name, "_")+"_"+local)
		for _, d := range o.model.Documents {
			if namespace, ok := d.Prefixes[name]; ok {
				prefixes = append(prefixes, string(namespace)+local)
			}
		}
	}
	return func(term owl.IRI) bool {
		for _, prefix := range prefixes {
			if strings.HasPrefix(string(term), prefix) {
				return !o.model.Obsolete(term)
			}
		}
		return false
	}
}
