package table

import (
	"strings"

	"github.com/ontokern/ontokern/internal/slice"
)

type tsvEncoder struct{}

func (tsvEncoder) begin(b []byte, columns []string, _ []Cell) []byte {
	return tsvEncoder{}.row(b, slice.Map(columns, Text))
}

func (tsvEncoder) row(b []byte, cells []Cell) []byte {
	for i := range cells {
		switch c := &cells[i]; {
		case c.numeric():
			b = c.appendNumber(b)
		case c.text == "", c.text[0] > '@' && isPlain(c.text): // most cells; each sign of a formula comes before the letters
			b = append(b, c.text...)
		default:
			b = append(b, tsvEscapes.Replace(Inert(c.text))...)
		}
		b = append(b, '\t')
	}
	b[len(b)-1] = '\n'
	return b
}

func (tsvEncoder) end(b []byte) []byte { return b }

var tsvEscapes = strings.NewReplacer("\t", `\t`, "\n", `\n`, "\r", `\r`)
