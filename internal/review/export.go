package review

import (
	"fmt"
	"io"
	"slices"

	"github.com/ontokern/ontokern/internal/decision"
	"github.com/ontokern/ontokern/internal/export"
	"github.com/ontokern/ontokern/internal/mapping"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/propose"
)

// Accepted returns the accepted changes to the ontology that its files still lack, in some queues or else in all.
func (r *Review) Accepted(kinds ...proposal.Kind) (changes []proposal.Proposal, err error) {
	all, err := r.Decided()
	for _, d := range all {
		if d.Verdict == decision.Accepted && propose.Find(d.Queue).Mapping == nil && (len(kinds) == 0 || slices.Contains(kinds, d.Queue)) {
			changes = append(changes, d.Proposal)
		}
	}
	return changes, err
}

// WriteAdditions writes the axioms that the accepted changes add. None has the mark of a guess.
func (r *Review) WriteAdditions(w io.Writer, format export.Format, kinds ...proposal.Kind) error {
	changes, err := r.Accepted(kinds...)
	if err != nil {
		return err
	}
	return proposal.WriteAdditions(w, format, r.Given.Ontology, changes, true)
}

// WriteRemovals writes the axioms that were found wrong, so that a tool can subtract them.
func (r *Review) WriteRemovals(w io.Writer, format export.Format) error {
	changes, err := r.Accepted()
	if err != nil {
		return err
	}
	return proposal.WriteRemovals(w, format, r.Given.Ontology, changes)
}

// WriteUpdate writes the accepted changes as a SPARQL Update.
func (r *Review) WriteUpdate(w io.Writer) error {
	changes, err := r.Accepted()
	if err != nil {
		return err
	}
	return proposal.WriteUpdate(w, r.Given.Ontology, changes, true)
}

// Matches returns the accepted and the rejected matches. Their confidence is the curator's, not the learner's.
func (r *Review) Matches() (between mapping.Between, pairs []mapping.Pair, err error) {
	if r.Given.Other == nil {
		return between, nil, fmt.Errorf("a second ontology is %w", ErrNotFound)
	}
	all, err := r.Decided()
	for _, d := range all {
		if propose.Find(d.Queue).Mapping != nil {
			pairs = append(pairs, mapping.Pair{
				Source: owl.IRI(d.Subject.IRI), Target: owl.IRI(d.Object.IRI), Predicate: mapping.Predicate(d.Predicate),
				Standing: mapping.Standing(d.Verdict), Confidence: 1, Reason: d.Reason, Decided: d.Time,
			})
		}
	}
	return mapping.Between{Ontologies: []*owl.Ontology{r.Given.Ontology, r.Given.Other.Ontology}, Noticef: r.Given.Noticef}, pairs, err
}
