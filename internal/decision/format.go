package decision

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/lazy"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/source"
)

const signature, version = "# ontokern decisions, version ", "2"

var (
	escapes   = strings.NewReplacer(`\`, `\\`, "\t", `\t`, "\n", `\n`, "\r", `\r`)
	unescapes = strings.NewReplacer(`\\`, `\`, `\t`, "\t", `\n`, "\n", `\r`, "\r", `\=`, "=", `\+`, "+", `\-`, "-", `\@`, "@", `\"`, `"`)
)

// contents is a file as it was read.
type contents struct {
	history []Decision
	// text lacks a last row that a crash cut short.
	text      string
	separator rune
	// headers holds the columns of each part of the file. A part starts with a signature or a header.
	headers [][]string
	current bool // the last part has the signature of this version
}

// with returns the contents with further rows. They go under the last header, if that has all our columns.
func (c contents) with(rows []Decision) *contents {
	var b strings.Builder
	if b.WriteString(c.text); c.text != "" && !strings.HasSuffix(c.text, "\n") {
		b.WriteByte('\n')
	}
	line := func(cells []string) {
		for i, cell := range cells {
			if i > 0 {
				b.WriteRune(c.separator)
			}
			if c.separator != '\t' && strings.ContainsAny(cell, `"`+string(c.separator)) {
				cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
			}
			b.WriteString(cell)
		}
		b.WriteByte('\n')
	}
	header := columnsOfVersion[version]
	if c.current && holdsAll(c.headers[len(c.headers)-1], header) {
		header = c.headers[len(c.headers)-1]
	} else if c.text == "" || len(rows) > 0 {
		line([]string{signature + version})
		line(header)
		c.headers, c.current = append(slices.Clip(c.headers), header), true
	}
	for _, d := range rows {
		r, cells := rowOf(d), make([]string, len(header))
		for i, name := range header {
			if cells[i] = escapes.Replace(r[name]); strings.IndexAny(r[name], `=+-@"`) == 0 { // a spreadsheet would see a formula or a quoted cell
				cells[i] = `\` + cells[i]
			}
		}
		line(cells)
	}
	c.text, c.history = b.String(), append(slices.Clip(c.history), rows...)
	return &c
}

func holdsAll(header, names []string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(header, name) })
}

var (
	signed       = lazy.Regexp(`^[\t,;"]*` + signature + `([^\t,;"]*)`)
	separated    = lazy.Regexp(`(?im)^"?verdict"?([\t,;])|([\t,;])"?verdict\b`)
	loneReturn   = lazy.Regexp(`\r([^\n]|$)`)
	startOfATime = lazy.Regexp(`^[0-9T:-]{0,19}\x00*$`) // with the zeros that a power cut can leave
)

// parse reads a file as ontokern wrote it, or as a spreadsheet saved it again.
func parse(path, text string) (*contents, error) {
	c := &contents{separator: '\t'}
	for stated, columns := range columnsOfVersion {
		if start := signature + stated + "\n" + strings.Join(columns, "\t"); len(text) < len(start) && strings.HasPrefix(start, text) {
			return c, nil
		}
	}
	if m := separated().FindStringSubmatch(text[:min(len(text), 400)]); m != nil {
		c.separator = rune((m[1] + m[2])[0])
	}
	reader := csv.NewReader(strings.NewReader(loneReturn().ReplaceAllString(text, "\n$1")))
	reader.Comma, reader.LazyQuotes, reader.FieldsPerRecord = c.separator, true, -1
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			c.text = text
			return c, nil
		}
		end := int(reader.InputOffset())
		if err == nil {
			err = c.take(cells, end == len(text) && !strings.HasSuffix(text, "\n") && !strings.HasSuffix(text, "\r"))
		}
		if errors.Is(err, errCutShort) {
			return c, nil
		} else if err != nil {
			line, _ := reader.FieldPos(0)
			return nil, &source.Error{File: path, Line: line, Cause: err}
		}
		c.text = text[:end]
	}
}

var errCutShort = errors.New("the row was cut short")

// take reads one line. An unfinished one has no line end.
func (c *contents) take(cells []string, unfinished bool) error {
	line := strings.TrimSpace(strings.Join(cells, string(c.separator)))
	names := slice.Map(cells, func(cell string) string { return strings.ToLower(strings.TrimSpace(cell)) })
	switch m := signed().FindStringSubmatch(line); {
	case slices.ContainsFunc(cells, func(cell string) bool {
		return strings.Contains(cell, "\n") && strings.Count(cell, string(c.separator)) >= 9
	}): // it has taken in a whole row
		return errors.New("a quotation mark is not closed")
	case unfinished && c.headers != nil && (strings.HasPrefix(signature+version, line) || strings.HasPrefix(strings.Join(columnsOfVersion[version], "\t"), line)):
		return errCutShort
	case m != nil && columnsOfVersion[strings.TrimSpace(m[1])] == nil:
		return errors.New("these decisions have version " + m[1] + ", and this ontokern reads up to version " + version)
	case m != nil:
		c.headers, c.current = append(c.headers, columnsOfVersion[strings.TrimSpace(m[1])]), strings.TrimSpace(m[1]) == version
	case c.headers == nil:
		return errors.New(`this is no decisions file, which starts with "` + signature + version + `"`)
	case strings.Trim(line, "\t,; ") == "" || line[0] == '#':
	case strings.HasPrefix(line, "<<<<<<<"):
		return errors.New("a merge left a conflict here; keep the rows of both sides and delete the markers")
	case slices.Contains(names, "verdict") && !strings.Contains(line, ":"):
		if !holdsAll(names, neededColumns) {
			return errors.New("the header must have the columns " + strings.Join(neededColumns, ", "))
		}
		c.headers[len(c.headers)-1] = names
	default:
		return c.takeRow(cells, unfinished)
	}
	return nil
}

// takeRow tries the last header first. A merge can put the rows of an earlier part after it.
func (c *contents) takeRow(cells []string, unfinished bool) (first error) {
	for _, header := range slices.Backward(c.headers) {
		r := row{}
		for i, name := range header {
			if i < len(cells) {
				r[name] = unescapes.Replace(cells[i])
			} else if slices.Contains(columnsOfVersion[version], name) && unfinished && first == nil {
				first = errCutShort
			}
		}
		d, err := r.decision()
		if time, has := r["time"]; unfinished && slices.Contains(header, "time") && (!has || startOfATime().MatchString(time)) {
			err = errCutShort
		}
		if err == nil && first == nil || err == nil && !d.Time.IsZero() && len(cells) == len(header) {
			c.history = append(c.history, d)
			return nil
		} else if first == nil {
			first = err
		}
	}
	return first
}
