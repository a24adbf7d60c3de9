package compare

import (
	"slices"

	"github.com/ontokern/ontokern/internal/hierarchy"
	"github.com/ontokern/ontokern/internal/owl"
)

// classesPerIndividual is how many classes there may be for each individual before the classes are what a user means.
const classesPerIndividual = 10

// chooseView returns the ontology to take the items from, and whether they are its individuals. The first name given
// decides or, without one, what the ontology has most of. SKOS concepts are individuals in OWL, but are compared as terms.
func chooseView(o *owl.Ontology, options Options) (view *owl.Ontology, individuals bool) {
	wantsTerms := options.Items == TermItems || options.Items == EntityItems || options.Annotations != nil || options.Terms != "" || options.Queries != nil
	first, named := firstNamed(o, options)
	switch {
	case options.Items == IndividualItems:
		individuals = true
	case wantsTerms:
	case named:
		individuals = first.Kind == owl.IndividualKind
	default:
		individuals = options.Measure == Kernel && o.NamedIndividuals > 1 && classesPerIndividual*o.NamedIndividuals >= o.Classes.Len()
	}
	concepts := hierarchy.ConceptsAsClasses(o)
	if concepts == nil || options.Committee != nil || options.ClassesOnly {
		return o, individuals
	}
	n := concepts.Classes.Len()
	switch {
	case named && first.Kind == owl.IndividualKind:
		if concepts.Classes.Has(owl.Class(first.IRI)) {
			return concepts, false
		}
	case individuals:
		if 2*n >= o.NamedIndividuals {
			return concepts, false
		}
	case len(concepts.Axioms) > len(o.Axioms) && (!named || concepts.Classes.Has(owl.Class(first.IRI))): // the hierarchy is that of SKOS
		return concepts, false
	}
	return o, individuals
}

// firstNamed returns the first name that is of a class or of an individual, but not both.
func firstNamed(o *owl.Ontology, options Options) (owl.Entity, bool) {
	names := slices.Concat(options.To, options.Among, flattenPairs(options.Pairs), flattenPairs(options.Expert))
	for _, example := range slices.Concat(options.Labels, options.TestLabels) {
		names = append(names, example.Name)
	}
	for _, name := range names {
		class, notClass := o.Find(name.Text, owl.ClassKind)
		individual, notIndividual := o.Find(name.Text, owl.IndividualKind)
		if notClass == nil && notIndividual != nil {
			return class, true
		} else if notClass != nil && notIndividual == nil {
			return individual, true
		}
	}
	return owl.Entity{}, false
}
