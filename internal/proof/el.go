package proof

import (
	"maps"
	"slices"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/profile"
)

// WithinEL returns the ontology without its axioms outside OWL 2 EL, and tells how many go for each cause.
func WithinEL(o *owl.Ontology, notice Notice) *owl.Ontology {
	var left []owl.AxiomID
	byCause := map[string][]owl.AxiomID{}
	for id, cause := range profile.OutsideEL(o) {
		left, byCause[cause] = append(left, id), append(byCause[cause], id)
	}
	for _, cause := range slices.Sorted(maps.Keys(byCause)) {
		ids := byCause[cause]
		notice("left out as not OWL 2 EL: %s with %s, such as %s", display.Plural(len(ids), "axiom"), cause, display.Axioms(o, ids[:1])[0])
	}
	return o.Without(left)
}
