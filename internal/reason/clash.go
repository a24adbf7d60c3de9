package reason

import (
	"context"
	"errors"
	"slices"

	"github.com/ontokern/ontokern/internal/bitset"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason/abox"
	"github.com/ontokern/ontokern/internal/reason/datatype"
	"github.com/ontokern/ontokern/internal/reason/rules"
	"github.com/ontokern/ontokern/internal/reason/tableau"
)

// A Clash is one contradiction in the given ontology. No two share an assertion.
type Clash struct {
	// Assertions is a minimal set that contradicts the class axioms. It is empty if those contradict each other.
	Assertions []owl.AxiomID
	// Related are further assertions that contradict one of the first. They are set aside too.
	Related []owl.AxiomID
	// Disputes sorts Related by what they contradict.
	Disputes []Dispute
	// IllTyped marks a single assertion whose literal is no value of its datatype.
	IllTyped bool
}

// A Dispute says that one assertion of a clash cannot hold together with all of some related ones.
type Dispute struct {
	Assertion owl.AxiomID
	Rivals    []owl.AxiomID
}

// A ContradictionError refuses contradictory input.
type ContradictionError struct {
	// Reasoner lists and explains the clashes. If class axioms contradict each other, it does no more.
	Reasoner *Reasoner
}

func (e *ContradictionError) Error() string { return "the ontology contradicts itself" }

// Clashes lists the independent contradictions.
func (r *Reasoner) Clashes() []Clash { return r.clashes }

// Budgets of assertions for the search near one individual.
const (
	firstBudget   = 256
	relatedBudget = 1024
)

// A repairer sets assertions aside until the rest is consistent.
type repairer struct {
	*minimiser
	aside   bitset.Set[owl.AxiomID]
	clashes []Clash
}

func (r *Reasoner) repair(ctx, limit context.Context) (err error) {
	p := &repairer{minimiser: newMinimiser(limit, r.given, r.givenRules), aside: bitset.New[owl.AxiomID](r.given.Len())}
	r.opaque = p.checkLiterals()
	for {
		if r.checked, err = checkABox(ctx, limit, p.rules, p.facts()); err != nil {
			return err
		}
		if r.checked.outcome != tableau.Clash || !p.isolate(r.checked.suspects) {
			break
		}
	}
	if r.clashes = p.clashes; len(p.clashes) == 0 || r.checked.outcome == tableau.Clash {
		r.aside = slices.Collect(p.aside.All())
		r.rest = r.given.Without(r.aside)
		return ctx.Err()
	}
	for n := range p.clashes {
		p.addRelated(&p.clashes[n])
	}
	r.aside = slices.Collect(p.aside.All())
	r.rest = r.given.Without(r.aside)
	r.checked, err = checkWith(ctx, limit, r.rest, nil)
	return err
}

// facts returns the assertions that are left, for the rules of the whole ontology.
func (p *repairer) facts() *abox.Facts {
	if len(p.clashes) == 0 {
		return abox.Whole(p.rules, p.o)
	}
	f := abox.Whole(p.rules, p.o.Filter(func(id owl.AxiomID) bool { return !p.aside.Has(id) }))
	f.Assertions = make([]*rules.Assertion, len(p.rules.Assertions))
	for id, a := range p.rules.Assertions {
		if !p.aside.Has(owl.AxiomID(id)) {
			f.Assertions[id] = a
		}
	}
	return f
}

func (p *repairer) record(c Clash) {
	p.clashes = append(p.clashes, c)
	for _, id := range c.Assertions {
		p.aside.Add(id)
	}
}

// checkLiterals sets the ill-typed values aside, and returns those of an unknown datatype.
func (p *repairer) checkLiterals() (opaque []owl.AxiomID) {
	faults := map[owl.LiteralID]error{}
	for id, l := range p.o.Literals {
		if l.Datatype != owl.XSDString && l.Language == "" {
			if _, err := datatype.Parse(l); err != nil {
				faults[owl.LiteralID(id)] = err
			}
		}
	}
	for n := 0; n < len(p.o.Values) && len(faults) > 0; n++ {
		if err := faults[p.o.Values[n].Value]; errors.Is(err, datatype.ErrIllTyped) {
			p.record(Clash{Assertions: []owl.AxiomID{p.o.ValueID(n)}, IllTyped: true})
		} else if err != nil {
			opaque = append(opaque, p.o.ValueID(n))
		}
	}
	return opaque
}

// isolate sets aside the clashes near some individuals, and reports whether it is worth going on.
// It looks close by first, since many suspects only suffer from a clash that is set aside by then.
func (p *repairer) isolate(suspects []owl.IndividualID) bool {
	if p.assertionsClash(nil) {
		p.record(Clash{})
		return false
	}
	before := len(p.clashes)
	for budget := firstBudget; len(p.clashes) == before && !p.gaveUp; budget *= 16 {
		if budget > p.o.Len() {
			budget, suspects = 0, suspects[:1]
		}
		misses := 0
		for _, i := range suspects {
			if found, ok := p.minimal(nil, p.assertionsNear(p.aside.Has, i), budget, p.assertionsClash); ok {
				p.record(Clash{Assertions: found})
			} else if misses++; p.gaveUp || misses*budget > p.o.Len()+64*firstBudget*(1+len(p.clashes)-before) {
				break // settling afresh is cheaper
			}
		}
		if budget == 0 {
			break
		}
	}
	return len(p.clashes) > before
}

// addRelated sets aside what contradicts one assertion of a clash. Without that, which of three
// disjoint types counted as proved would depend on the order of the search.
func (p *repairer) addRelated(c *Clash) {
	add := func(against owl.AxiomID, ids ...owl.AxiomID) {
		if len(ids) > 0 {
			c.Disputes = append(c.Disputes, Dispute{against, ids})
		}
		for _, id := range ids {
			p.aside.Add(id)
			c.Related = append(c.Related, id)
		}
	}
	for _, id := range c.Assertions {
		if len(c.Assertions) == 1 || p.gaveUp {
			return
		}
		var near []owl.IndividualID
		p.individualsOf(id, func(i owl.IndividualID) { near = append(near, i) })
		for _, i := range near[:min(2, len(near))] {
			for _, other := range p.about(i) {
				if !p.aside.Has(other) && p.assertionsClash([]owl.AxiomID{id, other}) {
					add(id, other)
				}
			}
		}
		for {
			found, ok := p.minimal([]owl.AxiomID{id}, p.assertionsNear(p.aside.Has, near...), relatedBudget, p.assertionsClash)
			if add(id, found...); !ok {
				break
			}
		}
	}
	slices.Sort(c.Related)
}
