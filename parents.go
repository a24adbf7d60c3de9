package ontokern

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/export"
	"github.com/ontokern/ontokern/internal/learn/parent"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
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

// How many signs a reason of one line has, and an explanation.
const reasonSigns, explanationSigns = 2, 6

// SuggestParents returns the superclasses that classes probably lack, most confident first. All together they make
// no cycle, no empty class and no contradiction. options.Classes names the only classes to find parents for.
func (o *Ontology) SuggestParents(ctx context.Context, options SuggestOptions) ([]ParentSuggestion, error) {
	filter, err := o.parentFilter(options)
	if err != nil {
		return nil, err
	}
	model, err := o.parentModel(ctx)
	if errors.Is(err, parent.ErrTooFewLinks) {
		o.noticef("the ontology has %v, so no parent is suggested", err)
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	found, err := model.Suggest(ctx, filter)
	if err != nil {
		return nil, err
	}
	if len(found) == 0 {
		o.noticef("no missing parent reaches a confidence of %v; a lower --min-confidence lists the best guesses", options.MinConfidence)
	}
	signs, err := model.Signs(ctx, found, reasonSigns, display.Renderer(o.model))
	if err != nil {
		return nil, err
	}
	rows := make([]ParentSuggestion, len(found))
	for i, s := range found {
		var texts []string
		for _, sign := range signs[i] {
			texts = append(texts, sign.Text)
		}
		rows[i] = ParentSuggestion{o.classEntity(s.Class), o.classEntity(s.Parent), s.Confidence, strings.Join(texts, "; ")}
	}
	return rows, nil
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

func (o *Ontology) parentFilter(options SuggestOptions) (parent.Filter, error) {
	changeable := o.changeable()
	var classes []owl.IRI
	for _, name := range options.Classes {
		e, err := o.model.Resolve(name, owl.ClassKind)
		if err != nil {
			return parent.Filter{}, err
		}
		if !o.model.Classes.Has(owl.Class(e.IRI)) || !changeable(e.IRI) {
			return parent.Filter{}, fmt.Errorf("no parent is proposed for %s: it is built in, obsolete, imported or outside --only", name)
		}
		classes = append(classes, e.IRI)
	}
	return parent.Filter{
		MinConfidence: options.MinConfidence, Implied: options.Implied, Top: options.Top, Progress: o.progress("scoring"),
		Subject: func(c owl.ClassID) bool {
			iri := owl.IRI(o.model.Classes.At(c))
			return changeable(iri) && (classes == nil || slices.Contains(classes, iri))
		},
		Withheld: func(n int) {
			o.noticef("left out: %s not shown to be free of cycles and empty classes beside the more confident ones", display.Plural(n, "suggestion"))
		},
	}, options.check()
}

func (o *Ontology) parentOptions() parent.Options {
	return parent.Options{
		Seed: o.options.Seed, Rejected: o.decided.notParents,
		Reasoning: reason.Options{Timeout: o.options.Timeout}, Progress: o.progress("learning"),
	}
}

func (o *Ontology) parentModel(ctx context.Context) (*parent.Model, error) {
	return o.learned.parents.get(func() (*parent.Model, error) {
		r, err := o.reasoner(ctx)
		if err != nil {
			return nil, err
		}
		return parent.Train(ctx, r, o.parentOptions())
	})
}

// parentEvidence returns nil where x is no named class, or nothing speaks for it as a superclass.
func (o *Ontology) parentEvidence(ctx context.Context, class owl.Class, x owl.ClassExpression) (*Evidence, error) {
	link, named := parent.Stated(o.model, owl.SubClassOf{Sub: class, Super: x})
	if !named {
		return nil, nil
	}
	model, err := o.parentModel(ctx)
	if errors.Is(err, parent.ErrTooFewLinks) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	guess, ok, err := model.Guess(ctx, link)
	if !ok || err != nil {
		return nil, err
	}
	render := display.Renderer(o.model)
	signs, err := model.Signs(ctx, []parent.Suggestion{guess}, explanationSigns, render)
	if err != nil {
		return nil, err
	}
	e := &Evidence{Member: true, Confidence: guess.Confidence, NearestMembers: []Neighbour{}, NearestNonMembers: []Neighbour{}}
	for _, s := range signs[0] {
		e.Signs = append(e.Signs, Sign{About: o.entity(owl.IRI(class)), Class: render(x), Such: s.Such, Members: s.Hold, Text: s.Text})
	}
	return e, nil
}
