package match

import (
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/match/lexical"
)

// overlaps returns for each term how rare namesakes are in its branch, beside the branches in which namesakes lie. It is
// the logarithm of the ratio of the two shares, and never above 0.
func (m *matcher) overlaps() slotTable[float64] {
	const prior, tolerated = 8, 0.5 // terms' worth of the branch above; the share of the usual that costs nothing
	result := newSlotTable[float64](m.union)
	above, sizes := make([][]termID, len(m.terms)), make([]float64, len(m.terms))
	for t := range m.terms {
		if len(m.terms[t].names) > 0 {
			above[t] = m.ancestors(termID(t), maxAncestors)
		}
		for _, a := range above[t] {
			sizes[a]++
		}
	}
	for source := range int32(len(m.inputs)) {
		anchored := func(t int) float64 {
			return fit.Indicator(slices.ContainsFunc(m.namesakePartners[t], func(p termID) bool { return m.terms[p].source == source }))
		}
		counts, all, hits := make([]float64, len(m.terms)), make([]float64, len(m.inputs)), make([]float64, len(m.inputs))
		for t, term := range m.terms {
			for _, a := range above[t] {
				counts[a] += anchored(t)
			}
			all[term.source], hits[term.source] = all[term.source]+fit.Indicator(len(term.names) > 0), hits[term.source]+anchored(t)
		}
		shares, usual := make([]float64, len(m.terms)), make([]float64, len(m.inputs))
		for t, term := range m.terms {
			shares[t] = (hits[term.source] + 1) / (all[term.source] + 1)
			for _, a := range slices.Backward(above[t]) { // from the top down, and without the term itself
				shares[t] = (counts[a] - anchored(t) + prior*shares[t]) / (sizes[a] - 1 + prior)
			}
			usual[term.source] += anchored(t) * shares[t] / max(1, hits[term.source])
		}
		const least = 0.01
		for t, term := range m.terms {
			if usual[term.source] > 0 {
				*result.at(slot{termID(t), source}) = math.Log(min(1, least+shares[t]/(tolerated*usual[term.source])))
			}
		}
	}
	return result
}

// otherKind reports whether the unpaired head of a term's name is the name of a class above it, such as "cell", which
// both ontologies have, while the other term is not under that class.
func (m *matcher) otherKind(t termID, head lexical.Word, other termID) bool {
	isUnder := func(t termID) bool {
		return slices.ContainsFunc(m.ancestors(t, maxAncestors), func(a termID) bool {
			return len(m.terms[a].names) > 0 && slices.Equal(m.lexicon.Words(m.terms[a].firstName), []lexical.Word{head}) && len(m.partners[a]) > 0
		})
	}
	return head >= 0 && len(m.terms[other].parents) > 0 && isUnder(t) && !isUnder(other)
}
