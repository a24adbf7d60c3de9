package table

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/lazy"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/source"
)

// headerRows is how far down the header is looked for, below titles and comments.
const headerRows = 200

// A Column is what Parse looks for in a header, in any letter case.
type Column struct {
	Name     string
	Aliases  []string // other names that it may have
	Optional bool     // it may be absent or empty; optional columns come last
	Sparse   bool     // it must be there, but may be empty
}

// Is reports whether a cell of a header names the column.
func (c Column) Is(title string) bool {
	return slices.ContainsFunc(append([]string{c.Name}, c.Aliases...), func(name string) bool { return plainTitle(name) == plainTitle(title) })
}

func plainTitle(s string) string { return strings.ToLower(headerPunctuation.Replace(s)) }

// A Record is one row of a list, with one field for each Column asked for.
type Record struct {
	Line   int
	Fields []string
}

// A List is what [ParseList] found.
type List struct {
	Records []Record
	// Has says for each column whether the list has it, and Further names those of its columns that were not asked for.
	Has     []bool
	Further []string
}

// ReadFile reads the list in a file, which may be compressed or, after a byte order mark, in UTF-16.
func ReadFile(path string, columns ...Column) ([]Record, error) {
	content, name, err := source.ReadText(context.Background(), path)
	if err != nil {
		return nil, err
	}
	return Parse(content, name, columns...)
}

// Parse returns the records of [ParseList].
func Parse(content, name string, columns ...Column) ([]Record, error) {
	l, err := ParseList(content, name, columns...)
	return l.Records, err
}

// ParseList reads a list as people type it and as spreadsheets and R save it: with tabs, commas or semicolons;
// with titles above the header, empty rows, "# " comments and further columns.
// A list without a header must have just the required columns, in order. The name is for messages.
func ParseList(content, name string, columns ...Column) (found List, err error) {
	l := list{name: name, columns: columns, lines: strings.Split(source.UnixLines(content), "\n")}
	for i, line := range l.lines {
		if strings.ContainsRune(line, 0) {
			return found, l.errorf(i+1, "this is not UTF-8 text; save the list as CSV UTF-8")
		}
	}
	if l.findHeader() {
		l.allowRowNumbers()
	} else {
		l.assumeOrder()
	}
	for i := range columns {
		found.Has = append(found.Has, i < len(l.places) && l.places[i] >= 0)
	}
	for i, title := range l.header {
		if title != "" && !slices.Contains(l.places, i) {
			found.Further = append(found.Further, title)
		}
	}
	found.Records, err = l.records()
	return found, err
}

type list struct {
	name      string
	columns   []Column
	lines     []string
	separator rune
	header    []string // nil if there is none
	start     int      // index of the first line below the header
	places    []int    // for each column its index in a row, or -1
}

func (l *list) errorf(line int, format string, args ...any) error {
	return source.Errorf(l.name, line, 0, format, args...)
}

func (l *list) findHeader() bool {
	for i, line := range l.lines[:min(headerRows, len(l.lines))] {
		for _, separator := range "\t,; " {
			// Only a line of nothing but our names, or of quoted ones, is split at spaces: a title may well mention them.
			fields, err := split(line, separator)
			if err != nil || (separator == ' ' && len(fields) > len(l.columns) && !strings.HasPrefix(line, `"`)) {
				continue
			}
			// Directly below another line, a lone word such as "gene" is a name in a list.
			if len(fields) == 1 && i > 0 && !blank(l.lines[i-1]) && !strings.EqualFold(fields[0], l.columns[0].Name) {
				continue
			}
			if places := l.locate(fields); places != nil {
				l.separator, l.header, l.start, l.places = separator, fields, i+1, places
				return true
			}
		}
	}
	return false
}

// allowRowNumbers makes room for the column of row numbers that R writes without a title.
func (l *list) allowRowNumbers() {
	filled := false // a separator at the end of each row makes no column
	for _, line := range l.lines[l.start:] {
		if blank(line) {
			continue
		}
		fields, _ := split(line, l.separator)
		if len(fields) != len(l.header)+1 || !rowNumber().MatchString(fields[0]) || !strings.HasPrefix(line, `"`) && l.separator != '\t' {
			return
		}
		filled = filled || fields[len(l.header)] != ""
	}
	if !filled {
		return
	}
	l.header = append([]string{""}, l.header...)
	l.places = l.locate(l.header)
}

var (
	rowNumber  = lazy.Regexp(`^[1-9]\d*$`)
	quotedCell = lazy.Regexp(`"[^"]*"`)
)

