package diff

import (
	"context"
	"errors"
	"slices"

	"github.com/ontokern/ontokern/internal/decision"
	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/propose"
	"github.com/ontokern/ontokern/internal/reason"
	"github.com/ontokern/ontokern/internal/review"
)

// leastConfidence keeps a reviewer's attention for what is probable.
const leastConfidence = 0.5

// suggest returns the proposals of all kinds about some terms.
func suggest(ctx context.Context, s *side, changed map[owl.IRI]bool, history []decision.Decision) (rows []Row, err error) {
	settings := s.Settings
	settings.Notice, settings.Reasoning.Strict = nil, false // that a kind has nothing to say is no news
	in := proposal.NewInput(s.Ontology, settings, func(context.Context) (*reason.Reasoner, error) { return s.reasoner, nil })
	if len(history) > 0 {
		checked, err := (&review.Checker{Given: in}).Check(ctx, history)
		if err != nil {
			return nil, err
		}
		in = checked.Input()
	}
	for _, p := range propose.Kinds {
		concerned := false
		for term := range changed {
			concerned = concerned || p.Mapping == nil && len(p.Terms) > 0 && slices.ContainsFunc(p.Terms[0].Kinds, func(kind owl.Kind) bool {
				return s.Ontology.Has(owl.Entity{Kind: kind, IRI: term})
			})
		}
		if !concerned {
			continue
		}
		found, err := in.Propose(ctx, p, proposal.Request{MinConfidence: leastConfidence, Subject: func(term owl.IRI) bool { return changed[term] }})
		if err != nil && !errors.Is(err, proposal.ErrNotApplicable) {
			return nil, err
		}
		for _, row := range found {
			statement := display.Statement(s.Ontology, owl.Statement{Axiom: row.Change.Axiom()}).Text
			rows = append(rows, Row{
				Change: Suggested, Kind: Kind(p.Kind), Subject: row.Subject, Object: row.Object, Confidence: row.Confidence,
				Text: p.Noun + ": " + statement + ", because " + row.Reason,
			})
		}
	}
	return rows, nil
}
