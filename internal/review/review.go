// Package review finds the decisions of a curator that contradict an ontology or each other.
//
// Accepted axioms are added to the ontology. They must cause no clash, make no class empty, close no cycle of
// classes, and prove nothing that was rejected. Of the claims in such a contradiction the latest is at fault.
package review

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
)

// A Claim says that an axiom holds, or that it does not. A rejection counts for a named type or parent only.
type Claim struct {
	Axiom    owl.Axiom
	Rejected bool
}

// A Harm is what a claim would cause.
type Harm uint8

// The harms.
const (
	Clash          Harm = iota // the ontology has no model
	EmptyClass                 // Conflict.Class can have no member
	Cycle                      // a class and its new parent are equivalent
	ProvesRejected             // a rejected axiom follows
)

// A Conflict tells why a claim cannot stand.
type Conflict struct {
	Harm  Harm
	Class owl.Class
	// Claims are the earlier ones that take part, by their places. Axioms are those of the ontology that do.
	Claims []int
	Axioms []owl.Statement
}

// A Judge tries claims on one ontology. It serves one goroutine at a time.
type Judge struct {
	Base    *reason.Reasoner
	Options reason.Options

	// The last reasoner is kept, since a rejection adds no axiom.
	r     *reason.Reasoner
	added map[string]int // the places of the claims that it adds to the base, by text
}

// Try returns the conflict of each claim that cannot stand, by its place. The other claims stand together.
// The error is [reason.ErrUndecided] if that was not shown within the limits.
func (j *Judge) Try(ctx context.Context, claims []Claim) (map[int]*Conflict, error) {
	t := &trial{j, claims, map[int]*Conflict{}}
	for {
		before := len(t.conflicts)
		if err := t.round(ctx); err != nil || len(t.conflicts) == before {
			return t.conflicts, cmp.Or(ctx.Err(), err)
		}
	}
}

type trial struct {
	*Judge
	claims    []Claim
	conflicts map[int]*Conflict
}

// round adds the claims that still stand, and strikes some that are at fault, if any is.
func (t *trial) round(ctx context.Context) (err error) {
	earlier := t.added
	o, aboutClasses := t.revised()
	if len(t.added) == 0 {
		t.r = t.Base
	} else if t.r == nil || !maps.EqualFunc(earlier, t.added, func(_, _ int) bool { return true }) {
		t.r, err = reason.New(ctx, o, t.Options)
	}
	if refusal, ok := errors.AsType[*reason.ContradictionError](err); ok {
		t.r = refusal.Reasoner
	} else if err != nil {
		return err
	}
	before := len(t.conflicts)
	if len(t.added) > 0 && t.r.Consistent() != reason.Yes {
		explanations, err := t.r.ExplainClashes(ctx)
		for _, e := range explanations {
			t.strike(Conflict{Harm: Clash}, t.r.Given(), e)
		}
		if err == nil && len(t.conflicts) == before {
			err = reason.ErrUndecided
		}
		return err
	}
	if aboutClasses {
		if err := t.checkClasses(ctx); err != nil || len(t.conflicts) > before {
			return err
		}
	}
	return t.checkRejections(ctx)
}

// revised returns the ontology with the accepted claims that stand, and whether one of them is a class axiom.
func (t *trial) revised() (o *owl.Ontology, aboutClasses bool) {
	o, t.added = t.Base.Ontology(), map[string]int{}
	var types []owl.TypeFact
	var others []owl.Axiom
	for n, c := range slices.Backward(t.claims) { // of equal claims the first counts
		fact, isType := typeFact(o, c.Axiom)
		if _, stated := Stated(o, fact); c.Rejected || t.conflicts[n] != nil || isType && stated {
			continue
		}
		t.added[owl.Text(owl.Canonical(c.Axiom))] = n
		if isType {
			types = append(types, fact)
		} else {
			others, aboutClasses = append(others, c.Axiom), aboutClasses || !owl.IsAssertion(c.Axiom)
		}
	}
	if len(types) > 0 {
		o = o.WithTypes(types)
	}
	return o.With(others...), aboutClasses
}

