package proof

import (
	"slices"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/profile"
)

// WithinEL returns the ontology without its axioms outside OWL 2 EL, and tells how many go for each cause.
func WithinEL(o *owl.Ontology, notice Notice) *owl.Ontology {
	var left []owl.AxiomID
	var causes []string
	byCause := map[string][]owl.AxiomID{}
	for id, cause := range profile.OutsideEL(o) {
		if left, byCause[cause] = append(left, id), append(byCause[cause], id); len(byCause[cause]) == 1 {
			causes = append(causes, cause)
		}
	}
	slices.Sort(causes)
	for _, cause := range causes {
		ids := byCause[cause]
		notice("left out as not OWL 2 EL: %s with %s, such as %s", display.Plural(len(ids), "axiom"), cause, display.Axioms(o, ids[:1])[0])
	}
	return o.Without(left)
}
