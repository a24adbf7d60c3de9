// Package axioms proposes the axioms that the data follow and the schema lacks.
//
// Each candidate has cases, such as the subjects of a property, which agree with it or are exceptions. Its confidence
// compares two accounts of these counts: that the axiom holds and the exceptions are faults of the data, or that some
// share of the cases agree, as by chance. What the schema or a more confident candidate already says is left out.
package axioms

import (
	"cmp"
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/learn/link"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/reason"
)

// Proposer proposes a class or property axiom.
var Proposer = proposal.Proposer{
	Kind: "axioms", Flag: "axioms", Help: "the axioms that the data follow and the schema lacks",
	Noun: "missing axiom", Title: "Suggested axioms",
	Takes: []proposal.Option{proposal.ClassesOption, proposal.PropertiesOption},
	Lacks: func(in *proposal.Input) string {
		if o := in.Ontology; o.Len()-len(o.Axioms) < leastAssertions {
			return "the ontology has fewer than 100 statements about individuals, which is too few to learn axioms from"
		}
		return ""
	},
	Train: train,
	Damages: []proposal.Damage{
		{Name: "removed", Description: "some class and property axioms removed", Apply: removing(false)},
		{Name: "written-out", Description: "some such axioms removed, after the types and links that they prove were written out", Apply: removing(true)},
	},
}

// leastAssertions is the size below which every pattern could be chance.
const leastAssertions = 100

// A pattern is an axiom with its counts.
type pattern struct {
	axiom      owl.Axiom
	sign       *proposal.Sign
	confidence float64
	// contradicted says that the exceptions cannot hold with the axiom, where those of others are facts that it would add.
	contradicted bool
}

// A miner finds the patterns of one ontology.
type miner struct {
	link.Index
	o        *owl.Ontology
	reasoner *reason.Reasoner
	same     func(link.Node) link.Node
	types    *reason.Types
	members  [][]owl.IndividualID // by class, one for each set of names
	typed    int
	found    []pattern
}

type model struct {
	in       *proposal.Input
	o        *owl.Ontology
	patterns []pattern
}

func train(ctx context.Context, in *proposal.Input) (proposal.Model, error) {
	r, err := in.Reasoner(ctx)
	if err == nil && len(r.Ontology().Guesses()) > 0 {
		r, err = reason.New(ctx, r.Ontology().Without(r.Ontology().Guesses()), in.Reasoning)
	}
	if err != nil {
		return nil, err
	}
	in.Stage("counting")
	m := &miner{o: r.Ontology(), reasoner: r}
	derived, err := r.Derive(ctx, m.o)
	if err != nil {
		return nil, err
	}
	if m.types, err = r.Types(ctx); err != nil {
		return nil, err
	}
	h, err := r.Hierarchy(ctx)
	if err != nil {
		return nil, err
	}
	m.same = func(n link.Node) link.Node { return link.Node(derived.Same(owl.IndividualID(n))) }
	m.Index = link.NewIndex(r, m.same)
	m.findClassAxioms(h)
	m.findDataAxioms()
	if err := m.findPropertyAxioms(ctx, in.Seed); err != nil {
		return nil, err
	}
	slices.SortStableFunc(m.found, func(a, b pattern) int { return cmp.Compare(b.confidence, a.confidence) })
	patterns, err := novel(ctx, in, m.found)
	return &model{in, m.o, patterns}, err
}

// add keeps a candidate unless it is very unlikely, and reports its confidence. chance is the share of cases that
// would agree if there were no pattern.
func (m *miner) add(a owl.Axiom, f form, sign *proposal.Sign, chance float64) float64 {
	return m.keep(a, f, sign, f.confidence(sign.Members, sign.Such, chance))
}

func (m *miner) keep(a owl.Axiom, f form, sign *proposal.Sign, confidence float64) float64 {
	if confidence >= leastConfidence {
		m.found = append(m.found, pattern{owl.Canonical(a), sign, confidence, f.contradicted})
	}
	return confidence
}

func (m *model) Score(_ context.Context, request proposal.Request) (*proposal.Scores, error) {
	wanted := map[owl.Entity]bool{}
	for i, name := range slices.Concat(request.Classes, request.Properties) {
		kinds := []owl.Kind{owl.ObjectPropertyKind, owl.DataPropertyKind}
		if i < len(request.Classes) {
			kinds = []owl.Kind{owl.ClassKind}
		}
		e, err := m.o.Resolve(name, kinds...)
		if err != nil {
			return nil, err
		}
		wanted[e] = true
	}
	scores := &proposal.Scores{}
	for i, p := range m.patterns {
		named, obsolete := len(wanted) == 0, false
		owl.Entities(p.axiom, func(e owl.Entity) { named, obsolete = named || wanted[e], obsolete || m.o.Obsolete(e.IRI) })
		if named && !obsolete && p.confidence >= request.MinConfidence {
			scores.Candidates = append(scores.Candidates, proposal.Candidate{Change: proposal.Adding(p.axiom), Confidence: p.confidence, Ref: i})
			if p.contradicted {
				scores.Exceptions = append(scores.Exceptions, p.sign.Exceptions...)
			}
		}
	}
	scores.Explain = func(_ context.Context, listed []proposal.Candidate, all bool) ([]proposal.Evidence, error) {
		evidence, contradicted := make([]proposal.Evidence, len(listed)), 0
		for i, c := range listed {
			p := m.patterns[c.Ref]
			if evidence[i].Signs = []*proposal.Sign{p.sign}; p.contradicted && p.sign.Exceptions != nil {
				contradicted++
			}
		}
		if contradicted > 0 && !all {
			m.in.Noticef("the data contradict %s; correct the exceptions before you merge", display.Plural(contradicted, "suggested axiom"))
		}
		return evidence, nil
	}
	return scores, nil
}
