package ontokern

import (
	"fmt"
	"strings"

	"github.com/ontokern/ontokern/internal/table"
)

// A Name is a name as a user typed it, with its place if it comes from a list.
type Name struct {
	Text string
	File string
	Line int
}

// Names returns names that come from no list.
func Names(texts ...string) []Name {
	names := make([]Name, len(texts))
	for i, text := range texts {
		names[i].Text = text
	}
	return names
}

// locate adds the name's place to an error about it.
func (n Name) locate(err error) error {
	if err == nil || n.File == "" {
		return err
	}
	return &InputError{File: n.File, Line: n.Line, Cause: err}
}

// A Labelled is an example to learn from.
type Labelled struct {
	Name  Name
	Label string
}

var nameColumn = table.Column{
	Name:    "individual",
	Aliases: []string{"entity", "iri", "id", "term", "gene", "disease", "class", "name", "individuals", "entities", "terms", "genes", "names"},
}

// ReadNames reads a list with one name a line, or the column of names of a table.
// Like every list, it may be saved by a spreadsheet.
func ReadNames(path string) ([]Name, error) {
	records, err := readList(path, nameColumn)
	names := make([]Name, len(records))
	for i, r := range records {
		names[i] = Name{r.Fields[0], path, r.Line}
	}
	return names, err
}

// ReadLabelled reads a list with the columns individual (or entity) and label.
// Labels that differ only in their white space are the same.
func ReadLabelled(path string) ([]Labelled, error) {
	records, err := readList(path, nameColumn, table.Column{Name: "label", Aliases: []string{"labels"}})
	examples := make([]Labelled, len(records))
	for i, r := range records {
		examples[i] = Labelled{Name{r.Fields[0], path, r.Line}, strings.Join(strings.Fields(r.Fields[1]), " ")}
	}
	return examples, err
}

// readList reads a list that must have a row.
func readList(path string, columns ...table.Column) ([]table.Record, error) {
	records, err := table.ReadFile(path, columns...)
	if err == nil && len(records) == 0 {
		err = fmt.Errorf("%s: the list has no rows", path)
	}
	return records, err
}
