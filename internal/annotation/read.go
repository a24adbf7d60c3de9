// Package annotation reads which terms genes, diseases and patients have: GAF, GPAD, HPOA, tables and Phenopackets.
package annotation

import (
	"context"
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/ontokern/ontokern/internal/source"
)

// A Row says that an entity has a term, or in a table perhaps a list of terms. What a format lacks is empty.
type Row struct {
	Entity, Symbol, Term string
	Negated              bool
	Relations            string // qualifiers, with bars, commas or spaces between them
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
	gene2go = &layout{"gene2go", 8, func(f []string) Row {
		return qualified(Row{Entity: f[1], Term: f[2], Evidence: f[3], Aspect: f[7]}, f[4])
	}}
	// oldHPO is phenotype_annotation.tab, which HPOA replaced.
	oldHPO = &layout{"HPO's table of diseases", 11, func(f []string) Row {
		return Row{Entity: curie(f[0], f[1]), Symbol: f[2], Negated: isNot(f[3]) || neverSeen(f[8]), Term: f[4], Evidence: f[6], Aspect: f[10]}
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

// qualifiers splits a cell such as NOT|enables, or "NOT involved_in" as NCBI writes it.
func qualifiers(cell string) iter.Seq[string] {
	return strings.FieldsFuncSeq(cell, func(r rune) bool { return r == '|' || r == ',' || r == ';' || unicode.IsSpace(r) })
}

func qualified(row Row, cell string) Row {
	for qualifier := range qualifiers(cell) {
		first, _, _ := strings.Cut(qualifier, "_")
		row.Negated = row.Negated || isNot(first)
	}
	row.Relations = cell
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
	isNumber := func(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }
	isAspect := func(s string) bool { return len(s) == 1 && 'A' <= s[0] && s[0] <= 'Z' }
	for line := range strings.Lines(source.UnixLines(head)) {
		switch f := cells(nil, line); {
		case isComment(line):
		case len(f) >= 9 && isID(f[4]) && !isID(f[3]) && (isAspect(f[8]) || len(f) >= 15 && strings.HasPrefix(f[12], "taxon:")):
			return gaf
		case len(f) >= 11 && isID(f[4]) && !isID(f[3]) && isAspect(f[10]):
			return oldHPO
		case len(f) >= 10 && isID(f[3]) && strings.HasPrefix(f[5], "ECO:") && isID(f[0]):
			return gpad2
		case len(f) >= 10 && isID(f[3]) && strings.HasPrefix(f[5], "ECO:"):
			return gpad1
		case len(f) >= 11 && isID(f[0]) && isID(f[3]):
			return hpoa
		case len(f) == 8 && isNumber(f[0]) && isNumber(f[1]) && isID(f[2]) && slices.Contains([]string{"Process", "Function", "Component"}, f[7]):
			return gene2go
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
	return read(source.NewWindow(ctx, file.Name, file), visit)
}

func read(window *source.Window, visit func(Row)) error {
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
			return source.Errorf(window.Name, number, 0, "%d columns, where %s has at least %d, separated by tabs", len(fields), format.name, format.fields)
		}
		switch row := format.row(fields); {
		case !strings.Contains(row.Term, ":") && termColumn.Is(row.Term): // a header
		case row.Entity == "" || row.Term == "":
			return source.Errorf(window.Name, number, 0, "this %s row lacks its entity or its term", format.name)
		default:
			visit(row)
		}
		return nil
	})
}
