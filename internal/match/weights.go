package match

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/ontokern/ontokern/internal/fit"
)

// fitWeights fits the weights to the input, starting from the prior.
//
// A term with a namesake has its partner, so its best other candidate is a near miss: it shows what a term without any
// partner finds. The best candidates of the other terms are a mixture of such misses and of true pairs. Expectation
// maximisation takes as true their excess over the near misses, so the odds fall where most terms have no partner.
func (m *matcher) fitWeights() {
	const (
		rounds = 8
		// ridge holds the weights near the prior, which small inputs then keep. A verdict outweighs several guesses.
		ridge, verdictWeight, namesakeWeight = 30, 5, 2
		// A term with a partner resembles that partner's neighbours too, and so has about twice the near misses of one without.
		missRate = 0.5
		// fewAnchors is added to the number of terms with a namesake, so that a few say little.
		fewAnchors = 20
	)
	found, misses, free, anchored := m.bestCandidates()
	var fixed []fit.Observation
	for _, c := range m.candidates {
		if c.status == Rejected || c.status == Confirmed && c.likeness > 0 {
			fixed = append(fixed, fit.Observation{Inputs: slices.Clone(c.evidence[:]), Target: fit.Indicator(c.status == Confirmed), Weight: verdictWeight})
		} else if slices.Contains(m.namesakePartners[c.a], c.b) {
			fixed = append(fixed, fit.Observation{Inputs: slices.Clone(c.evidence[:]), Target: m.weights.Probability(c.evidence[:]), Weight: namesakeWeight})
		}
	}
	for range rounds {
		// The misses are known twice, by the near misses and by the present chances, and each counts half.
		observations, partnerless := slices.Clone(fixed), free
		for _, x := range found {
			p := m.weights.Probability(x)
			observations = append(observations, fit.Observation{Inputs: x, Target: 1, Weight: p}, fit.Observation{Inputs: x, Weight: (1 - p) / 2})
			partnerless -= p
		}
		for _, x := range misses {
			observations = append(observations, fit.Observation{Inputs: x, Weight: missRate * max(0, partnerless) / (anchored + fewAnchors) / 2})
		}
		m.weights = fit.FitLogistic(observations, prior[:], ridge)
	}
	for i := range m.candidates {
		// An excess over the near misses can be a habit of naming too, so the fit raises no pair that is not a namesake.
		c := &m.candidates[i]
		if fitted := floats.Dot(m.weights, c.evidence[:]); c.Same || fitted < c.logOdds {
			c.logOdds = fitted
		}
	}
}

// bestCandidates returns the evidence for the best candidate of each term without a namesake, and for the near miss of each
// term with one, and counts both kinds of term. Only a candidate without a namesake counts.
func (m *matcher) bestCandidates() (found, misses [][]float64, free, anchored float64) {
	hasNamesake := func(s slot) bool {
		return slices.ContainsFunc(m.namesakePartners[s.term], func(p termID) bool { return m.terms[p].source == s.source })
	}
	leads := m.leads(func(c *candidate) bool { return !slices.Contains(m.namesakePartners[c.a], c.b) })
	bests := newSlotTable[int](m.union) // a candidate's place plus one
	for i := range m.candidates {
		c := &m.candidates[i]
		for end, s := range m.slots(c.pair) {
			if b := bests.at(s); c.status == Candidate && !hasNamesake(m.slots(c.pair)[1-end]) && (*b == 0 || c.likeness > m.candidates[*b-1].likeness) {
				*b = i + 1
			}
		}
	}
	for t, term := range m.terms {
		for source := range int32(len(m.inputs)) {
			s := slot{termID(t), source}
			if source == term.source || !term.matchable || len(term.names) == 0 {
				continue
			}
			i := *bests.at(s) - 1
			if anchored, free = anchored+fit.Indicator(hasNamesake(s)), free+fit.Indicator(!hasNamesake(s)); i < 0 {
				continue
			}
			x := m.candidates[i].evidence
			if !hasNamesake(s) {
				found = append(found, x[:])
				continue
			}
			x[byLead] = max(-maxLead, min(leads[i], maxLead)) // as it would be without the partner
			misses = append(misses, x[:])
		}
	}
	return found, misses, free, anchored
}
