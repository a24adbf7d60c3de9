package propose

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/ontokern/ontokern/internal/check"
	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/propose/types"
	"github.com/ontokern/ontokern/internal/reason"
)

// A Member is a guess that an individual is in a class expression, or that it is not.
type Member struct {
	Individual display.Entity `json:"individual"`
	Member     bool           `json:"member"`
	Confidence float64        `json:"confidence"`
	Reason     string         `json:"reason"`
}

// Members guesses at the cells of an expression's column that the files leave unknown. Members come before
// non-members, each most confident first.
func Members(ctx context.Context, in *proposal.Input, x owl.ClassExpression, proved reason.Column, least float64) ([]Member, error) {
	o := in.Ontology
	var unknown []owl.IndividualID
	for u := range owl.IndividualID(o.NamedIndividuals) {
		if proved.Answer(u) == reason.Unknown && !o.Obsolete(owl.IRI(o.Individuals.At(u))) {
			unknown = append(unknown, u)
		}
	}
	guesses, err := types.Members(ctx, in, x, unknown, least, false)
	members, w := make([]Member, len(guesses)), in.Writer()
	for i, g := range guesses {
		members[i] = Member{display.Individual(o, g.Individual), g.Member, g.Confidence, w.Reason(g.Evidence)}
	}
	rank := func(m Member) float64 {
		if m.Member {
			return 2 + m.Confidence
		}
		return m.Confidence
	}
	slices.SortStableFunc(members, func(a, b Member) int { return cmp.Compare(rank(b), rank(a)) })
	return members, err
}

// plain returns a class assertion as the link, value or identity that it states, if it is one.
func plain(axiom owl.Axiom) owl.Axiom {
	a, _ := axiom.(owl.ClassAssertion)
	switch x := a.Class.(type) {
	case owl.ObjectHasValue:
		return owl.ObjectPropertyAssertion{Property: x.Property, Subject: a.Individual, Object: x.Value}
	case owl.DataHasValue:
		return owl.DataPropertyAssertion{Property: x.Property, Subject: a.Individual, Value: x.Value}
	case owl.ObjectOneOf:
		if len(x) == 1 {
			return owl.SameIndividual{a.Individual, x[0]}
		}
	}
	return axiom
}

// For returns what speaks for or against an axiom that the files neither prove nor refute, or nil if nothing does.
func For(ctx context.Context, in *proposal.Input, axiom owl.Axiom) (*proposal.ShownEvidence, error) {
	a, isAssertion := axiom.(owl.ClassAssertion)
	u, _ := in.Ontology.Individuals.ID(a.Individual)
	if _, isType := in.Ontology.TypeFact(axiom); !isType {
		e, err := decided(ctx, in, axiom)
		if e == nil && err == nil {
			e, err = examine(ctx, in, plain(axiom), false)
		}
		if e != nil || err != nil || !isAssertion {
			return e, err
		}
	}
	guesses, err := types.Members(ctx, in, a.Class, []owl.IndividualID{u}, 0, true)
	if len(guesses) == 0 {
		return nil, err
	}
	return in.Writer().Show(display.Individual(in.Ontology, u), guesses[0].Member, guesses[0].Confidence, guesses[0].Evidence), err
}

// decided returns a curator's verdict on an axiom, or on one that proves it or follows from it.
func decided(ctx context.Context, in *proposal.Input, axiom owl.Axiom) (*proposal.ShownEvidence, error) {
	key := proposal.Adding(plain(axiom)).Key("")
	verdict := func(member bool) *proposal.ShownEvidence {
		return in.Writer().Show(display.EntityOf(in.Ontology, owl.IRI(key.Subject)), member, 1, proposal.ByDecisions)
	}
	for _, c := range in.Decided {
		if proposal.Adding(c.Axiom).Key("") == key && owl.IsLogical(c.Axiom) {
			return verdict(!c.Denied), nil
		}
	}
	sub, super, ok := in.Ontology.Inclusion(axiom)
	if !ok || len(in.Decided) == 0 {
		return nil, nil
	}
	h, err := in.Hierarchy(ctx)
	if err != nil {
		return nil, err
	} else if h.Subsumes(super, sub) {
		return verdict(true), nil
	}
	for _, c := range in.Denied() {
		if below, above, ok := in.Ontology.Inclusion(c.Axiom); ok && h.Subsumes(sub, below) && h.Subsumes(above, super) {
			return verdict(false), nil
		}
	}
	return nil, nil
}

// doubtful is the least confidence at which an explanation tells what speaks against a stated axiom.
const doubtful = 0.1

// Against returns what speaks against an axiom that the files state, or nil if little does.
func Against(ctx context.Context, in *proposal.Input, axiom owl.Axiom) (*proposal.ShownEvidence, error) {
	e, err := decided(ctx, in, axiom)
	if e != nil && e.Member {
		return nil, nil
	} else if e != nil || err != nil {
		return e, err
	}
	e, err = examine(ctx, in, plain(axiom), true)
	if e != nil && e.Confidence < doubtful && !slices.ContainsFunc(e.Signs, func(s proposal.ShownSign) bool { return s.Such == 0 && s.Facts != nil }) {
		return nil, err // a clash is told, however unlikely this side is to be at fault
	}
	return e, err
}

// Stated reports whether an ontology states an axiom, also where that is written as a class assertion.
func Stated(o *owl.Ontology, axiom owl.Axiom) bool {
	_, stated := o.Finder()(plain(axiom))
	return stated
}

// examine asks the kinds that propose to add such an axiom, or to remove it.
func examine(ctx context.Context, in *proposal.Input, axiom owl.Axiom, removal bool) (*proposal.ShownEvidence, error) {
	for _, p := range Kinds {
		if p.Removes != removal || p.Mapping != nil || !in.States(p, axiom) {
			continue
		}
		if e, err := in.Examine(ctx, p, p.Change(axiom).Key(p.Kind)); e != nil || err != nil && !errors.Is(err, proposal.ErrNotApplicable) {
			return e, err
		}
	}
	return nil, nil
}

// Blame returns the judge of which assertions of a clash are wrong.
func Blame(in *proposal.Input) check.Blame {
	return func(ctx context.Context, r *reason.Reasoner) (map[owl.AxiomID]float64, error) {
		return types.Blame(ctx, in, r)
	}
}
