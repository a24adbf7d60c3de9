package proof

import (
	"context"
	"iter"
	"slices"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
)

// TypesOptions narrow the table of types.
type TypesOptions struct {
	// Answers are those to list. The default is Yes, No and Undecided. Yes alone is far less work.
	Answers []reason.Answer
	// Direct keeps the most specific classes that an individual is in, and the most general that it is not in.
	Direct bool
}

// A Membership is one cell of the table of types.
type Membership struct {
	Individual, Class display.Entity
	Answer            reason.Answer
}

// Types is the table of what is proved about named individuals and named classes.
type Types struct {
	o         *owl.Ontology
	table     reason.Table
	yes       *reason.Types     // in place of table, if no other answer is wanted
	hierarchy *reason.Hierarchy // only for direct types
	wanted    [reason.Undecided + 1]bool
}

// NewTypes settles the cells that the options ask for.
func NewTypes(ctx context.Context, r *reason.Reasoner, options TypesOptions) (t *Types, err error) {
	t = &Types{o: r.Ontology()}
	if options.Answers == nil {
		options.Answers = []reason.Answer{reason.Yes, reason.No, reason.Undecided}
	}
	for _, a := range options.Answers {
		t.wanted[a] = true
	}
	if slices.Equal(options.Answers, []reason.Answer{reason.Yes}) {
		t.yes, err = r.Types(ctx)
	} else {
		t.table, err = r.Table(ctx)
	}
	if err == nil && options.Direct {
		t.hierarchy, err = r.Hierarchy(ctx)
	}
	return t, err
}

// All yields the cells, by the individual's IRI and then the class's.
func (t *Types) All() iter.Seq[Membership] {
	return func(yield func(Membership) bool) {
		classes := make([]display.Entity, t.o.Classes.Len())
		for c := range classes {
			classes[c] = display.Class(t.o, owl.ClassID(c))
		}
		for i := range owl.IndividualID(t.o.NamedIndividuals) {
			individual := display.Individual(t.o, i)
			for c, answer := range t.row(i) {
				if !yield(Membership{individual, classes[c], answer}) {
					return
				}
			}
		}
	}
}

func (t *Types) row(i owl.IndividualID) iter.Seq2[owl.ClassID, reason.Answer] {
	var in []owl.ClassID
	if t.yes != nil {
		in = t.yes.Of(i)
	}
	if t.hierarchy != nil {
		for c := range t.table {
			if t.table[c].Yes.Has(i) {
				in = append(in, owl.ClassID(c))
			}
		}
		in = t.hierarchy.MostSpecific(in)
	}
	direct := func(c owl.ClassID, answer reason.Answer) bool {
		if answer == reason.No {
			return !t.hierarchy.Empty(c) && !slices.ContainsFunc(t.hierarchy.Supers(c), func(super owl.ClassID) bool { return t.table[super].No.Has(i) })
		}
		return answer != reason.Yes || slices.Contains(in, c)
	}
	return func(yield func(owl.ClassID, reason.Answer) bool) {
		for n := 0; n < len(in) && t.yes != nil; n++ {
			if !yield(in[n], reason.Yes) {
				return
			}
		}
		for c := range owl.ClassID(len(t.table)) {
			if answer := t.table[c].Answer(i); t.wanted[answer] && (t.hierarchy == nil || direct(c, answer)) && !yield(c, answer) {
				return
			}
		}
	}
}

// Err wraps [reason.ErrUndecided] if some cell is undecided. With only Yes wanted, it does so if a Yes may be missing.
func (t *Types) Err() error {
	if t.yes == nil {
		return reason.StayedUndecided(CountUndecided(t.o, t.table...), "answer")
	}
	n := 0
	for i := range owl.IndividualID(t.o.NamedIndividuals) {
		if t.yes.Undecided(i) {
			n++
		}
	}
	return reason.StayedUndecided(n, "individual")
}

// CountUndecided counts the undecided cells of named individuals.
func CountUndecided(o *owl.Ontology, columns ...reason.Column) (n int) {
	for _, column := range columns {
		for i := range column.Undecided.All() {
			if int(i) < o.NamedIndividuals {
				n++
			}
		}
	}
	return n
}
