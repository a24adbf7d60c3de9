package ontokern

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/export"
	"github.com/ontokern/ontokern/internal/learn/suggest"
	"github.com/ontokern/ontokern/internal/owl"
)

// DefaultMinConfidence is the least confidence that the command line lists.
const DefaultMinConfidence = 0.5

// SuggestOptions say which suggestions are wanted.
type SuggestOptions struct {
	// MinConfidence is the least confidence to list.
	MinConfidence float64
	// Implied also lists the unproved superclasses of what is suggested.
	Implied bool
	// Classes names the only classes to list, whether or not they are the most specific.
	Classes []string
	// Top, unless 0, bounds the suggestions for each subject.
	Top int
}

func (s SuggestOptions) check() error {
	if s.Top < 0 {
		return fmt.Errorf("the number of suggestions for each subject cannot be %d", s.Top)
	}
	return checkConfidence(s.MinConfidence)
}

func checkConfidence(least float64) error {
	if !(least >= 0 && least <= 1) {
		return fmt.Errorf("a confidence lies between 0 and 1, and %v does not", least)
	}
	return nil
}

// A Suggestion is a learned guess that an individual is in a class. It is never a proved answer.
type Suggestion struct {
	Individual Entity `json:"individual"`
	Class      Entity `json:"class"`
	// Confidence is the estimated probability that the guess is right.
	Confidence float64 `json:"confidence"`
	Reason     string  `json:"reason"`
}

// Suggest returns the types that individuals probably lack, most confident first. All together they are
// consistent with the ontology.
func (o *Ontology) Suggest(ctx context.Context, options SuggestOptions) ([]Suggestion, error) {
	filter, err := o.suggestFilter(options)
	if err != nil {
		return nil, err
	}
	if o.model.NamedIndividuals == 0 {
		o.noticef("the ontology has no individuals; `suggest --parents` finds missing superclasses")
		return nil, nil
	}
	scores, err := o.typeScores(ctx)
	if err != nil {
		return nil, err
	}
	return o.listSuggestions(ctx, scores, filter)
}

func (o *Ontology) listSuggestions(ctx context.Context, scores *suggest.Scores, filter suggest.Filter) ([]Suggestion, error) {
	o.progress("checking consistency")(0, 0)
	found, err := scores.Suggest(ctx, filter)
	if err != nil {
		return nil, err
	}
	signs, err := scores.Signs(ctx, found, suggest.ReasonSigns)
	if err != nil {
		return nil, err
	}
	suggestions, write := make([]Suggestion, len(found)), o.reasonWriter()
	for i, s := range found {
		suggestions[i] = Suggestion{o.individualEntity(s.Individual), o.classEntity(s.Class), s.Confidence, write(signs[i])}
		if s.Helped {
			suggestions[i].Reason += " (counting suggestions about its neighbours)"
		}
	}
	o.reportSilence(scores, len(found), filter.MinConfidence)
	return suggestions, nil
}

// WriteSuggestions writes suggestions as class assertions, each with its confidence, its reason and the mark of
// an unreviewed guess.
func (o *Ontology) WriteSuggestions(w io.Writer, syntax Syntax, suggestions []Suggestion) error {
	statements := make([]owl.Statement, len(suggestions))
	for i, s := range suggestions {
		assertion := owl.ClassAssertion{Class: owl.Class(s.Class.IRI), Individual: owl.Individual(s.Individual.IRI)}
		statements[i] = export.Guess(assertion, s.Confidence, s.Reason)
	}
	return o.writeAxioms(w, syntax, statements)
}

func (o *Ontology) suggestFilter(options SuggestOptions) (suggest.Filter, error) {
	changeable := o.changeable()
	filter := suggest.Filter{
		MinConfidence: options.MinConfidence, Implied: options.Implied, Top: options.Top,
		Subject: func(u owl.IndividualID) bool { return changeable(owl.IRI(o.model.Individuals.At(u))) },
		Withheld: func(n int) {
			o.noticef("left out: %s not shown to be consistent with the ontology and the more confident ones", display.Plural(n, "suggestion"))
		},
	}
	for _, name := range options.Classes {
		e, err := o.model.Resolve(name, owl.ClassKind)
		if err != nil {
			return filter, err
		}
		id, ok := o.model.Classes.ID(owl.Class(e.IRI))
		if !ok {
			return filter, fmt.Errorf("%s is never suggested", name)
		}
		filter.Classes = append(filter.Classes, id)
	}
	return filter, options.check()
}

func (o *Ontology) suggestOptions() suggest.Options {
	return suggest.Options{
		Seed: o.options.Seed, Progress: o.progress("learning"),
		Accepted: o.decided.types, Rejected: o.decided.notTypes,
	}
}

// typeScores learns every class and scores every unknown cell.
func (o *Ontology) typeScores(ctx context.Context) (*suggest.Scores, error) {
	k, err := o.knowledge(ctx)
	if err != nil {
		return nil, err
	}
	if n := undecidedCells(k); n > 0 {
		o.noticef("%s stayed undecided; nothing is suggested for them", display.Plural(n, "cell"))
	}
	model, err := suggest.Train(ctx, k, o.suggestOptions())
	if err != nil {
		return nil, err
	}
	return model.Score(ctx, o.progress("scoring"))
}

// reasonWriter returns a function that joins signs into a reason, and renders each sign once.
func (o *Ontology) reasonWriter() func([]*suggest.Sign) string {
	texts, render := map[*suggest.Sign]string{}, display.Renderer(o.model)
	return func(signs []*suggest.Sign) string {
		parts := make([]string, len(signs))
		for i, sign := range signs {
			if texts[sign] == "" {
				texts[sign] = sign.Text(o.model, render)
			}
			parts[i] = texts[sign]
		}
		return strings.Join(parts, "; ")
	}
}

// reportSilence says where nothing could be learned, so that no rows are not taken for nothing missing.
func (o *Ontology) reportSilence(scores *suggest.Scores, found int, least float64) {
	const shown = 5
	var names []string
	silent := scores.Silent()
	for _, c := range silent[:min(len(silent), shown)] {
		names = append(names, o.classEntity(c).String())
	}
	if len(silent) > shown {
		names = append(names, "…")
	}
	switch {
	case len(silent) > 0:
		o.noticef("the data carry no signal for %s, so nothing is suggested there: %s", display.Plural(len(silent), "class"), strings.Join(names, ", "))
	case !scores.Learned():
		o.noticef("no class has enough members to learn from")
	case found == 0:
		o.noticef("no missing type reaches a confidence of %v", least)
	}
}
