package reason

import (
	"context"
	"iter"
	"slices"
	"sync"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason/abox"
	"github.com/ontokern/ontokern/internal/reason/rules"
	"github.com/ontokern/ontokern/internal/reason/tableau"
	"github.com/ontokern/ontokern/internal/slice"
)

// A minimiser finds minimal sets of axioms that have no model. It asks the reasoner about ever smaller
// sets, first of the assertions under all class axioms, then of the class axioms.
type minimiser struct {
	limit  context.Context
	o      *owl.Ontology
	rules  *rules.Rules
	tester *tester
	// goal, if set, is taken to hold of subject. In the rules it is all of goalLiterals.
	goalLiterals []rules.Literal
	goal         owl.ClassExpression
	subject      owl.IndividualID
	gaveUp       bool
	tested       int // assertions, over all tests

	incident    *abox.Rows[owl.AxiomID]
	hubs        map[owl.IndividualID][]owl.AxiomID
	holders     map[owl.LiteralID][]owl.IndividualID
	mentionedIn func() map[owl.Entity][]*premise
	classSets   [][]owl.AxiomID // found before: clashes in data tend to repeat them
}

func newMinimiser(limit context.Context, o *owl.Ontology, r *rules.Rules) *minimiser {
	s := &minimiser{limit: limit, o: o, rules: r, hubs: map[owl.IndividualID][]owl.AxiomID{}, tester: newTester(r)}
	s.mentionedIn = sync.OnceValue(s.indexPremises)
	return s
}

func (s *minimiser) clashes(t *tester, facts *abox.Facts, subject owl.IndividualID, goal []rules.Literal) bool {
	if s.goal != nil {
		assumed := new(rules.Assertion)
		for _, l := range goal {
			assumed.Literals = append(assumed.Literals, rules.Membership{Individual: subject, Literal: l})
		}
		facts.Assertions = append(slices.Clip(facts.Assertions), assumed)
	}
	outcome := t.consistent(s.limit, facts)
	s.gaveUp = s.gaveUp || outcome == tableau.GaveUp
	return outcome == tableau.Clash
}

// assertionsClash tests some assertions under all class axioms.
func (s *minimiser) assertionsClash(ids []owl.AxiomID) bool {
	s.tested += len(ids)
	return s.clashes(s.tester, abox.Part(s.rules, s.o, ids, s.subject), 0, s.goalLiterals)
}

// axiomsClash tests some axioms alone. They get an ontology of their own, so the cost is theirs too.
func (s *minimiser) axiomsClash(ids []owl.AxiomID) bool {
	var b owl.Builder
	for _, statement := range s.narrowed(ids) {
		b.Add(owl.Statement{Axiom: statement.Axiom})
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
	return s.clashes(newTester(r), abox.Whole(r, o), subject, r.Probes)
}

// longList is the length from which a list of different individuals is narrowed. Thousands of conflicts can share one.
const longList = 32

// narrowed returns some axioms, with each long list of different individuals cut to those that the other assertions
// are about.
func (s *minimiser) narrowed(ids []owl.AxiomID) []owl.Statement {
	statements := make([]owl.Statement, len(ids))
	isLong := func(id owl.AxiomID) bool {
		return id < s.o.TypeID(0) && s.rules.Assertions[id] != nil && len(s.rules.Assertions[id].Different) > longList
	}
	for n, id := range ids {
		if statements[n] = s.o.Statement(id); !isLong(id) || !s.rules.BareIsInert {
			continue
		}
		var mentioned []owl.IndividualID
		if s.goal != nil {
			mentioned = append(mentioned, s.subject)
		}
		for _, other := range slices.DeleteFunc(slices.Clone(ids), isLong) {
			s.individualsOf(other, func(i owl.IndividualID) { mentioned = append(mentioned, i) })
		}
		for _, nominal := range s.rules.Nominals {
			mentioned = append(mentioned, nominal.Individual)
		}
		var kept owl.DifferentIndividuals
		for _, i := range slice.Set(mentioned) {
			if _, listed := slices.BinarySearch(s.rules.Assertions[id].Different, i); listed {
				kept = append(kept, s.o.Individuals.At(i))
			}
		}
		if len(kept) > 1 {
			statements[n].Axiom = kept
		}
	}
	return statements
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
			return s.shrink(fixed, read, clash), !s.gaveUp
		}
		if s.gaveUp || budget > 0 && size >= budget {
			return nil, false
		}
		size, tested = 4*size, size
	}
	if len(read) == tested || !clash(slices.Concat(fixed, read)) {
		return nil, false
	}
	return s.shrink(fixed, read, clash), !s.gaveUp
}

// manyCandidates is the number from which looking for connectors costs less than the tests that it saves.
const manyCandidates = 32

// shrink returns the minimal subset of the candidates that prefers early ones, where fixed alone does not clash, and
// with all candidates does. The last of the shortest prefix that clashes is necessary, and then the rest is dropped.
func (s *minimiser) shrink(fixed, candidates []owl.AxiomID, clash func([]owl.AxiomID) bool) (needed []owl.AxiomID) {
	all, isNeeded := candidates, map[owl.AxiomID]bool{}
	for len(candidates) > 0 && !s.gaveUp {
		suffices := func(n int) bool { return clash(slices.Concat(fixed, needed, candidates[:n])) }
		if len(needed) > 0 && suffices(0) {
			break
		}
		short, long := 0, len(candidates)
		for step := 1; long-short > 1; step *= 2 { // from the end, since necessary axioms tend to lie together
			if n := max(long-step, (short+long)/2); suffices(n) {
				long = n
			} else {
				short = n
			}
			step = min(step, len(candidates))
		}
		last, from := candidates[long-1], len(needed)
		isNeeded[last], needed, candidates = true, append(needed, last), candidates[:long-1]
		if len(candidates) < manyCandidates {
			continue
		}
		end := slices.Index(all, last)
		left := slices.Concat(all[:end], slices.DeleteFunc(slices.Clone(all[end:]), func(id owl.AxiomID) bool { return !isNeeded[id] }))
		connectors := s.connectors(fixed, left)
		for ; from < len(needed); from++ {
			for _, id := range connectors(needed[from]) {
				if !isNeeded[id] && !slices.Contains(fixed, id) {
					isNeeded[id], needed = true, append(needed, id)
				}
			}
		}
		candidates = slices.DeleteFunc(slices.Clone(candidates), func(id owl.AxiomID) bool { return isNeeded[id] })
	}
	return slices.DeleteFunc(slices.Clone(all), func(id owl.AxiomID) bool { return !isNeeded[id] })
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
