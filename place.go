package ontokern

import (
	"context"
	"io"
	"slices"

	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/propose/parents"
)

type (
	// A TermRequest asks for a class that the ontology does not have yet.
	TermRequest = parents.Request
	// A Placement holds the guesses at a requested term's parents, relationships and logical definition.
	Placement = parents.Placement
)

// ReadTermRequests reads a list with the column name, and optionally id, definition and synonyms.
func ReadTermRequests(path string) ([]TermRequest, error) { return parents.ReadRequests(path) }

// Place proposes a place for each request, in their order.
func (o *Ontology) Place(ctx context.Context, requests []TermRequest, options SuggestOptions) ([]Placement, error) {
	return parents.Place(ctx, o.input(), requests, options)
}

// WritePlacements writes each requested term with its best parent and all else that was guessed about it, marked as
// unreviewed guesses.
func (o *Ontology) WritePlacements(w io.Writer, syntax Syntax, placements []Placement) error {
	var rows []Proposal
	for _, p := range placements {
		rows = slices.Concat(rows, []Proposal{{Change: proposal.Adding(p.Naming...)}}, p.Guesses())
	}
	return o.WriteAdditions(w, syntax, rows)
}
