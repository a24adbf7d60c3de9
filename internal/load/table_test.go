package load

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ontokern/ontokern/internal/owl"
)

// readTables reads some files, given as a name and a text in turn, as a folder.
func readTables(t *testing.T, files ...string) (facts, warnings string, err error) {
	t.Helper()
	folder := t.TempDir()
	for file := range slices.Chunk(files, 2) {
		if err := os.WriteFile(filepath.Join(folder, file[0]), []byte(file[1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	o, err := Files(t.Context(), []string{folder}, Options{})
	if err != nil {
		return "", "", err
	}
	var found []string
	for _, f := range o.Types {
		found = append(found, owl.IRI(o.Individuals.At(f.Individual)).LocalName()+" a "+owl.IRI(o.Classes.At(f.Class)).LocalName())
	}
	for _, f := range o.Values {
		found = append(found, owl.IRI(o.Individuals.At(f.Subject)).LocalName()+" has "+o.Literals[f.Value].Text)
	}
	return strings.Join(found, ", "), strings.Join(o.Warnings, "\n"), nil
}

func TestTablesAsPeopleSaveThem(t *testing.T) {
	const emptyGzip = "\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\x03\x03\x00\x00\x00\x00\x00\x00\x00\x00\x00"
	for name, files := range map[string][]string{
		"plain":                  {"g.txt", "rex\ta\tDog\nrex\tsays\t\"woof\"@en\n"},
		"carriage returns":       {"g.txt", "rex\ta\tDog\rrex\tsays\t\"woof\"@en\r"},
		"the same with commas":   {"g.csv", "rex,a,Dog\rrex,says,\"\"\"woof\"\"@en\"\r"},
		"trailing separators":    {"g.txt", "rex\ta\tDog\t\nrex\tsays\t\"woof\"@en\t\n"},
		"all quoted":             {"g.tsv", "\"rex\"\t\"a\"\t\"Dog\"\n\"rex\"\t\"says\"\t\"\"\"woof\"\"@en\"\n"},
		"a quoted literal":       {"g.tsv", "rex\ta\tDog\nrex\tsays\t\"\"\"woof\"\"@en\"\n"},
		"commas in a .tsv":       {"g.tsv", "rex,a,Dog\nrex,says,\"\"\"woof\"\"\"\n"},
		"a line for Excel":       {"g.csv", "sep=;\nrex;a;Dog\nrex;says;\"\"\"woof\"\"\"\n"},
		"a title":                {"g.csv", "Our dogs,,\n,,\ns,p,o\nrex,a,Dog\nrex,says,\"\"\"woof\"\"\"\n"},
		"comments":               {"g.tsv", "# by Ann, Bo, Cy\nrex\ta\tDog\nrex\tsays\t\"woof\"\n"},
		"row numbers":            {"g.csv", ",head,relation,tail\n0,rex,a,Dog\n1,rex,says,\"\"\"woof\"\"\"\n"},
		"appended files":         {"g.tsv", "s\to\tp\nrex\tDog\ta\ns\to\tp\nrex\t\"woof\"\tsays\n"},
		"a header in one part":   {"part-0", "s\to\tp\nrex\tDog\ta\n", "part-1", "rex\t\"woof\"\tsays\n"},
		"a header in each part":  {"part-0.csv", "s,o,p\nrex,Dog,a\n", "part-1.csv", "s,o,p\nrex,\"\"\"woof\"\"\",says\n"},
		"a header in other file": {"a.tsv", "s\to\tp\nrex\tDog\ta\n", "b.tsv", "rex\tsays\t\"woof\"\n"},
		"parts without rows":     {"part-0.gz", emptyGzip, "part-1", "\n", "part-2", "", "part-3", "rex\ta\tDog\nrex\tsays\t\"woof\"\n"},
	} {
		if got, _, err := readTables(t, files...); err != nil || got != "rex a Dog, rex has woof" {
			t.Errorf("%s: got %q and %v", name, got, err)
		}
	}
	if got, warnings, err := readTables(t, "g.tsv", "s\tp\to\tscore\nrex\ta\tDog\t0.1\n"); err != nil || got != "rex a Dog" || !strings.Contains(warnings, `g.tsv:1: the column "score" is not used`) {
		t.Errorf("a further column: got %q, %q and %v", got, warnings, err)
	}
}

func TestRowsThatAreNoTriples(t *testing.T) {
	for text, want := range map[string]string{
		"rex\ta\tDog\t-1\n":            `:1: a row of triples has a subject, a property and an object, and this has "rex | a | Dog | -1"`,
		"rex\tDog\n":                   ":1: a row of triples",
		"rex\tDog\ntom\ta\tCat\n":      ":1: a row of triples",
		"s\tp\to\nrex\ta\tDog\tmore\n": ":2: a row of triples",
		"rex\ta\tDog\n\ta\tCat\n":      ":2: a row of triples",
	} {
		if _, _, err := readTables(t, "g.tsv", text); err == nil || !strings.Contains(err.Error(), "g.tsv"+want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
