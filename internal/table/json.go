package table

import (
	"encoding/json"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"
)

type jsonEncoder struct {
	columns []string
	started bool
}

func (e *jsonEncoder) begin(b []byte, columns []string, _ []Cell) []byte {
	e.columns = columns
	return append(b, '[')
}

func (e *jsonEncoder) row(b []byte, cells []Cell) []byte {
	if e.started {
		b = append(b, ',')
	}
	e.started = true
	b = append(b, "\n  {"...)
	for i := range cells {
		if i > 0 {
			b = append(b, ", "...)
		}
		b = append(appendJSON(b, e.columns[i]), ": "...)
		switch c := &cells[i]; {
		case !c.numeric():
			b = appendJSON(b, c.text)
		case math.IsNaN(c.number) || math.IsInf(c.number, 0):
			b = append(b, "null"...)
		default:
			b = c.appendNumber(b)
		}
	}
	for i := range cells {
		if c := &cells[i]; c.label != "" {
			b = append(appendJSON(append(b, ", "...), e.columns[i]+"_label"), ": "...)
			b = appendJSON(b, c.label)
		}
	}
	return append(b, '}')
}

func (e *jsonEncoder) end(b []byte) []byte {
	if e.started {
		b = append(b, '\n')
	}
	return append(b, "]\n"...)
}

func appendJSON(b []byte, s string) []byte {
	if !strings.ContainsAny(s, `"\`) && (isPlain(s) || utf8.ValidString(s) && !strings.ContainsFunc(s, unicode.IsControl)) {
		return append(append(append(b, '"'), s...), '"')
	}
	quoted, _ := json.Marshal(s) // a string always encodes
	return append(b, WithoutControls(string(quoted))...)
}
