package table

import (
	"strings"
)

type csvEncoder struct {
	labelled []int // the columns of entities
}

func (e *csvEncoder) begin(b []byte, columns []string, first []Cell) []byte {
	for _, name := range columns {
		b = appendCSV(b, name)
	}
	for i, c := range first {
		if c.kind == entity {
			e.labelled = append(e.labelled, i)
			b = appendCSV(b, columns[i]+"_label")
		}
	}
	return append(b[:len(b)-1], '\n')
}

func (e *csvEncoder) row(b []byte, cells []Cell) []byte {
	for i := range cells {
		if c := &cells[i]; c.numeric() {
			b = append(c.appendNumber(b), ',')
		} else {
			b = appendCSV(b, c.text)
		}
	}
	for _, i := range e.labelled {
		b = appendCSV(b, cells[i].label)
	}
	return append(b[:len(b)-1], '\n')
}

func (*csvEncoder) end(b []byte) []byte { return b }

// appendCSV appends a field and a comma. A semicolon or a tab is quoted too, since some spreadsheets split there.
func appendCSV(b []byte, s string) []byte {
	s = Inert(s)
	if strings.ContainsAny(s, ",;\"\t\r\n") {
		s = `"` + strings.ReplaceAll(s, `"`, `""`) + `"`
	}
	return append(append(b, s...), ',')
}
