// Package types proposes the classes that individuals are probably in.
package types

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/learn"
	"github.com/ontokern/ontokern/internal/learn/suggest"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/reason"
)

// Proposer proposes that an individual is in a class.
var Proposer = proposal.Proposer{
	Kind: "types", Help: "the types that individuals probably lack",
	Noun: "missing type", Title: "Suggested types", Verb: "is a",
	Terms: []proposal.Term{proposal.Of("individual", owl.IndividualKind), proposal.Of("class", owl.ClassKind)},
	Takes: []proposal.Option{proposal.TopOption, proposal.ImpliedOption, proposal.ClassesOption},
	Axiom: func(individual, _, class owl.Entity) owl.Axiom {
		return owl.ClassAssertion{Class: owl.Class(class.IRI), Individual: owl.Individual(individual.IRI)}
	},
	Lacks: func(in *proposal.Input) string {
		if in.Ontology.NamedIndividuals == 0 {
			return "the ontology has no individuals"
		}
		return ""
	},
	Train: train,
	Damages: []proposal.Damage{
		{Name: "untyped", Description: "all types of some individuals hidden", Apply: hiding(false)},
		{Name: "coarse", Description: "the types of some individuals replaced by their superclasses", Apply: hiding(true)},
	},
	Compare: compare,
}

type model struct {
	in        *proposal.Input
	scores    *suggest.Scores
	hierarchy *reason.Hierarchy
}

func know(ctx context.Context, in *proposal.Input) (*learn.Knowledge, error) {
	r, err := in.Reasoner(ctx)
	if err != nil {
		return nil, err
	}
	return learn.Know(ctx, r)
}

func optionsOf(in *proposal.Input) suggest.Options {
	options := suggest.Options{Seed: in.Seed, Progress: in.Stage("learning")}
	for _, c := range in.Denied() {
		if f, ok := in.Ontology.TypeFact(c.Axiom); ok {
			options.Rejected = append(options.Rejected, f)
		}
	}
	return options
}

func train(ctx context.Context, in *proposal.Input) (proposal.Model, error) {
	k, err := know(ctx, in)
	if err != nil {
		return nil, err
	}
	undecided := 0
	for _, column := range k.Table {
		undecided += column.Undecided.Len()
	}
	if undecided > 0 {
		in.Noticef("%s stayed undecided; nothing is suggested for them", display.Plural(undecided, "cell"))
	}
	trained, err := suggest.Train(ctx, k, optionsOf(in))
	if err != nil {
		return nil, err
	}
	m := &model{in: in}
	if m.scores, err = trained.Score(ctx, in.Stage("scoring")); err == nil {
		m.hierarchy, err = k.Reasoner.Hierarchy(ctx)
	}
	m.reportSilence(trained)
	return m, err
}

// reportSilence says where nothing could be learned, so that no rows are not taken for nothing missing.
func (m *model) reportSilence(trained *suggest.Model) {
	const shown = 5
	var names []string
	silent := trained.Silent()
	for _, c := range silent[:min(len(silent), shown)] {
		names = append(names, display.Class(m.in.Ontology, c).String())
	}
	if len(silent) > shown {
		names = append(names, "…")
	}
	if len(silent) > 0 {
		m.in.Noticef("the data carry no signal for %s, so nothing is suggested there: %s", display.Plural(len(silent), "class"), strings.Join(names, ", "))
	} else if !trained.Learned() {
		m.in.Noticef("no class has enough members to learn from")
	}
}

func assertion(o *owl.Ontology, u owl.IndividualID, c owl.ClassID) owl.Axiom {
	return owl.ClassAssertion{Class: o.Classes.At(c), Individual: o.Individuals.At(u)}
}

func (m *model) Score(_ context.Context, request proposal.Request) (*proposal.Scores, error) {
	o := m.in.Ontology
	var classes []owl.ClassID
	for _, name := range request.Classes {
		e, err := o.Resolve(name, owl.ClassKind)
		if err != nil {
			return nil, err
		}
		c, ok := o.Classes.ID(owl.Class(e.IRI))
		if !ok {
			return nil, fmt.Errorf("%s is never suggested", name)
		}
		classes = append(classes, c)
	}
	found := m.scores.Candidates(request.MinConfidence, func(u owl.IndividualID) bool { return request.Subject(owl.IRI(o.Individuals.At(u))) })
	scores := &proposal.Scores{Candidates: make([]proposal.Candidate, len(found))}
	for i, s := range found {
		scores.Candidates[i] = proposal.Candidate{Change: proposal.Adding(assertion(o, s.Individual, s.Class)), Confidence: s.Confidence, Ref: i}
	}
	scores.Narrow = func(_ context.Context, admitted []proposal.Candidate) ([]proposal.Candidate, error) {
		own := map[owl.IndividualID][]owl.ClassID{}
		for _, c := range admitted {
			if s := found[c.Ref]; !request.Alternatives() || s.Confidence >= probable {
				own[s.Individual] = append(own[s.Individual], s.Class)
			}
		}
		return slices.DeleteFunc(admitted, func(c proposal.Candidate) bool {
			s := found[c.Ref]
			if classes != nil {
				return !slices.Contains(classes, s.Class)
			}
			return !request.Implied && slices.ContainsFunc(own[s.Individual], func(d owl.ClassID) bool {
				return m.hierarchy.Subsumes(s.Class, d) && (d < s.Class || !m.hierarchy.Subsumes(d, s.Class))
			})
		}), nil
	}
	scores.Explain = func(ctx context.Context, listed []proposal.Candidate, all bool) ([]proposal.Evidence, error) {
		suggestions := make([]suggest.Suggestion, len(listed))
		for i, c := range listed {
			suggestions[i] = found[c.Ref]
		}
		return m.explain(ctx, suggestions, all)
	}
	return scores, nil
}

// probable is the confidence from which an alternative hides its superclasses.
const probable = 0.5
