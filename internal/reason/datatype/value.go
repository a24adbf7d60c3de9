// Package datatype is the OWL 2 datatype map, with xsd:date and xsd:gYear beside it.
//
// It turns reasoning on data into counting. The data ranges of an ontology cut the value space into
// finitely many cells, on each of which every range is constant ([Partition]). A range is then a set
// of cells, and the data restrictions on one individual are a small integer problem ([Solve]).
package datatype

import (
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/ontokern/ontokern/internal/owl"
)

// A space is a value space that shares no value with another.
type space uint8

const (
	reals space = iota
	floats
	doubles
	texts
	uris
	booleans
	hexBinaries
	base64Binaries
	xmlLiterals
	dateTimes
	dates
	years
	others // what no known datatype holds: the data domain is open
)

// An Identity is equal for two literals just if they are the same value.
type Identity struct {
	space    space
	text     string
	language string
	bits     uint64
}

// A Value is a point of a value space.
type Value struct {
	Identity
	number     *big.Rat // a real, or seconds on the time line
	irrational bool     // a little above number
	float      float64
	length     int
	zoned      bool
	sample     bool // stands for a whole cell, so it equals no literal
}

// Reasons why a literal has no value here.
var (
	ErrIllTyped = errors.New("ill-typed literal")
	ErrUnknown  = errors.New("datatype outside the OWL 2 datatype map")
)

// Parse returns the value of a literal.
func Parse(l owl.Literal) (Value, error) {
	if l.Datatype == owl.XSDString || l.Language != "" {
		return textValue(texts, l.Text, l.Language), nil
	}
	t, ok := lookUp(l.Datatype)
	if !ok {
		return Value{}, ErrUnknown
	}
	v, ok := parseIn(t.space, l)
	if !ok || !t.contains(&v) {
		return Value{}, ErrIllTyped
	}
	return v, nil
}

func textValue(s space, text, language string) Value {
	return Value{Identity: Identity{space: s, text: text, language: language}, length: utf8.RuneCountInString(text)}
}

func realValue(n *big.Rat) Value {
	return Value{Identity: Identity{space: reals, text: n.RatString()}, number: n}
}

func floatValue(s space, f float64) Value {
	if f != f {
		f = math.NaN()
	}
	return Value{Identity: Identity{space: s, bits: math.Float64bits(f)}, float: f}
}

func parseIn(s space, l owl.Literal) (Value, bool) {
	text := strings.Trim(l.Text, " \t\r\n")
	switch s {
	case reals:
		return parseReal(text, l.Datatype)
	case floats, doubles:
		return parseFloat(s, text)
	case texts, xmlLiterals:
		return textValue(s, l.Text, ""), true
	case uris:
		return textValue(s, text, ""), true
	case booleans:
		truth := text == "true" || text == "1"
		return Value{Identity: Identity{space: s, text: strconv.FormatBool(truth)}}, truth || text == "false" || text == "0"
	case hexBinaries:
		octets, err := hex.DecodeString(text)
		return Value{Identity: Identity{space: s, text: string(octets)}, length: len(octets)}, err == nil
	case base64Binaries:
		octets, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(text), ""))
		return Value{Identity: Identity{space: s, text: string(octets)}, length: len(octets)}, err == nil
	}
	return parseInstant(s, text)
}

// maxDigits keeps the arithmetic on one number quick.
const maxDigits = 10_000

func parseReal(text string, datatype owl.Datatype) (Value, bool) {
	whole, rest, ok := unsigned(text), "", len(text) <= maxDigits
	switch datatype {
	case owl.OWL + "real": // it has no literals
		return Value{}, false
	case owl.OWL + "rational":
		whole, rest, _ = strings.Cut(whole, "/")
		ok = ok && whole != "" && strings.Trim(rest, "0") != ""
	case owl.XSDDecimal:
		whole, rest, _ = strings.Cut(whole, ".")
	}
	if !ok || whole+rest == "" || !digits(whole) || !digits(rest) {
		return Value{}, false
	}
	numerator, denominator := new(big.Int), new(big.Int)
	if datatype == owl.XSDDecimal {
		numerator.SetString(whole+rest, 10)
		denominator.Exp(big.NewInt(10), big.NewInt(int64(len(rest))), nil)
	} else {
		numerator.SetString(whole, 10)
		if _, ok := denominator.SetString(rest, 10); !ok {
			denominator.SetInt64(1)
		}
	}
	if text[0] == '-' {
		numerator.Neg(numerator)
	}
	return realValue(new(big.Rat).SetFrac(numerator, denominator)), true
}

func unsigned(text string) string {
	if text != "" && (text[0] == '+' || text[0] == '-') {
		return text[1:]
	}
	return text
}

func digits(text string) bool { return strings.Trim(text, "0123456789") == "" }

func parseFloat(s space, text string) (Value, bool) {
	if text != "NaN" && unsigned(text) != "INF" && strings.Trim(text, "0123456789+-.eE") != "" {
		return Value{}, false
	}
	size := 64
	if s == floats {
		size = 32
	}
	f, err := strconv.ParseFloat(text, size)
	return floatValue(s, f), err == nil || errors.Is(err, strconv.ErrRange) // too large is INF
}

// describe adds the literal to an error of Parse.
func describe(err error, l owl.Literal) error { return fmt.Errorf("%w: %s", err, owl.Text(l)) }
