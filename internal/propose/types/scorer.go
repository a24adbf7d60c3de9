package types

import (
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/lanes"
	"github.com/ontokern/ontokern/internal/learn/feature"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/sparse"
)

// The inputs of the rankers, for one class and one view. A rule says that those with an input are in the class;
// its precision is counted on the examples of the other folds.
const (
	inRegression   = iota // the logistic regression on the others, from which the trees start
	inScore               // the linear log odds
	inFeatureScore        // the same without the known types
	inLead                // over the best class that is neither above nor below it
	inShare               // ln of its probability, as a share of its own and of all such rivals'
	inRival               // that best rival's log odds
	inRule                // log odds of the best rule on a feature
	inSecondRule
	inRivalRule
	inVotes     // ln of the mean precision of the rules, weighted to those on rare features
	inTypeRule  // log odds of the best rule on a known type
	inTypeLift  // ln of the least factor by which a known type changes the class's frequency
	inNear      // log odds of its share in the vote of the nearest examples
	inNearTyped // the same, with more weight on those that have the known types
	inNearest   // the cosine of its nearest member, as a share of the greatest
	inClosest   // that greatest cosine
	inAffinity  // ln of [search.affinity]
	inSize      // ln of the number of its examples
	inTypical   // the mean probability that its members get
	inSurprise  // the least [scorer.surprise] of it and of its superclasses
	inAbove     // the least log odds of a superclass that is not known
	inBelow     // the greatest log odds of a subclass
	inFeatures  // ln of the number of features
	inLinks     // ln of the number of links
	inTypes     // ln of the number of stated types
	inNamesake
	inSmallNamesake // that, where the class has few examples
	inIncluded      // ln of its share of the schema's hints
	inExcluded      // the links rule it out
	inConfused      // ln of the chance of the classes that are often taken for it
	inEvidence      // ln of the chance that the best rival holds and it does not
	inCoarse
	inSingle
	inOne
	width
)

type inputs [width]float32

// A candidate is a class with the rankers' inputs.
type candidate struct {
	class  owl.ClassID
	inputs inputs
}

// A cell gathers what an individual's inputs say about one output.
type cell struct {
	reached                   bool
	features, types           float32 // the sums of weights
	rule, secondRule, votes   float32
	typeRule, included, named float32
	near, nearTyped, nearest  float32
}

// A scorer describes the candidates of one individual at a time. Each goroutine needs its own.
type scorer struct {
	*model
	subject
	walker     *feature.Walker
	search     *search
	summed     bool
	cells      []cell // by output
	reached    []int32
	votes      float32 // the sum of the voters' weights
	inclusions []inclusion
	top        sparse.Top[owl.ClassID]
	listed     []owl.ClassID
	// rivals are the likeliest classes of the last shortlist, with their linear probabilities.
	rivals []guess
	named  classes
}

func (m *model) newScorer() *scorer {
	return &scorer{model: m, subject: subject{node: -1}, walker: m.space.NewWalker(), search: m.index.newSearch(), cells: make([]cell, len(m.linear.biases))}
}

func (s *scorer) cell(output int32) *cell {
	c := &s.cells[output]
	if !c.reached {
		c.reached, s.reached = true, append(s.reached, output)
	}
	return c
}

// turnTo makes an individual the subject.
func (s *scorer) turnTo(u owl.IndividualID) {
	if u = s.graph.Node(u); u == s.node {
		return
	}
	if at, ok := slices.BinarySearchFunc(s.examples, u, func(e subject, u owl.IndividualID) int { return int(e.node - u) }); ok {
		s.subject = s.examples[at]
	} else {
		s.subject = s.data.subject(u, s.walker.Vector(u, nil))
	}
	s.named, s.inclusions, s.summed = s.namesakes(u), s.data.inclusions(u), false
}

// sum adds up what the subject's features, hints and nearest examples say about each output.
func (s *scorer) sum() {
	for _, output := range s.reached {
		s.cells[output] = cell{}
	}
	s.reached, s.votes, s.summed = s.reached[:0], 0, true
	l, fold := s.linear, s.fold
	x := scale(len(s.features))
	for place, id := range s.features {
		start, end := l.outputs.Span(s.ahead(place))
		lanes.Prefetch(l.weights[start:end])
		lanes.Prefetch(l.shared[start:end])
		lanes.Prefetch(l.outputs.Items()[start:end])
		start, end = l.outputs.Span(int(id))
		weights, shared, holders := l.weights[start:end], l.shared[start:end], float32(l.holders[id][fold])
		each, say := 1/(holders+1.5), 1/float32(math.Sqrt(float64(holders+2)))
		s.votes += say * min(holders, 1)
		for k, output := range l.outputs.Row(int(id)) {
			if weights[k][fold] == 0 {
				continue
			}
			c, precision := s.cell(output), float32(shared[k][fold])*each
			c.features, c.votes = c.features+x*weights[k][fold], c.votes+say*precision
			if precision > c.secondRule {
				c.rule, c.secondRule = max(c.rule, precision), min(c.rule, precision)
			}
		}
	}
	for _, output := range l.outputs.Row(l.constant()) {
		s.cell(output)
	}
	for _, c := range s.closure(s.named, nil) {
		s.cell(int32(c)).named = 1
	}
	s.include()
	s.search.compare(&s.subject)
	closest := s.search.closest()
	s.search.vote(nil, func(class owl.ClassID, share, cosine float32) {
		c := s.cell(int32(class))
		c.near, c.nearest = c.near+share, max(c.nearest, cosine/closest)
	})
}

