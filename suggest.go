package ontokern

import (
	"context"
	"errors"

	"github.com/ontokern/ontokern/internal/proposal"
)

// A Suggestion is a learned guess that an individual is in a class. It is never a proved answer.
type Suggestion struct {
	Individual Entity `json:"individual"`
	Class      Entity `json:"class"`
	// Confidence is the estimated probability that the guess is right.
	Confidence float64 `json:"confidence"`
	Reason     string  `json:"reason"`
}

// Suggest is [Ontology.Propose] for the types that individuals probably lack.
func (o *Ontology) Suggest(ctx context.Context, options SuggestOptions) ([]Suggestion, error) {
	return proposeAs(ctx, o, TypeQueue, options, func(p Proposal) Suggestion { return Suggestion{p.Subject, p.Object, p.Confidence, p.Reason} })
}

// A ParentSuggestion is a learned guess that a class is a subclass of another.
type ParentSuggestion struct {
	Class      Entity  `json:"class"`
	Parent     Entity  `json:"parent"`
	Confidence float64 `json:"confidence"`
	Reason     string  `json:"reason"`
}

// SuggestParents is [Ontology.Propose] for the superclasses that classes probably lack. options.Classes names the
// only classes to find parents for.
func (o *Ontology) SuggestParents(ctx context.Context, options SuggestOptions) ([]ParentSuggestion, error) {
	return proposeAs(ctx, o, ParentQueue, options, func(p Proposal) ParentSuggestion {
		return ParentSuggestion{p.Subject, p.Object, p.Confidence, p.Reason}
	})
}

// SuspectOptions say which suspects are wanted.
type SuspectOptions struct {
	// MinConfidence is the least confidence to list.
	MinConfidence float64
}

// A Suspect is a stated type that the other data speak against. That it is wrong is a guess.
type Suspect struct {
	Individual Entity `json:"individual"`
	Class      Entity `json:"class"`
	// Confidence is the estimated probability that the type is wrong.
	Confidence float64 `json:"confidence"`
	// Instead is the likelier class, or nil if none stands out. InsteadConfidence is the probability that
	// the type is wrong and Instead is right.
	Instead           *Entity `json:"instead"`
	InsteadConfidence float64 `json:"insteadConfidence"`
	Reason            string  `json:"reason"`
}

// Suspects is [Ontology.Propose] for the stated types that are probably wrong, those in clashes included.
func (o *Ontology) Suspects(ctx context.Context, options SuspectOptions) ([]Suspect, error) {
	return proposeAs(ctx, o, SuspectQueue, SuggestOptions{MinConfidence: options.MinConfidence}, func(p Proposal) Suspect {
		return Suspect{p.Subject, p.Object, p.Confidence, p.Instead, p.InsteadConfidence, p.Reason}
	})
}

// proposeAs gives no rows, and a notice, for an ontology that has nothing to learn from.
func proposeAs[T Suggestion | ParentSuggestion | Suspect](ctx context.Context, o *Ontology, kind Queue, options SuggestOptions, row func(Proposal) T) (rows []T, err error) {
	found, err := o.Propose(ctx, kind, options)
	if errors.Is(err, proposal.ErrNotApplicable) {
		o.noticef("%v", err)
		return nil, nil
	}
	for _, p := range found {
		rows = append(rows, row(p))
	}
	return rows, err
}
