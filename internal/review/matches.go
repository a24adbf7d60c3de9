package review

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/ontokern/ontokern/internal/admit"
	"github.com/ontokern/ontokern/internal/decision"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/propose"
	"github.com/ontokern/ontokern/internal/reason"
	"github.com/ontokern/ontokern/internal/sparse"
)

// matchedKind returns what both terms of a match are.
func (k *Checker) matchedKind(p *proposal.Proposer, d decision.Decision) (owl.Kind, bool) {
	for _, kind := range p.Terms[0].Kinds {
		if k.Given.Ontology.Has(owl.Entity{Kind: kind, IRI: owl.IRI(d.Subject.IRI)}) && k.Given.Other.Ontology.Has(owl.Entity{Kind: kind, IRI: owl.IRI(d.Object.IRI)}) {
			return kind, true
		}
	}
	return 0, false
}

// exact reports whether a decision says that terms of two ontologies mean the same.
func exact(d decision.Decision) bool {
	p := propose.Find(d.Queue)
	return p != nil && p.Mapping != nil && d.Verdict == decision.Accepted && owl.IRI(d.Predicate) == p.Mapping.Predicates[0]
}

// checkMatches tests the exact matches as equivalences, in the union of the two ontologies and the accepted changes.
func (k *Checker) checkMatches(ctx context.Context, c *Checked, change proposal.Change) error {
	if !slices.ContainsFunc(c.valid(), exact) {
		return nil
	}
	err := k.union.update(ctx, change, func() *proposal.Input {
		in := k.Given.With(k.Given.Ontology)
		in.Reasoning.Strict = false
		return in.With(owl.Union(k.Given.Ontology.Apply(change.Add, change.Remove), k.Given.Other.Ontology))
	})
	if _, hopeless := errors.AsType[*reason.ContradictionError](err); hopeless { // then no match is to blame
		return nil
	} else if err != nil {
		return err
	}
	_, _, err = c.test(ctx, k.union.Checker, func(d decision.Decision) []admit.Claim {
		if !exact(d) {
			return nil
		}
		p := propose.Find(d.Queue)
		kind, _ := k.matchedKind(p, d)
		return []admit.Claim{{Axiom: p.Mapping.Equivalence(kind, owl.IRI(d.Subject.IRI), owl.IRI(d.Object.IRI))}}
	})
	return cmp.Or(ctx.Err(), err)
}

// partners holds the exact matches by their source, and by their target after a space.
type partners map[string][]decision.Decision

func (p partners) add(d decision.Decision) {
	p[d.Subject.IRI], p[" "+d.Object.IRI] = append(p[d.Subject.IRI], d), append(p[" "+d.Object.IRI], d)
}

func (b *batch) exactPartners() partners {
	all := partners{}
	for _, d := range b.before.valid() {
		if exact(d) {
			all.add(d)
		}
	}
	return all
}

// rivalsTogether puts each match right after the most confident one that has one of its terms.
func rivalsTogether(entries []entry) []entry {
	bySource, byTarget, leaders := map[string]int{}, map[string]int{}, make([]int, len(entries))
	for i := range entries {
		e := &entries[i]
		leader, taken := bySource[e.Subject.IRI]
		if !taken {
			leader, taken = byTarget[e.Object.IRI]
		}
		if leaders[i] = i; taken {
			leaders[i], e.rival, entries[leader].rival = leader, RunnerUp, FirstChoice
		} else {
			bySource[e.Subject.IRI], byTarget[e.Object.IRI] = i, i
		}
	}
	order := sparse.Order(len(entries), func(a, b int) int { return leaders[a] - leaders[b] })
	sorted := make([]entry, len(entries))
	for i, at := range order {
		sorted[i] = entries[at]
	}
	return sorted
}
