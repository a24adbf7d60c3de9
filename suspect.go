package ontokern

import (
	"context"
	"io"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/export"
	"github.com/ontokern/ontokern/internal/learn/suspect"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
)

// SuspectOptions say which suspects are wanted.
type SuspectOptions struct {
	// MinConfidence is the least confidence to list.
	MinConfidence float64
}

// A Suspect is a stated type that the other data speak against. That it is wrong is a guess.
type Suspect struct {
	Individual Entity `json:"individual"`
	Class      Entity `json:"class"`
	// Confidence is the estimated probability that the type is wrong.
	Confidence float64 `json:"confidence"`
	// Instead is the likelier class, or nil if none stands out. InsteadConfidence is the probability that
	// the type is wrong and Instead is right.
	Instead           *Entity `json:"instead"`
	InsteadConfidence float64 `json:"insteadConfidence"`
	Reason            string  `json:"reason"`
}

// removal is the axiom that is probably wrong.
func (s Suspect) removal() owl.Axiom {
	return owl.ClassAssertion{Class: owl.Class(s.Class.IRI), Individual: owl.Individual(s.Individual.IRI)}
}

// addition is the axiom to put in its place, or nil.
func (s Suspect) addition() owl.Axiom {
	if s.Instead == nil {
		return nil
	}
	return owl.ClassAssertion{Class: owl.Class(s.Instead.IRI), Individual: owl.Individual(s.Individual.IRI)}
}

// Suspects returns the stated types that the other data speak against, those in clashes included, most surely
// wrong first.
func (o *Ontology) Suspects(ctx context.Context, options SuspectOptions) ([]Suspect, error) {
	if err := checkConfidence(options.MinConfidence); err != nil {
		return nil, err
	}
	if len(o.model.Types) == 0 {
		o.noticef("the ontology states no type of an individual, so there is none to suspect")
		return nil, nil
	}
	changeable := o.changeable()
	doubts, err := o.doubts(ctx, reasonSigns, suspect.Filter{
		MinConfidence: options.MinConfidence, Progress: o.progress("scoring"),
		Subject: func(u owl.IndividualID) bool { return changeable(owl.IRI(o.model.Individuals.At(u))) },
	})
	if err == nil && len(doubts) == 0 {
		o.noticef("no stated type is wrong with a confidence of %v", options.MinConfidence)
	}
	rows := make([]Suspect, len(doubts))
	for i, d := range doubts {
		rows[i] = d.Suspect
	}
	return rows, err
}

// A Doubt is a suspect with all that speaks against it.
type Doubt struct {
	Suspect
	// Opponents are the assertions that the type contradicts.
	Opponents []Axiom  `json:"opponents"`
	Signs     []string `json:"signs"`
}

func (o *Ontology) suspectOptions() suspect.Options {
	return suspect.Options{Seed: o.options.Seed, Right: o.decided.rightTypes, Progress: o.progress("learning")}
}

func (o *Ontology) suspectModel(ctx context.Context) (*suspect.Model, error) {
	return o.learned.suspects.get(func() (*suspect.Model, error) {
		r, err := o.reasoner(ctx)
		if err != nil {
			return nil, err
		}
		return suspect.Train(ctx, r, o.suspectOptions())
	})
}

func (o *Ontology) doubts(ctx context.Context, limit int, filter suspect.Filter) ([]Doubt, error) {
	model, err := o.suspectModel(ctx)
	if err != nil {
		return nil, err
	}
	found, err := model.Suspects(ctx, filter)
	if err != nil {
		return nil, err
	}
	signs, err := model.Signs(ctx, found, limit)
	if err != nil {
		return nil, err
	}
	doubts, render := make([]Doubt, len(found)), display.Renderer(o.model)
	for i, s := range found {
		d := Doubt{
			Suspect:   Suspect{Individual: o.individualEntity(s.Individual), Class: o.classEntity(s.Class), Confidence: s.Confidence},
			Opponents: display.Axioms(o.model, s.Opponents),
		}
		if s.Instead != suspect.NoClass {
			d.Instead, d.InsteadConfidence = new(o.classEntity(s.Instead)), s.Confidence*s.InsteadChance
		}
		for _, sign := range signs[i] {
			d.Signs = append(d.Signs, sign.Text(o.model, s, render))
		}
		d.Reason = d.summary()
		doubts[i] = d
	}
	return doubts, nil
}

