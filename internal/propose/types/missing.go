package types

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/learn"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
)

// missing is the model of missing types.
type missing struct {
	*model
	known *learn.Knowledge
	missingFit
	usage usage
}

// A missingFit is what was learned beyond the linear classifiers.
type missingFit struct {
	// Ranker gives the log odds that a class was lost, if a view is due to a total or a coarse loss. For a single
	// loss it gives those of a simulated loss against a class that the real individual is not stated to be in.
	Ranker ranker
	// Single gives, by the ranker's score, ln of the share of the real candidates that are due to a single loss.
	Single fit.Curve
	// Uneven is, by class, ln of the factor by which it is lost more often than others.
	Uneven []float64
	// Ceiling bounds that share, since a handful of gaps may well be exceptions.
	Ceiling float64
	// Coarse gives, by class and by how little real an individual looks, ln of the share of those whose types stop
	// there that have lost a subclass. The others are simply of a kind that has no class of its own.
	Coarse []fit.Curve
}

func newMissing(ctx context.Context, in *proposal.Input) (*missing, *data, error) {
	k, err := know(ctx, in)
	if err != nil {
		return nil, nil, err
	}
	d, err := newData(ctx, in, k.Reasoner, k.Graph, k.Guessed)
	if err != nil {
		return nil, nil, err
	}
	return &missing{known: k, usage: newUsage(d)}, d, nil
}

func know(ctx context.Context, in *proposal.Input) (*learn.Knowledge, error) {
	r, err := in.Reasoner(ctx)
	if err != nil {
		return nil, err
	}
	return learn.Know(ctx, r)
}

func trainMissing(ctx context.Context, in *proposal.Input) (proposal.Model, error) {
	m, d, err := newMissing(ctx, in)
	if err != nil {
		return nil, err
	}
	if m.model, err = train(ctx, d, maxExamples); err != nil {
		return nil, err
	}
	overlap := slices.ContainsFunc(m.examples, func(s subject) bool { return len(s.stated) > 1 })
	scenarios, err := eachExample(ctx, m.model, func(s *scorer, seed fit.Seed) []scenario { return s.scenarios(overlap, seed) })
	if err != nil {
		return nil, err
	}
	var rows []*row
	for _, t := range scenarios {
		for i, r := range t.rows {
			if !t.real || t.kind == singleLoss || slices.Contains(m.rejected.Row(int(t.node)), r.class) {
				rows = append(rows, &t.rows[i])
			}
		}
	}
	in.Stage("calibrating")
	calibrate := func(trees int) (rate float64, err error) {
		const ridge = 2
		prior := inputs{inScore: 1, inIncluded: 1, inSmallNamesake: 0.8}
		if m.Ranker, err = fitRanker(ctx, rows, prior, ridge, trees, fit.SeedFor(m.seed, "ranker")); err != nil {
			return 0, err
		}
		return m.calibrateSingle(ctx, scenarios)
	}
	if overlap {
		rate, err := calibrate(0)
		if err != nil {
			return nil, err
		}
		m.weighTotalLosses(scenarios, rate)
	}
	const trees = 80
	m.calibrateCoarse(scenarios)
	_, err = calibrate(trees)
	return m, err
}

// A scenario is one view of an example, real or after a simulated loss, with its candidates for one kind of loss.
type scenario struct {
	node   owl.IndividualID
	kind   loss
	real   bool
	leaves classes
	rows   []row
	// simulated is the linear log odds that a coarse view is not real. depth counts the levels that it lost past the first.
	simulated float64
	depth     int
}

// scenarios simulates each kind of loss on the subject. overlap says whether any example has several stated types.
func (s *scorer) scenarios(overlap bool, seed fit.Seed) (scenarios []scenario) {
	const maxSingles = 4
	add := func(v view, kind loss, real bool, weight float32) {
		t, rows := scenario{node: s.node, kind: kind, real: real, leaves: v.leaves}, make([]row, 0, shortlist)
		for i, class := range s.shortlist(v, shortlist) {
			held := s.types.has(class)
			if s.lossOf(v, class) != kind || real && held || !real && kind == singleLoss && !held {
				continue
			}
			// A few of the plainly wrong candidates stand for all of them.
			keep := 1.0
			if !held && i > 1 {
				keep = max(0.1, min(1, 20*s.chance(class)))
			}
			if fit.Chance(seed.At(len(scenarios)), i) < keep {
				rows = append(rows, row{s.describeMissing(v, class), weight / float32(keep), held, uint8(s.fold)})
			}
		}
		t.rows, t.simulated = slices.Clone(rows), -float64(s.score(s.linear.realOutput()))
		scenarios = append(scenarios, t)
	}
	v := s.view(&s.subject, s.stated)
	if add(s.view(&s.subject, nil), allLost, len(s.stated) == 0, 1); s.refinable(v) {
		add(v, coarseLoss, true, 1)
	}
	for depth, coarse := range s.coarsened(&s.subject, seed) {
		add(coarse, coarseLoss, false, 1)
		scenarios[len(scenarios)-1].depth = depth
	}
	if overlap {
		add(v, singleLoss, true, 1)
	}
	if singles := fit.Sample(seed, v.leaves, maxSingles); len(s.stated) > 1 {
		for _, c := range singles {
			add(s.without(&s.subject, c), singleLoss, false, float32(len(v.leaves))/float32(len(singles)))
		}
	}
	return scenarios
}

