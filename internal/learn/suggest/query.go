package suggest

import (
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/learn"
	"github.com/ontokern/ontokern/internal/learn/committee"
	"github.com/ontokern/ontokern/internal/learn/feature"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
)

// A part is a subexpression of a query, in terms of not, and, and "at least n".
type part struct {
	expression owl.ClassExpression
	in, out    feature.Individuals // by proof
	operands   []*part
	// target stands for a named class, or for a restriction, whose links or values may be missing.
	target *target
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

// An Inquiry guesses who is in a class expression, from the guesses about its parts.
type Inquiry struct {
	*Scores
	whole *part
}

// Inquire learns the classes, and the restrictions in an expression.
func Inquire(ctx context.Context, k *learn.Knowledge, c owl.ClassExpression, options Options) (*Inquiry, error) {
	m, err := prepare(ctx, k, options)
	if err != nil {
		return nil, err
	}
	var parts []*part
	q := &Inquiry{whole: parse(c, &parts)}
	expressions := make([]owl.ClassExpression, len(parts))
	for i, p := range parts {
		expressions[i] = p.expression
	}
	proved, _, err := committee.Entailed(ctx, k, expressions)
	if err != nil {
		return nil, err
	}
	var restrictions []*target
	for i, p := range parts {
		p.in, p.out = proved[i].In, proved[i].Out
		switch e := p.expression.(type) {
		case owl.ObjectIntersectionOf, owl.ObjectComplementOf, owl.ObjectOneOf:
		case owl.Class:
			if id, ok := k.Ontology.Classes.ID(e); ok {
				p.target = m.byClass[id]
			}
		default:
			column := reason.Column{Yes: p.in, No: p.out}
			p.target = &target{class: noClass, expression: e, Column: column, telling: telling(k.Graph, e)}
			restrictions = append(restrictions, p.target)
		}
	}
	if err := m.learn(ctx, restrictions); err != nil {
		return nil, err
	}
	q.Scores, err = m.Score(ctx, nil)
	return q, err
}

func telling(g *feature.Graph, c owl.ClassExpression) map[owl.IRI]bool {
	properties := map[owl.IRI]bool{}
	owl.Entities(c, func(e owl.Entity) {
		switch e.Kind {
		case owl.DataPropertyKind:
			properties[e.IRI] = true
		case owl.ObjectPropertyKind:
			for _, p := range g.Related(owl.ObjectProperty(e.IRI)) {
				properties[owl.IRI(p)] = true
			}
		}
	})
	return properties
}

// givesAway reports whether a feature rests on the very links or values that a restriction asks for.
func (m *Model) givesAway(t *target, id feature.ID) (found bool) {
	if t.telling == nil {
		return false
	}
	f := m.space.Feature(id)
	if f.End == nil {
		return t.telling[f.Word.In]
	}
	owl.Entities(f.Expression(), func(e owl.Entity) { found = found || t.telling[e.IRI] })
	return found
}

// A ground is a guess that an answer rests on.
type ground struct {
	target     *target
	individual owl.IndividualID
	against    bool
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

func (q *Inquiry) opinion(scorer *Scorer, p *part, u owl.IndividualID) opinion {
	switch {
	case p.in.Has(u):
		return opinion{low: 1, high: 1}
	case p.out.Has(u):
		return opinion{}
	}
	switch e := p.expression.(type) {
	case owl.ObjectComplementOf:
		o := q.opinion(scorer, p.operands[0], u)
		return opinion{1 - o.high, 1 - o.low, o.contra, o.pro}
	case owl.ObjectIntersectionOf:
		all := opinion{low: 1, high: 1}
		for _, operand := range p.operands {
			o := q.opinion(scorer, operand, u)
			if all.low, all.pro = all.low*o.low, joined(all.pro, o.pro); o.high < all.high {
				all.high, all.contra = o.high, o.contra
			}
		}
		return all
	case owl.ObjectSomeValuesFrom:
		return q.restriction(scorer, p, u, 1, e.Property)
	case owl.ObjectMinCardinality:
		return q.restriction(scorer, p, u, e.N, e.Property)
	}
	return q.learned(scorer, p.target, u)
}

// restriction adds the chance that n known fillers are in the filler to the chance that links are missing.
func (q *Inquiry) restriction(scorer *Scorer, p *part, u owl.IndividualID, n int, property owl.ObjectPropertyExpression) opinion {
	whole := q.learned(scorer, p.target, u)
	role, ok := q.Graph.Role(property)
	fillers := q.Graph.Fillers(u, role)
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
		o := q.opinion(scorer, p.operands[0], v)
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

// learned returns what a target's machine, or a class that is apart from it, says about u.
func (q *Inquiry) learned(scorer *Scorer, t *target, u owl.IndividualID) opinion {
	if t == nil {
		return opinion{high: 1}
	}
	o := opinion{pro: []ground{{t, u, false}}, contra: []ground{{t, u, true}}}
	apart, isApart := q.apartClass(t, u)
	switch {
	case isApart:
		o.high = float64(q.Graph.Members[apart].Common(t.Yes)+1) / float64(q.sizes[apart]+2)
		return o
	case t.class == noClass:
		o.low = scorer.given(t, u)
	default:
		o.low = q.Cell(u, t.class).Confidence
	}
	o.high = max(o.low, negligible)
	if slices.ContainsFunc(t.lineage(), func(step *target) bool { return !step.speaks && !step.Yes.Has(u) }) {
		o.high = 1
	}
	return o
}

// apartClass returns the largest of u's classes that is apart from a target.
func (m *Model) apartClass(t *target, u owl.IndividualID) (largest owl.ClassID, ok bool) {
	for _, c := range m.Graph.Types(u) {
		if t.apart.Has(c) && (!ok || m.sizes[c] > m.sizes[largest]) {
			largest, ok = c, true
		}
	}
	return largest, ok
}

// A Guess is a suggested answer for one individual.
type Guess struct {
	Individual owl.IndividualID
	Member     bool
	Confidence float64
	Grounds    []Ground
}

// A Ground is a guess about the individual, or about one that it links to, with the evidence for it.
type Ground struct {
	Individual owl.IndividualID
	Signs      []*Sign
}

// Guesses returns the likelier answer for each of some individuals, where its confidence reaches a least one.
// Each ground gets up to limit signs.
func (q *Inquiry) Guesses(ctx context.Context, individuals []owl.IndividualID, minConfidence float64, limit int) ([]Guess, error) {
	var guesses []Guess
	var keys [][]signKey
	scorer := q.NewScorer()
	for _, u := range individuals {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		o := q.opinion(scorer, q.whole, u)
		guess, grounds := Guess{Individual: u, Member: true, Confidence: o.low}, o.pro
		if 1-o.high > o.low {
			guess, grounds = Guess{Individual: u, Confidence: 1 - o.high}, o.contra
		}
		if guess.Confidence <= 0 || guess.Confidence < minConfidence {
			continue
		}
		for _, g := range grounds {
			guess.Grounds = append(guess.Grounds, Ground{Individual: g.individual})
			if g.against {
				keys = append(keys, scorer.counterKeys(g.target, g.individual, limit))
			} else {
				keys = append(keys, scorer.signKeys(g.target, g.individual, limit))
			}
		}
		guesses = append(guesses, guess)
	}
	signs, err := q.count(ctx, keys)
	if err != nil {
		return nil, err
	}
	for _, guess := range guesses {
		for i := range guess.Grounds {
			guess.Grounds[i].Signs, signs = signs[0], signs[1:]
		}
	}
	return guesses, nil
}

// Nearest is [Model.Nearest] for the expression.
func (q *Inquiry) Nearest(u owl.IndividualID, n int) (members, others []Neighbour) {
	return q.nearest(u, q.whole.in, q.whole.out, n)
}
