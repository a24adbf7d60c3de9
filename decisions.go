package ontokern

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/ontokern/ontokern/internal/decision"
	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/learn/parent"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
	"github.com/ontokern/ontokern/internal/review"
)

// DecisionsPath returns where the decisions about an ontology file are kept by default.
func DecisionsPath(file string) string { return file + ".decisions.tsv" }

// WithDecisions returns the ontology as learning sees it after a [Review]. What was accepted or rejected becomes an
// example and is not proposed again, and the types that were found wrong are gone. A decision that contradicts the
// ontology, or is about a term that it lacks, has no effect and is counted in a notice.
func (o *Ontology) WithDecisions(ctx context.Context, path string) (*Ontology, error) {
	file, err := decision.Read(path)
	if err != nil {
		return nil, err
	}
	standing := decision.Standing(file.History)
	o.noticef("read %s from %s", display.Plural(len(standing), "decision"), path)
	ruled, err := (&court{o: o}).rule(ctx, standing)
	if err != nil {
		return nil, err
	}
	if n := len(ruled.conflicts) + len(ruled.missing); n > 0 {
		o.noticef("not used: %s that the ontology has outgrown; 'ontokern serve' shows why", display.Plural(n, "decision"))
	}
	return ruled.learner(ctx, o.options)
}

// decided holds the decisions that stand, in the forms that learning takes.
type decided struct {
	types, notTypes []owl.TypeFact
	rightTypes      []owl.TypeFact // stated, suspected and confirmed
	notParents      []parent.Link
	matches         []decision.Decision
}

// A ruling tells which decisions stand in the ontology as it is now. It never changes.
type ruling struct {
	decisions []decision.Decision // oldest first
	places    map[ProposalKey]int
	conflicts map[ProposalKey]*Conflict
	missing   map[ProposalKey]bool // about a term that is gone or obsolete
	// undecided says that the search for conflicts did not end within the limits.
	undecided bool
	base      *Ontology        // without the types that were found wrong
	extended  func() *Ontology // the base with the accepted parents
}

func (r *ruling) stands(key ProposalKey) bool { return r.conflicts[key] == nil && !r.missing[key] }

// A court rules on decisions, and keeps the reasoners that it needs for that. It serves one goroutine at a time.
type court struct {
	o *Ontology
	// mappings is nil unless there is a second ontology.
	mappings *mappingCourt

	removed []owl.AxiomID
	base    *Ontology
	judge   *review.Judge
}

func (c *court) rule(ctx context.Context, decisions []decision.Decision) (*ruling, error) {
	r := &ruling{decisions: decisions, places: map[ProposalKey]int{}, conflicts: map[ProposalKey]*Conflict{}, missing: map[ProposalKey]bool{}}
	r.extended = sync.OnceValue(r.extend)
	for i, d := range decisions {
		if r.places[d.Key] = i; !c.knows(d) {
			r.missing[d.Key] = true
		}
	}
	for again := true; again; { // a change of type that falls brings the old type back
		if err := c.remove(ctx, r); err != nil {
			return nil, err
		}
		struck, err := r.try(ctx, c.judge, c.o.model, claimOf)
		if err != nil {
			return nil, err
		}
		again = slices.ContainsFunc(struck, func(key ProposalKey) bool { return key.Queue == SuspectQueue })
	}
	if r.base = c.base; c.mappings != nil {
		return r, c.mappings.rule(ctx, r)
	}
	return r, nil
}

// knows reports whether the terms of a decision are still there.
func (c *court) knows(d decision.Decision) bool {
	live := func(kind owl.Kind, iri string) bool {
		return c.o.model.Has(owl.Entity{Kind: kind, IRI: owl.IRI(iri)}) && !c.o.model.Obsolete(owl.IRI(iri))
	}
	switch d.Queue {
	case TypeQueue:
		return live(owl.IndividualKind, d.Subject) && live(owl.ClassKind, d.Object)
	case ParentQueue:
		return live(owl.ClassKind, d.Subject) && live(owl.ClassKind, d.Object)
	case SuspectQueue:
		_, ok := c.o.typeFact(d.Subject, d.Object)
		return ok && (d.Detail == "" || d.Verdict == Rejected || live(owl.ClassKind, d.Detail))
	}
	return c.mappings == nil || c.mappings.knows(d)
}

// remove makes the base lack the types that were found wrong.
func (c *court) remove(ctx context.Context, r *ruling) error {
	var removed []owl.AxiomID
	for _, d := range r.decisions {
		if d.Queue == SuspectQueue && d.Verdict == Accepted && r.stands(d.Key) {
			f, _ := c.o.typeFact(d.Subject, d.Object)
			if id, stated := review.Stated(c.o.model, f); stated {
				removed = append(removed, id)
			}
		}
	}
	if c.judge != nil && slices.Equal(removed, c.removed) {
		return nil
	}
	base := c.o
	if removed != nil {
		base = &Ontology{model: c.o.model.Without(removed), options: c.o.options, ignored: c.o.ignored}
	}
	reasoner, err := base.reasoner(ctx)
	if err == nil {
		c.removed, c.base, c.judge = removed, base, base.newJudge(reasoner)
	}
	return err
}

func (o *Ontology) newJudge(base *reason.Reasoner) *review.Judge {
	return &review.Judge{Base: base, Options: reason.Options{Timeout: o.options.Timeout}}
}

