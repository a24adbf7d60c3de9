package learn

import (
	"fmt"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/sparse"
	"github.com/ontokern/ontokern/internal/table"
)

// Individual resolves a name.
func Individual(o *owl.Ontology, name table.Name) (owl.IndividualID, error) {
	e, err := o.Resolve(name.Text, owl.IndividualKind)
	if err != nil {
		return 0, name.Locate(err)
	}
	id, _ := o.Individuals.ID(owl.Individual(e.IRI))
	return id, nil
}

// Individuals resolves a list of individuals, in IRI order and without repeats. No list means all named ones.
func Individuals(o *owl.Ontology, names []table.Name) (ids []owl.IndividualID, err error) {
	if names == nil {
		return sparse.UpTo[owl.IndividualID](o.NamedIndividuals), nil
	}
	var faults Faults
	for _, name := range names {
		id, err := Individual(o, name)
		if faults.Add(err) {
			break
		}
		ids = append(ids, id)
	}
	return slice.Set(ids), faults.Err
}

// Faults joins the first few faults of a list, so that one run shows them together.
type Faults struct {
	Err error
	n   int
}

// Add notes a fault, unless it is nil, and reports whether there are enough.
func (l *Faults) Add(err error) (full bool) {
	const limit = 10
	switch {
	case err == nil:
		return false
	case l.n == 0:
		l.Err = err
	case l.n == limit:
		l.Err = fmt.Errorf("%w\nand more", l.Err)
	default:
		l.Err = fmt.Errorf("%w\n%w", l.Err, err)
	}
	l.n++
	return l.n > limit
}
