package ontokern

import (
	"context"
	"errors"
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
)

// comparesIndividuals decides by the first name given or, without any, by whether individuals are more than a
// sprinkling among the classes.
func (o *Ontology) comparesIndividuals(s SimilarOptions) bool {
	if s.Items != "" || s.Annotations != nil || s.Terms != "" || s.Queries != "" {
		return s.Items == IndividualItems
	}
	names := slices.Concat(s.To, s.Among, flattenPairs(s.Pairs), flattenPairs(s.Expert))
	for _, example := range slices.Concat(s.Labels, s.TestLabels) {
		names = append(names, example.Name)
	}
	for _, name := range names {
		_, notClass := o.model.Find(name.Text, owl.ClassKind)
		if _, notIndividual := o.model.Find(name.Text, owl.IndividualKind); (notClass == nil) != (notIndividual == nil) {
			return notIndividual == nil
		}
	}
	return s.Measure == MeasureKernel && o.model.NamedIndividuals > 1 && 10*o.model.NamedIndividuals >= o.model.Classes.Len()
}

func (o *Ontology) newIndividualSpace(context.Context, SimilarOptions) (space, error) {
	return nil, errors.New("individuals need the reasoner")
}

func (o *Ontology) provedParents(context.Context) (func(owl.ClassID) []owl.ClassID, error) {
	return nil, errors.New("inferred parents need the reasoner")
}
