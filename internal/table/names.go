package table

import (
	"fmt"
	"strings"

	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/source"
)

// A Name is a name as a user typed it, with its place if it comes from a list.
type Name struct {
	Text string
	File string
	Line int
}

// Locate adds the name's place to an error about it.
func (n Name) Locate(err error) error {
	if err == nil || n.File == "" {
		return err
	}
	return &source.Error{File: n.File, Line: n.Line, Cause: err}
}

// Name returns a field as a name in a file.
func (r Record) Name(field int, file string) Name { return Name{r.Fields[field], file, r.Line} }

// A Labelled is an example to learn from.
type Labelled struct {
	Name  Name
	Label string
}

var nameColumn = Column{
	Name:    "individual",
	Aliases: []string{"entity", "iri", "id", "term", "gene", "disease", "class", "name", "individuals", "entities", "terms", "genes", "names"},
}

// ReadNames reads a list with one name a line, or the column of names of a table.
func ReadNames(path string) ([]Name, error) {
	records, err := ReadRows(path, nameColumn)
	return slice.Map(records, func(r Record) Name { return r.Name(0, path) }), err
}

// ReadLabelled reads a list with the columns individual (or entity) and label.
// Labels that differ only in their white space are the same.
func ReadLabelled(path string) ([]Labelled, error) {
	records, err := ReadRows(path, nameColumn, Column{Name: "label", Aliases: []string{"labels"}})
	examples := make([]Labelled, len(records))
	for i, r := range records {
		examples[i] = Labelled{r.Name(0, path), strings.Join(strings.Fields(r.Fields[1]), " ")}
	}
	return examples, err
}

// ReadPairs reads a list with the columns a and b.
func ReadPairs(path string) ([][2]Name, error) {
	records, err := ReadRows(path,
		Column{Name: "a", Aliases: []string{"subject_id", "source", "query", "term1", "gene1"}},
		Column{Name: "b", Aliases: []string{"object_id", "target", "term2", "gene2"}})
	return slice.Map(records, func(r Record) [2]Name { return [2]Name{r.Name(0, path), r.Name(1, path)} }), err
}

// ReadRows is [ReadFile] for a list that must have a row.
func ReadRows(path string, columns ...Column) ([]Record, error) {
	records, err := ReadFile(path, columns...)
	if err == nil && len(records) == 0 {
		err = fmt.Errorf("%s: the list has no rows", path)
	}
	return records, err
}
