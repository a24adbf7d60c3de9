package decision

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ontokern/ontokern/internal/source"
)

const (
	signature = "# ontokern decisions, version "
	version   = "1"
	// The time comes last because no part of one is a time: that tells a whole row from one that was cut short.
	columns = "verdict\tqueue\tsubject_label\tobject_label\tsubject\tobject\tdetail\tconfidence\treason\ttime"
	header  = signature + version + "\n" + columns + "\n"
)

var (
	escapes   = strings.NewReplacer(`\`, `\\`, "\t", `\t`, "\n", `\n`, "\r", `\r`)
	unescapes = strings.NewReplacer(`\\`, `\`, `\t`, "\t", `\n`, "\n", `\r`, "\r", `\=`, "=", `\+`, "+", `\-`, "-", `\@`, "@", `\"`, `"`)
)

func appendRow(b []byte, d Decision) []byte {
	confidence := strconv.FormatFloat(d.Confidence, 'g', 9, 64)
	for _, cell := range []string{string(d.Verdict), string(d.Queue), d.SubjectLabel, d.ObjectLabel, d.Subject, d.Object, d.Detail, confidence, d.Reason} {
		if strings.IndexAny(cell, `=+-@"`) == 0 { // a spreadsheet would see a formula or a quoted cell
			b = append(b, '\\')
		}
		b = append(append(b, escapes.Replace(cell)...), '\t')
	}
	return append(d.Time.UTC().AppendFormat(b, time.RFC3339), '\n')
}

func parseRow(line string) (d Decision, err error) {
	cells := strings.Split(line, "\t")
	if want := strings.Count(columns, "\t") + 1; len(cells) != want {
		return d, fmt.Errorf("a decision has %d cells between tabs, and this row has %d", want, len(cells))
	}
	for i, cell := range cells {
		cells[i] = unescapes.Replace(cell)
	}
	word := func(cell string) string { return strings.ToLower(strings.TrimSpace(cell)) }
	d = Decision{
		Verdict: Verdict(word(cells[0])), Key: Key{Queue(word(cells[1])), cells[4], cells[5]},
		SubjectLabel: cells[2], ObjectLabel: cells[3], Detail: cells[6], Reason: cells[8],
	}
	switch {
	case !slices.Contains(Verdicts, d.Verdict):
		return d, fmt.Errorf("the verdict %q is none of %s", d.Verdict, Verdicts)
	case !slices.Contains(Queues, d.Queue):
		return d, fmt.Errorf("the queue %q is none of %s", d.Queue, Queues)
	case d.Subject == "" || d.Object == "":
		return d, errors.New("a decision needs a subject and an object")
	}
	if d.Confidence, err = strconv.ParseFloat(cells[7], 64); err != nil || !(d.Confidence >= 0 && d.Confidence <= 1) {
		return d, fmt.Errorf("the confidence %q is no number from 0 to 1", cells[7])
	}
	if d.Time, err = time.Parse(time.RFC3339, cells[9]); err != nil {
		return d, fmt.Errorf("the time %q is not of the form 2030-01-31T12:00:00Z", cells[9])
	}
	return d, nil
}

// parse returns the rows of a file, and the length of the text without a last row that a crash cut short.
func parse(path, text string) (history []Decision, whole int, err error) {
	if len(text) < len(header) && strings.HasPrefix(header, text) {
		return nil, 0, nil
	}
	number := 0
	for raw := range strings.Lines(text) {
		line := strings.TrimRight(strings.TrimPrefix(raw, "\ufeff"), " \t\r\n")
		stated, signed := strings.CutPrefix(strings.Trim(line, `"`), signature) // a spreadsheet quotes the comma
		switch number++; {
		case signed && stated != version:
			return nil, 0, source.Errorf(path, number, 0, "these decisions have version %s, and this ontokern reads version %s", stated, version)
		case !signed && number == 1:
			return nil, 0, source.Errorf(path, number, 0, "this is no decisions file, which is UTF-8 and starts with %q", signature+version)
		case signed || line == "" || strings.EqualFold(line, columns) || line[0] == '#':
		case strings.Contains(strings.ToLower(line), "verdict") && number == 2 && !strings.Contains(line, ":"):
			return nil, 0, source.Errorf(path, number, 0, "the columns must be, between tabs and unquoted: %s", strings.ReplaceAll(columns, "\t", ", "))
		case strings.HasPrefix(line, "<<<<<<<"):
			return nil, 0, source.Errorf(path, number, 0, "a merge left a conflict here; keep the rows of both sides and delete the markers")
		default:
			d, err := parseRow(line)
			if err != nil && cutShort.MatchString(raw) {
				return history, whole, nil
			} else if err != nil {
				return nil, 0, &source.Error{File: path, Line: number, Cause: err}
			}
			history = append(history, d)
		}
		whole += len(raw)
	}
	return history, whole, nil
}

// cutShort matches the start of a row with no line end, and the zeros that a power cut can leave. A slip in a
// whole row does not match.
var cutShort = regexp.MustCompile(`^([^\t\n]*\t){0,8}[^\t\n]*$|^([^\t\n]*\t){9}[0-9T:-]{0,19}\x00*$`)
