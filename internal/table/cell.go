// Package table writes rows in the formats that people and programs read, and reads the lists that people type.
package table

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

type kind uint8

const (
	text kind = iota
	entity
	number
	integer
)

// A Cell is one value of a row. The zero Cell is empty.
type Cell struct {
	text   string
	label  string
	number float64
	kind   kind
}

// Text returns a cell that is shown as it is.
func Text(s string) Cell { return Cell{text: s} }

// Entity returns a cell that programs see as id, an IRI or a CURIE, and people as label.
// Without a label, people see the last part of the IRI.
func Entity(id, label string) Cell { return Cell{text: id, label: label, kind: entity} }

// Number returns a cell that programs see to nine significant digits, and people to three decimals.
// NaN stands for no value.
func Number(x float64) Cell { return Cell{number: x, kind: number} }

// Int returns a cell with a count.
func Int(n int) Cell { return Cell{number: float64(n), kind: integer} }

func (c *Cell) numeric() bool { return c.kind >= number }

// AppendNumber appends x to nine significant digits, as every format for programs has it.
func AppendNumber(b []byte, x float64) []byte {
	if x == 0 { // also -0, whose sign depends on the order of a sum
		return append(b, '0')
	}
	return strconv.AppendFloat(b, x, 'g', 9, 64)
}

func (c *Cell) appendNumber(b []byte) []byte {
	switch {
	case c.kind == integer:
		return strconv.AppendInt(b, int64(c.number), 10)
	case math.IsNaN(c.number):
		return b
	}
	return AppendNumber(b, c.number)
}

// display returns the cell as people read it.
func (c *Cell) display() string {
	switch size := math.Abs(c.number); {
	case c.kind == number && (size == 0 || size >= 0.001):
		return strconv.FormatFloat(c.number+0, 'f', 3, 64)
	case c.kind == number && size < 0.001:
		return strconv.FormatFloat(c.number, 'g', 2, 64)
	case c.numeric():
		return string(c.appendNumber(nil))
	case c.kind == entity && c.label != "":
		return c.label
	case c.kind == entity:
		return LocalName(c.text)
	}
	return c.text
}

// LocalName returns what follows the last '#' or '/' of an IRI, or the IRI if nothing does.
func LocalName(iri string) string {
	if i := strings.LastIndexAny(iri, "#/"); i+1 < len(iri) {
		return iri[i+1:]
	}
	return iri
}

// ParseFraction reads a number from 0 to 1, with a decimal point or comma, or a percentage. A missing value gives NaN.
func ParseFraction(column, cell string) (float64, error) {
	if slices.Contains([]string{"", "na", "n/a", "nan"}, strings.ToLower(cell)) {
		return math.NaN(), nil
	}
	digits, percent := strings.CutSuffix(cell, "%")
	x, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(digits), ",", ".", 1), 64)
	if percent {
		x /= 100
	}
	if err != nil || !(x >= 0 && x <= 1) {
		return 0, fmt.Errorf("%s must be a number from 0 to 1, not %q", column, cell)
	}
	return x, nil
}
