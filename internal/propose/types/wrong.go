package types

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/sparse"
)

// The mistakes. All but the last put a wrong class in place of a right one.
const (
	siblingMistake  = iota // a class with the same parent
	confusedMistake        // a class whose members look alike
	commonMistake          // a class as often as it is stated
	randomMistake          // any class in use
	extraMistake           // a class as often as it is stated, beside the right ones
	mistakes
)

// A wrongFit is what was learned about wrong types beyond the linear classifiers.
type wrongFit struct {
	// Confused lists, by class, the others that its members are most often taken for.
	Confused [][]owl.ClassID
	// Rankers give the log odds of each kind of mistake against a stated type, and Mix the share of each kind.
	Rankers [mistakes]ranker
	Mix     [mistakes]float64
	// Priors are the log odds that a type is wrong, for the individuals with up to each of Degrees links, and the rest.
	Priors  []float64
	Degrees []int
	// Ceiling gives, by those log odds, ln of the share of the stated types that mistakes can account for.
	Ceiling fit.Curve
}

// A planted row is a stated type, or a mistake that was put in its place.
type planted struct {
	row
	mistake, group int
}

func (w *wrong) fit(ctx context.Context) error {
	w.groupByDegree()
	if err := w.findConfusions(ctx); err != nil {
		return err
	}
	all, err := eachExample(ctx, w.model, w.plant)
	if err != nil {
		return err
	}
	w.in.Stage("calibrating")
	// The real mistakes among the stated types hide those that are like them, so each round counts a type only as far
	// as the round before trusts it.
	const rounds = 3
	weighted := make([]row, len(all))
	for round := range rounds {
		for i, p := range all {
			if weighted[i] = p.row; round > 0 && !p.positive {
				weighted[i].weight *= float32(fit.Expit(-w.logRatio(&p.inputs, int(p.fold)) - w.Priors[p.group]))
			}
		}
		if err := w.fitRankers(ctx, all, weighted); err != nil {
			return err
		}
		w.fitMix(all)
		w.fitPriors(all)
	}
	w.fitCeiling(all)
	return nil
}

func (w *wrong) fitRankers(ctx context.Context, all []planted, weighted []row) error {
	w.Mix = [mistakes]float64{}
	// Trees would learn to expect the real mistakes among the stated types, so these rankers have none.
	fitOn := func(prior inputs, ridge float64, uses func(mistake int) bool) (ranker, error) {
		var rows []*row
		for i, p := range all {
			if !p.positive || uses(p.mistake) {
				rows = append(rows, &weighted[i])
			}
		}
		return fitRanker(ctx, rows, prior, ridge, 0, fit.SeedFor(w.seed, "ranker"))
	}
	// What all kinds of mistake have in common is learned first, and each kind departs from it as far as its data demand.
	const commonRidge, ownRidge = 2, 30
	common, err := fitOn(inputs{inSurprise: -0.7, inLead: -0.3, inShare: -0.3, inTypeLift: -0.5, inExcluded: 3}, commonRidge, func(int) bool { return true })
	if err != nil {
		return err
	}
	var prior inputs
	for _, part := range common {
		for i, weight := range part.Weights {
			prior[i] += weight / float32(len(common))
		}
	}
	prior[inOne] -= ln(mistakes)
	for mistake := range mistakes {
		if mistake == randomMistake || slices.ContainsFunc(all, func(p planted) bool { return p.positive && p.mistake == mistake }) {
			w.Mix[mistake] = 1
		}
		if w.Rankers[mistake], err = fitOn(prior, ownRidge, func(made int) bool { return made == mistake }); err != nil {
			return err
		}
	}
	return nil
}

// findConfusions sums, over the members of each class, the linear probabilities of the other classes, and divides
// these by their sizes.
func (w *wrong) findConfusions(ctx context.Context) error {
	const kept = 10
	type confusion struct {
		right owl.ClassID
		guess
	}
	found, err := eachExample(ctx, w.model, func(s *scorer, seed fit.Seed) (found []confusion) {
		right, ok := pick(seed, s.stated)
		for _, c := range s.shortlist(s.without(&s.subject, right), shortlist) {
			if ok && w.mistakable(s, right, c) {
				found = append(found, confusion{right, guess{c, s.chance(c)}})
			}
		}
		return found
	})
	byClass := sparse.Gather(len(w.first), func(add func(owl.ClassID, guess)) {
		for _, c := range found {
			add(c.right, c.guess)
		}
	})
	w.Confused = make([][]owl.ClassID, len(w.first))
	sums := make([]float64, len(w.first))
	var best sparse.Top[owl.ClassID]
	for right := range w.Confused {
		for _, g := range byClass.Row(right) {
			sums[g.class] += g.confidence
		}
		best.Reset(kept)
		for _, g := range byClass.Row(right) {
			if sums[g.class] > 0 {
				best.Offer(g.class, sums[g.class]/(w.linear.holders[w.linear.typeInput(g.class)].total()+1))
				sums[g.class] = 0
			}
		}
		for _, c := range best.Best() {
			w.Confused[right] = append(w.Confused[right], c.Item)
		}
	}
	return err
}

