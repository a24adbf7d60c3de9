package review

import (
	"context"
	"fmt"

	"github.com/ontokern/ontokern/internal/decision"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/propose/parents"
)

// A Placement is the answer to a request for a term. Its texts are in the functional syntax, and join to a
// [Choice.Change]: the axioms of the chosen guesses, a parent first, and then Naming.
type Placement struct {
	parents.Placement
	Naming string `json:"naming"`
	// Axioms holds the axiom of each guess by the IRI of its object.
	Axioms map[string]string `json:"axioms"`
}

// offeredParents is how many the page shows.
const offeredParents = 5

// Place guesses the place of a term that the ontology lacks.
func (r *Review) Place(ctx context.Context, request parents.Request) (*Placement, error) {
	if _, err := r.Proofs(); err != nil {
		return nil, err
	}
	found, err := parents.Place(ctx, r.Given, []parents.Request{request}, proposal.Request{Top: offeredParents})
	if err != nil {
		return nil, err
	}
	p := &Placement{found[0], proposal.Text(found[0].Naming), map[string]string{}}
	for _, d := range r.checked.Load().valid() {
		if d.Verdict == decision.Accepted && d.Subject.IRI == p.Term.IRI {
			return nil, fmt.Errorf("the id is taken by %s, which was accepted", d.Subject.Label)
		}
	}
	for _, guess := range append(p.Guesses(), p.Parents...) {
		p.Axioms[guess.Object.IRI] = proposal.Text(guess.Change.Add)
	}
	return p, nil
}

// written returns the row of a change that a curator wrote. It takes the subject's name from the change, if that has one.
func (b *batch) written(queue proposal.Kind, text string) (Row, error) {
	q, err := b.queue(queue)
	if err != nil {
		return Row{}, err
	}
	axioms, err := proposal.Parse(text)
	if err != nil {
		return Row{}, err
	} else if len(axioms) == 0 || q.Removes || q.Mapping != nil || !owl.IsLogical(axioms[0]) {
		return Row{}, fmt.Errorf("the change is no %s", q.Noun)
	}
	d := decision.Decision{Proposal: b.writer.Proposal(q.Proposer, proposal.Adding(axioms...)), Verdict: decision.Open}
	for _, a := range axioms {
		if note, ok := a.(owl.AnnotationAssertion); ok && note.Property == owl.Label && string(note.Subject) == d.Subject.IRI {
			d.Subject.Label = note.Value.Literal.Text
		}
	}
	return Row{Decision: d, Version: version(-1, d)}, nil
}
