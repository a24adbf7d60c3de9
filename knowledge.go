package ontokern

import (
	"context"
	"fmt"
	"slices"

	"github.com/ontokern/ontokern/internal/learn"
	"github.com/ontokern/ontokern/internal/owl"
)

// knowledge returns what the ontology proves, in the forms that learning needs.
func (o *Ontology) knowledge(ctx context.Context) (*learn.Knowledge, error) {
	r, err := o.reasoner(ctx)
	if err != nil {
		return nil, err
	}
	k, err := learn.Know(ctx, r)
	if err != nil {
		return nil, err
	}
	return k, k.Tabulate(ctx)
}

// undecidedCells counts the cells of named classes that the reasoner left open.
func undecidedCells(k *learn.Knowledge) (n int) {
	for _, column := range k.Table {
		n += column.Undecided.Len()
	}
	return n
}

func (o *Ontology) individualID(name Name) (owl.IndividualID, error) {
	e, err := o.model.Resolve(name.Text, owl.IndividualKind)
	if err != nil {
		return 0, name.Locate(err)
	}
	id, _ := o.model.Individuals.ID(owl.Individual(e.IRI))
	return id, nil
}

// individualIDs resolves a list of individuals, in IRI order and without repeats. No list means all named ones.
func (o *Ontology) individualIDs(names []Name) (ids []owl.IndividualID, err error) {
	if names == nil {
		for u := range owl.IndividualID(o.model.NamedIndividuals) {
			ids = append(ids, u)
		}
		return ids, nil
	}
	var faults faultList
	for _, name := range names {
		id, err := o.individualID(name)
		if faults.add(err) {
			break
		}
		ids = append(ids, id)
	}
	slices.Sort(ids)
	return slices.Compact(ids), faults.err
}

// A faultList joins the first few faults of a list, so that one run shows them together.
type faultList struct {
	err error
	n   int
}

// add notes a fault, unless it is nil, and reports whether there are enough.
func (l *faultList) add(err error) (full bool) {
	const limit = 10
	switch {
	case err == nil:
		return false
	case l.n == 0:
		l.err = err
	case l.n == limit:
		l.err = fmt.Errorf("%w\nand more", l.err)
	default:
		l.err = fmt.Errorf("%w\n%w", l.err, err)
	}
	l.n++
	return l.n > limit
}
