package ontokern

import (
	"context"
	"fmt"
	"io"

	"github.com/ontokern/ontokern/internal/export"
	"github.com/ontokern/ontokern/internal/learn/parent"
	"github.com/ontokern/ontokern/internal/owl"
)

// A ParentSuggestion is a learned guess that a class is a subclass of another. It is never a proved answer.
type ParentSuggestion struct {
	Class  Entity `json:"class"`
	Parent Entity `json:"parent"`
	// Confidence is the estimated probability that the guess is right.
	Confidence float64 `json:"confidence"`
	Reason     string  `json:"reason"`
}

func (s ParentSuggestion) axiom() owl.Axiom {
	return owl.SubClassOf{Sub: owl.Class(s.Class.IRI), Super: owl.Class(s.Parent.IRI)}
}

// SuggestParents returns the superclasses that classes probably lack, most confident first.
func (o *Ontology) SuggestParents(ctx context.Context, options SuggestOptions) ([]ParentSuggestion, error) {
	r, err := o.reasoner(ctx)
	if err != nil {
		return nil, err
	}
	found, err := parent.Suggest(ctx, r)
	var rows []ParentSuggestion
	changeable := o.changeable()
	for _, s := range found {
		if s.Confidence >= options.MinConfidence && changeable(owl.IRI(o.model.Classes.At(s.Class))) {
			reason := fmt.Sprintf("its name adds %q, as in %d of %d such pairs that have the link", s.Word, s.Hold, s.Such)
			rows = append(rows, ParentSuggestion{o.classEntity(s.Class), o.classEntity(s.Parent), s.Confidence, reason})
		}
	}
	return rows, err
}

// WriteParents writes suggestions as subclass axioms, each with its confidence, its reason and the mark of an
// unreviewed guess.
func (o *Ontology) WriteParents(w io.Writer, syntax Syntax, suggestions []ParentSuggestion) error {
	statements := make([]owl.Statement, len(suggestions))
	for i, s := range suggestions {
		statements[i] = export.Guess(s.axiom(), s.Confidence, s.Reason)
	}
	return o.writeAxioms(w, syntax, statements)
}
