package proposal

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/slice"
)

// Evidence is what speaks for a guess.
type Evidence struct {
	// Signs come strongest first. Guesses may share them.
	Signs []*Sign
	// Members and NonMembers are proved examples that resemble the subject.
	Members, NonMembers []Neighbour
}

// ByDecisions is the evidence for what a curator has settled.
var ByDecisions = Evidence{Signs: []*Sign{{Condition: Say("follows from the decisions of the review")}}}

// A Neighbour is an individual that resembles another. Similarity is the cosine of their features.
type Neighbour struct {
	Individual display.Entity `json:"individual"`
	Similarity float64        `json:"similarity"`
}

// A Sign is something that holds here, with how such cases turn out elsewhere. It reads
//
//	Condition: Members of Such Cases Outcome Class, and Possible more could be, and Others are Other (here: Facts)
//
// without the parts that are empty.
type Sign struct {
	// About is whom the condition holds for, if that is not the subject.
	About     owl.IRI
	Condition Condition

	Such, Members int
	// Cases is "such individuals" and Outcome is "are", unless they are set.
	Cases, Outcome string
	Class          owl.ClassExpression
	Possible       int
	Other          owl.ClassExpression
	Others         int

	// Facts are statements that meet the condition here, and Exceptions those that go against the outcome.
	Facts, Exceptions []owl.Axiom
	// Absent says that the Exceptions are statements that the ontology lacks.
	Absent bool
}

// A Condition can be put into words, given a function that writes the Manchester syntax.
type Condition interface {
	Text(render func(owl.Object) string) string
}

// Say returns a condition in fixed words, in which each %s stands for an object. A user's text is given as a literal.
func Say(format string, objects ...owl.Object) Condition { return phrase{format, objects} }

type phrase struct {
	format  string
	objects []owl.Object
}

func (p phrase) Text(render func(owl.Object) string) string {
	return display.Fill(p.format, p.objects, render)
}

// A ShownSign is a [Sign] in words.
type ShownSign struct {
	About display.Entity `json:"about"`
	// Condition and Class are in the Manchester syntax, as far as that can say them.
	Condition string `json:"condition"`
	Class     string `json:"class"`
	// Of Such cases that meet the condition, Members turn out as guessed, and Possible could. Counts says so in words.
	Such       int             `json:"such"`
	Members    int             `json:"members"`
	Possible   int             `json:"possible"`
	Counts     string          `json:"counts"`
	Facts      []display.Axiom `json:"facts,omitempty"`
	Exceptions []display.Axiom `json:"exceptions,omitempty"`
	// Text says it all in one line.
	Text string `json:"text"`
}

// ShownEvidence is a guess with all its [Evidence] in words.
type ShownEvidence struct {
	// Member says which way the guess goes: it is false for a statement that is probably wrong.
	Member     bool    `json:"member"`
	Confidence float64 `json:"confidence"`
	// Instead is what to state in place of a wrong class or object.
	Instead           *display.Entity `json:"instead,omitempty"`
	Signs             []ShownSign     `json:"signs"`
	NearestMembers    []Neighbour     `json:"nearestMembers"`
	NearestNonMembers []Neighbour     `json:"nearestNonMembers"`
}

// A Writer puts evidence into words. It serves one goroutine.
type Writer struct {
	in     *Input
	render func(owl.Object) string
	lines  map[*Sign]string
}

// Writer returns a writer that uses the ontology's labels.
func (in *Input) Writer() *Writer {
	return &Writer{in, display.Renderer(in.Ontology), map[*Sign]string{}}
}

// Reason returns the signs in one line.
func (w *Writer) Reason(e Evidence) string {
	parts := make([]string, len(e.Signs))
	for i, s := range e.Signs {
		if w.lines[s] == "" {
			w.lines[s] = w.line(s)
		}
		parts[i] = w.lines[s]
	}
	return strings.Join(parts, "; ")
}

func (w *Writer) line(s *Sign) string {
	text := w.condition(s)
	if counts := w.counts(s); text != "" && counts != "" {
		text += ": " + counts
	} else {
		text += counts
	}
	if s.About != "" {
		text = "about " + w.in.Ontology.Display(s.About) + ": " + text
	}
	if len(s.Facts) > 0 && s.Such == 0 {
		text += " " + w.some(s.Facts)
	} else if len(s.Facts) > 0 {
		text += " (here: " + w.some(s.Facts) + ")"
	}
	if len(s.Exceptions) > 0 && s.Absent {
		text += " (exceptions, not stated: " + w.some(s.Exceptions) + ")"
	} else if len(s.Exceptions) > 0 {
		text += " (exceptions: " + w.some(s.Exceptions) + ")"
	}
	return text
}

func (w *Writer) condition(s *Sign) string {
	if s.Condition == nil {
		return ""
	}
	return s.Condition.Text(w.render)
}

func (w *Writer) counts(s *Sign) string {
	if s.Such == 0 {
		return ""
	}
	text := fmt.Sprintf("%d of %d %s %s", s.Members, s.Such, cmp.Or(s.Cases, "such individuals"), cmp.Or(s.Outcome, "are"))
	if s.Class != nil {
		text += " " + w.bracketed(s.Class)
	}
	switch {
	case s.Possible > 1 && s.Members+s.Possible == s.Such:
		text += ", and the rest could be"
	case s.Possible > 1:
		text += fmt.Sprintf(", and %d more could be", s.Possible)
	}
	if s.Other != nil {
		text += fmt.Sprintf(", and %d are %s", s.Others, w.bracketed(s.Other))
	}
	return text
}

func (w *Writer) bracketed(c owl.ClassExpression) string {
	if _, named := c.(owl.Class); named {
		return w.render(c)
	}
	return "(" + w.render(c) + ")"
}

// How many statements of a sign are named in one line, and in all.
const namedInLine, namedInAll = 3, 50

func (w *Writer) some(axioms []owl.Axiom) string {
	texts := slice.Map(axioms[:min(len(axioms), namedInLine)], func(a owl.Axiom) string { return w.render(a) })
	return display.SomeOf(texts, len(axioms))
}

// Show returns all the evidence for a guess about a subject.
func (w *Writer) Show(subject display.Entity, member bool, confidence float64, e Evidence) *ShownEvidence {
	o := w.in.Ontology
	find := o.Finder()
	placed := func(axioms []owl.Axiom) (shown []display.Axiom) {
		for _, a := range axioms[:min(len(axioms), namedInAll)] {
			statement := owl.Statement{Axiom: a}
			if id, stated := find(a); stated {
				statement = o.Statement(id)
			}
			shown = append(shown, display.Statement(o, statement))
		}
		return shown
	}
	shown := &ShownEvidence{
		Member: member, Confidence: confidence, Signs: make([]ShownSign, len(e.Signs)),
		NearestMembers: append([]Neighbour{}, e.Members...), NearestNonMembers: append([]Neighbour{}, e.NonMembers...),
	}
	for i, s := range e.Signs {
		shown.Signs[i] = ShownSign{subject, w.condition(s), "", s.Such, s.Members, s.Possible, w.counts(s), placed(s.Facts), placed(s.Exceptions), w.line(s)}
		if s.About != "" {
			shown.Signs[i].About = display.EntityOf(o, s.About)
		}
		if s.Class != nil {
			shown.Signs[i].Class = w.render(s.Class)
		}
	}
	return shown
}
