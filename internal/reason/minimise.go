package reason

import (
	"context"
	"iter"
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason/abox"
	"github.com/ontokern/ontokern/internal/reason/rules"
	"github.com/ontokern/ontokern/internal/reason/tableau"
)

// A minimiser finds minimal sets of axioms that have no model. It asks the reasoner about ever smaller
// sets, first of the assertions under all class axioms, then of the class axioms.
type minimiser struct {
	limit  context.Context
	o      *owl.Ontology
	rules  *rules.Rules
	labels *rules.Labels
	// goal, if set, is taken to hold of subject. In the rules it is goalLiteral.
	goalLiteral rules.Literal
	goal        owl.ClassExpression
	subject     owl.IndividualID
	gaveUp      bool
	tested      int // assertions, over all tests

	incident    *abox.Rows[owl.AxiomID]
	hubs        map[owl.IndividualID][]owl.AxiomID
	mentionedIn map[owl.Entity][]*premise
	classSets   [][]owl.AxiomID // found before: clashes in data tend to repeat them
}

func newMinimiser(limit context.Context, o *owl.Ontology, r *rules.Rules) *minimiser {
	return &minimiser{limit: limit, o: o, rules: r, hubs: map[owl.IndividualID][]owl.AxiomID{}, labels: rules.NewLabels(r)}
}

func (s *minimiser) clashes(r *rules.Rules, labels *rules.Labels, facts *abox.Facts, goal rules.Membership) bool {
	if s.goal != nil {
		facts.Assertions = append(slices.Clip(facts.Assertions), &rules.Assertion{Literals: []rules.Membership{goal}})
	}
	outcome := consistent(s.limit, r, labels, facts)
	s.gaveUp = s.gaveUp || outcome == tableau.GaveUp
	return outcome == tableau.Clash
}

// assertionsClash tests some assertions under all class axioms.
func (s *minimiser) assertionsClash(ids []owl.AxiomID) bool {
	s.tested += len(ids)
	return s.clashes(s.rules, s.labels, abox.Part(s.rules, s.o, ids, s.subject), rules.Membership{Literal: s.goalLiteral})
}

// axiomsClash tests some axioms alone. They get an ontology of their own, so the cost is theirs too.
func (s *minimiser) axiomsClash(ids []owl.AxiomID) bool {
	var b owl.Builder
	for _, id := range ids {
		b.Add(owl.Statement{Axiom: s.o.Statement(id).Axiom})
	}
	goal := s.goal
	if goal == nil {
		goal = owl.Thing
	}
	owl.Entities(goal, b.Mention)
	name := owl.Individual("_:subject")
	if s.subject < s.rules.Anyone {
		name = s.o.Individuals.At(s.subject)
	}
	b.Individual(name)
	o := b.Build()
	r, err := rules.Compile(o, goal)
	if err != nil { // the goal's datatype has lost its definition
		return false
	}
	subject, _ := o.Individuals.ID(name)
	return s.clashes(r, rules.NewLabels(r), abox.Whole(r, o), rules.Membership{Individual: subject, Literal: r.Probes[0]})
}

// minimal returns a minimal subset of the candidates that clashes together with fixed, preferring
// early ones. It reads no further than it must, and no more than about budget if that is positive.
func (s *minimiser) minimal(fixed []owl.AxiomID, candidates iter.Seq[owl.AxiomID], budget int, clash func([]owl.AxiomID) bool) ([]owl.AxiomID, bool) {
	if clash(fixed) {
		return nil, true
	}
	var read []owl.AxiomID
	size, tested := 4, 0
	for id := range candidates {
		if read = append(read, id); len(read) < size {
			continue
		}
		if clash(slices.Concat(fixed, read)) {
			return quickXplain(fixed, read, clash), !s.gaveUp
		}
		if s.gaveUp || budget > 0 && size >= budget {
			return nil, false
		}
		size, tested = 4*size, size
	}
	if len(read) == tested || !clash(slices.Concat(fixed, read)) {
		return nil, false
	}
	return quickXplain(fixed, read, clash), !s.gaveUp
}

// quickXplain is Junker's division: fixed alone does not clash, and with all candidates it does.
func quickXplain(fixed, candidates []owl.AxiomID, clash func([]owl.AxiomID) bool) []owl.AxiomID {
	if len(candidates) == 1 {
		return slices.Clone(candidates)
	}
	early, late := candidates[:len(candidates)/2], candidates[len(candidates)/2:]
	if with := slices.Concat(fixed, early); clash(with) {
		return quickXplain(fixed, early, clash)
	}
	needed := quickXplain(slices.Concat(fixed, early), late, clash)
	if with := slices.Concat(fixed, needed); !clash(with) {
		return append(quickXplain(with, early, clash), needed...)
	}
	return needed
}

// classAxiomsFor returns a minimal set of class and property axioms under which some assertions clash.
func (s *minimiser) classAxiomsFor(assertions []owl.AxiomID) ([]owl.AxiomID, bool) {
	for _, known := range slices.Backward(s.classSets[max(0, len(s.classSets)-16):]) {
		if found, ok := s.minimal(assertions, slices.Values(known), 0, s.axiomsClash); ok {
			return found, true
		}
	}
	found, ok := s.minimal(assertions, s.classAxiomsNear(assertions), 0, s.axiomsClash)
	if ok {
		s.classSets = append(s.classSets, found)
	}
	return found, ok
}
