package types

import (
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/learn/committee"
	"github.com/ontokern/ontokern/internal/learn/feature"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
)

// A part is a subexpression of a query, in terms of not, and, and "at least n".
type part struct {
	expression  owl.ClassExpression
	proved      reason.Column
	operands    []*part
	restriction *restriction // nil unless it is one
}

// parse lists an expression's parts, and returns the whole.
func parse(c owl.ClassExpression, parts *[]*part) *part {
	not := func(c owl.ClassExpression) owl.ClassExpression { return owl.ObjectComplementOf{Operand: c} }
	atLeast := func(n int, p owl.ObjectPropertyExpression, filler owl.ClassExpression) owl.ClassExpression {
		return owl.ObjectMinCardinality{N: n, Property: p, Filler: filler}
	}
	var operands []owl.ClassExpression
	switch e := c.(type) {
	case owl.ObjectUnionOf:
		for _, operand := range e {
			operands = append(operands, not(operand))
		}
		return parse(not(owl.ObjectIntersectionOf(operands)), parts)
	case owl.ObjectAllValuesFrom:
		return parse(not(atLeast(1, e.Property, not(e.Filler))), parts)
	case owl.ObjectMaxCardinality:
		return parse(not(atLeast(e.N+1, e.Property, e.Filler)), parts)
	case owl.ObjectExactCardinality:
		return parse(owl.ObjectIntersectionOf{atLeast(e.N, e.Property, e.Filler), not(atLeast(e.N+1, e.Property, e.Filler))}, parts)
	case owl.ObjectSomeValuesFrom:
		operands = append(operands, e.Filler)
	case owl.ObjectMinCardinality:
		operands = append(operands, e.Filler)
	case owl.ObjectIntersectionOf:
		operands = e
	case owl.ObjectComplementOf:
		operands = append(operands, e.Operand)
	}
	p := &part{expression: c}
	for _, operand := range operands {
		p.operands = append(p.operands, parse(operand, parts))
	}
	*parts = append(*parts, p)
	return p
}

// An inquiry guesses who is in a class expression, from the guesses about its parts. It serves one goroutine.
type inquiry struct {
	*missing
	scorer *scorer
	whole  *part
	// opinions holds the opinions on the fillers of restrictions, which many individuals may share.
	opinions map[partOf]opinion
}

type partOf struct {
	part       *part
	individual owl.IndividualID
}

// inquire proves what it can of each part of an expression, and learns its restrictions.
func inquire(ctx context.Context, m *missing, x owl.ClassExpression) (*inquiry, error) {
	var parts []*part
	q := &inquiry{m, m.newScorer(), parse(x, &parts), map[partOf]opinion{}}
	expressions := make([]owl.ClassExpression, len(parts))
	for i, p := range parts {
		expressions[i] = p.expression
	}
	proved, _, err := committee.Entailed(ctx, m.known, expressions)
	for i := 0; i < len(parts) && err == nil; i++ {
		p := parts[i]
		switch p.proved = (reason.Column{Yes: proved[i].In, No: proved[i].Out}); p.expression.(type) {
		case owl.ObjectIntersectionOf, owl.ObjectComplementOf, owl.ObjectOneOf, owl.Class:
		default:
			p.restriction, err = learnRestriction(ctx, m.data, p.expression, p.proved.Yes)
		}
	}
	return q, err
}

// A ground is a guess that an answer rests on: a claim, or else a feature that tells about a restriction.
type ground struct {
	claim
	restriction *restriction
	feature     feature.ID
}

// An opinion bounds the chance of membership. It is (0, 1) where nothing was learned.
type opinion struct {
	low, high float64
	// pro are the grounds of low, and contra those of high.
	pro, contra []ground
}

// maxGrounds bounds the grounds that an answer names.
const maxGrounds = 3

func joined(a, b []ground) []ground {
	return slices.Concat(a, b)[:min(len(a)+len(b), maxGrounds)]
}

func (q *inquiry) opinion(p *part, u owl.IndividualID) opinion {
	switch {
	case p.proved.Yes.Has(u):
		return opinion{low: 1, high: 1}
	case p.proved.No.Has(u):
		return opinion{}
	}
	switch e := p.expression.(type) {
	case owl.ObjectComplementOf:
		o := q.opinion(p.operands[0], u)
		return opinion{1 - o.high, 1 - o.low, o.contra, o.pro}
	case owl.ObjectIntersectionOf:
		all := opinion{low: 1, high: 1}
		for _, operand := range p.operands {
			o := q.opinion(operand, u)
			if all.low, all.pro = all.low*o.low, joined(all.pro, o.pro); o.high < all.high {
				all.high, all.contra = o.high, o.contra
			}
		}
		return all
	case owl.ObjectSomeValuesFrom:
		return q.atLeast(p, u, 1, e.Property)
	case owl.ObjectMinCardinality:
		return q.atLeast(p, u, e.N, e.Property)
	case owl.Class:
		if c, ok := q.graph.Ontology.Classes.ID(e); ok {
			return q.ofClass(c, u)
		}
	}
	if p.restriction == nil {
		return opinion{high: 1}
	}
	return p.restriction.opinion(u)
}

func (q *inquiry) ofFiller(p *part, u owl.IndividualID) opinion {
	o, ok := q.opinions[partOf{p, u}]
	if !ok {
		o = q.opinion(p, u)
		q.opinions[partOf{p, u}] = o
	}
	return o
}

// atLeast adds the chance that n known fillers are in the filler to the chance that links are missing.
func (q *inquiry) atLeast(p *part, u owl.IndividualID, n int, property owl.ObjectPropertyExpression) opinion {
	whole := p.restriction.opinion(u)
	role, ok := q.graph.Role(property)
	fillers := q.graph.Fillers(u, role)
	if !ok || n < 1 || len(fillers) < n {
		return whole
	}
	// low[i] and high[i] are the chances that just i fillers are in, with n standing for more too.
	low, high := make([]float64, n+1), make([]float64, n+1)
	low[0], high[0] = 1, 1
	include := func(chances []float64, p float64) {
		for i := n - 1; i >= 0; i-- {
			chances[i+1] += chances[i] * p
			chances[i] *= 1 - p
		}
	}
	var pro []ground
	for _, v := range fillers {
		o := q.ofFiller(p.operands[0], v)
		include(low, o.low)
		if include(high, o.high); o.low >= 0.5 {
			pro = joined(pro, o.pro)
		}
	}
	if low[n] > whole.low {
		// Different names need not be different individuals, so even proved fillers give no certainty.
		whole.low, whole.pro = min(low[n], 0.99), pro
	}
	whole.high = 1 - (1-whole.high)*(1-high[n])
	return whole
}

// ofClass gives the confidence that suggestions have. Nothing speaks against a class that has hardly any examples.
func (q *inquiry) ofClass(class owl.ClassID, u owl.IndividualID) (o opinion) {
	s, c := q.scorer, q.first[class]
	s.turnTo(u)
	for _, g := range q.guesses(s, shortlist, negligible, c) {
		if g.class == c {
			o.low = g.confidence
		}
	}
	rival, _ := s.likelier(c)
	o.pro = []ground{{claim: claim{individual: u, class: class}}}
	o.contra = []ground{{claim: claim{individual: u, class: class, against: true, rival: rival}}}
	if o.high = max(o.low, negligible); q.graph.Size(c) < 2 {
		o.high = 1
	}
	return o
}
