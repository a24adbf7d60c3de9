// Package matches proposes the terms of a second ontology that mean the same as those of the first.
package matches

import (
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/match"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/slice"
)

// Proposer proposes that two terms correspond.
var Proposer = proposal.Proposer{
	Kind: "matches", Flag: "matches", Help: "the correspondences with another ontology",
	Noun: "match", Title: "Matches", Verb: "matches",
	Terms: []proposal.Term{proposal.Of("source", owl.TermKinds...), proposal.Of("target", owl.TermKinds...)},
	Takes: []proposal.Option{proposal.TopOption},
	Mapping: &proposal.Mapping{
		Predicates:  []owl.IRI{match.Exact, match.Close, match.Broad, match.Narrow, match.Related},
		Equivalence: match.Axiom,
	},
	Axiom: func(source, _, target owl.Entity) owl.Axiom { return axiom(source.IRI, match.Exact, target.IRI) },
	Train: train,
	Damages: []proposal.Damage{
		{Name: "unnamed", Description: "a copy as the second ontology, in which some terms have no names", Apply: copying(unnamed)},
		{Name: "misspelt", Description: "a copy as the second ontology, in which some names lack a letter", Apply: copying(misspelt)},
	},
}

func axiom(source, predicate, target owl.IRI) owl.Axiom {
	return owl.AnnotationAssertion{Property: owl.AnnotationProperty(predicate), Subject: source, Value: owl.AnnotationValue{IRI: target}}
}

// Matchable is [proposal.Input.Changeable], except that prefixes leave alone an ontology in which they choose nothing.
func Matchable(in *proposal.Input) func(owl.IRI) bool {
	chosen := in.Changeable()
	for _, kind := range owl.TermKinds {
		for iri := range in.Ontology.Entities(kind) {
			if chosen(iri) {
				return chosen
			}
		}
	}
	return proposal.NewInput(in.Ontology, proposal.Settings{}, nil).Changeable()
}

// runnersUp is how many targets of a source are offered.
const runnersUp = 3

type model struct {
	*match.Result
	*Explainer
}

func train(ctx context.Context, in *proposal.Input) (proposal.Model, error) {
	options := match.Options{Top: runnersUp, Seed: in.Seed, Reasoner: in.Reasoning, Progress: in.Stage("matching")}
	for _, c := range in.Decided {
		if a, ok := c.Axiom.(owl.AnnotationAssertion); ok && a.Value.IRI != "" {
			options.Known = append(options.Known, match.Known{A: a.Subject, B: a.Value.IRI, Rejected: c.Denied, Predicate: owl.IRI(a.Property)})
		}
	}
	inputs := []match.Input{{Ontology: in.Ontology, Matchable: Matchable(in)}, {Ontology: in.Other.Ontology, Matchable: Matchable(in.Other)}}
	result, err := match.Match(ctx, inputs, options)
	if err != nil {
		return nil, err
	}
	dropped := 0
	for _, c := range result.Correspondences {
		if c.Status == match.Dropped {
			dropped++
		}
	}
	if dropped > 0 {
		in.Noticef("left out: %s that would make a class empty", display.Plural(dropped, "match"))
	}
	return model{result, NewExplainer(in.Ontology, in.Other.Ontology)}, nil
}

// Score returns the selected pairs, and then the runners-up.
func (m model) Score(_ context.Context, request proposal.Request) (*proposal.Scores, error) {
	found := slices.Concat(
		slices.DeleteFunc(slices.Clone(m.Correspondences), func(c match.Correspondence) bool { return c.Status != match.Selected }),
		slices.DeleteFunc(slices.Clone(m.Ranked), func(c match.Correspondence) bool { return c.Status != match.Candidate }))
	scores := &proposal.Scores{Explain: func(_ context.Context, listed []proposal.Candidate, _ bool) ([]proposal.Evidence, error) {
		return slice.Map(listed, func(c proposal.Candidate) proposal.Evidence { return m.Explain(found[c.Ref]) }), nil
	}}
	for i, c := range found {
		if request.Subject(c.Source.IRI) {
			scores.Candidates = append(scores.Candidates, proposal.Candidate{Change: proposal.Adding(axiom(c.Source.IRI, c.Predicate, c.Target.IRI)), Confidence: c.Confidence, Ref: i})
		}
	}
	return scores, nil
}
