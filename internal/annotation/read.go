// Package annotation reads which terms genes, diseases and patients have: GAF, GPAD, HPOA, tables and Phenopackets.
package annotation

import (
	"context"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/table"
)

// A Row says that an entity has a term. What a format lacks is empty.
type Row struct {
	Entity, Symbol, Term string
	Negated              bool
	Relations            string // separated by "|"
	Evidence, Aspect     string
}

// A layout is a format with fixed columns, separated by tabs.
type layout struct {
	name   string
	fields int // that a whole row has at least
	row    func(f []string) Row
}

var (
	gaf = &layout{"GAF", 15, func(f []string) Row {
		return qualified(Row{Entity: curie(f[0], f[1]), Symbol: f[2], Term: f[4], Evidence: f[6], Aspect: f[8]}, f[3])
	}}
	gpad1 = &layout{"GPAD 1", 10, func(f []string) Row {
		return qualified(Row{Entity: curie(f[0], f[1]), Term: f[3], Evidence: f[5]}, f[2])
	}}
	gpad2 = &layout{"GPAD 2", 10, func(f []string) Row {
		return Row{Entity: f[0], Negated: isNot(f[1]), Relations: f[2], Term: f[3], Evidence: f[5]}
	}}
	hpoa = &layout{"HPOA", 11, func(f []string) Row {
		return Row{Entity: f[0], Symbol: f[1], Negated: isNot(f[2]) || neverSeen(f[7]), Term: f[3], Evidence: f[5], Aspect: f[10]}
	}}
)

// curie joins a database and an id. MGI repeats its prefix in the id, and its users write it once.
func curie(database, id string) string {
	if id == "" || strings.HasPrefix(id, database+":") {
		return id
	}
	return database + ":" + id
}

func isNot(qualifier string) bool { return strings.EqualFold(qualifier, "NOT") }

func qualified(row Row, qualifiers string) Row {
	for qualifier := range strings.SplitSeq(qualifiers, "|") {
		row.Negated = row.Negated || isNot(strings.TrimSpace(qualifier))
	}
	row.Relations = qualifiers
	return row
}

// neverSeen reports whether a frequency is 0/n, 0% or HPO's term "Excluded".
func neverSeen(frequency string) bool {
	count, _, _ := strings.Cut(strings.TrimSuffix(frequency, "%"), "/")
	return frequency == "HP:0040285" || (count != "" && strings.Trim(count, "0. ") == "")
}

// layoutOf tells the format from the first rows, as version lines are lost when files are filtered. It is nil for a table.
func layoutOf(head string) *layout {
	isID := func(s string) bool { return strings.Contains(s, ":") }
	for line := range strings.Lines(head) {
		switch f := cells(nil, line); {
		case isComment(line):
		case len(f) >= 9 && isID(f[4]) && !isID(f[3]):
			return gaf
		case len(f) >= 10 && isID(f[3]) && strings.HasPrefix(f[5], "ECO:") && isID(f[0]):
			return gpad2
		case len(f) >= 10 && isID(f[3]) && strings.HasPrefix(f[5], "ECO:"):
			return gpad1
		case len(f) >= 11 && isID(f[0]) && isID(f[3]):
			return hpoa
		}
	}
	return nil
}

func isComment(line string) bool {
	line = strings.TrimLeft(line, " \t\r\n\"")
	return line == "" || line[0] == '!' || line[0] == '#'
}

// cells splits a line at tabs, and takes off the quotation marks that spreadsheets add.
func cells(buffer []string, line string) []string {
	for cell := range strings.SplitSeq(line, "\t") {
		if cell = strings.TrimSpace(cell); len(cell) >= 2 && cell[0] == '"' && cell[len(cell)-1] == '"' {
			cell = strings.ReplaceAll(cell[1:len(cell)-1], `""`, `"`)
		}
		buffer = append(buffer, cell)
	}
	return buffer
}

// Read calls visit with each row of a file. Its content decides the format.
func Read(ctx context.Context, path string, visit func(Row)) error {
	file, err := source.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	window := source.NewWindow(ctx, file.Name, file)
	head, err := window.Head()
	if err != nil {
		return err
	}
	format := layoutOf(string(head))
	if format == nil {
		return readTable(window, visit)
	}
	var fields []string
	return window.Lines(func(number int, text []byte) error {
		line := string(text)
		if isComment(line) {
			return nil
		}
		if fields = cells(fields[:0], line); len(fields) < format.fields {
			return source.Errorf(file.Name, number, 0, "%d columns, where %s has at least %d, separated by tabs", len(fields), format.name, format.fields)
		}
		switch row := format.row(fields); {
		case slices.ContainsFunc(termColumn.Aliases, func(name string) bool { return strings.EqualFold(name, row.Term) }): // a header
		case row.Entity == "" || row.Term == "":
			return source.Errorf(file.Name, number, 0, "this %s row lacks its entity or its term", format.name)
		default:
			visit(row)
		}
		return nil
	})
}

var (
	entityColumn = table.Column{Name: "entity", Aliases: []string{
		"ncbi_gene_id", "gene_id", "gene", "database_id", "disease_id", "disease", "protein", "subject", "item", "individual", "id", "symbol",
	}}
	termColumn = table.Column{Name: "term", Aliases: []string{"term_id", "go_id", "go id", "go", "go_term", "hpo_id", "hpo", "object", "class"}}
)

func readTable(window *source.Window, visit func(Row)) error {
	text, err := window.Text()
	if err != nil {
		return err
	}
	optional := func(name string, aliases ...string) table.Column {
		return table.Column{Name: name, Aliases: aliases, Optional: true}
	}
	records, err := table.Parse(text, window.Name, entityColumn, termColumn,
		optional("symbol", "gene_symbol", "disease_name", "name"), optional("qualifier"), optional("frequency"), optional("evidence"), optional("aspect"))
	for _, r := range records {
		f := r.Fields
		visit(qualified(Row{Entity: f[0], Term: f[1], Symbol: f[2], Negated: neverSeen(f[4]), Evidence: f[5], Aspect: f[6]}, f[3]))
	}
	return err
}
