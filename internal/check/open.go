package check

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
)

// The causes for refusing an ontology.
var (
	ErrContradiction = errors.New("the ontology contradicts itself")
	ErrUnused        = errors.New("some logical axioms cannot be used whole")
)

// maxListed is how many axioms a message names.
const maxListed = 200

// Open returns a reasoner to answer from, and tells notice what that leaves out. With options.Strict it refuses to
// leave anything out.
func Open(ctx context.Context, o *owl.Ontology, options reason.Options, notice func(format string, args ...any)) (*reason.Reasoner, error) {
	r, err := reason.New(ctx, o, options)
	if refusal := new(reason.ContradictionError); errors.As(err, &refusal) {
		return nil, refuse(ctx, refusal.Reasoner)
	} else if err != nil {
		return nil, err
	}
	if options.Strict && !r.UsesAll() {
		return nil, refuseUnused(r)
	}
	for _, u := range unusedBy(r) {
		notice("%s: %d × %s, first at %s", u.Extent(), len(u.Places), u.Cause, u.Places[0].Place())
	}
	if aside := r.SetAside(); len(aside) > 0 {
		n := 0
		for _, c := range r.Clashes() {
			n += 1 + len(c.Overlapping())
		}
		notice("%s set aside, for %s; 'ontokern check' explains:%s", display.Plural(len(aside), "assertion"), display.Plural(n, "contradiction"), listed(o, aside))
	}
	return r, nil
}

func listed(o *owl.Ontology, ids []owl.AxiomID) string {
	var text strings.Builder
	for _, a := range display.Axioms(o, ids[:min(len(ids), maxListed)]) {
		text.WriteString("\n  " + a.String())
	}
	if len(ids) > maxListed {
		fmt.Fprintf(&text, "\n  and %d more", len(ids)-maxListed)
	}
	return text.String()
}

// refuse returns the error for contradictory input, with one contradiction spelled out.
func refuse(ctx context.Context, r *reason.Reasoner) error {
	clashes := r.Clashes()
	shown, what := clashes[0], display.Plural(len(clashes), "contradiction")+", which 'ontokern check' explains. The first"
	if last := clashes[len(clashes)-1]; len(last.Assertions) == 0 {
		shown, what = last, "these class axioms cannot all hold, whatever the data say"
	} else if shown.IllTyped {
		what += " is an ill-typed literal"
	}
	explanations, err := r.ExplainConflicts(ctx, [][]owl.AxiomID{shown.Assertions})
	if err != nil {
		return err
	}
	return fmt.Errorf("%w: %s:%s", ErrContradiction, what, listed(r.Given(), explanations[0]))
}

func refuseUnused(r *reason.Reasoner) error {
	var text strings.Builder
	for _, u := range append(unread(r.Given(), true), unusedBy(r)...) {
		fmt.Fprintf(&text, "\n  %d × %s, first at %s", len(u.Places), u.Cause, u.Places[0].Place())
	}
	return fmt.Errorf("%w:%s", ErrUnused, text.String())
}
