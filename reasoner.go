package ontokern

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
)

// An Answer says whether the ontology entails that an individual is in a class. It is never a guess.
type Answer = reason.Answer

// The answers.
const (
	Yes       Answer = reason.Yes       // entailed
	No        Answer = reason.No        // its negation is entailed
	Unknown   Answer = reason.Unknown   // proved to be neither
	Undecided Answer = reason.Undecided // not settled within the time limit
)

// ErrContradiction is wrapped by the error for input that cannot be answered: its class axioms
// contradict each other, or its data do and [LoadOptions.Strict] is set.
var ErrContradiction = errors.New("the ontology contradicts itself")

// An Axiom is a statement of the input.
type Axiom = display.Axiom

// proofs holds the reasoner, once it is needed.
type proofs struct {
	mutex    sync.Mutex
	reasoner *reason.Reasoner
}

func (o *Ontology) newReasoner(ctx context.Context, strict bool) (*reason.Reasoner, error) {
	progress := o.progress("reasoning")
	progress(0, 0)
	return reason.New(ctx, o.model, reason.Options{Strict: strict, Timeout: o.options.Timeout, Progress: progress})
}

// reasoner checks the ontology on first use, and tells what it leaves out.
func (o *Ontology) reasoner(ctx context.Context) (*reason.Reasoner, error) {
	o.proofs.mutex.Lock()
	defer o.proofs.mutex.Unlock()
	if o.proofs.reasoner != nil {
		return o.proofs.reasoner, nil
	}
	r, err := o.newReasoner(ctx, o.options.Strict)
	if refusal := new(reason.ContradictionError); errors.As(err, &refusal) {
		return nil, o.refuse(ctx, refusal.Reasoner)
	} else if err != nil {
		return nil, err
	}
	for _, u := range unusedBy(r) {
		o.noticef("not used: %d × %s, first at %s", len(u.Places), u.Cause, u.Places[0].Place())
	}
	if aside := r.SetAside(); len(aside) > 0 {
		o.noticef("%s set aside, for %s; 'ontokern check' explains:%s", display.Plural(len(aside), "assertion"),
			display.Plural(len(r.Clashes()), "contradiction"), listed(display.Axioms(o.model, aside[:min(len(aside), maxListed)]), len(aside)))
	}
	o.proofs.reasoner = r
	return r, nil
}

// maxListed is how many axioms a message names.
const maxListed = 200

func listed(first []Axiom, total int) string {
	var text strings.Builder
	for _, a := range first {
		text.WriteString("\n  " + a.String())
	}
	if total > len(first) {
		fmt.Fprintf(&text, "\n  and %d more", total-len(first))
	}
	return text.String()
}

// refuse returns the error for contradictory input, with one contradiction spelled out.
func (o *Ontology) refuse(ctx context.Context, r *reason.Reasoner) error {
	explanations, err := r.ExplainClashes(ctx)
	if err != nil {
		return err
	}
	last := len(explanations) - 1
	if len(r.Clashes()[last].Assertions) == 0 {
		return fmt.Errorf("%w: these class axioms leave room for no individual:%s", ErrContradiction, listed(display.Axioms(o.model, explanations[last]), 0))
	}
	what := "The first"
	if r.Clashes()[0].IllTyped {
		what = "The first is an ill-typed literal"
	}
	return fmt.Errorf("%w: %s, which 'ontokern check' explains. %s:%s", ErrContradiction,
		display.Plural(len(explanations), "contradiction"), what, listed(display.Axioms(o.model, explanations[0]), 0))
}

// Unused lists the statements that take no part in reasoning for one cause.
type Unused struct {
	Cause  string  `json:"cause"`
	Places []Axiom `json:"statements"`
}

func addUnused(all []Unused, cause string, a ...Axiom) []Unused {
	for n := range all {
		if all[n].Cause == cause {
			all[n].Places = append(all[n].Places, a...)
			return all
		}
	}
	return append(all, Unused{cause, a})
}

func unusedBy(r *reason.Reasoner) (all []Unused) {
	var ids []owl.AxiomID
	for _, u := range r.Unused() {
		ids = append(ids, u.Axiom)
	}
	for n, a := range display.Axioms(r.Given(), ids) {
		all = addUnused(all, r.Unused()[n].Cause.Error(), a)
	}
	for n, a := range display.Axioms(r.Given(), r.Opaque()) {
		datatype := r.Given().Statement(r.Opaque()[n]).Axiom.(owl.DataPropertyAssertion).Value.Datatype
		all = addUnused(all, fmt.Sprintf("value of the unknown datatype <%s>, read as some value", datatype), a)
	}
	return all
}

// undecided returns the error for a result with open questions, or nil.
func undecided(n int, noun string) error {
	if n == 0 {
		return nil
	}
	return fmt.Errorf("%s stayed %w", display.Plural(n, noun), ErrUndecided)
}
