package types

import (
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/bitset"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
)

// hiding removes the stated types of some individuals, and may leave the direct superclasses in their place.
func hiding(coarse bool) func(context.Context, *proposal.Input, float64) (*proposal.Test, error) {
	return func(ctx context.Context, in *proposal.Input, fraction float64) (*proposal.Test, error) {
		k, err := know(ctx, in)
		if err != nil {
			return nil, err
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
					if coarse {
						damage.Add = append(damage.Add, assertion(o, f.Individual, parent))
					}
				}
			}
		}
		return lost(ctx, in.With(o.Apply(damage.Add, damage.Remove)), in, func(u owl.IRI) bool { return hidden[u] })
	}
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
	for c, column := range before.Table {
		for u := range column.Yes.All() {
			if int(u) < whole.Ontology.NamedIndividuals && subject(owl.IRI(whole.Ontology.Individuals.At(u))) {
				a := assertion(whole.Ontology, u, owl.ClassID(c))
				if f, ok := damaged.Ontology.TypeFact(a); ok && !after.Table[f.Class].Yes.Has(f.Individual) {
					t.Answers = append(t.Answers, proposal.Adding(a))
				}
			}
		}
	}
	return t, nil
}
