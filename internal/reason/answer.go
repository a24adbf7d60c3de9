package reason

import (
	"errors"
	"fmt"

	"github.com/ontokern/ontokern/internal/bitset"
	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/owl"
)

// An Answer says whether the ontology entails something. It is never a guess.
type Answer uint8

// The answers.
const (
	Unknown   Answer = iota // proved to entail neither it nor its negation
	Yes                     // entailed
	No                      // its negation is entailed
	Undecided               // not settled within the limits
)

func (a Answer) String() string { return [...]string{"unknown", "yes", "no", "undecided"}[a] }

// Individuals is a set that is sized for all of an ontology's individuals.
type Individuals = bitset.Set[owl.IndividualID]

// A Column holds the answers for one class. Its sets must not be changed.
type Column struct{ Yes, No, Undecided Individuals }

// Answer returns one cell.
func (c Column) Answer(i owl.IndividualID) Answer {
	switch {
	case c.Yes.Has(i):
		return Yes
	case c.No.Has(i):
		return No
	case c.Undecided.Has(i):
		return Undecided
	}
	return Unknown
}

// A Table holds a column for each class, by id.
type Table []Column

func undecidedColumn(o *owl.Ontology) Column {
	none := bitset.New[owl.IndividualID](o.Individuals.Len())
	return Column{none, none, bitset.Full[owl.IndividualID](o.Individuals.Len())}
}

// MarshalText gives an answer its word in JSON.
func (a Answer) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

// ErrUndecided is wrapped by the error of work that ended with something unsettled.
var ErrUndecided = errors.New("undecided")

// StayedUndecided returns the error for a result with n open questions, or nil.
func StayedUndecided(n int, noun string) error {
	if n == 0 {
		return nil
	}
	return fmt.Errorf("%s stayed %w", display.Plural(n, noun), ErrUndecided)
}
