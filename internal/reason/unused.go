package reason

import (
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason/rules"
	"github.com/ontokern/ontokern/internal/reason/tableau"
)

// Unused is an axiom of the given ontology that reasoning uses only in part, or not at all, with the cause.
type Unused = rules.Unused

// Unused lists the axioms that are not OWL 2 DL.
func (r *Reasoner) Unused() []Unused { return r.givenRules.Unused }

// Opaque lists the data assertions of the given ontology whose datatype is unknown. Each says only
// that there is some value.
func (r *Reasoner) Opaque() []owl.AxiomID { return r.opaque }

// constrainedOpaque lists the opaque values that some axiom might have an objection to.
func (r *Reasoner) constrainedOpaque() []owl.AxiomID {
	return slices.DeleteFunc(slices.Clone(r.opaque), func(id owl.AxiomID) bool {
		return r.givenRules.Families[r.given.Values[id-r.given.ValueID(0)].Property].Partition == nil
	})
}

// UsesAll reports whether every logical statement of the input takes full part in reasoning.
func (r *Reasoner) UsesAll() bool {
	return len(r.Unused())+len(r.constrainedOpaque()) == 0 && !slices.ContainsFunc(r.given.Unread, func(u owl.Unread) bool { return u.Logical })
}

// Unconfirmed returns the axioms that keep a Yes of [Reasoner.Consistent] from being a proof for all axioms: those that
// are not used whole, and are not shown to hold in a model of the others.
func (r *Reasoner) Unconfirmed(ctx context.Context) ([]owl.AxiomID, error) {
	opaque := r.constrainedOpaque()
	if r.Consistent() != Yes || len(r.Unused())+len(opaque) == 0 {
		return nil, nil
	}
	limit, release := r.limited(ctx)
	defer release()
	var ids []owl.AxiomID
	if m := tableau.FindModel(limit, r.checked.ABox); m != nil {
		ids = r.checked.Rules.Unconfirmed(limit, m)
		opaque = slices.DeleteFunc(opaque, func(id owl.AxiomID) bool { return m.Accepts(r.given.Values[id-r.given.ValueID(0)]) })
	} else {
		for _, u := range r.Unused() {
			ids = append(ids, u.Axiom)
		}
	}
	return append(ids, opaque...), ctx.Err()
}
