package datatype

import (
	"errors"
	"testing"

	"github.com/ontokern/ontokern/internal/owl"
)

func xsd(text, datatype string) owl.Literal {
	if datatype == "rational" {
		return owl.Literal{Text: text, Datatype: owl.OWL + "rational"}
	}
	return owl.Literal{Text: text, Datatype: owl.Datatype(owl.XSD + datatype)}
}

func TestIdentity(t *testing.T) {
	for _, c := range []struct {
		a, b owl.Literal
		same bool
	}{
		{xsd("+01", "byte"), xsd("1.00", "decimal"), true},
		{xsd("010/4", "rational"), xsd(" 2.5 ", "decimal"), true},
		{xsd("1", "integer"), xsd("1", "double"), false},
		{xsd("0", "float"), xsd("-0", "float"), false},
		{xsd("NaN", "double"), xsd("NaN", "double"), true},
		{xsd("1e99", "float"), xsd("INF", "float"), true},
		{xsd("1", "boolean"), xsd("true", "boolean"), true},
		{xsd("a", "token"), owl.String("a"), true},
		{xsd("a", "anyURI"), owl.String("a"), false},
		{xsd("0f", "hexBinary"), xsd("0F", "hexBinary"), true},
		{xsd("2020-01-01T24:00:00Z", "dateTime"), xsd("2020-01-02T00:00:00.0+00:00", "dateTimeStamp"), true},
		{xsd("2020-01-01T12:00:00Z", "dateTime"), xsd("2020-01-01T13:00:00+01:00", "dateTime"), false},
		{owl.Literal{Text: "<b/> ", Datatype: owl.RDFXMLLiteral}, owl.Literal{Text: "<b/>", Datatype: owl.RDFXMLLiteral}, false},
	} {
		a, errA := Parse(c.a)
		b, errB := Parse(c.b)
		if errA != nil || errB != nil || (a.Identity == b.Identity) != c.same {
			t.Errorf("%v and %v: %v, %v, want same: %v", c.a, c.b, errA, errB, c.same)
		}
	}
}

func TestIllTyped(t *testing.T) {
	for _, l := range []owl.Literal{
		xsd("1.2", "int"), xsd("", "integer"), xsd("128", "byte"), xsd("1e3", "decimal"), xsd(".", "decimal"), xsd("1/0", "rational"), xsd("0x1p2", "double"),
		xsd("Infinity", "float"), xsd("yes", "boolean"), xsd("2021-02-29", "date"), xsd("2021-02-28", "dateTime"), xsd("2021-02-28T10:00:00", "dateTimeStamp"),
		xsd("a  b", "token"), xsd("a:b", "NCName"), xsd("f", "hexBinary"),
	} {
		if _, err := Parse(l); !errors.Is(err, ErrIllTyped) {
			t.Errorf("%v: got %v", l, err)
		}
	}
}

func restrict(datatype string, facets ...owl.FacetRestriction) owl.DataRange {
	return owl.DatatypeRestriction{Datatype: owl.Datatype(owl.XSD + datatype), Facets: facets}
}

func facet(name string, value owl.Literal) owl.FacetRestriction {
	return owl.FacetRestriction{Facet: owl.IRI(owl.XSD + name), Value: value}
}

func TestSizes(t *testing.T) {
	pattern := func(source string) owl.FacetRestriction { return facet("pattern", owl.String(source)) }
	without := func(r, s owl.DataRange) owl.DataRange {
		return owl.DataIntersectionOf{r, owl.DataComplementOf{Operand: s}}
	}
	noon := xsd("2020-01-01T12:00:00Z", "dateTime")
	for _, c := range []struct {
		r    owl.DataRange
		want Size
	}{
		{owl.XSDBoolean, 2},
		{without(owl.Datatype(owl.XSD+"unsignedByte"), owl.Datatype(owl.XSD+"byte")), 128},
		{restrict("integer", facet("minExclusive", xsd("-1.5", "decimal")), facet("maxInclusive", xsd("7/3", "rational"))), 4},
		{restrict("decimal", facet("minInclusive", xsd("1/3", "rational")), facet("maxInclusive", xsd("1/3", "rational"))), 0},
		{without(owl.Datatype(owl.OWL+"real"), owl.Datatype(owl.OWL+"rational")), Infinite},
		{restrict("float", facet("minInclusive", xsd("0", "float")), facet("maxInclusive", xsd("2.8e-45", "float"))), 4},
		{restrict("string", pattern("[a-c][0-9]?")), 33},
		{restrict("string", pattern("a{1,2000}")), 2000},
		{restrict("string", pattern("a{0,65535}|b")), 65537},
		{restrict("string", pattern("(a{100}){20,30}"), facet("maxLength", xsd("2500", "integer"))), 6},
		{restrict("string", pattern(`[a-z-[aeiou]]|\$|[Kk]`)), 23},
		{restrict("string", pattern("(ab)*"), facet("maxLength", xsd("9", "integer"))), 5},
		{restrict("string", pattern("(ab)*"), facet("minLength", xsd("9", "integer"))), Infinite},
		{without(restrict("string", pattern("a|b|c d|e ")), owl.DataUnionOf{owl.Datatype(owl.XSD + "NCName"), owl.DataOneOf{owl.String("c d")}}), 1},
		{restrict("hexBinary", facet("maxLength", xsd("2", "integer"))), 1 + 256 + 65536},
		{restrict("dateTime", facet("minInclusive", noon), facet("maxInclusive", noon)), zones},
	} {
		r, err := Compile(c.r, nil)
		if err != nil {
			t.Fatal(err)
		}
		p, err := NewPartition([]*Range{r})
		if err != nil {
			t.Fatal(err)
		}
		got := Size(0)
		for cell := range p.Ranges[0].All() {
			got = got.plus(p.Sizes[cell])
		}
		if got != c.want {
			t.Errorf("%s has %d values, want %d", owl.Text(c.r), got, c.want)
		}
	}
}

func FuzzPattern(f *testing.F) {
	for _, seed := range []string{`[a-z-[aeiou]]+\d{2}`, `\p{L}|[^\s\i]`, `[`, `\`, `[\w-]`} {
		f.Add(seed, "ab12")
	}
	f.Fuzz(func(t *testing.T, source, text string) {
		r, err := Compile(restrict("string", facet("pattern", owl.String(source))), nil)
		if err != nil || len(source) > 24 {
			return
		}
		p, err := NewPartition([]*Range{r})
		if err != nil {
			return
		}
		v := textValue(texts, text, "")
		if cell, ok := p.CellOf(&v); ok && p.Ranges[0].Has(cell) != r.contains(&v) {
			t.Errorf("%q lies in the wrong cell of %q", text, source)
		}
	})
}
