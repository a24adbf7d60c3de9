package table

import "strings"

type tsvEncoder struct{}

func (tsvEncoder) begin(b []byte, columns []string, _ []Cell) []byte {
	return tsvEncoder{}.row(b, textCells(columns))
}

func (tsvEncoder) row(b []byte, cells []Cell) []byte {
	for i := range cells {
		switch c := &cells[i]; {
		case c.numeric():
			b = c.appendNumber(b)
		case hasControl(c.text):
			b = append(b, tsvEscapes.Replace(c.text)...)
		default:
			b = append(b, c.text...)
		}
		b = append(b, '\t')
	}
	b[len(b)-1] = '\n'
	return b
}

func (tsvEncoder) end(b []byte) []byte { return b }

var tsvEscapes = strings.NewReplacer("\t", `\t`, "\n", `\n`, "\r", `\r`)

// hasControl reports whether s has a byte below 0x20. It tests eight bytes at once:
// subtracting 0x20 from such a byte sets a high bit that was clear.
func hasControl(s string) bool {
	const ones = 0x0101010101010101
	var found uint64
	for ; len(s) >= 8; s = s[8:] {
		x := uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
			uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
		found |= (x - 0x20*ones) &^ x
	}
	for i := range len(s) {
		found |= uint64((s[i] - 0x20) &^ s[i])
	}
	return found&(0x80*ones) != 0
}

func textCells(texts []string) []Cell {
	cells := make([]Cell, len(texts))
	for i, s := range texts {
		cells[i] = Text(s)
	}
	return cells
}
