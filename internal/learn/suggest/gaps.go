package suggest

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// This file answers: of the aside, open or bare individuals that look like a target's settled ones, what share is
// short of a type? A Course with no subclass may have lost GraduateCourse, or be a plain course.
//
// Scores are cut into strata wherever the share of such individuals changes. A stratum with n settled and k
// unsettled individuals has one of four explanations, weighed by how likely each makes k:
//
//	common: all k lack a type, at the rate at which types are missing all over the ontology;
//	own:    all k lack a type, at a rate of this class's own;
//	kind:   they are a kind of their own, apart from as many as the common rate accounts for;
//	none:   the class is complete, so that k is 0.

// A stratum is a range of scores.
type stratum struct {
	from float64
	// unsettled is k, and settled is n. Of the settled, exposed would be unsettled had they lost one type.
	unsettled, settled, exposed float64
	// overflow marks a stratum whose unsettled are few beside those with lower scores, and may be their tail.
	overflow bool
	// lacking is the share of the unsettled that is short of a type.
	lacking float64
}

type strata []stratum

func (s strata) lacking(score float64) float64 {
	at := len(s) - 1
	for at > 0 && score < s[at].from {
		at--
	}
	return s[at].lacking
}

// minSplit is the likelihood-ratio statistic that a cut needs. Chance reaches it about once in fifty.
const minSplit = 11.0

// stratify cuts the scores of the examples of one standing, beside the settled ones.
func stratify(examples []example, of standing) strata {
	sorted := slices.DeleteFunc(slices.Clone(examples), func(e example) bool {
		switch {
		case e.standing == of:
			return false
		case of == aside:
			return !e.exposed[aside]
		case of == open:
			return e.standing > outside
		}
		return e.standing <= outside && !e.exposed[bare]
	})
	slices.SortStableFunc(sorted, func(a, b example) int { return cmp.Compare(a.score, b.score) })
	s := split(sorted, of, math.Inf(-1))
	below := 0.0
	for i := range s {
		s[i].overflow = below > s[i].unsettled
		below += s[i].unsettled
	}
	return s
}

func split(sorted []example, of standing, from float64) strata {
	whole, total := stratum{from: from}, 0.0
	for _, e := range sorted {
		if e.standing == of {
			whole.unsettled += e.weight
			total++
			continue
		}
		whole.settled += e.weight
		if e.exposed[of] || of == bare {
			whole.exposed += e.weight
		}
	}
	fit := func(k, n float64) float64 { return xLogX(k) + xLogX(n-k) - xLogX(n) }
	n, below, best, at := float64(len(sorted)), 0.0, minSplit, 0
	for i := 1; i < len(sorted); i++ {
		if sorted[i-1].standing == of {
			below++
		}
		if sorted[i].score > sorted[i-1].score {
			if gain := 2 * (fit(below, float64(i)) + fit(total-below, n-float64(i)) - fit(total, n)); gain > best {
				best, at = gain, i
			}
		}
	}
	if at == 0 {
		return strata{whole}
	}
	return append(split(sorted[:at], of, from), split(sorted[at:], of, (sorted[at-1].score+sorted[at].score)/2)...)
}

func xLogX(x float64) float64 {
	if x <= 0 {
		return 0
	}
	return x * math.Log(x)
}

// commonRates are the values that the common rate of missing types may have.
var commonRates = [...]float64{0.003, 0.02, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.97}

// rates hold the log of a weight for each of commonRates.
type rates [len(commonRates)]float64

// priorRates favour low rates among typed individuals. Any share of the individuals may be bare.
func priorRates(of standing) (r rates) {
	for i, rate := range commonRates {
		if of != bare {
			r[i] = 2 * math.Log(1-rate)
		}
	}
	return r
}

// steadiness says how closely a class's rate keeps to the common one: as if seen in so many individuals.
const steadiness = 40

// maxOdds bounds how many individuals that lack a type one settled individual can vouch for.
const maxOdds = 30

// explain returns the likelihood of the stratum at a common rate, and the share that then lacks a type.
func (s stratum) explain(of standing, rate float64) (likelihood, lacking float64) {
	common, own, kind, none, kindShape := 0.5, 0.2, 0.2, 0.4, 1.0
	switch {
	case of == bare:
		common, own, kind = 0.6, 0.35, 0.05
	case s.overflow || of == aside:
		common, own, kind = 0.5, 0.1, 0.6
	}
	if s.overflow && of != bare {
		kindShape = 3
	}
	if s.unsettled > 0 {
		none = 0
	}
	common *= betaNegativeBinomial(s.unsettled, s.exposed, steadiness*rate, steadiness*(1-rate))
	own *= betaNegativeBinomial(s.unsettled, s.settled, 1, 3)
	kind *= betaNegativeBinomial(s.unsettled, s.settled, 1, kindShape)
	accounted := min(1, rate/(1-rate)*s.exposed/max(s.unsettled, 1))
	likelihood = common + own + kind + 1e-300
	return likelihood + none, (common + own + kind*accounted) / likelihood
}

// betaNegativeBinomial is the chance of k failures beside n successes, if the rate of failure is Beta(a, b).
func betaNegativeBinomial(k, n, a, b float64) float64 {
	n = max(n, 0.1)
	g := func(x float64) float64 {
		y, _ := math.Lgamma(x)
		return y
	}
	return math.Exp(g(n+k) - g(n) - g(k+1) + g(a+k) + g(b+n) - g(a+b+k+n) - g(a) - g(b) + g(a+b))
}

// observe weighs the rates by the strata of one target, as one of so many that share their individuals.
func (r *rates) observe(s strata, of standing, siblings int) {
	for _, stratum := range s {
		for i, rate := range commonRates {
			likelihood, _ := stratum.explain(of, rate)
			r[i] += math.Log(likelihood) / float64(siblings)
		}
	}
}

// settle gives each stratum the share that lacks a type, averaged over the rates.
func (r *rates) settle(s strata, of standing) {
	total := floats.LogSumExp(r[:])
	for j := range s {
		for i, rate := range commonRates {
			_, lacking := s[j].explain(of, rate)
			s[j].lacking += math.Exp(r[i]-total) * lacking
		}
		s[j].lacking = min(s[j].lacking, maxOdds*(s[j].settled+0.3)/s[j].unsettled)
	}
}
