package rules

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/slice"
)

// A concept is a shared class expression. The low bit negates it, so ⊔, ∀ and ≤ need no forms of their own.
type concept int32

const (
	thing   concept = 0
	nothing concept = 1
)

func (x concept) not() concept  { return x ^ 1 }
func (x concept) negated() bool { return x&1 != 0 }

type form uint8

const (
	atomic form = iota
	conjunction
	atLeast
	dataAtLeast
	defined // a lazy class: atom abbreviates filler
)

type shape struct {
	form     form
	atom     Atom
	n        int32
	role     Role
	filler   concept
	property owl.DataPropertyID
	values   rangeID
	key      string // of a conjunction's operands
}

type conceptNode struct {
	shape
	operands []concept
	// What holds and recognise returned for each sign, plus one.
	holds      [2]Literal
	recognised [2]Atom
}

// Causes for leaving out an axiom.
var (
	ErrTopData     = errors.New("owl:topDataProperty other than as a superproperty")
	ErrCardinality = errors.New("cardinality above 1,000,000,000")
)

func (c *compiler) fail(err error) { c.err = cmp.Or(c.err, err) }

func (c *compiler) node(x concept) *conceptNode { return c.concepts[x>>1] }

func (c *compiler) share(s shape, operands []concept) concept {
	x, ok := c.conceptOf[s]
	if !ok {
		x = concept(len(c.concepts) << 1)
		c.conceptOf[s] = x
		c.concepts = append(c.concepts, &conceptNode{shape: s, operands: operands})
	}
	return x
}

func (c *compiler) atomic(a Atom) concept { return c.share(shape{atom: a}, nil) }

// conjuncts returns the operands of a conjunction, or else x alone.
func (c *compiler) conjuncts(x concept) []concept {
	if n := c.node(x); n.form == conjunction && !x.negated() {
		return n.operands
	}
	return []concept{x}
}

func (c *compiler) and(xs ...concept) concept {
	var flat []concept
	for _, x := range xs {
		if x != thing {
			flat = append(flat, c.conjuncts(x)...)
		}
	}
	flat = slice.Set(flat)
	var key []byte
	for i, x := range flat {
		if x == nothing || i > 0 && flat[i-1] == x.not() {
			return nothing
		}
		key = binary.LittleEndian.AppendUint32(key, uint32(x))
	}
	switch len(flat) {
	case 0:
		return thing
	case 1:
		return flat[0]
	}
	return c.share(shape{form: conjunction, key: string(key)}, flat)
}

func (c *compiler) or(xs ...concept) concept { return c.and(slice.Map(xs, concept.not)...).not() }

func (c *compiler) atLeast(n int, r Role, filler concept) concept {
	switch {
	case n <= 0:
		return thing
	case filler == nothing:
		return nothing
	case n > 1e9:
		c.fail(ErrCardinality)
	case n > 1:
		c.simple(r)
	}
	return c.share(shape{form: atLeast, n: int32(n), role: r, filler: filler}, nil)
}

func (c *compiler) only(r Role, filler concept) concept { return c.atLeast(1, r, filler.not()).not() }

func (c *compiler) dataAtLeast(n int, p owl.DataProperty, values owl.DataRange) concept {
	switch {
	case n <= 0:
		return thing
	case n > 1e9:
		c.fail(ErrCardinality)
	}
	id, err := c.dataRange(values)
	if err != nil {
		return c.uninterpreted(n, p, values, err)
	}
	return c.share(shape{form: dataAtLeast, n: int32(n), property: c.property(p), values: id}, nil)
}

// simple notes that the axiom in hand may be used only in part: single edges are counted, and paths are not.
func (c *compiler) simple(r Role) Role {
	if c.complex.Has(r) {
		c.outside = cmp.Or(c.outside, ErrNotSimple)
	}
	return r
}

func (c *compiler) self(r Role) concept {
	return c.atomic(c.atom(Definition{Kind: Self, Role: c.simple(r) &^ 1}))
}

