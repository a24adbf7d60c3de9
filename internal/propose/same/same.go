// Package same proposes that two individuals of one graph are one thing.
package same

import (
	"context"
	"math"
	"strconv"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/linkage"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/reason"
)

// Proposer proposes duplicates.
var Proposer = proposal.Proposer{
	Kind: "same", Flag: "same", Help: "the individuals that are probably one thing",
	Noun: "duplicate", Title: "Duplicates", Verb: "is the same as",
	Terms: []proposal.Term{proposal.Of("a", owl.IndividualKind), proposal.Of("b", owl.IndividualKind)},
	Axiom: func(a, _, b owl.Entity) owl.Axiom {
		if a.IRI == b.IRI {
			return nil
		}
		return owl.SameIndividual{owl.Individual(min(a.IRI, b.IRI)), owl.Individual(max(a.IRI, b.IRI))}
	},
	Lacks: func(in *proposal.Input) string {
		if in.Ontology.NamedIndividuals < 2 {
			return "the ontology has too few individuals to have duplicates"
		}
		return ""
	},
	Train: train,
	Damages: []proposal.Damage{
		{Name: "copied", Description: "some individuals entered twice, the second time with missing statements and typing errors", Apply: copying(0.2, 0.2)},
		{Name: "partial", Description: "some individuals entered twice, the second time with half of their statements", Apply: copying(0.5, 0)},
	},
}

type model struct {
	o       *owl.Ontology
	derived *reason.Derived
	*linkage.Result
}

func train(ctx context.Context, in *proposal.Input) (proposal.Model, error) {
	r, err := in.Reasoner(ctx)
	if err != nil {
		return nil, err
	}
	m := &model{o: in.Ontology}
	if m.derived, err = r.Derive(ctx, r.Ontology()); err != nil {
		return nil, err
	}
	known := map[linkage.Pair]bool{}
	for _, claim := range in.Decided {
		if a, ok := claim.Axiom.(owl.SameIndividual); ok && len(a) == 2 {
			x, okX := m.o.Individuals.ID(a[0])
			if y, okY := m.o.Individuals.ID(a[1]); okX && okY {
				known[linkage.Pair{A: x, B: y}] = !claim.Denied
			}
		}
	}
	in.Stage("comparing")
	live := func(i owl.IndividualID) bool { return !m.o.Obsolete(owl.IRI(m.o.Individuals.At(i))) }
	m.Result, err = linkage.Duplicates(ctx, linkage.Graph{Ontology: m.o, Pairable: live}, known, in.Seed)
	return m, err
}

// Score leaves out the pairs that are proved the same. Admission leaves out those that are proved different.
func (m *model) Score(_ context.Context, request proposal.Request) (*proposal.Scores, error) {
	scores := &proposal.Scores{Explain: func(_ context.Context, listed []proposal.Candidate, all bool) ([]proposal.Evidence, error) {
		evidence := make([]proposal.Evidence, len(listed))
		for i, c := range listed {
			evidence[i].Signs = signs(m.Compare(m.Matches[c.Ref].Pair), all)
		}
		return evidence, nil
	}}
	for i, match := range m.Matches {
		if confidence := fit.Expit(match.LogOdds); confidence >= request.MinConfidence && m.derived.Same(match.A) != m.derived.Same(match.B) {
			same := owl.SameIndividual{m.o.Individuals.At(match.A), m.o.Individuals.At(match.B)}
			scores.Candidates = append(scores.Candidates, proposal.Candidate{Change: proposal.Adding(same), Confidence: confidence, Ref: i})
		}
	}
	return scores, nil
}

func signs(comparisons []linkage.Comparison, all bool) (signs []*proposal.Sign) {
	if !all {
		comparisons = linkage.Telling(comparisons)
	}
	for _, c := range comparisons {
		format, objects := c.Wording()
		signs = append(signs, &proposal.Sign{Condition: proposal.Say(format, objects...)})
	}
	return signs
}

// copying gives some individuals a copy under a new IRI. It lacks a share of their statements, and a share of its texts
// lack a letter.
func copying(lost, misspelt float64) func(context.Context, *proposal.Input, float64) (*proposal.Test, error) {
	return func(_ context.Context, in *proposal.Input, fraction float64) (*proposal.Test, error) {
		return withCopies(in, fraction, lost, misspelt), nil
	}
}

func withCopies(in *proposal.Input, fraction, lost, misspelt float64) *proposal.Test {
	o, random := in.Ontology, fit.SeedFor(in.Seed, "copies").Rand()
	named := o.Individuals.All()[:o.NamedIndividuals]
	mistyped := func(l owl.Literal) owl.Literal {
		if letters := []rune(l.Text); (l.Datatype == owl.XSDString || l.Language != "") && len(letters) > 3 && random.Float64() < misspelt {
			at := random.IntN(len(letters))
			l.Text = string(letters[:at]) + string(letters[at+1:])
		}
		return l
	}
	test, copies := &proposal.Test{}, map[owl.Individual]owl.Individual{}
	var added []owl.Axiom
	for _, individual := range proposal.Sample(in, named, fraction) {
		copied := owl.Individual(owl.Ontokern + "copy/" + strconv.Itoa(random.IntN(math.MaxInt32)))
		copies[individual], added = copied, append(added, owl.Declaration{Entity: owl.Entity{Kind: owl.IndividualKind, IRI: owl.IRI(copied)}})
		test.Answers = append(test.Answers, proposal.Adding(owl.SameIndividual{individual, copied}))
		if label := o.Label(owl.IRI(individual)); label != "" {
			added = append(added, owl.AnnotationAssertion{Property: owl.Label, Subject: owl.IRI(copied), Value: owl.AnnotationValue{Literal: mistyped(owl.String(label))}})
		}
	}
	for _, s := range o.Logical() {
		copied := copies[owl.Individual(owl.Subject(s.Axiom))]
		if copied == "" || random.Float64() < lost {
			continue
		}
		switch a := s.Axiom.(type) {
		case owl.ClassAssertion:
			added = append(added, owl.ClassAssertion{Class: a.Class, Individual: copied})
		case owl.ObjectPropertyAssertion:
			added = append(added, owl.ObjectPropertyAssertion{Property: a.Property, Subject: copied, Object: a.Object})
		case owl.DataPropertyAssertion:
			added = append(added, owl.DataPropertyAssertion{Property: a.Property, Subject: copied, Value: mistyped(a.Value)})
		}
	}
	test.Input = in.With(o.Extended(added...))
	return test
}