// strike blames the latest claim of a proof, or of the further ones. A proof with a struck claim shows nothing.
func (t *trial) strike(c Conflict, o *owl.Ontology, proof reason.Explanation, further ...int) {
	for _, id := range proof {
		s := o.Statement(id)
		if n, ok := t.added[owl.Text(s.Axiom)]; ok && s.Origin.Line == 0 {
			further = append(further, n)
		} else {
			c.Axioms = append(c.Axioms, s)
		}
	}
	further = slices.Compact(slices.Sorted(slices.Values(further)))
	if last := len(further) - 1; last >= 0 && !slices.ContainsFunc(further, func(n int) bool { return t.conflicts[n] != nil }) {
		c.Claims = further[:last]
		t.conflicts[further[last]] = &c
	}
}

func (t *trial) checkClasses(ctx context.Context) error {
	old, err := t.Base.Hierarchy(ctx)
	if err != nil {
		return err
	}
	h, err := t.r.Hierarchy(ctx)
	if err != nil {
		return err
	}
	o := t.r.Ontology()
	var emptied []owl.ClassID
	for c := range owl.ClassID(o.Classes.Len()) {
		if h.Undecided(c) && !old.Undecided(c) {
			return reason.ErrUndecided
		} else if h.Empty(c) && !old.Empty(c) {
			emptied = append(emptied, c)
		}
	}
	if emptied != nil { // the most general one has the shortest proof
		class := o.Classes.At(slices.MinFunc(emptied, func(a, b owl.ClassID) int { return len(old.Supers(a)) - len(old.Supers(b)) }))
		proof, _, err := t.r.ExplainSubClass(ctx, class, owl.Nothing)
		t.strike(Conflict{Harm: EmptyClass, Class: class}, o, proof)
		return err
	}
	for n, c := range slices.Backward(t.claims) {
		sub, super, ok := inclusion(o, c.Axiom)
		if ok && !c.Rejected && t.conflicts[n] == nil && h.Subsumes(sub, super) && !old.Subsumes(super, sub) {
			proof, _, err := t.r.ExplainSubClass(ctx, o.Classes.At(super), o.Classes.At(sub))
			t.strike(Conflict{Harm: Cycle}, o, proof, n)
			return err
		}
	}
	return nil
}

// checkRejections finds the rejected parents that follow, and the rejected types that follow without search.
func (t *trial) checkRejections(ctx context.Context) error {
	o := t.r.Ontology()
	derived, err := t.r.Derive(ctx, o)
	for n := 0; n < len(t.claims) && err == nil; n++ {
		if !t.claims[n].Rejected || t.conflicts[n] != nil {
			continue
		}
		var proof reason.Explanation
		if f, ok := typeFact(o, t.claims[n].Axiom); ok && slices.Contains(derived.Types(f.Individual), f.Class) {
			proof, _, err = t.r.ExplainMember(ctx, f.Individual, o.Classes.At(f.Class))
		} else if sub, super, ok := inclusion(o, t.claims[n].Axiom); ok {
			var h *reason.Hierarchy
			if h, err = t.r.Hierarchy(ctx); err == nil && h.Subsumes(super, sub) {
				proof, _, err = t.r.ExplainSubClass(ctx, o.Classes.At(sub), o.Classes.At(super))
			}
		}
		if proof != nil {
			t.strike(Conflict{Harm: ProvesRejected}, o, proof, n)
		}
	}
	return err
}

// Stated finds a class assertion among the axioms of an ontology.
func Stated(o *owl.Ontology, f owl.TypeFact) (owl.AxiomID, bool) {
	at, found := slices.BinarySearchFunc(o.Types, f, func(a, b owl.TypeFact) int {
		return cmp.Or(cmp.Compare(a.Individual, b.Individual), cmp.Compare(a.Class, b.Class))
	})
	return o.TypeID(at), found
}

func typeFact(o *owl.Ontology, a owl.Axiom) (f owl.TypeFact, ok bool) {
	assertion, _ := a.(owl.ClassAssertion)
	class, _ := assertion.Class.(owl.Class)
	if f.Class, ok = o.Classes.ID(class); ok {
		f.Individual, ok = o.Individuals.ID(assertion.Individual)
	}
	return f, ok
}

func inclusion(o *owl.Ontology, a owl.Axiom) (sub, super owl.ClassID, ok bool) {
	axiom, _ := a.(owl.SubClassOf)
	subClass, _ := axiom.Sub.(owl.Class)
	superClass, _ := axiom.Super.(owl.Class)
	if sub, ok = o.Classes.ID(subClass); ok {
		super, ok = o.Classes.ID(superClass)
	}
	return sub, super, ok
}