// mistakable reports whether a class would be a mistake in place of one of the subject's.
func (w *wrong) mistakable(s *scorer, right, c owl.ClassID) bool {
	return w.inUse.has(c) && !s.types.has(c) && !w.related(c, right)
}

// plant returns some of the subject's stated types, and a mistake of each kind for each of them.
func (w *wrong) plant(s *scorer, seed fit.Seed) (rows []planted) {
	const maxTypes, maxConfused, tries = 3, 5, 6
	tested := fit.Sample(seed, s.stated, maxTypes)
	var v view
	look := func(at view) {
		if v.known == nil || !slices.Equal(at.known, v.known) || !slices.Equal(at.leaves, v.leaves) {
			v = at
			s.shortlist(v, shortlist)
		}
	}
	add := func(c owl.ClassID, mistake int, mistaken bool) {
		r := row{w.describe(s, v, c), float32(len(s.stated)) / float32(len(tested)), mistaken, uint8(s.fold)}
		rows = append(rows, planted{r, mistake, w.group(s)})
	}
	draw := func(mistake int, right owl.ClassID, pool []owl.ClassID) {
		for try := range tries {
			if c, ok := pick(seed.At(int(right)).At(mistake).At(try), pool); ok && w.mistakable(s, right, c) {
				add(c, mistake, true)
				return
			}
		}
	}
	for _, right := range tested {
		if look(s.without(&s.subject, right)); !v.known.has(right) {
			add(right, 0, false)
		}
		// A mistake leaves the subclasses of the right type stated.
		look(s.view(&s.subject, slices.DeleteFunc(slices.Clone(s.stated), func(c owl.ClassID) bool { return c == right })))
		if parent, ok := pick(seed.At(int(right)), w.leaves(w.above[right])); ok {
			draw(siblingMistake, right, w.children[parent])
		}
		draw(confusedMistake, right, w.Confused[right][:min(maxConfused, len(w.Confused[right]))])
		draw(commonMistake, right, w.stated.Items())
		draw(randomMistake, right, w.inUse)
	}
	for _, right := range tested {
		look(s.view(&s.subject, s.stated))
		draw(extraMistake, right, w.stated.Items())
	}
	return rows
}

// describe adds to a class's inputs whether the likely classes are often taken for it, how near its members are,
// and the conflicts of its superclasses.
func (w *wrong) describe(s *scorer, v view, class owl.ClassID) candidate {
	c, chance := s.describe(v, class), 0.003
	for _, rival := range s.rivals {
		if rank := slices.Index(w.Confused[rival.class], class); rank >= 0 {
			chance += rival.confidence / float64(rank+3)
		}
	}
	_, lift := s.conflicting(v, class)
	c.inputs[inConfused], c.inputs[inAffinity], c.inputs[inTypeLift] = ln(float32(chance)), ln(s.search.affinity(class)), ln(lift)
	return c
}

// conflict is near 1 where the links rule a class out, or another type hardly ever goes with it.
func (x *inputs) conflict() float64 {
	return max(-math.Expm1(float64(x[inTypeLift])), float64(x[inExcluded]))
}

// familiar is near 1 where enough is known of a class to say that the subject is unlike its members, since being rare
// must not be enough. The class needs some examples, or it or one above it must be easy to tell, or else the subject
// must have many links and be further from the few members than from anyone.
func (x *inputs) familiar() float64 {
	const someExamples, fullSurprise, least, perDistance, someLinks = 10, 2, 0.1, 3, 21
	known := max(fit.Expit(2*(float64(x[inSize])-math.Log(someExamples))), least-float64(x[inSurprise])/fullSurprise)
	if links := math.Expm1(float64(x[inLinks])); x[inSize] > 0 {
		known = max(known, -perDistance*float64(x[inAffinity])*links/(links+someLinks))
	}
	return min(1, known)
}

// ratios returns how much likelier each kind of mistake makes a candidate's inputs than a stated type does.
func (w *wrong) ratios(x *inputs, fold int) (ratios [mistakes]float64) {
	// A type is doubted for evidence of another class, and not for a mere lack of evidence.
	const evidencePower = 0.6
	conflict := x.conflict()
	evidence, known := max(conflict, math.Exp(float64(x[inEvidence]))), max(conflict, x.familiar())
	for mistake, r := range w.Rankers {
		ratios[mistake] = math.Exp(min(r.logOdds(x, fold), 30)) * math.Pow(evidence, evidencePower) * known
	}
	return ratios
}

// logRatio is that of the mixture of mistakes.
func (w *wrong) logRatio(x *inputs, fold int) float64 {
	ratios := w.ratios(x, fold)
	return math.Log(floats.Dot(ratios[:], w.Mix[:]))
}
