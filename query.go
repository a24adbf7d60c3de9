package ontokern

import (
	"context"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proof"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/propose"
	"github.com/ontokern/ontokern/internal/reason"
	"github.com/ontokern/ontokern/internal/syntax/manchester"
)

// QueryOptions say what [Ontology.Query] lists.
type QueryOptions struct {
	// Proved leaves suggestions out.
	Proved bool
	// MinConfidence is the least confidence of the suggestions to list.
	MinConfidence float64
}

// A ProvedMember is an individual whose place in or outside a class expression is proved, or undecided.
type ProvedMember struct {
	Individual Entity
	Answer     Answer
}

// A SuggestedMember is a guess that an individual is in a class expression, or that it is not.
type SuggestedMember = propose.Member

// Members is the answer to a query.
type Members struct {
	// Proved holds the members, then the non-members, then the undecided individuals, each by IRI.
	Proved []ProvedMember
	// Suggested holds guesses about the rest: members and then non-members, each most confident first.
	Suggested []SuggestedMember

	undecided int
}

// Err wraps [ErrUndecided] if some individual is undecided.
func (m *Members) Err() error { return reason.StayedUndecided(m.undecided, "answer") }

// Query finds who is in a class expression, in the Manchester syntax, and who is not.
func (o *Ontology) Query(ctx context.Context, expression string, options QueryOptions) (*Members, error) {
	if err := proposal.CheckConfidence(options.MinConfidence); err != nil {
		return nil, err
	}
	x, err := manchester.ParseClass(expression, o.model)
	if err != nil {
		return nil, err
	}
	r, err := o.reasoner(ctx)
	if err != nil {
		return nil, err
	}
	columns, err := r.Query(ctx, x)
	if err != nil {
		return nil, err
	}
	members := &Members{undecided: proof.CountUndecided(o.model, columns...)}
	for _, answer := range []Answer{Yes, No, Undecided} {
		for i := range owl.IndividualID(o.model.NamedIndividuals) {
			if columns[0].Answer(i) == answer {
				members.Proved = append(members.Proved, ProvedMember{o.individualEntity(i), answer})
			}
		}
	}
	if !options.Proved {
		members.Suggested, err = propose.Members(ctx, o.input(), x, columns[0], options.MinConfidence)
	}
	return members, err
}
