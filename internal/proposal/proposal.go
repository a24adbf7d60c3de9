package proposal

import (
	"io"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/export"
	"github.com/ontokern/ontokern/internal/owl"
)

// A Proposal is a learned guess at a change. It is never a proved answer.
type Proposal struct {
	Queue   Kind           `json:"queue"`
	Subject display.Entity `json:"subject"`
	// Property is that of a link or a value. The IRI of an Object that is no entity is its text in the functional syntax.
	Property display.Entity `json:"property,omitzero"`
	Object   display.Entity `json:"object"`
	// Instead is what to state in place of a wrong class or object. Predicate is the IRI that relates a match.
	Instead   *display.Entity `json:"instead,omitempty"`
	Predicate string          `json:"predicate,omitempty"`
	// Axiom is the whole statement in the Manchester syntax, for a kind that has no columns of terms.
	Axiom string `json:"axiom,omitempty"`
	// Confidence is the estimated probability that the guess is right, and InsteadConfidence that Instead is right too.
	Confidence        float64 `json:"confidence"`
	InsteadConfidence float64 `json:"-"`
	Reason            string  `json:"reason"`
	// Question is the place of the one that it answers, if any was asked.
	Question int    `json:"-"`
	Change   Change `json:"-"`
}

// Key returns the proposal's name.
func (p Proposal) Key() Key { return Key{p.Queue, p.Subject.IRI, p.Property.IRI, p.Object.IRI} }

// Proposal gives a change of some kind its terms and their labels.
func (w *Writer) Proposal(p *Proposer, c Change) Proposal {
	own, other := w.in.Ontology, w.in.Ontology
	if p.Mapping != nil && w.in.Other != nil {
		other = w.in.Other.Ontology
	}
	object := func(t triple) display.Entity {
		if literal, ok := t.value.(owl.Literal); ok {
			return display.Entity{IRI: owl.Text(literal), Label: literal.Text}
		} else if t.value != nil {
			return display.Entity{IRI: owl.Text(t.value), Label: w.render(t.value)}
		}
		return display.EntityOf(other, t.object)
	}
	t := tripleOf(c.Axiom())
	row := Proposal{Queue: p.Kind, Subject: display.EntityOf(own, t.subject), Object: object(t), Predicate: string(t.predicate), Change: c}
	if t.property != "" {
		row.Property = display.EntityOf(own, t.property)
	}
	if len(c.Remove) > 0 && len(c.Add) > 0 {
		row.Instead = new(object(tripleOf(c.Add[0])))
	}
	if _, whole := t.value.(owl.Axiom); whole || len(p.Terms) == 0 {
		row.Axiom = w.render(c.Axiom())
	}
	return row
}

// WriteAdditions writes the axioms that proposals add, each with its confidence and its reason. Unless a person has
// reviewed them, they carry the mark of a guess.
func WriteAdditions(w io.Writer, format export.Format, about *owl.Ontology, proposals []Proposal, reviewed bool) error {
	return export.Write(w, format, additions(proposals, reviewed), about)
}

func additions(proposals []Proposal, reviewed bool) (statements []owl.Statement) {
	for _, p := range proposals {
		for _, a := range p.Change.Add {
			switch replaces := len(p.Change.Remove) > 0; {
			case reviewed && replaces, p.Reason == "" && p.Confidence == 0: // no guess was made about this axiom
				statements = append(statements, owl.Statement{Axiom: a})
			case reviewed:
				statements = append(statements, export.Reviewed(a, p.Confidence, p.Reason))
			case replaces:
				statements = append(statements, export.Guess(a, p.InsteadConfidence, p.Reason))
			default:
				statements = append(statements, export.Guess(a, p.Confidence, p.Reason))
			}
		}
	}
	return statements
}

// WriteRemovals writes the axioms that proposals remove, and nothing else, so that a tool can subtract them.
func WriteRemovals(w io.Writer, format export.Format, about *owl.Ontology, proposals []Proposal) error {
	if format == export.Update {
		return export.WriteUpdate(w, removals(proposals), nil, about)
	}
	return export.WriteExactly(w, format, removals(proposals), about)
}

// WriteUpdate writes the whole of each change as a SPARQL Update.
func WriteUpdate(w io.Writer, about *owl.Ontology, proposals []Proposal, reviewed bool) error {
	return export.WriteUpdate(w, removals(proposals), additions(proposals, reviewed), about)
}

func removals(proposals []Proposal) (statements []owl.Statement) {
	for _, p := range proposals {
		for _, a := range p.Change.Remove {
			statements = append(statements, owl.Statement{Axiom: a})
		}
	}
	return statements
}
