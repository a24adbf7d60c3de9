// Package admit tells which of some claims hold together with an ontology.
//
// Claims hold together if they cause no clash, make no class empty, make no two classes equivalent by the way, and
// prove nothing that one of them denies. Of the claims in a conflict, the latest is at fault. So guesses are given
// most confident first, and a curator's decisions oldest first.
package admit

import (
	"context"
	"errors"
	"slices"

	"github.com/ontokern/ontokern/internal/deadline"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
)

// A Claim says that an axiom holds, or that it does not.
type Claim struct {
	Axiom owl.Axiom
	// Denied counts for assertions and for named parents. To deny any other axiom claims nothing.
	Denied bool
}

// maxRounds is how often the reasoner is asked for conflicts before each further round gives up the later half of
// the claims. More rounds keep more of a list with many conflicts, and each costs a classification.
const maxRounds = 12

// Under a time limit, rounds give up claims after roundsShare of the time that is left, so that the last one can end
// in time. Within one round, proofs after the first start only within proofsShare.
const roundsShare, proofsShare = 0.2, 0.1

// The shares of the claims that are kept when rounds give up: under a time limit, and without one.
const keptInHurry, keptUsually = 0.25, 0.5

// Ranked reports of each axiom whether it was shown to hold together with the ontology, with the settled claims, and
// with the earlier axioms that were. The settled claims must hold together.
func (c *Checker) Ranked(ctx context.Context, settled []Claim, ranked []owl.Axiom) ([]bool, error) {
	if len(ranked) == 0 {
		return nil, nil
	}
	s := c.search(settled, false)
	if facts, ok := typeFacts(c.Base.Ontology(), ranked); ok {
		if err := s.rebuild(ctx); err != nil {
			return nil, err
		}
		return c.last.Admit(ctx, facts)
	}
	for _, a := range ranked {
		s.claims = append(s.claims, Claim{Axiom: a})
	}
	complete, err := s.byGraph(ctx)
	unhurried := deadline.Share(ctx, roundsShare)
	for round := 0; !complete && err == nil; round++ {
		complete, err = s.round(ctx)
		undecided := errors.Is(err, reason.ErrUndecided)
		switch {
		case complete || err != nil && !undecided:
		case deadline.Passed(ctx):
			complete, err = s.keepFirst(len(settled), 0), ctx.Err()
		case deadline.Passed(unhurried):
			complete, err = s.keepFirst(len(settled), keptInHurry), ctx.Err()
		case undecided || round >= maxRounds:
			complete, err = s.keepFirst(len(settled), keptUsually), ctx.Err()
		}
	}
	admitted := make([]bool, len(ranked))
	for n := range ranked {
		admitted[n] = s.conflicts[len(settled)+n] == nil
	}
	return admitted, err
}

func typeFacts(o *owl.Ontology, axioms []owl.Axiom) ([]owl.TypeFact, bool) {
	facts := make([]owl.TypeFact, len(axioms))
	for n, a := range axioms {
		var ok bool
		if facts[n], ok = o.TypeFact(a); !ok {
			return nil, false
		}
	}
	return facts, true
}

// keepFirst gives up all but a share of the claims that stand from a place on, and reports whether none is left.
func (s *search) keepFirst(from int, share float64) bool {
	var left []int
	for n := from; n < len(s.claims); n++ {
		if s.conflicts[n] == nil {
			left = append(left, n)
		}
	}
	kept := int(share * float64(len(left)))
	for _, n := range left[kept:] {
		s.conflicts[n] = &Conflict{}
	}
	return kept == 0
}

// byGraph finds the parents that close a cycle or lie across stated disjointness, which costs far less than the
// reasoner. It reports whether there can be no other conflict.
func (s *search) byGraph(ctx context.Context) (complete bool, err error) {
	o := s.Base.Ontology()
	var g *graph
	complete = true
	for n, c := range s.claims {
		sub, super, ok := o.Inclusion(c.Axiom)
		if !ok || c.Denied {
			complete = false
			continue
		}
		if g == nil {
			h, err := s.Base.Hierarchy(ctx)
			if err != nil {
				return false, err
			}
			g = newGraph(o, h)
		}
		if !g.add(sub, super) {
			s.conflicts[n] = &Conflict{}
		}
	}
	return complete && plain(o), ctx.Err()
}

// plain reports whether a new parent can have no consequence but by way of other parents and of disjoint named classes.
func plain(o *owl.Ontology) bool {
	named := func(x owl.ClassExpression) bool {
		class, _ := x.(owl.Class)
		return o.Classes.Has(class)
	}
	return o.Len() == len(o.Axioms) && !slices.ContainsFunc(o.Axioms, func(s owl.Statement) bool {
		switch a := s.Axiom.(type) {
		case owl.SubClassOf:
			if some, ok := a.Super.(owl.ObjectSomeValuesFrom); ok {
				a.Super = some.Filler
			}
			return !named(a.Sub) || !named(a.Super) && owl.Text(a.Super) != owl.Text(owl.Thing)
		case owl.DisjointClasses:
			return slices.ContainsFunc(a, func(x owl.ClassExpression) bool { return !named(x) })
		case owl.ObjectPropertyCharacteristic:
			return a.Characteristic != owl.Transitive
		case owl.SubObjectPropertyOf, owl.SubPropertyChainOf, owl.InverseObjectProperties:
			return false
		}
		return true
	})
}
