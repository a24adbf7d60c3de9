package types

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/owl"
)

// A judgement is the odds that a stated type is wrong if the others are right, and the share of that chance which the
// evidence for another class supports.
type judgement struct{ odds, support float64 }

// judge weighs one of some types that the subject is taken to have.
func (w *wrong) judge(s *scorer, c owl.ClassID, stated classes) judgement {
	// Without a class to put in its place, a type is at most this doubtful, however unlike the other members its
	// individual is. The same holds for a class without other examples. A replacement counts in full from fairChance, and a
	// less likely one by the square of its share of that.
	const unsupported, fairChance = 0.2, 0.5
	subject := s.subject
	subject.stated = stated
	v := s.without(&subject, c)
	if v.known.has(c) {
		return judgement{}
	}
	s.shortlist(v, shortlist)
	x := w.describe(s, v, c).inputs
	j := judgement{math.Exp(w.logRatio(&x, s.fold) + w.Priors[w.group(s)]), unsupported}
	j.odds *= math.Pow(furtherRate, float64(w.repeats(s.node, c)))
	if x[inSize] > 0 {
		support := min(1, max(x.conflict(), s.replaceable(v, c))/fairChance)
		j.support = max(unsupported, support*support)
	}
	return j
}

// repeats counts the further names of an individual that a type is stated under, since it is wrong only if the mistake
// was made again for each. It stops at a few, as many are mostly copies.
func (d *data) repeats(node owl.IndividualID, c owl.ClassID) int {
	const most = 2
	n := 0
	for _, stated := range d.stated.Row(int(node)) {
		n += int(fit.Flag(stated == c))
	}
	return min(n-1, len(d.graph.Names(node))-1, most)
}

// doubts returns the chance that each stated type of the subject is wrong. One wrong type makes the right ones
// beside it look odd. So the types share the chance that there is a mistake, and the most goes to the one that has a
// replacement and fits the features least. The others are then judged again without that one.
func (w *wrong) doubts(s *scorer) []float64 {
	const doubtful = 0.05
	const secondMistake = 0.1 // the first also misleads through the types that it makes the neighbours have
	n := len(s.stated)
	judgements, shares, doubts, odds := make([]judgement, n), make([]float64, n), make([]float64, n), 0.0
	for i, c := range s.stated {
		j := w.judge(s, c, s.stated)
		misfit := fit.Expit(-float64(s.featureScore(c)))
		judgements[i], shares[i], odds = j, j.odds*j.support*misfit*misfit, odds+j.odds
	}
	if floats.Sum(shares) == 0 {
		return doubts
	}
	floats.Scale(w.chance(odds)/floats.Sum(shares), shares)
	worst := floats.MaxIdx(shares)
	for i, c := range s.stated {
		if doubts[i] = shares[i] * judgements[i].support; i != worst && shares[worst] > doubtful && judgements[i].odds > doubtful {
			j := w.judge(s, c, slices.Delete(slices.Clone(s.stated), worst, worst+1))
			doubts[i] += shares[worst] * secondMistake * w.chance(j.odds) * j.support
		}
	}
	// A type that follows from another is wrong only if that one is.
	for i, c := range s.stated {
		for k, below := range s.stated {
			if s.above[below].has(c) {
				doubts[i] = min(doubts[i], doubts[k])
			}
		}
	}
	return doubts
}

// chance turns the odds of a mistake into a probability, and lowers one that exceeds the share of mistakes that is
// possible among the types with these odds. That share runs low, since real mistakes mislead the classifiers and
// simulated ones do not, so it takes their geometric mean.
func (w *wrong) chance(odds float64) float64 {
	p := odds / (1 + odds)
	return min(p, math.Sqrt(p*math.Exp(w.Ceiling.At(math.Log(odds)))))
}
