// Package diff tells what a change to an ontology does: to its terms, its axioms, and all that follows from them.
package diff

import (
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/check"
	"github.com/ontokern/ontokern/internal/decision"
	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/parallel"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/reason"
)

// A Change says which version has a difference.
type Change string

// The changes. What is suggested is in neither version, and is a guess.
const (
	Gained    Change = "gained"
	Lost      Change = "lost"
	Suggested Change = "suggested"
)

// A Kind is a sort of difference. That of a suggestion is its kind of proposal.
type Kind string

// The kinds.
const (
	Clash      Kind = "clash"
	Empty      Kind = "empty"
	Problem    Kind = "problem"
	Equivalent Kind = "equivalent" // two classes that the other version does not prove equivalent
	Term       Kind = "term"
	Obsolete   Kind = "obsolete"
	Parent     Kind = "parent" // a direct superclass that the other version does not entail
	Type       Kind = "type"   // a direct type that the other version does not entail
	Axiom      Kind = "axiom"
	Annotation Kind = "annotation"
)

// Kinds lists them in the order of a report.
var Kinds = []Kind{Clash, Empty, Problem, Equivalent, Term, Obsolete, Parent, Type, Axiom, Annotation}

// A Row is one difference.
type Row struct {
	Change  Change
	Kind    Kind
	Subject display.Entity
	// Object is a term. For an axiom or an annotation it is the statement, and for a problem its code.
	Object display.Entity
	// Causes are the changed axioms from which an inference or a clash follows.
	Causes []display.Axiom
	// Stated says that an inference is one of the changed axioms itself.
	Stated bool
	// Text is the message of a problem, or the reason of a suggestion.
	Text       string
	Level      check.Level
	Confidence float64
	File       string
	Line       int
}

// A Report lists the differences by kind, and then the suggestions.
type Report struct {
	Rows []Row
	// Undecided counts the classes and individuals whose inferences could not be compared.
	Undecided int
}

// Failed reports whether the new version has a contradiction, an empty class or an error that the old one lacks.
func (r *Report) Failed() bool {
	return slices.ContainsFunc(r.Rows, func(row Row) bool {
		return row.Change == Gained && (row.Kind == Clash || row.Kind == Empty || row.Level == check.Error)
	})
}

// Err wraps [reason.ErrUndecided] if some question stayed open.
func (r *Report) Err() error { return reason.StayedUndecided(r.Undecided, "term") }

// Suggesting says when suggestions are added.
type Suggesting string

// With Auto they are added for a change of up to [FewTerms], since learning takes longer than all the rest.
const (
	Auto   Suggesting = "auto"
	Always Suggesting = "always"
	Never  Suggesting = "never"
)

// FewTerms is the size of a large pull request.
const FewTerms = 100

// Of compares two versions. Its suggestions heed a history of decisions.
func Of(ctx context.Context, old, new *proposal.Input, suggesting Suggesting, history ...decision.Decision) (*Report, error) {
	sides := [2]*side{{Input: new, change: Gained}, {Input: old, change: Lost}}
	for _, step := range []func(own, other *side) error{
		func(own, _ *side) error { return own.reason(ctx) },
		func(own, other *side) error { return own.compare(ctx, other) },
	} {
		if err := parallel.Each(ctx, 2, nil, func(i int) error { return step(sides[i], sides[1-i]) }); err != nil {
			return nil, err
		}
	}
	report := &Report{slices.Concat(sides[0].rows, sides[1].rows), sides[0].undecided + sides[1].undecided}
	slices.SortStableFunc(report.Rows, func(a, b Row) int { return slices.Index(Kinds, a.Kind) - slices.Index(Kinds, b.Kind) })
	if suggesting == Never || sides[0].hierarchy == nil {
		return report, nil
	}
	changed := map[owl.IRI]bool{}
	for _, row := range report.Rows {
		if row.Kind == Term || row.Kind == Axiom || row.Kind == Annotation {
			changed[owl.IRI(row.Subject.IRI)] = true
		}
	}
	if suggesting != Always && len(changed) > FewTerms {
		new.Noticef("no suggestions are made, since more than %d terms changed", FewTerms)
		return report, nil
	}
	suggestions, err := suggest(ctx, sides[0], changed, history)
	report.Rows = append(report.Rows, suggestions...)
	return report, err
}
