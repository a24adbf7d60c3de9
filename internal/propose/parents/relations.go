package parents

import (
	"cmp"
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/deadline"
	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/sparse"
)

// A relationModel guesses the relationships of a term from those of its nearest siblings. A sibling's relationship
// carries over as it is, unless the sibling's text names its target: then the term's own text must name a like one.
type relationModel struct {
	o       *owl.Ontology
	weights fit.Logistic
	// definitions holds for each term that has one the genus and the relationships that it is equivalent to.
	definitions map[term]logicalDefinition
}

type logicalDefinition struct {
	genus term
	edges []edge
}

// A relationVote is a relationship that some siblings speak for.
type relationVote struct {
	edge
	// The weighted shares of the siblings that have it as it is, and that have its like.
	same, like float32
	supporters int
	example    term
}

const nearSiblings = 8

// siblings returns the terms below a parent that are most like the one in hand, with weights that add up to less than 1.
func (f *finder) siblings(parent term, wanted func(term) bool) (near vector) {
	f.top.Reset(nearSiblings)
	offer := func(s term) {
		if s != f.term && wanted(s) && !f.Below(s, f.term) {
			f.top.Offer(s, float64(0.1+f.byName.dot(s)+f.byOpening.dot(s)/2+f.byDefinition.dot(s)/2))
		}
	}
	for _, s := range spread(f.Children[parent], 10*maxSiblings) {
		offer(s)
	}
	for _, e := range f.byName.nearest(nearNames, f.comparable) {
		if f.Below(e.id, parent) && !sparse.Has(f.Children[parent], e.id) {
			offer(e.id)
		}
	}
	near = appendBest(nil, &f.top)
	total := float32(0.05)
	for i := range near {
		near[i].weight *= near[i].weight
		total += near[i].weight
	}
	for i := range near {
		near[i].weight /= total
	}
	return near
}

// counterpart returns what the term in hand names where a sibling names a target, and whether the sibling does.
func (f *finder) counterpart(sibling, target term) (best term, named bool) {
	best, most := noTerm, float32(0)
	for _, theirs := range f.texts[sibling].mentions {
		if theirs.term != target {
			continue
		}
		named = true
		for _, own := range f.texts[f.term].mentions {
			if !own.whole || f.Isolated(own.term) && !f.Isolated(target) {
				continue
			}
			score := fit.Flag(own.cue[0] == theirs.cue[0]) + fit.Flag(own.cue[1] == theirs.cue[1]) + 2*float32(f.kernel.Pair(own.term, target))
			if score > max(most, 1) && own.inLabel == theirs.inLabel && (own.term == target || !f.Below(sibling, own.term)) {
				best, most = own.term, score
			}
		}
	}
	return best, named
}

func (f *finder) voteOnRelations(parent term, siblings vector) (votes []relationVote) {
	inherited := func(e edge) bool {
		return slices.ContainsFunc(append([]term{parent}, f.Ancestors[parent]...), func(a term) bool {
			return slices.ContainsFunc(spread(f.edges[a], maxSiblings), func(own edge) bool {
				return own.role == e.role && (own.other == e.other || f.Below(own.other, e.other))
			})
		})
	}
	for _, s := range siblings {
		for _, e := range spread(f.edges[s.id], maxSiblings) {
			like, named := f.counterpart(s.id, e.other)
			if named {
				e.other = like
			}
			if e.role&1 != 0 || e.other == noTerm || e.other == f.term || inherited(e) {
				continue
			}
			at := slices.IndexFunc(votes, func(v relationVote) bool { return v.edge == e })
			if at < 0 {
				at, votes = len(votes), append(votes, relationVote{edge: e, example: s.id})
			}
			v := &votes[at]
			v.same, v.like, v.supporters = v.same+s.weight*fit.Flag(!named), v.like+s.weight*fit.Flag(named), v.supporters+1
		}
	}
	return votes
}

func (f *finder) relationInputs(v relationVote) []float64 {
	named := func(inLabel bool) float64 {
		return float64(fit.Flag(slices.ContainsFunc(f.texts[f.term].mentions, func(m mention) bool { return m.term == v.other && m.inLabel == inLabel })))
	}
	return []float64{
		1, float64(sqrt(v.same)), float64(sqrt(v.like)), float64(log1p(v.supporters)), named(true), named(false),
		float64(f.covered(f.texts[v.other].label, ownLabel|ownSynonym|ownDefinition)),
	}
}

