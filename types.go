package ontokern

import (
	"context"

	"github.com/ontokern/ontokern/internal/proof"
)

type (
	// TypesOptions narrow the table of [Ontology.Types].
	TypesOptions = proof.TypesOptions
	// A Membership is one cell of the table of types.
	Membership = proof.Membership
	// Types is the table of what is proved about named individuals and named classes.
	Types = proof.Types
)

// Types settles, for every named individual and class, whether the one is in the other.
func (o *Ontology) Types(ctx context.Context, options TypesOptions) (*Types, error) {
	r, err := o.reasoner(ctx)
	if err != nil {
		return nil, err
	}
	return proof.NewTypes(ctx, r, options)
}
