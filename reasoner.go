package ontokern

import (
	"context"

	"github.com/ontokern/ontokern/internal/check"
	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/reason"
)

// An Answer says whether the ontology entails that an individual is in a class. It is never a guess.
type Answer = reason.Answer

// The answers.
const (
	Yes       Answer = reason.Yes       // entailed
	No        Answer = reason.No        // its negation is entailed
	Unknown   Answer = reason.Unknown   // proved to be neither
	Undecided Answer = reason.Undecided // not settled within the limits
)

// ErrContradiction is wrapped by the error for input that cannot be answered: its class axioms
// contradict each other, or its data do and [LoadOptions.Strict] is set.
var ErrContradiction = check.ErrContradiction

// ErrUnused is wrapped by the error for input with logical axioms that cannot be used whole, if [LoadOptions.Strict] is set.
var ErrUnused = check.ErrUnused

// An Axiom is a statement of the input.
type Axiom = display.Axiom

func (o *Ontology) reasoning() reason.Options {
	progress := o.progress("reasoning")
	progress(0, 0)
	return reason.Options{Strict: o.options.Strict, Timeout: o.options.Timeout, Progress: progress}
}

// reasoner checks the ontology on first use, and tells what it leaves out.
func (o *Ontology) reasoner(ctx context.Context) (*reason.Reasoner, error) {
	return o.proofs.Get(func() (*reason.Reasoner, error) { return check.Open(ctx, o.model, o.reasoning(), o.noticef) })
}