func (c *compiler) nominal(i owl.IndividualID) concept {
	a, ok := c.nominals[i]
	if !ok {
		a = c.atom(Definition{Kind: Nominal, N: int32(len(c.Nominals))})
		c.nominals[i] = a
		c.Nominals = append(c.Nominals, Membership{i, a.Literal()})
	}
	return c.atomic(a)
}

func (c *compiler) concept(x owl.ClassExpression) concept {
	switch x := x.(type) {
	case owl.Class:
		switch x {
		case owl.Thing:
			return thing
		case owl.Nothing:
			return nothing
		}
		return c.class(x)
	case owl.ObjectIntersectionOf:
		return c.and(slice.Map(x, c.concept)...)
	case owl.ObjectUnionOf:
		return c.or(slice.Map(x, c.concept)...)
	case owl.ObjectComplementOf:
		return c.concept(x.Operand).not()
	case owl.ObjectOneOf:
		return c.or(slice.Map(slice.Map(x, c.individual), c.nominal)...)
	case owl.ObjectSomeValuesFrom:
		return c.atLeast(1, c.role(x.Property), c.concept(x.Filler))
	case owl.ObjectAllValuesFrom:
		return c.only(c.role(x.Property), c.concept(x.Filler))
	case owl.ObjectHasValue:
		return c.atLeast(1, c.role(x.Property), c.nominal(c.individual(x.Value)))
	case owl.ObjectHasSelf:
		return c.self(c.role(x.Property))
	case owl.ObjectMinCardinality:
		return c.atLeast(x.N, c.role(x.Property), c.concept(x.Filler))
	case owl.ObjectMaxCardinality:
		return c.atLeast(min(x.N, 1e9)+1, c.role(x.Property), c.concept(x.Filler)).not()
	case owl.ObjectExactCardinality:
		return c.and(c.concept(owl.ObjectMinCardinality(x)), c.concept(owl.ObjectMaxCardinality(x)))
	case owl.DataSomeValuesFrom:
		return c.dataAtLeast(1, x.Property, x.Filler)
	case owl.DataAllValuesFrom:
		return c.dataAtLeast(1, x.Property, owl.DataComplementOf{Operand: x.Filler}).not()
	case owl.DataHasValue:
		return c.dataAtLeast(1, x.Property, owl.DataOneOf{x.Value})
	case owl.DataMinCardinality:
		return c.dataAtLeast(x.N, x.Property, x.Filler)
	case owl.DataMaxCardinality:
		return c.dataAtLeast(min(x.N, 1e9)+1, x.Property, x.Filler).not()
	case owl.DataExactCardinality:
		return c.and(c.concept(owl.DataMinCardinality(x)), c.concept(owl.DataMaxCardinality(x)))
	}
	c.fail(fmt.Errorf("unknown class expression %T", x))
	return thing
}

func idIn[E ~string, ID ~int32](c *compiler, index *owl.Index[E, ID], e E) ID {
	id, ok := index.ID(e)
	if !ok {
		c.fail(fmt.Errorf("the ontology does not mention <%s>", e))
		return 0
	}
	return id
}

func (c *compiler) individual(i owl.Individual) owl.IndividualID { return idIn(c, c.o.Individuals, i) }

func (c *compiler) role(p owl.ObjectPropertyExpression) Role {
	var r Role
	switch p.Property {
	case owl.TopObjectProperty:
		r, c.usesTop = c.top, true
	case owl.BottomObjectProperty:
		r, c.usesBottom = c.bottom, true
	default:
		r = idIn(c, c.o.ObjectProperties, p.Property).Forward()
	}
	if p.Inverse {
		return r.Inverse()
	}
	return r
}

// property gives owl:bottomDataProperty the id after the ontology's own.
func (c *compiler) property(p owl.DataProperty) owl.DataPropertyID {
	switch p {
	case owl.TopDataProperty:
		c.fail(ErrTopData)
		fallthrough
	case owl.BottomDataProperty:
		c.usesBottom = true
		return owl.DataPropertyID(c.o.DataProperties.Len())
	}
	return idIn(c, c.o.DataProperties, p)
}
