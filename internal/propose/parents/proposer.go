package parents

import (
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/reason"
)

// Proposer proposes that a class is a subclass of another.
var Proposer = proposal.Proposer{
	Kind: "parents", Flag: "parents", Help: "the superclasses that classes probably lack",
	Noun: "missing parent", Title: "Suggested parents", Verb: "is a kind of",
	Terms: []proposal.Term{proposal.Of("class", owl.ClassKind), proposal.Of("parent", owl.ClassKind)},
	Takes: []proposal.Option{proposal.TopOption, proposal.ImpliedOption, proposal.ClassesOption},
	Axiom: func(class, _, parent owl.Entity) owl.Axiom {
		return owl.SubClassOf{Sub: owl.Class(class.IRI), Super: owl.Class(parent.IRI)}
	},
	Train: func(ctx context.Context, in *proposal.Input) (proposal.Model, error) { return train(ctx, in) },
	Damages: []proposal.Damage{
		{Name: "second", Description: "one parent hidden of classes that have several", Apply: hiding(false)},
		{Name: "coarse", Description: "a parent replaced by the grandparents", Apply: hiding(true)},
	},
	Compare: compare,
}

func hierarchyOf(ctx context.Context, in *proposal.Input) (*reason.Hierarchy, error) {
	r, err := in.Reasoner(ctx)
	if err != nil {
		return nil, err
	}
	return r.Hierarchy(ctx)
}

// hiding removes one stated parent of some classes. Unless the grandparents take its place, the class must have another.
func hiding(coarse bool) func(context.Context, *proposal.Input, float64) (*proposal.Test, error) {
	return func(ctx context.Context, in *proposal.Input, fraction float64) (*proposal.Test, error) {
		h, err := hierarchyOf(ctx, in)
		if err != nil {
			return nil, err
		}
		o := in.Ontology
		byClass := make([][]Link, o.Classes.Len())
		live := func(c owl.ClassID) bool { return !o.Obsolete(owl.IRI(o.Classes.At(c))) }
		for _, s := range o.Axioms {
			if l, ok := Stated(o, s.Axiom); ok && !s.IsGuess() && live(l.Class) && live(l.Parent) {
				if parents := h.Parents(l.Class); slices.Contains(parents, l.Parent) && (coarse || len(parents) > 1) {
					byClass[l.Class] = append(byClass[l.Class], l)
				}
			}
		}
		var links []Link
		for c, own := range byClass {
			if own != nil {
				links = append(links, own[int(fit.Chance(fit.SeedFor(in.Seed, "damaged facts"), c)*float64(len(own)))])
			}
		}
		if links == nil && coarse {
			return nil, proposal.Lacking("no class has a stated parent to hide")
		} else if links == nil {
			return nil, proposal.Lacking("no class has several parents, of which one could be hidden")
		}
		var damage proposal.Change
		for _, l := range proposal.Sample(in, links, fraction) {
			damage.Remove = append(damage.Remove, l.Axiom(o))
			for _, p := range h.Parents(l.Parent) {
				if coarse {
					damage.Add = append(damage.Add, Link{l.Class, p}.Axiom(o))
				}
			}
		}
		t := in.Damaged(damage)
		after, err := hierarchyOf(ctx, t.Input)
		t.Answers = slices.DeleteFunc(t.Answers, func(c proposal.Change) bool {
			l, _ := Stated(o, c.Axiom())
			return err != nil || after.Subsumes(l.Parent, l.Class)
		})
		return t, err
	}
}

// compare takes as answers the direct parents that classes gained, where the earlier version has both classes. Any
// ancestor that a class gained is right.
func compare(ctx context.Context, earlier, later *proposal.Input) (*proposal.Test, error) {
	before, err := hierarchyOf(ctx, earlier)
	if err != nil {
		return nil, err
	}
	after, err := hierarchyOf(ctx, later)
	if err != nil {
		return nil, err
	}
	t := &proposal.Test{Input: earlier, Right: func(c proposal.Change) bool {
		l, ok := Stated(later.Ontology, c.Axiom())
		return ok && after.Subsumes(l.Parent, l.Class)
	}}
	changeable := earlier.Changeable()
	for c, class := range later.Ontology.Classes.All() {
		for _, p := range after.Parents(owl.ClassID(c)) {
			a := Link{owl.ClassID(c), p}.Axiom(later.Ontology)
			if l, ok := Stated(earlier.Ontology, a); ok && !before.Subsumes(l.Parent, l.Class) && changeable(owl.IRI(class)) {
				t.Answers = append(t.Answers, proposal.Adding(a))
			}
		}
	}
	return t, nil
}