// locate returns the place of each column among the fields, or nil if they are no header.
func (l *list) locate(fields []string) []int {
	titles, places := make([]string, len(fields)), make([]int, len(l.columns))
	for i, field := range fields {
		titles[i] = plainTitle(field)
	}
	for i, column := range l.columns {
		for _, name := range append([]string{column.Name}, column.Aliases...) {
			if places[i] = slices.Index(titles, plainTitle(name)); places[i] >= 0 {
				break
			}
		}
		if places[i] < 0 && !column.Optional {
			return nil
		}
	}
	return places
}

var headerPunctuation = strings.NewReplacer(" ", "", "\u00a0", "", "_", "", "-", "", "#", "", ".", "")

// assumeOrder prepares for a list without a header: the separator is the one that most lines have.
func (l *list) assumeOrder() {
	for i := range l.required() {
		l.places = append(l.places, i)
	}
	l.separator = '\t'
	if len(l.places) == 1 {
		return // a comma is part of the name
	}
	most, unquoted := 0, make([]string, len(l.lines))
	for i, line := range l.lines {
		if unquoted[i] = strings.TrimSpace(line); strings.Contains(line, `"`) {
			unquoted[i] = quotedCell().ReplaceAllString(unquoted[i], `""`)
		}
	}
	for _, separator := range "\t;, " {
		count := 0
		for _, line := range unquoted {
			if strings.ContainsRune(line, separator) {
				count++
			}
		}
		if count > most && (separator != ' ' || most == 0) {
			l.separator, most = separator, count
		}
	}
}

func blank(line string) bool {
	return strings.Trim(line, " \t,;\"\u00a0") == "" || strings.HasPrefix(line, "# ")
}

func (l *list) records() ([]Record, error) {
	var records []Record
	for i := l.start; i < len(l.lines); i++ {
		line, number := l.lines[i], i+1
		if blank(line) {
			continue
		}
		fields, err := split(line, l.separator)
		for err != nil && i+1 < min(len(l.lines), number+headerRows) {
			i++ // a quoted cell goes on in the next line
			line += "\n" + l.lines[i]
			fields, err = split(line, l.separator)
		}
		if err != nil {
			return nil, l.errorf(number, "%w", err)
		}
		if len(fields) > 1 && slices.Equal(fields, l.header) {
			continue
		}
		record, err := l.record(number, fields)
		if err != nil {
			return nil, err
		}
		records = append(records, record)
	}
	return records, nil
}

func (l *list) record(line int, fields []string) (Record, error) {
	for len(fields) > 0 && fields[len(fields)-1] == "" {
		fields = fields[:len(fields)-1]
	}
	if l.header == nil && len(fields) > len(l.places) {
		return Record{}, l.errorf(line, "%d cells, and no header that names the columns %s", len(fields), l.names())
	}
	if l.header != nil && len(fields) > len(l.header) {
		return Record{}, l.errorf(line, "%d cells under a header of %d; put quotation marks around a cell with %q in it",
			len(fields), len(l.header), l.separator)
	}
	record := Record{line, make([]string, len(l.columns))}
	for i, place := range l.places {
		if place >= 0 && place < len(fields) {
			record.Fields[i] = withoutGuard(fields[place])
		}
		if record.Fields[i] == "" && !l.columns[i].Optional && !l.columns[i].Sparse {
			return Record{}, l.errorf(line, "no %s in this row; the columns are %s", l.columns[i].Name, l.names())
		}
	}
	return record, nil
}

func (l *list) required() []Column {
	return slices.DeleteFunc(slices.Clone(l.columns), func(c Column) bool { return c.Optional })
}

func (l *list) names() string {
	return `"` + strings.Join(slice.Map(l.required(), func(column Column) string { return column.Name }), `", "`) + `"`
}

// split returns the trimmed cells of a row. As in spreadsheets, a quotation mark is special only at a cell's start.
// encoding/csv offers that only together with taking an unclosed quotation for the whole rest of the file.
func split(row string, separator rune) ([]string, error) {
	if separator == ' ' && !strings.HasPrefix(row, `"`) {
		return strings.Fields(row), nil
	}
	var fields []string
	for more := true; more; {
		var field string
		if rest, quoted := strings.CutPrefix(strings.TrimLeft(row, " "), `"`); quoted {
			end := strings.IndexByte(strings.ReplaceAll(rest, `""`, "  "), '"')
			if end < 0 {
				return nil, errUnclosed
			}
			if after, _, _ := strings.Cut(rest[end+1:], string(separator)); strings.TrimSpace(after) == "" {
				field, row = strings.ReplaceAll(rest[:end], `""`, `"`), rest[end+1:]
			}
		}
		var unquoted string
		unquoted, row, more = strings.Cut(row, string(separator))
		fields = append(fields, strings.TrimSpace(field+unquoted))
	}
	return fields, nil
}

var errUnclosed = errors.New(`a quotation mark is not closed; write one inside a quoted cell as ""`)
