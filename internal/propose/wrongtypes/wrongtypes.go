// Package wrongtypes proposes to remove the stated types that the other data speak against.
package wrongtypes

import (
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/learn/suspect"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/propose/types"
)

// Proposer proposes that a stated type is wrong, with a likelier class where one stands out.
var Proposer = proposal.Proposer{
	Kind: "suspects", Help: "the stated types that are probably wrong",
	Noun: "suspect type", Title: "Suspect types", Verb: "is not a",
	Terms: types.Proposer.Terms, Axiom: types.Proposer.Axiom, Removes: true,
	Lacks: func(in *proposal.Input) string {
		if len(in.Ontology.Types) == 0 {
			return "the ontology states no type of an individual, so there is none to suspect"
		}
		return ""
	},
	Train: train,
	Damages: []proposal.Damage{
		{Name: "random", Description: "a type of some individuals replaced by any other class", Apply: replacing(false)},
		{Name: "sibling", Description: "a type of some individuals replaced by a class with the same parent", Apply: replacing(true)},
	},
}

type model struct {
	*suspect.Model
	in    *proposal.Input
	given *owl.Ontology
}

func train(ctx context.Context, in *proposal.Input) (proposal.Model, error) {
	r, err := in.Reasoner(ctx)
	if err != nil {
		return nil, err
	}
	options := suspect.Options{Seed: in.Seed, Progress: in.Stage("learning")}
	for _, c := range in.Decided {
		if f, ok := in.Ontology.TypeFact(c.Axiom); ok && !c.Denied {
			options.Right = append(options.Right, f)
		}
	}
	trained, err := suspect.Train(ctx, r, options)
	return &model{trained, in, r.Given()}, err
}

func assertion(o *owl.Ontology, u owl.IndividualID, c owl.ClassID) owl.Axiom {
	return owl.ClassAssertion{Class: o.Classes.At(c), Individual: o.Individuals.At(u)}
}

func (m *model) Score(ctx context.Context, request proposal.Request) (*proposal.Scores, error) {
	o := m.given
	found, err := m.Suspects(ctx, suspect.Filter{
		MinConfidence: request.MinConfidence, Progress: m.in.Stage("scoring"),
		Subject: func(u owl.IndividualID) bool { return request.Subject(owl.IRI(o.Individuals.At(u))) },
	})
	scores := &proposal.Scores{Candidates: make([]proposal.Candidate, len(found))}
	for i, s := range found {
		c := proposal.Candidate{Change: proposal.Removing(assertion(o, s.Individual, s.Class)), Confidence: s.Confidence, Ref: i}
		if s.Instead != suspect.NoClass {
			c.Add, c.InsteadConfidence = []owl.Axiom{assertion(o, s.Individual, s.Instead)}, s.Confidence*s.InsteadChance
		}
		scores.Candidates[i] = c
	}
	scores.Explain = func(ctx context.Context, listed []proposal.Candidate, all bool) ([]proposal.Evidence, error) {
		suspects := make([]suspect.Suspect, len(listed))
		for i, c := range listed {
			suspects[i] = found[c.Ref]
		}
		return m.explain(ctx, suspects, all)
	}
	return scores, err
}

// How many signs a reason of one line has, and an explanation.
const reasonSigns, explanationSigns = 2, 6

func (m *model) explain(ctx context.Context, suspects []suspect.Suspect, all bool) ([]proposal.Evidence, error) {
	o, limit := m.given, reasonSigns
	if all {
		limit = explanationSigns
	}
	signs, err := m.Signs(ctx, suspects, limit)
	if err != nil {
		return nil, err
	}
	evidence := make([]proposal.Evidence, len(suspects))
	for i, s := range suspects {
		var own []*proposal.Sign
		if len(s.Opponents) > 0 {
			own = append(own, &proposal.Sign{Condition: proposal.Say("clashes with")})
			for _, id := range s.Opponents {
				own[0].Facts = append(own[0].Facts, o.Statement(id).Axiom)
			}
		}
		for _, found := range signs[i] {
			sign := &proposal.Sign{Such: found.Such, Members: found.Stated, Cases: "other individuals", Class: o.Classes.At(s.Class)}
			if found.Feature != nil {
				if sign.Condition, sign.Cases = condition(found), "others"; s.Instead != suspect.NoClass {
					sign.Other, sign.Others = o.Classes.At(s.Instead), found.Instead
				}
			}
			own = append(own, sign)
		}
		evidence[i].Signs = slices.Clip(own[:min(len(own), limit)])
	}
	return evidence, nil
}

type condition suspect.Sign

func (c condition) Text(render func(owl.Object) string) string {
	return c.Feature.Stated(c.Absent, render)
}
