package table

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// Inert returns text for a cell that neither a spreadsheet nor a terminal will obey.
func Inert(s string) string {
	if s = WithoutControls(s); isFormula(s) {
		return "'" + s
	}
	return s
}

// isFormula looks past quotation marks, which a spreadsheet takes off a cell of TSV. A number or a lone sign is no formula.
func isFormula(s string) bool {
	start := strings.TrimLeft(s, " \t\r\n\"")
	if len(start) < 2 || !strings.Contains("=+-@", start[:1]) {
		return false
	}
	_, err := strconv.ParseFloat(s, 64)
	return err != nil || strings.Trim(s, "+-.0123456789") != ""
}

// withoutGuard takes off the apostrophe that [Inert] adds. A 'quoted label' keeps its own.
func withoutGuard(s string) string {
	if rest, ok := strings.CutPrefix(s, "'"); ok && !strings.HasSuffix(rest, "'") && isFormula(rest) {
		return rest
	}
	return s
}

// WithoutControls spells out each control character but tabs and line ends, as in \u001b.
func WithoutControls(s string) string {
	steers := func(r rune) bool { return unicode.IsControl(r) && r != '\t' && r != '\n' && r != '\r' }
	if isPlain(s) || !strings.ContainsFunc(s, steers) {
		return s
	}
	var out strings.Builder
	for _, r := range s {
		if steers(r) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// isPlain reports whether all bytes of s are from 0x20 to 0x7e. It tests eight at once: subtracting 0x20 from a lower
// one, or adding 1 to 0x7f, sets the high bit that a higher one has anyway.
func isPlain(s string) bool {
	const ones = 0x0101010101010101
	var found uint64
	for ; len(s) >= 8; s = s[8:] {
		x := uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
			uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
		found |= (x - 0x20*ones) | (x + ones) | x
	}
	for i := range len(s) {
		found |= uint64((s[i] - 0x20) | (s[i] + 1) | s[i])
	}
	return found&(0x80*ones) == 0
}