// trainRelations guesses the relationships of terms that have a place, as if they were new, and fits the confidence.
func (m *Model) trainRelations(ctx context.Context) (*relationModel, error) {
	const maxTerms = 2000
	r, f := &relationModel{o: m.in.Ontology, definitions: m.view.definitionsIn(m.in.Ontology)}, m.view.newFinder()
	var observations []fit.Observation
	learning := deadline.Share(ctx, quickShare)
	for _, t := range fit.Sample(fit.SeedFor(m.in.Seed, "related terms"), m.view.placeable(), maxTerms) {
		if err := ctx.Err(); err != nil {
			return nil, err
		} else if deadline.Passed(learning) {
			break
		}
		f.turnTo(t)
		parent := f.Parents[t][0]
		for _, v := range f.voteOnRelations(parent, f.siblings(parent, func(s term) bool { return max(s-t, t-s) > longestRun/2 })) {
			holds := slices.ContainsFunc(f.edges[t], func(e edge) bool { return e.role == v.role && (e.other == v.other || f.Below(e.other, v.other)) })
			observations = append(observations, fit.Observation{Inputs: f.relationInputs(v), Target: float64(fit.Flag(holds)), Weight: 1})
		}
	}
	// With few examples, a relationship that nearly all siblings share is probable and any other is not.
	r.weights = fit.FitLogistic(observations, fit.Logistic{-4, 4, 5, 0.5, 0, 0, 0}, 1)
	return r, nil
}

// definitionsIn finds the classes that are equivalent to one genus with some relationships.
func (c *corpus) definitionsIn(o *owl.Ontology) map[term]logicalDefinition {
	definitions := map[term]logicalDefinition{}
	for _, s := range o.Axioms {
		a, _ := s.Axiom.(owl.EquivalentClasses)
		for i := range len(a) * int(fit.Flag(len(a) == 2)) {
			parts, _ := a[1-i].(owl.ObjectIntersectionOf)
			d := logicalDefinition{genus: noTerm}
			for _, part := range parts {
				if e, ok := c.edgeOf(o, part); ok {
					d.edges = append(d.edges, e)
				} else {
					d.genus = c.termIn(o, part)
				}
			}
			if t := c.termIn(o, a[i]); t != noTerm && d.genus != noTerm && len(d.edges) == len(parts)-1 {
				definitions[t] = d
			}
		}
	}
	return definitions
}

// A relationGuess is a relationship or a logical definition.
type relationGuess struct {
	axiom      owl.Axiom
	expression owl.ClassExpression
	confidence float64
	sign       *proposal.Sign
}

// guess returns what is probable for a term under a parent: the relationships, most confident first, and a definition.
func (r *relationModel) guess(f *finder, t, parent term) (guesses []relationGuess) {
	f.turnTo(t)
	siblings, confidences := f.siblings(parent, func(term) bool { return true }), map[edge]float64{}
	class := func(t term) owl.Class { return r.o.Classes.At(owl.ClassID(t)) }
	sign := func(supporters int, outcome string, example term) *proposal.Sign {
		return &proposal.Sign{Condition: proposal.Say("as for %s", class(example)), Members: supporters, Such: len(siblings), Cases: "nearest siblings", Outcome: outcome}
	}
	for _, v := range f.voteOnRelations(parent, siblings) {
		if confidence := r.weights.Probability(f.relationInputs(v)); confidence >= probable {
			confidences[v.edge] = confidence
			x := v.expression(r.o)
			guesses = append(guesses, relationGuess{owl.SubClassOf{Sub: class(t), Super: x}, x, confidence, sign(v.supporters, "have such a relationship", v.example)})
		}
	}
	slices.SortStableFunc(guesses, func(a, b relationGuess) int { return cmp.Compare(b.confidence, a.confidence) })

	// Each defined sibling gives a definition, with the term's own targets in place of those that the sibling names.
	type definitionVote struct {
		relationGuess
		share float64
	}
	var votes []definitionVote
	for _, s := range siblings {
		d, defined := r.definitions[s.id]
		if !defined || d.genus != parent && !f.Below(parent, d.genus) {
			continue
		}
		parts, least := owl.ObjectIntersectionOf{class(d.genus)}, -1.0
		for _, e := range d.edges {
			if like, named := f.counterpart(s.id, e.other); named && like != e.other {
				if e.other = like; least < 0 || confidences[e] < least {
					least = confidences[e]
				}
			}
			if e.other != noTerm {
				parts = append(parts, e.expression(r.o))
			}
		}
		if least <= 0 { // with no target of its own it would be the sibling
			continue
		}
		x := owl.CanonicalClass(parts)
		at := slices.IndexFunc(votes, func(v definitionVote) bool { return owl.Text(v.expression) == owl.Text(x) })
		if at < 0 {
			at, votes = len(votes), append(votes, definitionVote{relationGuess{owl.EquivalentClasses{class(t), x}, x, least, sign(0, "are defined in this way", s.id)}, 0})
		}
		votes[at].share += float64(s.weight)
		votes[at].sign.Members++
	}
	for _, v := range votes {
		if v.share > probable {
			v.confidence *= v.share
			guesses = append(guesses, v.relationGuess)
		}
	}
	return guesses
}
