package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/propose/parents"
	"github.com/ontokern/ontokern/internal/table"
)

// usualPlaces is how many parents are listed for a request, however unlikely they are, unless a flag says otherwise.
const usualPlaces = 3

func (s *proposeFlags) place(ctx context.Context, r *run, p *ontokern.Proposer) error {
	if p.Kind != ontokern.ParentQueue {
		return errors.New("--new places requested terms, and needs --parents")
	} else if s.options.Classes != nil {
		return errors.New("--class does not go with --new, whose list names the terms to place")
	}
	if !r.flags.Changed("min-confidence") {
		if s.options.MinConfidence = 0; s.options.Top == 0 {
			s.options.Top = usualPlaces
		}
	}
	requests, err := ontokern.ReadTermRequests(s.requests)
	if err != nil {
		return err
	}
	o, err := r.loadDecided(ctx)
	if err != nil {
		return err
	}
	placements, err := o.Place(ctx, requests, s.options)
	if err != nil {
		return err
	}
	for _, placement := range placements {
		if e := placement.Existing; e != nil {
			r.noticef("%q may be there already: see %s (%s)", placement.Term.Label, e.Label, table.LocalName(e.IRI))
		}
		if placement.Parents == nil {
			r.noticef("no parent was found for %q", placement.Term.Label)
		}
	}
	if syntax, ok := r.syntax(); ok {
		return o.WritePlacements(r.out, syntax, placements)
	}
	return writePlacements(r, placements)
}

// writePlacements writes a row for each parent. The first of a term also has what goes with that parent.
func writePlacements(r *run, placements []ontokern.Placement) error {
	rows := r.table("class", "parent", "confidence", "reason", "relationships", "definition", "existing")
	for _, p := range placements {
		term, existing := p.Term, ontokern.Entity{}
		if strings.HasPrefix(term.IRI, parents.Placeholder) {
			term.IRI = term.Label
		}
		if p.Existing != nil {
			existing = *p.Existing
		}
		var related []string
		for _, guess := range p.Guesses()[min(1, len(p.Parents)):] {
			related = append(related, fmt.Sprintf("%s (%.2f)", guess.Object.Label, guess.Confidence))
		}
		relationships, definition := strings.Join(related[:len(p.Relationships)], "; "), strings.Join(related[len(p.Relationships):], "")
		for _, row := range p.Parents {
			_ = rows.Row(entityCell(term), entityCell(row.Object), table.Number(row.Confidence), table.Text(row.Reason),
				table.Text(relationships), table.Text(definition), entityCell(existing))
			relationships, definition, existing = "", "", ontokern.Entity{}
		}
	}
	return nil
}
