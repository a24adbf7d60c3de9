package learn

import (
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/bitset"
	"github.com/ontokern/ontokern/internal/learn/feature"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
)

// Knowledge is what an ontology proves, in the forms that learning needs.
type Knowledge struct {
	Reasoner *reason.Reasoner
	Ontology *owl.Ontology
	Types    *reason.Types
	// Table is nil until [Knowledge.Tabulate], since its cost grows with the individuals times the classes.
	Table reason.Table
	Graph *feature.Graph
	// Guessed holds the individuals with a type that rests on an unreviewed guess. They are no examples.
	Guessed feature.Individuals
}

// Know asks a reasoner for the proved types, and indexes the rest.
func Know(ctx context.Context, r *reason.Reasoner) (*Knowledge, error) {
	types, err := r.Types(ctx)
	if err != nil {
		return nil, err
	}
	o := r.Ontology()
	derived, err := r.Derive(ctx, o)
	if err != nil {
		return nil, err
	}
	k := &Knowledge{Reasoner: r, Ontology: o, Types: types, Guessed: bitset.New[owl.IndividualID](o.Individuals.Len())}
	k.Graph = feature.NewGraph(r, o, types.Of, derived.Same)

	guesses := slices.DeleteFunc(o.Guesses(), func(id owl.AxiomID) bool { return id < o.TypeID(0) || id >= o.LinkID(0) })
	if len(guesses) == 0 {
		return k, nil
	}
	reviewed, err := r.Derive(ctx, o.Without(guesses))
	if err != nil {
		return nil, err
	}
	for u := range owl.IndividualID(o.Individuals.Len()) {
		if len(reviewed.Types(u)) < len(derived.Types(u)) {
			k.Guessed.Add(u)
		}
	}
	return k, nil
}

// Tabulate fills in the table of all answers.
func (k *Knowledge) Tabulate(ctx context.Context) (err error) {
	k.Table, err = k.Reasoner.Table(ctx)
	return err
}

// Undecided counts the cells of the table that the reasoner left open.
func (k *Knowledge) Undecided() (n int) {
	for _, column := range k.Table {
		n += column.Undecided.Len()
	}
	return n
}