// claimOf returns the axiom that a decision affirms or denies within one ontology, or nil.
func claimOf(d decision.Decision) owl.Axiom {
	switch {
	case d.Queue == TypeQueue:
		return owl.ClassAssertion{Class: owl.Class(d.Object), Individual: owl.Individual(d.Subject)}
	case d.Queue == ParentQueue:
		return owl.SubClassOf{Sub: owl.Class(d.Subject), Super: owl.Class(d.Object)}
	case d.Queue == SuspectQueue && d.Verdict == Accepted && d.Detail != "":
		return owl.ClassAssertion{Class: owl.Class(d.Detail), Individual: owl.Individual(d.Subject)}
	}
	return nil
}

// try records the conflicts among the decisions that still stand, and returns the keys of those at fault.
func (r *ruling) try(ctx context.Context, judge *review.Judge, model *owl.Ontology, axiom func(decision.Decision) owl.Axiom) (struck []ProposalKey, err error) {
	var claims []review.Claim
	var sources []decision.Decision
	for _, d := range r.decisions {
		if a := axiom(d); a != nil && r.stands(d.Key) {
			claims, sources = append(claims, review.Claim{Axiom: a, Rejected: d.Verdict == Rejected}), append(sources, d)
		}
	}
	found, err := judge.Try(ctx, claims)
	if errors.Is(err, reason.ErrUndecided) {
		r.undecided, err = true, nil
	}
	for n, f := range found {
		conflict := &Conflict{Message: harmText(model, f, sources[n].Verdict), Decisions: []Proposal{}, Axioms: make([]Axiom, len(f.Axioms))}
		for _, earlier := range f.Claims {
			conflict.Decisions = append(conflict.Decisions, proposalOf(sources[earlier]))
		}
		for i, s := range f.Axioms {
			conflict.Axioms[i] = display.Statement(model, s)
		}
		r.conflicts[sources[n].Key], struck = conflict, append(struck, sources[n].Key)
	}
	return struck, err
}

// A Conflict tells why a decision cannot stand.
type Conflict struct {
	Message string `json:"message"`
	// Decisions are the earlier ones that it contradicts, given the Axioms.
	Decisions []Proposal `json:"decisions"`
	Axioms    []Axiom    `json:"axioms"`
}

func harmText(model *owl.Ontology, c *review.Conflict, verdict Verdict) string {
	switch {
	case c.Harm == review.EmptyClass:
		return "It would leave " + model.Display(owl.IRI(c.Class)) + " without any possible member."
	case c.Harm == review.Cycle:
		return "It would close a cycle of classes."
	case c.Harm == review.ProvesRejected && verdict == Accepted:
		return "It would prove something that was rejected."
	case c.Harm == review.ProvesRejected && len(c.Claims) > 0:
		return "It follows from what was accepted."
	case c.Harm == review.ProvesRejected:
		return "The ontology proves it."
	case len(c.Claims) > 0:
		return "It contradicts an earlier decision."
	}
	return "It contradicts the ontology."
}

// learner returns the ontology to learn from. Accepted parents are axioms in it.
func (r *ruling) learner(ctx context.Context, options LoadOptions) (*Ontology, error) {
	o := r.extended()
	if _, err := o.reasoner(ctx); err != nil {
		return nil, err
	}
	o = o.reporting(options)
	o.decided = r.decided()
	return o, nil
}

func (r *ruling) extend() *Ontology {
	var parents []owl.Axiom
	for _, d := range r.decisions {
		if d.Queue == ParentQueue && d.Verdict == Accepted && r.stands(d.Key) {
			parents = append(parents, claimOf(d))
		}
	}
	if parents == nil {
		return r.base
	}
	o := &Ontology{model: r.base.model.With(parents...), options: r.base.options, ignored: r.base.ignored}
	o.options.Notice = nil // the base has said it all
	return o
}

func (r *ruling) decided() (all decided) {
	for _, d := range r.decisions {
		fact, _ := r.base.typeFact(d.Subject, d.Object)
		switch accepted := d.Verdict == Accepted; {
		case !r.stands(d.Key), d.Queue == ParentQueue && accepted:
		case d.Queue == MatchQueue:
			all.matches = append(all.matches, d)
		case d.Queue == ParentQueue:
			class, _ := r.base.model.Classes.ID(owl.Class(d.Subject))
			all.notParents = append(all.notParents, parent.Link{Class: class, Parent: fact.Class})
		case d.Queue == TypeQueue && accepted:
			all.types = append(all.types, fact)
		case d.Queue == TypeQueue:
			all.notTypes = append(all.notTypes, fact)
		case accepted:
			all.notTypes = append(all.notTypes, fact)
			if instead, ok := r.base.typeFact(d.Subject, d.Detail); ok {
				all.types = append(all.types, instead)
			}
		default:
			all.rightTypes = append(all.rightTypes, fact)
		}
	}
	return all
}

func (o *Ontology) typeFact(individual, class string) (owl.TypeFact, bool) {
	u, hasIndividual := o.model.Individuals.ID(owl.Individual(individual))
	c, hasClass := o.model.Classes.ID(owl.Class(class))
	return owl.TypeFact{Individual: u, Class: c}, hasIndividual && hasClass
}

// reporting returns the ontology under other options, with the reasoner that it has.
func (o *Ontology) reporting(options LoadOptions) *Ontology {
	o.proofs.mutex.Lock()
	defer o.proofs.mutex.Unlock()
	return &Ontology{model: o.model, options: options, ignored: o.ignored, decided: o.decided, proofs: proofs{reasoner: o.proofs.reasoner}}
}
