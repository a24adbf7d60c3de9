package ontokern

import (
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/table"
)

// A Name is a name as a user typed it, with its place if it comes from a list.
type Name = table.Name

// A Labelled is an example to learn from.
type Labelled = table.Labelled

// Names returns names that come from no list.
func Names(texts ...string) []Name {
	return slice.Map(texts, func(text string) Name { return Name{Text: text} })
}

// ReadNames reads a list with one name a line, or the column of names of a table.
// Like every list, it may be saved by a spreadsheet.
func ReadNames(path string) ([]Name, error) { return table.ReadNames(path) }

// ReadLabelled reads a list with the columns individual (or entity) and label.
func ReadLabelled(path string) ([]Labelled, error) { return table.ReadLabelled(path) }

// ReadPairs reads a list with the columns a and b.
func ReadPairs(path string) ([][2]Name, error) { return table.ReadPairs(path) }
