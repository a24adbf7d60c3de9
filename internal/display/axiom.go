package display

import (
	"fmt"
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/syntax/manchester"
)

// An Axiom is a statement of the input.
type Axiom struct {
	// Text is in the Manchester syntax with labels, and OWL in the functional syntax with IRIs.
	Text string `json:"text"`
	OWL  string `json:"owl"`
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
	// Guess marks a merged suggestion that nobody has reviewed.
	Guess bool `json:"guess,omitempty"`
	// Wrong is the estimated probability that an assertion of a clash is at fault, where there is a choice.
	Wrong *float64 `json:"wrong,omitempty"`
}

// Place returns "file:line", or "" for an axiom that no file states.
func (a Axiom) Place() string {
	if a.Line == 0 {
		return ""
	}
	return fmt.Sprintf("%s:%d", a.File, a.Line)
}

// probablyWrong is the chance from which an assertion is marked. It lies well above the half that a toss-up gives.
const probablyWrong = 0.75

func (a Axiom) String() string {
	text := a.Text
	if a.Guess {
		text += "  [unreviewed guess]"
	}
	if a.Wrong != nil && *a.Wrong >= probablyWrong {
		text += "  [probably wrong]"
	}
	if a.Line != 0 {
		text += "  (" + a.Place() + ")"
	}
	return text
}

// Axioms shows some axioms of a model.
func Axioms(model *owl.Ontology, ids []owl.AxiomID) []Axiom {
	return slice.Map(ids, func(id owl.AxiomID) Axiom { return Statement(model, model.Statement(id)) })
}

// Statement shows an axiom with its place in the files of a model.
func Statement(model *owl.Ontology, s owl.Statement) Axiom {
	a := Axiom{Text: manchester.Axiom(s.Axiom, manchester.Labels(model)), OWL: owl.Text(s.Axiom), Line: int(s.Origin.Line), Guess: s.IsGuess()}
	if s.Origin.Line > 0 {
		a.File = model.Documents[s.Origin.Document].Path
	}
	return a
}

// Fill puts an object in the place of each %s.
func Fill(format string, objects []owl.Object, render func(owl.Object) string) string {
	parts := strings.SplitN(format, "%s", len(objects)+1)
	for i, object := range objects {
		parts[i] += render(object)
	}
	return strings.Join(parts, "")
}