// describeMissing adds the vote of the nearest examples to a class's inputs.
func (s *scorer) describeMissing(v view, class owl.ClassID) candidate {
	c, cell := s.describe(v, class), &s.cells[class]
	voted := func(share float32) float32 { return ln((share + 0.02) / (1.1 - share)) }
	c.inputs[inNear], c.inputs[inNearTyped], c.inputs[inNearest], c.inputs[inClosest] = voted(cell.near), voted(cell.nearTyped), cell.nearest, s.search.closest()
	return c
}

// maxConfidence allows for the exceptions that no simulation shows.
const maxConfidence = 0.995

// A guess is a class with the chance that an individual is in it.
type guess struct {
	class      owl.ClassID
	confidence float64
}

// confidence returns the chance that the subject is in a class that its real view lacks.
func (m *missing) confidence(s *scorer, v view, class owl.ClassID, familiar float64) float64 {
	c := s.describeMissing(v, class)
	z := m.Ranker.logOdds(&c.inputs, s.fold)
	p := fit.Expit(z)
	switch {
	case s.cells[class].named+s.cells[class].included > 0:
		familiar = 1
	case s.linear.holders[s.linear.typeInput(class)].total() == 0:
		return 0 // nothing is known of the class
	default:
		// A handful of examples differ so much from fold to fold that chance patterns look sure.
		const handful = 4.5
		n := float64(s.linear.all(s.fold))
		p *= n * n / (n*n + handful*handful)
	}
	switch s.lossOf(v, class) {
	case allLost:
		return maxConfidence * p * familiar
	case coarseLoss:
		share := math.Inf(-1)
		for _, stop := range v.leaves {
			if curve := m.Coarse[stop]; s.above[class].has(stop) {
				// Where no example stops, nothing shows that there is a kind of its own.
				if share = max(share, curve.At(-float64(s.score(s.linear.realOutput())))); curve.X == nil {
					share = max(share, math.Log(0.5))
				}
			}
		}
		return maxConfidence * p * math.Exp(share)
	}
	// The small terms keep the ranker's order where the share is level.
	return max(min(math.Exp(m.Single.At(z)+m.Uneven[class]), m.Ceiling, 2*math.Exp(z))*(1-0.01*fit.Expit(-z/4)), 1e-6*p)
}

// guesses returns the subject's n likeliest classes but those far from a least confidence, some that are asked for,
// and the superclasses of all these, the likeliest first.
// None is known to hold, and none is less likely than one below it.
func (m *missing) guesses(s *scorer, n int, least float64, asked ...owl.ClassID) (guesses []guess) {
	v, familiar := s.view(&s.subject, s.stated), 1.0
	if len(s.stated) == 0 {
		familiar = m.usage.familiarity(s.graph, s.node)
	}
	// The ranker is costly, and hardly ever raises a linear probability by more than these factors.
	const byRule, byOthers, goodRule = 5000, 200, 0.3
	hopeless := func(c owl.ClassID) bool {
		cell, chance := &s.cells[c], s.chance(c)
		return cell.named+cell.included == 0 && (chance*byRule < least || chance*byOthers < least && max(cell.rule, cell.nearTyped) < goodRule)
	}
	listed := s.closure(append(slices.DeleteFunc(slices.Clone(s.shortlist(v, n)), hopeless), asked...), nil)
	for _, c := range slices.DeleteFunc(listed, s.types.has) {
		guesses = append(guesses, guess{c, m.confidence(s, v, c, familiar)})
	}
	for _, g := range guesses {
		for _, super := range s.above[g.class] {
			if at, ok := slices.BinarySearch(listed[:len(guesses)], super); ok {
				guesses[at].confidence = max(guesses[at].confidence, g.confidence)
			}
		}
	}
	slices.SortStableFunc(guesses, func(a, b guess) int { return cmp.Compare(b.confidence, a.confidence) })
	return guesses
}