// include shares 1 among the classes that the schema means the individual's properties for. Each further
// property that is meant for a class, or for one above it, multiplies its share.
func (s *scorer) include() {
	const factor = 8
	var all classes
	for _, i := range s.inclusions {
		all = append(all, i.classes...)
	}
	all = slice.Set(all)
	total, shares := 1.0, make([]float64, len(all))
	for at, c := range all {
		shares[at] = 1
		for _, i := range s.inclusions {
			if i.classes.has(c) || slices.ContainsFunc(s.above[c], i.classes.has) {
				shares[at] = min(shares[at]*factor, math.MaxFloat32)
			}
		}
		total += shares[at]
	}
	for at, c := range all {
		for _, class := range s.closure(classes{c}, nil) {
			s.cell(int32(class)).included += float32(shares[at] / total)
		}
	}
}

// look adds the known types of a view to the scores.
func (s *scorer) look(v view) {
	if !s.summed {
		s.sum()
	}
	l, fold := s.linear, s.fold
	for _, output := range s.reached {
		c := &s.cells[output]
		c.types, c.typeRule, c.nearTyped = 0, 0, c.near*fit.Flag(len(v.known) == 0)
	}
	if len(v.known) > 0 {
		s.search.vote(v.known, func(c owl.ClassID, share, _ float32) { s.cells[c].nearTyped += share })
	}
	x := typeScale * scale(len(v.known))
	for _, stop := range v.leaves {
		start, _ := l.outputs.Span(l.stopInput(stop))
		for k, output := range l.outputs.Row(l.stopInput(stop)) {
			if w := l.weights[start+k][fold]; w != 0 {
				s.cell(output).types += typeScale * w
			}
		}
	}
	for _, known := range v.known {
		start, _ := l.outputs.Span(l.typeInput(known))
		each := 1 / (l.size(known, fold) + 1.5)
		for k, output := range l.outputs.Row(l.typeInput(known)) {
			if w := l.weights[start+k][fold]; w != 0 {
				c := s.cell(output)
				c.types, c.typeRule = c.types+x*w, max(c.typeRule, float32(l.shared[start+k][fold])*each)
			}
		}
	}
}

// score returns the linear log odds of an output in the view that was last looked at.
func (s *scorer) score(output int32) float32 {
	return s.linear.biases[output][s.fold] + s.cells[output].features + s.cells[output].types
}

// featureScore returns the linear log odds of a class from the features alone.
func (s *scorer) featureScore(c owl.ClassID) float32 {
	return s.linear.biases[c][s.fold] + s.cells[c].features
}

func (s *scorer) chance(c owl.ClassID) float64 { return fit.Expit(float64(s.score(int32(c)))) }

// shortlist is the number of candidates that the rankers see. More find rare answers, and take longer.
const shortlist = 16

// shortlist looks at a view, and returns up to n of the likeliest classes that it lacks, valid until the next call.
// A list that is longer than usual is filled up with the largest classes.
func (s *scorer) shortlist(v view, n int) []owl.ClassID {
	const hinted, ruled, near = 8, 2, 4 // what a hint, a rule and a near member are worth at most, in log odds, for a place on the list
	s.look(v)
	s.top.Reset(n)
	offer := func(c owl.ClassID, score float64) {
		if score > s.top.Bar() && !v.known.has(c) && !s.fromLinks.Excludes(s.node, c) {
			s.top.Offer(c, score)
		}
	}
	for _, output := range s.reached {
		c, cell := owl.ClassID(output), &s.cells[output]
		if output != s.linear.realOutput() && (n > shortlist || cell.named+cell.included+cell.near > 0 || s.linear.size(c, s.fold) > 0) {
			offer(c, float64(s.score(output)+hinted*max(cell.named, cell.included)+ruled*cell.rule+near*cell.nearest*cell.nearest))
		}
	}
	for i := 0; n > shortlist && i < len(s.bySize) && math.IsInf(s.top.Bar(), -1); i++ {
		if c := s.bySize[i]; !s.cells[c].reached {
			offer(c, -1e9)
		}
	}
	s.listed, s.rivals = s.listed[:0], s.rivals[:0]
	for i, c := range s.top.Best() {
		if s.listed = append(s.listed, c.Item); i < shortlist {
			s.rivals = append(s.rivals, guess{c.Item, s.chance(c.Item)})
		}
	}
	return s.listed
}

