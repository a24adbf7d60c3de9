package table

import (
	"strings"

	"github.com/ontokern/ontokern/internal/slice"
)

type markdownEncoder struct{}

func (e markdownEncoder) begin(b []byte, columns []string, first []Cell) []byte {
	b = e.row(b, slice.Map(columns, Text))
	for i := range columns {
		if first != nil && first[i].numeric() {
			b = append(b, "| ---: "...)
		} else {
			b = append(b, "| --- "...)
		}
	}
	return append(b, "|\n"...)
}

func (markdownEncoder) row(b []byte, cells []Cell) []byte {
	for i := range cells {
		b = append(b, "| "...)
		for _, c := range []byte(Printable(cells[i].display())) {
			if strings.IndexByte("\\`*_[]<>|&~$", c) >= 0 {
				b = append(b, '\\')
			}
			b = append(b, c)
		}
		b = append(b, ' ')
	}
	return append(b, "|\n"...)
}

func (markdownEncoder) end(b []byte) []byte { return b }
