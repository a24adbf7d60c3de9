package types

import (
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/learn/feature"
	"github.com/ontokern/ontokern/internal/owl"
)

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
		// A rule is evidence only as far as it beats the class's share of everyone.
		share := float64(s.linear.size(g.class, s.fold) / (s.linear.all(s.fold) + 1))
		gain := max(0, theirs-share) / (1 - share)
		// A neighbour's wrong type can mislead the linear classifier, but seldom both a rule and the nearest examples.
		agreed := gain * float64(s.cells[g.class].nearTyped)
		rivalChance := min(max(g.confidence, agreed*agreed), 2*gain, (1-own)/(2-own-theirs))
		if !s.apart(g.class, c) { // it may hold beside the stated class, so it counts only as far as that lacks a rule
			rivalChance *= 1 - own
		}
		if rivalChance > chance {
			chance = max(chance, rivalChance*s.distinction(g.class, c))
		}
	}
	return chance
}

// distinction is 1 if the subject has a feature that is at least twice as common in a rival as in a class, and falls to
// 0 where none is more common. Without such a feature, the subject differs from the class only in what it lacks.
func (s *scorer) distinction(rival, c owl.ClassID) (best float64) {
	const prior = 2 // members that have each feature as often as anyone does
	l, fold := s.linear, s.fold
	frequency := func(id feature.ID, class owl.ClassID) float64 {
		n := prior * float32(l.holders[id][fold]) / (l.all(fold) + 1)
		if shared, _ := l.sharedBy(int(id), class); shared != nil {
			n += float32(shared[fold])
		}
		return float64(n / (l.size(class, fold) + prior))
	}
	for i := 0; i < len(s.features) && best < 1; i++ {
		best = max(best, frequency(s.features[i], rival)/(frequency(s.features[i], c)+1e-9)-1)
	}
	return min(best, 1)
}

// conflicting is [scorer.oddType] for a class and for those above it that are not known, whose members are more.
func (s *scorer) conflicting(v view, c owl.ClassID) (odd owl.ClassID, lift float32) {
	odd, lift = s.oddType(v, c)
	for _, super := range s.above[c] {
		if v.known.has(super) {
			continue
		}
		if other, own := s.oddType(v, super); own < lift {
			odd, lift = other, own
		}
	}
	return odd, lift
}

// likelier returns the narrowest class that probably holds in place of one of the subject's, with its chance. There
// is none where the type is simply one too many.
func (s *scorer) likelier(wrong owl.ClassID) (best owl.ClassID, chance float64) {
	const least = 0.4
	const fromLinks = 0.95 // the chance of a class that the links prove, since they too are wrong at times
	v := s.without(&s.subject, wrong)
	s.shortlist(v, shortlist)
	options, stated := slices.Clone(s.rivals), s.closure(v.leaves, nil)
	for _, c := range v.known {
		options = append(options, guess{c, fromLinks})
	}
	// The options come likeliest first, and then those that the links prove. A class that is never stated comes last.
	slices.SortStableFunc(options, func(a, b guess) int { return int(fit.Flag(s.inUse.has(b.class)) - fit.Flag(s.inUse.has(a.class))) })
	best = noClass
	for _, o := range options {
		narrower := best == noClass || s.above[o.class].has(best) && s.inUse.has(o.class)
		if o.confidence >= least && narrower && !s.related(o.class, wrong) && !stated.has(o.class) && s.names[o.class] != nil && s.apart(o.class, wrong) {
			best, chance = o.class, o.confidence
		}
	}
	return best, chance
}

// apart reports whether two classes share few of their members, so that one can stand in place of the other.
func (s *scorer) apart(a, b owl.ClassID) bool {
	const few = 0.2
	l, fold := s.linear, s.fold
	shared, _ := l.sharedBy(l.typeInput(a), b)
	return shared == nil || float32(shared[fold]) <= few*min(l.size(a, fold), l.size(b, fold))
}