// typical returns the mean probability that the members of a class get from their features.
func (s *scorer) typical(c owl.ClassID) float32 {
	return s.linear.recalled[c][s.fold] / (s.linear.size(c, s.fold) + 1)
}

// surprise is far below 0 where a class's members are easy to tell, and the subject is unlike them.
func (s *scorer) surprise(c owl.ClassID) float32 {
	return s.typical(c) * max(-7, min(0, s.score(int32(c)), s.featureScore(c)))
}

// oddType returns the known type that a class goes with least, and the factor by which it changes the class's frequency.
func (s *scorer) oddType(v view, c owl.ClassID) (odd owl.ClassID, lift float32) {
	l, fold := s.linear, s.fold
	odd, lift = noClass, 1
	for _, known := range v.known {
		expected := l.size(c, fold) * l.size(known, fold) / (l.all(fold) + 1)
		// A class that a full row lacks may just be too little correlated.
		shared := expected * fit.Flag(len(l.outputs.Row(l.typeInput(known))) > l.widest)
		if counts, _ := l.sharedBy(l.typeInput(known), c); counts != nil {
			shared = float32(counts[fold])
		}
		if own := (shared + 0.5) / (expected + 0.5); odd == noClass || own < lift {
			odd, lift = known, own
		}
	}
	return odd, lift
}

func ln(x float32) float32 { return float32(math.Log(float64(x))) }

// odds returns the log odds of a precision, kept finite.
func odds(p float32) float32 { return ln((p + 0.002) / (1.002 - p)) }

// describe returns the inputs of a class in the view of the last shortlist.
func (s *scorer) describe(v view, class owl.ClassID) candidate {
	const floor, fewExamples, unhinted = -12, 30, 0.125
	const namesakeScale = 2.5 // so that a few namesakes outweigh the ranker's ridge
	var x inputs
	cell, kind := &s.cells[class], s.lossOf(v, class)
	score, size := max(floor, s.score(int32(class))), s.linear.size(class, s.fold)
	var rivals, best, rivalRule float32
	x[inRival], x[inBelow], x[inSurprise] = floor, floor, s.surprise(class)
	for _, other := range s.rivals {
		switch theirs := s.score(int32(other.class)); {
		case s.above[other.class].has(class):
			x[inBelow] = max(x[inBelow], theirs)
		case other.class != class && !s.above[class].has(other.class) && (kind != coarseLoss || s.lossOf(v, other.class) == kind):
			rivals, best = rivals+float32(other.confidence), max(best, float32(other.confidence))
			x[inRival], rivalRule = max(x[inRival], theirs), max(rivalRule, s.cells[other.class].rule)
		}
	}
	for _, super := range s.above[class] {
		if !v.known.has(super) {
			x[inAbove], x[inSurprise] = min(x[inAbove], s.score(int32(super))), min(x[inSurprise], s.surprise(super))
		}
	}
	own := float32(fit.Expit(float64(score)))
	_, lift := s.oddType(v, class)
	x[inScore], x[inFeatureScore], x[inLead], x[inShare] = score, max(floor, s.featureScore(class)), score-x[inRival], ln(own/(own+rivals))
	x[inRule], x[inSecondRule], x[inRivalRule], x[inTypeRule] = odds(cell.rule), odds(cell.secondRule), odds(rivalRule), odds(cell.typeRule)
	x[inVotes], x[inTypeLift], x[inEvidence] = ln(0.001+cell.votes/(s.votes+0.01)), ln(lift), ln(0.01+min(1, rivals, 1.5*best, 2*rivalRule)*(1-own))
	x[inSize], x[inTypical] = ln(size+1), s.typical(class)
	x[inFeatures], x[inLinks], x[inTypes] = ln(float32(len(s.features)+1)), ln(float32(s.graph.Degree(s.node)+1)), ln(float32(len(v.leaves)+1))
	x[inNamesake], x[inSmallNamesake] = cell.named, namesakeScale*cell.named/(1+size*size/(fewExamples*fewExamples))
	if len(s.inclusions) > 0 {
		x[inIncluded] = odds(min(cell.included, 0.9)) - odds(unhinted)
	}
	x[inExcluded] = fit.Flag(s.fromLinks.Excludes(s.node, class))
	x[inCoarse], x[inSingle], x[inOne] = fit.Flag(kind == coarseLoss), fit.Flag(kind == singleLoss), 1
	return candidate{class, x}
}
