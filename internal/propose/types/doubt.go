package types

import (
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/owl"
)

// doubt returns the chance that a class is wrong for the subject, which has some stated types.
func (w *wrong) doubt(s *scorer, c owl.ClassID, stated classes) float64 {
	// Without a class to put in its place, a type is at most this doubtful, however unlike the other members its
	// individual is. The same holds for a class without other examples. A replacement counts in full from fairChance, and a
	// less likely one by the square of its share of that.
	const unsupported, fairChance = 0.2, 0.5
	subject := s.subject
	subject.stated = stated
	v := s.without(&subject, c)
	if v.known.has(c) {
		return 0
	}
	s.shortlist(v, shortlist)
	x := w.describe(s, v, c).inputs
	p := fit.Expit(w.logRatio(&x, s.fold) + w.Priors[w.group(s)])
	if x[inSize] == 0 {
		return p * unsupported
	}
	support := min(1, max(x.conflict(), s.replaceable(v, c))/fairChance)
	return p * max(unsupported, support*support)
}

// replaceable returns the chance of the likeliest class that could have been stated in place of one, in the view of
// the last shortlist. It needs a proof from the links, or a rule that is about as good as the best for the stated class.
func (s *scorer) replaceable(v view, c owl.ClassID) (chance float64) {
	stated := s.closure(v.leaves, nil)
	replaces := func(other owl.ClassID) bool { return s.inUse.has(other) && !s.related(other, c) && !stated.has(other) }
	if slices.ContainsFunc(v.known, func(proved owl.ClassID) bool { return replaces(proved) && s.apart(proved, c) }) {
		return 1
	}
	for _, g := range s.rivals {
		if !replaces(g.class) {
			continue
		}
		own, theirs := float64(s.cells[c].rule), float64(s.cells[g.class].rule)
		rivalChance := min(g.confidence, 2*theirs, (1-own)/(2-own-theirs))
		if !s.apart(g.class, c) { // it may hold beside the stated class, so it counts only as far as that lacks a rule
			rivalChance *= 1 - own
		}
		chance = max(chance, rivalChance)
	}
	return chance
}

// doubts returns the chance that each stated type of the subject is wrong. One wrong type makes the right ones
// beside it look odd, so these are also tried without the doubtful one that fits the features least.
func (w *wrong) doubts(s *scorer) []float64 {
	const doubtful = 0.05
	const explainedAway = 0.97 // one mistake also misleads through the types that it makes the neighbours have
	doubts, worst, least := make([]float64, len(s.stated)), -1, math.Inf(1)
	for i, c := range s.stated {
		doubts[i] = w.doubt(s, c, s.stated)
		if fits := float64(s.featureScore(c)) - fit.Logit(min(doubts[i], 0.9999)); doubts[i] > doubtful && fits < least {
			worst, least = i, fits
		}
	}
	for i, c := range s.stated {
		if worst >= 0 && i != worst && doubts[i] > doubtful {
			doubts[i] = min(doubts[i], w.doubt(s, c, slices.Delete(slices.Clone(s.stated), worst, worst+1))) * (1 - explainedAway*doubts[worst])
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

// confidence lowers a doubt that exceeds the share of mistakes that is possible among the types that are as doubtful.
// That share runs low, since real mistakes mislead the classifiers and simulated ones do not, so it takes their
// geometric mean.
func (w *wrong) confidence(doubt float64) float64 {
	return maxConfidence * min(doubt, math.Sqrt(doubt*math.Exp(w.Ceiling.At(fit.Logit(doubt)))))
}
