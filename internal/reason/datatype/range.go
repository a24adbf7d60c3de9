package datatype

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/slice"
)

// A Range is a data range, ready to be evaluated.
type Range struct {
	contains func(*Value) bool
	marks    boundaries
}

// Contains reports whether a value is in the range.
func (r *Range) Contains(v *Value) bool { return r.contains(v) }

// boundaries are the places where membership of some range can change.
type boundaries struct {
	bounds     []Value
	enumerated []Value
	lengths    []int
	patterns   []*pattern
	languages  []string
}

func (m *boundaries) add(n boundaries) {
	m.bounds = append(m.bounds, n.bounds...)
	m.enumerated = append(m.enumerated, n.enumerated...)
	m.lengths = append(m.lengths, n.lengths...)
	m.patterns = append(m.patterns, n.patterns...)
	m.languages = append(m.languages, n.languages...)
}

// Definitions are an ontology's own datatypes.
type Definitions map[owl.Datatype]owl.DataRange

// ErrFacet says that a facet does not apply to its datatype, or has an unusable value.
var ErrFacet = errors.New("facet outside the OWL 2 datatype map")

// Compile prepares a data range.
func Compile(r owl.DataRange, defined Definitions) (*Range, error) {
	c := compiler{defined: defined}
	contains := c.compile(r)
	return &Range{contains, c.marks}, c.err
}

type compiler struct {
	defined Definitions
	within  []owl.Datatype
	marks   boundaries
	err     error
}

type predicate = func(*Value) bool

func (c *compiler) fail(err error) predicate {
	c.err = cmp.Or(c.err, err)
	return nil
}

func (c *compiler) compile(r owl.DataRange) predicate {
	switch r := r.(type) {
	case owl.Datatype:
		return c.named(r)
	case owl.DataComplementOf:
		operand := c.compile(r.Operand)
		return func(v *Value) bool { return !operand(v) }
	case owl.DataIntersectionOf:
		return every(c.each(r))
	case owl.DataUnionOf:
		operands := c.each(r)
		return func(v *Value) bool { return slices.ContainsFunc(operands, func(p predicate) bool { return p(v) }) }
	case owl.DataOneOf:
		members := map[Identity]bool{}
		for _, l := range r {
			v, err := Parse(l)
			if err != nil {
				return c.fail(describe(err, l))
			}
			members[v.Identity] = true
			c.marks.enumerated = append(c.marks.enumerated, v)
		}
		return func(v *Value) bool { return !v.sample && members[v.Identity] }
	case owl.DatatypeRestriction:
		t, ok := lookUp(r.Datatype)
		if !ok {
			return c.fail(fmt.Errorf("%w: <%s>", ErrUnknown, r.Datatype))
		}
		parts := []predicate{c.named(r.Datatype)}
		for _, f := range r.Facets {
			parts = append(parts, c.facet(t.space, f))
		}
		return every(parts)
	}
	return c.fail(ErrUnknown)
}

func (c *compiler) each(ranges []owl.DataRange) []predicate {
	return slice.Map(ranges, c.compile)
}

func every(parts []predicate) predicate {
	return func(v *Value) bool { return !slices.ContainsFunc(parts, func(p predicate) bool { return !p(v) }) }
}

func (c *compiler) named(name owl.Datatype) predicate {
	if name == owl.RDFSLiteral {
		return func(*Value) bool { return true }
	}
	t, ok := lookUp(name)
	if !ok {
		definition, ok := c.defined[name]
		if !ok || slices.Contains(c.within, name) {
			return c.fail(fmt.Errorf("%w: <%s>", ErrUnknown, name))
		}
		c.within = append(c.within, name)
		defer func() { c.within = c.within[:len(c.within)-1] }()
		return c.compile(definition)
	}
	for _, bound := range []*big.Rat{t.low, t.high} {
		if bound != nil {
			c.marks.bounds = append(c.marks.bounds, realValue(bound))
		}
	}
	if t.pattern != nil {
		c.marks.patterns = append(c.marks.patterns, t.pattern())
	}
	return t.contains
}