func (d Doubt) summary() string {
	parts := d.Signs
	if len(d.Opponents) > 0 {
		clash := "clashes with " + d.Opponents[0].Text
		if len(d.Opponents) > 1 {
			clash += " and " + display.Plural(len(d.Opponents)-1, "more assertion")
		}
		parts = append([]string{clash}, parts...)
	}
	return strings.Join(parts[:min(len(parts), reasonSigns)], "; ")
}

// doubt returns nil unless x is a stated type of u that is in a clash, or has a fair chance to be wrong.
func (o *Ontology) doubt(ctx context.Context, u owl.IndividualID, x owl.ClassExpression) (*Doubt, error) {
	const fair = 0.1
	class, _ := x.(owl.Class)
	c, named := o.model.Classes.ID(class)
	if !named || !slices.ContainsFunc(o.model.Types, func(f owl.TypeFact) bool { return f.Individual == u && f.Class == c }) {
		return nil, nil
	}
	doubts, err := o.doubts(ctx, explanationSigns, suspect.Filter{Subject: func(v owl.IndividualID) bool { return v == u }})
	for _, d := range doubts {
		if d.Class.IRI == string(class) && (d.Confidence >= fair || len(d.Opponents) > 0) {
			return &d, nil
		}
	}
	return nil, err
}

// blame judges the assertions of the clashes. It learns nothing where no clash leaves a choice.
func (o *Ontology) blame(ctx context.Context, r *reason.Reasoner) (map[owl.AxiomID]suspect.Blame, error) {
	clashes := r.Clashes()
	if !slices.ContainsFunc(clashes, func(c reason.Clash) bool { return len(c.Assertions) > 1 }) ||
		slices.ContainsFunc(clashes, func(c reason.Clash) bool { return len(c.Assertions) == 0 }) {
		return nil, nil
	}
	judge := func(quick bool) (map[owl.AxiomID]suspect.Blame, error) {
		options := o.suspectOptions()
		options.Quick = quick
		model, err := suspect.Train(ctx, r, options)
		if err != nil {
			return nil, err
		}
		return model.Blame(ctx)
	}
	// A check must be quick, so machines are trained only where counts leave a doubt and the data are small.
	const sure, maxAxioms = 0.95, 50_000
	blames, err := judge(true)
	unclear := func(c reason.Clash) bool {
		return !slices.ContainsFunc(c.Assertions, func(id owl.AxiomID) bool { return blames[id].Chance >= sure })
	}
	if err != nil || o.model.Len() > maxAxioms || !slices.ContainsFunc(clashes, unclear) {
		return blames, err
	}
	return judge(false)
}

// WriteRemovals writes the suspects' stated types, as they are stated, so that a tool can subtract them.
func (o *Ontology) WriteRemovals(w io.Writer, syntax Syntax, suspects []Suspect) error {
	statements := make([]owl.Statement, len(suspects))
	for i, s := range suspects {
		statements[i] = owl.Statement{Axiom: s.removal()}
	}
	return export.WriteExactly(w, syntax, statements, o.model)
}

// WriteAdditions writes the likelier types, each with its confidence, its reason and the mark of an unreviewed guess.
func (o *Ontology) WriteAdditions(w io.Writer, syntax Syntax, suspects []Suspect) error {
	var statements []owl.Statement
	for _, s := range suspects {
		if a := s.addition(); a != nil {
			statements = append(statements, export.Guess(a, s.InsteadConfidence, s.Reason))
		}
	}
	return o.writeAxioms(w, syntax, statements)
}
