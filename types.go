package ontokern

import (
	"context"
	"iter"
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
)

// TypesOptions narrow the table of [Ontology.Types].
type TypesOptions struct {
	// Answers are those to list. The default is Yes, No and Undecided.
	Answers []Answer
	// Direct keeps the most specific classes that an individual is in, and the most general that it is not in.
	Direct bool
}

// A Membership is one cell of the table of types.
type Membership struct {
	Individual, Class Entity
	Answer            Answer
}

// Types is the table of what is proved about named individuals and named classes.
type Types struct {
	o         *Ontology
	table     reason.Table
	hierarchy *reason.Hierarchy // only for direct types
	wanted    [Undecided + 1]bool
}

// Types settles, for every named individual and class, whether the one is in the other.
func (o *Ontology) Types(ctx context.Context, options TypesOptions) (*Types, error) {
	r, err := o.reasoner(ctx)
	if err != nil {
		return nil, err
	}
	t := &Types{o: o}
	if options.Answers == nil {
		options.Answers = []Answer{Yes, No, Undecided}
	}
	for _, a := range options.Answers {
		t.wanted[a] = true
	}
	if t.table, err = r.Table(ctx); err == nil && options.Direct {
		t.hierarchy, err = r.Hierarchy(ctx)
	}
	return t, err
}

// All yields the cells, by the individual's IRI and then the class's.
func (t *Types) All() iter.Seq[Membership] {
	return func(yield func(Membership) bool) {
		classes := make([]Entity, len(t.table))
		for c := range classes {
			classes[c] = t.o.classEntity(owl.ClassID(c))
		}
		for i := range owl.IndividualID(t.o.model.NamedIndividuals) {
			individual, direct := t.o.individualEntity(i), t.direct(i)
			for c := range t.table {
				answer := t.table[c].Answer(i)
				if t.wanted[answer] && direct(owl.ClassID(c), answer) && !yield(Membership{individual, classes[c], answer}) {
					return
				}
			}
		}
	}
}

func (t *Types) direct(i owl.IndividualID) func(owl.ClassID, Answer) bool {
	if t.hierarchy == nil {
		return func(owl.ClassID, Answer) bool { return true }
	}
	var in []owl.ClassID
	for c := range t.table {
		if t.table[c].Yes.Has(i) {
			in = append(in, owl.ClassID(c))
		}
	}
	in = t.hierarchy.MostSpecific(in)
	return func(c owl.ClassID, answer Answer) bool {
		switch answer {
		case Yes:
			return slices.Contains(in, c)
		case No:
			return !t.hierarchy.Empty(c) && !slices.ContainsFunc(t.hierarchy.Supers(c), func(super owl.ClassID) bool { return t.table[super].No.Has(i) })
		}
		return true
	}
}

// Err wraps [ErrUndecided] if some cell is undecided, listed or not.
func (t *Types) Err() error { return undecided(t.o.countUndecided(t.table...), "answer") }

func (o *Ontology) countUndecided(columns ...reason.Column) (n int) {
	for _, column := range columns {
		for i := range column.Undecided.All() {
			if int(i) < o.model.NamedIndividuals {
				n++
			}
		}
	}
	return n
}
