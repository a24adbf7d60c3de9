package rules

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason/datatype"
	"github.com/ontokern/ontokern/internal/slice"
)

// Unused is an axiom that the rules do not capture whole, because it is not OWL 2 DL.
type Unused struct {
	Axiom owl.AxiomID
	Cause error
	// Partly says that the rules hold some of its consequences.
	Partly bool

	demands []demand // nil if the axiom cannot be tested on a model
}

// A demand is a part of an axiom, as a test of one element of a model.
type demand struct {
	of    owl.IndividualID
	holds func(*evaluator, Element) bool
}

// everyone is the subject of a demand on all elements.
const everyone owl.IndividualID = -1

// leaveOutIfFailed ends the work on one axiom.
func (c *compiler) leaveOutIfFailed(id owl.AxiomID) {
	if c.err != nil {
		c.Unused = append(c.Unused, Unused{Axiom: id, Cause: c.err})
	} else if c.demands != nil {
		c.Unused = append(c.Unused, Unused{id, c.outside, true, c.demands})
	}
	c.err, c.outside, c.demands = nil, nil, nil
}

// leaveOutIrregular applies each irregular chain to named individuals alone.
func (c *compiler) leaveOutIrregular() {
	for _, ch := range c.irregular {
		c.followLater(append(slices.Clip(ch.path), ch.super)...)
		implied := func(e *evaluator, x Element) bool {
			ends := []Element{x}
			for _, step := range ch.path {
				ends = e.targets(step, ends...)
			}
			return common(ends, e.targets(ch.super, x)) == len(ends)
		}
		a, isChain := c.o.Axioms[ch.axiom].Axiom.(owl.SubPropertyChainOf)
		if isChain {
			c.safeRule(chainAsRule(a))
		}
		c.Unused = append(c.Unused, Unused{ch.axiom, ErrIrregular, isChain, []demand{{everyone, implied}}})
	}
}

// demand records that the axiom in hand makes x true, if the rules for that are weaker than x.
func (c *compiler) demand(of owl.IndividualID, x concept) {
	if c.inexact(x) != nil {
		c.demands = append(c.demands, demand{of, c.test(x, map[concept]test{})})
	}
}

func (c *compiler) demandDisjoint(r, s Role) {
	c.followLater(r, s)
	c.demands = append(c.demands, demand{everyone, func(e *evaluator, x Element) bool { return common(e.targets(r, x), e.targets(s, x)) == 0 }})
}

// demandNoPair records a key that holds, at least, where one element alone comes under it.
func (c *compiler) demandNoPair(key Atom) {
	c.demands = append(c.demands, demand{everyone, func(e *evaluator, x Element) bool {
		if e.Has(x, key) {
			e.keyed[key]++
		}
		return e.keyed[key] < 2
	}})
}

// inexact returns why the rules for x say less than x, or nil. A least number of neighbours, or a loop, can be
// demanded of any role: only an upper bound needs a simple one.
func (c *compiler) inexact(x concept) error {
	if c.outside == nil {
		return nil
	}
	switch n := c.node(x); n.form {
	case atomic:
		if d := c.Atoms[n.atom]; d.Kind == Self && x.negated() && c.complex.Has(d.Role) {
			return ErrNotSimple
		}
		return c.unknown[x&^1].cause
	case conjunction:
		return cmp.Or(slice.Map(n.operands, func(operand concept) error { return c.inexact(operand ^ x&1) })...)
	case atLeast:
		if x.negated() && n.n > 1 && c.complex.Has(n.role) {
			return ErrNotSimple
		}
		return c.inexact(n.filler ^ x&1)
	}
	return nil
}

// An unknownRange is a restriction ≥n property.values whose range is outside the datatype map.
type unknownRange struct {
	n        int
	property owl.DataPropertyID
	values   datatype.Test
	cause    error
}

// uninterpreted stands a new class in for a restriction to an unknown range. It implies that there are n values.
func (c *compiler) uninterpreted(n int, p owl.DataProperty, values owl.DataRange, cause error) concept {
	key := fmt.Sprint(n, " ", p, " ", owl.Text(values))
	x, ok := c.unknownOf[key]
	if property := c.property(p); !ok && c.err == nil {
		a := c.fresh()
		x = c.atomic(a)
		c.unknownOf[key], c.unknown[x] = x, unknownRange{n, property, datatype.NewTest(values, c.datatypes), cause}
		c.require([]Atom{a}, c.dataAtLeast(n, p, owl.RDFSLiteral))
	}
	c.outside = cmp.Or(c.outside, cause)
	return x
}