// facet returns a test for values of the space s.
func (c *compiler) facet(s space, f owl.FacetRestriction) predicate {
	bound, err := Parse(f.Value)
	if err != nil {
		return c.fail(describe(err, f.Value))
	}
	name := f.Facet.LocalName()
	accepts := func(order int) bool {
		return order == 0 && !strings.HasSuffix(name, "Exclusive") ||
			order > 0 && strings.HasPrefix(name, "min") || order < 0 && strings.HasPrefix(name, "max")
	}
	textual := s == texts || s == uris
	switch name {
	case "minInclusive", "minExclusive", "maxInclusive", "maxExclusive":
		if bound, ok := asBound(s, bound); ok {
			c.marks.bounds = append(c.marks.bounds, bound)
			return func(v *Value) bool { order, ok := compare(v, &bound); return ok && accepts(order) }
		}
	case "length", "minLength", "maxLength":
		if n := bound.number; (textual || s == hexBinaries || s == base64Binaries) && bound.space == reals && n.IsInt() && n.Sign() >= 0 && n.Num().BitLen() < 32 {
			length := int(n.Num().Int64())
			c.marks.lengths = append(c.marks.lengths, length)
			return func(v *Value) bool { return accepts(cmp.Compare(v.length, length)) }
		}
	case "pattern":
		if p, err := compilePattern(bound.text); textual && bound.space == texts && err == nil {
			c.marks.patterns = append(c.marks.patterns, p)
			return func(v *Value) bool { return p.matches(v.text) }
		}
	case "langRange":
		if tag := strings.ToLower(bound.text); s == texts && bound.space == texts {
			c.marks.languages = append(c.marks.languages, tag)
			return func(v *Value) bool {
				return v.language != "" && (tag == "*" || strings.HasPrefix(v.language+"-", tag+"-"))
			}
		}
	}
	return c.fail(fmt.Errorf("%w: %s %s", ErrFacet, name, owl.Text(f.Value)))
}

// asBound fits a facet's value to an ordered space. People write xsd:double[> 5] for xsd:double[> 5.0e0].
func asBound(s space, bound Value) (Value, bool) {
	switch {
	case s == doubles && bound.space == reals:
		f, _ := bound.number.Float64()
		return floatValue(s, f), true
	case s == floats && bound.space == reals:
		f, _ := bound.number.Float32()
		return floatValue(s, float64(f)), true
	}
	return bound, bound.space == s && (s == floats || s == doubles || bound.number != nil)
}

// compare orders two values of one ordered space.
func compare(v, w *Value) (order int, ok bool) {
	switch v.space {
	case reals:
		return v.number.Cmp(w.number), true
	case floats, doubles:
		return cmp.Compare(v.float, w.float), v.float == v.float && w.float == w.float
	}
	return compareInstants(v, w)
}

// A Test tells whether a literal is certainly in a data range, or certainly outside it. It may be neither.
type Test func(owl.Literal) (in, out bool)

// NewTest also takes a range with unknown datatypes. Such a datatype holds at least the literals that name it.
func NewTest(r owl.DataRange, defined Definitions) Test {
	if known, err := Compile(r, defined); err == nil {
		return func(l owl.Literal) (in, out bool) {
			v, err := Parse(l)
			in = r == owl.DataRange(owl.RDFSLiteral) || err == nil && known.contains(&v)
			return in, err == nil && !in
		}
	}
	switch r := r.(type) {
	case owl.Datatype:
		return func(l owl.Literal) (in, out bool) { return l.Datatype == r && defined[r] == nil, false }
	case owl.DataComplementOf:
		operand := NewTest(r.Operand, defined)
		return func(l owl.Literal) (in, out bool) {
			out, in = operand(l)
			return in, out
		}
	case owl.DataUnionOf:
		operands := slice.Map(r, func(operand owl.DataRange) Test { return NewTest(operand, defined) })
		return func(l owl.Literal) (in, out bool) {
			out = true
			for _, operand := range operands {
				inside, outside := operand(l)
				in, out = in || inside, out && outside
			}
			return in, out
		}
	}
	return func(owl.Literal) (in, out bool) { return false, false }
}
