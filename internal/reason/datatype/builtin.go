package datatype

import (
	"math/big"
	"sync"

	"github.com/ontokern/ontokern/internal/owl"
)

// A builtin is a named datatype: a part of one value space.
type builtin struct {
	space     space
	holds     func(*Value) bool // nil for the whole space
	low, high *big.Rat
	pattern   func() *pattern
}

func (t builtin) contains(v *Value) bool {
	return v.space == t.space && (t.holds == nil || t.holds(v)) &&
		(t.low == nil || v.number.Cmp(t.low) >= 0) && (t.high == nil || v.number.Cmp(t.high) <= 0) &&
		(t.pattern == nil || t.pattern().matches(v.text))
}

func lookUp(name owl.Datatype) (builtin, bool) {
	t, ok := builtins()[name]
	return t, ok
}

var builtins = sync.OnceValue(func() map[owl.Datatype]builtin {
	bound := func(text string) *big.Rat { n, _ := new(big.Rat).SetString(text); return n }
	integers := func(low, high string) builtin {
		return builtin{space: reals, holds: func(v *Value) bool { return !v.irrational && v.number.IsInt() }, low: bound(low), high: bound(high)}
	}
	untagged := func(v *Value) bool { return v.language == "" }
	matching := func(source string) builtin {
		return builtin{space: texts, holds: untagged, pattern: sync.OnceValue(func() *pattern { p, _ := compilePattern(source); return p })}
	}
	return map[owl.Datatype]builtin{
		owl.OWL + "real":               {space: reals},
		owl.OWL + "rational":           {space: reals, holds: func(v *Value) bool { return !v.irrational }},
		owl.XSDDecimal:                 {space: reals, holds: func(v *Value) bool { return !v.irrational && isDecimal(v.number) }},
		owl.XSDInteger:                 integers("", ""),
		owl.XSD + "nonNegativeInteger": integers("0", ""),
		owl.XSD + "positiveInteger":    integers("1", ""),
		owl.XSD + "nonPositiveInteger": integers("", "0"),
		owl.XSD + "negativeInteger":    integers("", "-1"),
		owl.XSD + "long":               integers("-9223372036854775808", "9223372036854775807"),
		owl.XSD + "int":                integers("-2147483648", "2147483647"),
		owl.XSD + "short":              integers("-32768", "32767"),
		owl.XSD + "byte":               integers("-128", "127"),
		owl.XSD + "unsignedLong":       integers("0", "18446744073709551615"),
		owl.XSD + "unsignedInt":        integers("0", "4294967295"),
		owl.XSD + "unsignedShort":      integers("0", "65535"),
		owl.XSD + "unsignedByte":       integers("0", "255"),
		owl.XSDFloat:                   {space: floats},
		owl.XSDDouble:                  {space: doubles},
		owl.RDFPlainLiteral:            {space: texts},
		owl.RDFLangString:              {space: texts, holds: func(v *Value) bool { return !untagged(v) }},
		owl.XSDString:                  {space: texts, holds: untagged},
		owl.XSD + "normalizedString":   matching(`[^\t\n\r]*`),
		owl.XSD + "token":              matching(`(\S+( \S+)*)?`),
		owl.XSD + "language":           matching(`[a-zA-Z]{1,8}(-[a-zA-Z0-9]{1,8})*`),
		owl.XSD + "Name":               matching(`\i\c*`),
		owl.XSD + "NCName":             matching(`[\i-[:]][\c-[:]]*`),
		owl.XSD + "NMTOKEN":            matching(`\c+`),
		owl.XSD + "anyURI":             {space: uris},
		owl.XSDBoolean:                 {space: booleans},
		owl.XSD + "hexBinary":          {space: hexBinaries},
		owl.XSD + "base64Binary":       {space: base64Binaries},
		owl.RDFXMLLiteral:              {space: xmlLiterals},
		owl.XSD + "dateTime":           {space: dateTimes},
		owl.XSD + "dateTimeStamp":      {space: dateTimes, holds: func(v *Value) bool { return v.zoned }},
		owl.XSD + "date":               {space: dates},
		owl.XSD + "gYear":              {space: years},
	}
})

// isDecimal reports whether the denominator divides a power of ten.
func isDecimal(n *big.Rat) bool {
	power := big.NewInt(int64(n.Denom().BitLen()))
	return n.IsInt() || power.Exp(big.NewInt(10), power, n.Denom()).Sign() == 0
}
