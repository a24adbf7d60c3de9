package types

import (
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/bitset"
	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/learn"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/slice"
)

// hiding removes the stated types of some individuals, and for a coarse loss leaves the direct superclasses in their
// place. For a single loss it removes some types of those that have several, and leaves each individual one.
func hiding(kind loss) func(context.Context, *proposal.Input, float64) (*proposal.Test, error) {
	return func(ctx context.Context, in *proposal.Input, fraction float64) (*proposal.Test, error) {
		k, err := know(ctx, in)
		if err != nil {
			return nil, err
		}
		if kind == singleLoss {
			return hideSingles(ctx, in, k, fraction)
		}
		h, err := k.Reasoner.Hierarchy(ctx)
		if err != nil {
			return nil, err
		}
		// An individual whose types all have subclasses in use may lack one already, and a right guess would count as wrong.
		o, inner := k.Ontology, bitset.New[owl.ClassID](k.Ontology.Classes.Len())
		for _, f := range o.Types {
			for _, super := range h.Supers(f.Class) {
				inner.Add(super)
			}
		}
		typed, hidden := bitset.New[owl.IndividualID](k.Graph.Len()), map[owl.IRI]bool{}
		for _, f := range o.Types {
			if int(f.Individual) < o.NamedIndividuals && !k.Guessed.Has(f.Individual) && !inner.Has(f.Class) {
				typed.Add(k.Graph.Node(f.Individual))
			}
		}
		for _, node := range proposal.Sample(in, slices.Collect(typed.All()), fraction) {
			for _, u := range k.Graph.Names(node) {
				hidden[owl.IRI(o.Individuals.At(u))] = true
			}
		}
		if len(hidden) == 0 {
			return nil, proposal.Lacking("no named individual has a stated type to hide")
		}
		var damage proposal.Change
		for _, f := range o.Types {
			if hidden[owl.IRI(o.Individuals.At(f.Individual))] {
				damage.Remove = append(damage.Remove, assertion(o, f.Individual, f.Class))
				for _, parent := range h.Parents(f.Class) {
					if kind == coarseLoss {
						damage.Add = append(damage.Add, assertion(o, f.Individual, parent))
					}
				}
			}
		}
		return lost(ctx, in.With(o.Apply(damage.Add, damage.Remove)), in, func(u owl.IRI) bool { return hidden[u] })
	}
}

func hideSingles(ctx context.Context, in *proposal.Input, k *learn.Knowledge, fraction float64) (*proposal.Test, error) {
	o, left := k.Ontology, map[owl.IndividualID]int{}
	for _, f := range o.Types {
		left[f.Individual]++
	}
	several := slices.DeleteFunc(slices.Clone(o.Types), func(f owl.TypeFact) bool {
		return left[f.Individual] < 2 || int(f.Individual) >= o.NamedIndividuals || k.Guessed.Has(f.Individual)
	})
	var removed []owl.Axiom
	subjects := map[owl.IRI]bool{}
	for _, f := range several {
		subjects[owl.IRI(o.Individuals.At(f.Individual))] = true
	}
	for _, f := range proposal.Sample(in, several, fraction) {
		if left[f.Individual]--; left[f.Individual] > 0 {
			removed = append(removed, assertion(o, f.Individual, f.Class))
		}
	}
	if removed == nil {
		return nil, proposal.Lacking("no named individual has several stated types")
	}
	return lost(ctx, in.With(o.Apply(nil, removed)), in, func(u owl.IRI) bool { return subjects[u] })
}

func compare(ctx context.Context, earlier, later *proposal.Input) (*proposal.Test, error) {
	return lost(ctx, earlier, later, func(u owl.IRI) bool { return later.Ontology.Individuals.Has(owl.Individual(u)) })
}

// lost takes as answers the types of some individuals that the whole ontology proves and the damaged one does not.
func lost(ctx context.Context, damaged, whole *proposal.Input, subject func(owl.IRI) bool) (*proposal.Test, error) {
	before, err := know(ctx, whole)
	if err != nil {
		return nil, err
	}
	after, err := know(ctx, damaged)
	if err != nil {
		return nil, err
	}
	t := &proposal.Test{Input: damaged, Implied: true, Subject: subject}
	for u := range owl.IndividualID(whole.Ontology.NamedIndividuals) {
		for _, c := range before.Types.Of(u) {
			a := assertion(whole.Ontology, u, c)
			if f, ok := damaged.Ontology.TypeFact(a); ok && subject(owl.IRI(whole.Ontology.Individuals.At(u))) && !after.Types.Has(f.Individual, f.Class) {
				t.Answers = append(t.Answers, proposal.Adding(a))
			}
		}
	}
	return t, nil
}

// replacing puts a wrong class in place of one stated type of some individuals. It is drawn evenly from those that are
// stated of anyone and do not follow for the individual, or from the siblings among them.
func replacing(bySibling bool) func(context.Context, *proposal.Input, float64) (*proposal.Test, error) {
	return func(ctx context.Context, in *proposal.Input, fraction float64) (*proposal.Test, error) {
		r, err := in.Reasoner(ctx)
		if err != nil {
			return nil, err
		}
		h, err := r.Hierarchy(ctx)
		if err != nil {
			return nil, err
		}
		o := r.Ontology()
		derived, err := r.Derive(ctx, o)
		if err != nil {
			return nil, err
		}
		var used []owl.ClassID
		var chosen []owl.TypeFact
		for _, own := range slice.Runs(o.Types, func(f owl.TypeFact) owl.IndividualID { return f.Individual }) {
			for _, f := range own {
				used = append(used, f.Class)
			}
			if u := own[0].Individual; int(u) < o.NamedIndividuals {
				chosen = append(chosen, own[int(fit.Chance(fit.SeedFor(in.Seed, "damaged facts"), u)*float64(len(own)))])
			}
		}
		used = slice.Set(used)
		var damage proposal.Change
		for _, f := range proposal.Sample(in, chosen, fraction) {
			others := slices.DeleteFunc(slices.Clone(used), func(c owl.ClassID) bool {
				shared := func(parent owl.ClassID) bool { return h.Subsumes(parent, c) }
				return slices.Contains(derived.Types(f.Individual), c) || bySibling && (h.Subsumes(f.Class, c) || !slices.ContainsFunc(h.Parents(f.Class), shared))
			})
			if len(others) > 0 {
				wrong := others[int(fit.Chance(fit.SeedFor(in.Seed, "wrong classes"), f.Individual)*float64(len(others)))]
				damage.Remove, damage.Add = append(damage.Remove, assertion(o, f.Individual, f.Class)), append(damage.Add, assertion(o, f.Individual, wrong))
			}
		}
		if damage.Add == nil {
			return nil, proposal.Lacking("no named individual has a stated type that such a class could replace")
		}
		return in.With(o).Damaged(damage), nil
	}
}
