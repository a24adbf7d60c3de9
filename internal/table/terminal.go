package table

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
)

const (
	gap          = 2    // spaces between columns
	measuredRows = 1000 // rows that decide the widths; later ones are streamed
	minimumWidth = 16   // below which no column is squeezed
)

type terminalEncoder struct {
	Options
	held    [][]string // the header and the first rows, until the widths are fixed
	widths  []int
	numeric []bool
	rows    int
}

func (e *terminalEncoder) begin(b []byte, columns []string, first []Cell) []byte {
	e.held = [][]string{columns}
	e.numeric = make([]bool, len(columns))
	for i := range first {
		e.numeric[i] = first[i].numeric()
	}
	return b
}

func (e *terminalEncoder) row(b []byte, cells []Cell) []byte {
	if e.rows++; e.MaxRows > 0 && e.rows > e.MaxRows {
		return b
	}
	texts := make([]string, len(cells))
	for i := range cells {
		texts[i] = Printable(cells[i].display())
	}
	if e.held = append(e.held, texts); e.rows >= measuredRows {
		return e.release(b)
	}
	return b
}

func (e *terminalEncoder) end(b []byte) []byte {
	b = e.release(b)
	if e.MaxRows > 0 && e.rows > e.MaxRows {
		b = fmt.Appendf(b, "… %d of %d rows shown. %s\n", e.MaxRows, e.rows, e.Rest)
	}
	return b
}

func (e *terminalEncoder) release(b []byte) []byte {
	if e.widths == nil {
		e.measure()
	}
	for _, texts := range e.held {
		b = e.appendLines(b, slices.Clone(texts))
	}
	e.held = e.held[:0]
	return b
}

// measure gives each column the width of its widest cell, then narrows the widest columns until the line fits.
func (e *terminalEncoder) measure() {
	e.widths = make([]int, len(e.numeric))
	for _, texts := range e.held {
		for i, s := range texts {
			e.widths[i] = max(e.widths[i], displayWidth(s))
		}
	}
	total := gap * (len(e.widths) - 1)
	for _, w := range e.widths {
		total += w
	}
	for ; e.Width > 0 && total > e.Width; total-- {
		widest := slices.Index(e.widths, slices.Max(e.widths))
		if e.widths[widest] <= minimumWidth {
			return
		}
		e.widths[widest]--
	}
}

// appendLines writes one row, and continues a cell that is too wide on further lines, so that no text is lost.
func (e *terminalEncoder) appendLines(b []byte, texts []string) []byte {
	for more := true; more; {
		more = false
		var line strings.Builder
		for i := range texts {
			part := texts[i]
			if texts[i] = ""; e.Width > 0 && !e.numeric[i] {
				part, texts[i] = breakLine(part, e.widths[i])
			}
			more = more || texts[i] != ""
			padding := strings.Repeat(" ", max(0, e.widths[i]-displayWidth(part)))
			if e.numeric[i] {
				part, padding = padding, part
			}
			line.WriteString(part + padding + strings.Repeat(" ", gap))
		}
		b = append(append(b, strings.TrimRight(line.String(), " ")...), '\n')
	}
	return b
}

// breakLine splits s after at most limit cells of the screen, at a space if there is one.
func breakLine(s string, limit int) (line, rest string) {
	if displayWidth(s) <= limit {
		return s, ""
	}
	used, space := 0, 0
	for clusters := uniseg.NewGraphemes(s); clusters.Next(); {
		i, _ := clusters.Positions()
		if s[i] == ' ' {
			space = i
		}
		if used += clusters.Width(); used > limit && i > 0 {
			if space > 0 {
				i = space
			}
			return s[:i], strings.TrimLeft(s[i:], " ")
		}
	}
	return s, ""
}

func displayWidth(s string) int {
	if isPlain(s) {
		return len(s)
	}
	return uniseg.StringWidth(s)
}

// Printable puts s on one line, with a space for each character that would steer a terminal.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return ' '
		}
		return r
	}, s)
}
