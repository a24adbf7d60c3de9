package similarity

import (
	"math"

	"github.com/ontokern/ontokern/internal/hierarchy"
)

// CorpusInformation returns IC(t) = −ln(n(t)/N) for each term. n(t) counts the entities at or below t, given their
// closures, and N those in t's namespace. A term that no entity has counts as if one had it.
func CorpusInformation(g *hierarchy.Graph, closures [][]hierarchy.Term) []float64 {
	counts, totals, last := make([]float64, g.Len()), make([]float64, g.Len()), make([]int, g.Len())
	for entity, closure := range closures {
		for _, t := range closure {
			counts[t]++
			if branch := g.Branch(t); last[branch] <= entity {
				last[branch] = entity + 1
				totals[branch]++
			}
		}
	}
	for t, count := range counts {
		counts[t] = math.Log(max(1, totals[g.Branch(hierarchy.Term(t))]) / max(1, count))
	}
	return counts
}

// IntrinsicInformation returns IC(t) = 1 − ln(descendants of t, itself included)/ln(terms in t's namespace).
func IntrinsicInformation(g *hierarchy.Graph) []float64 {
	counts, totals := make([]float64, g.Len()), make([]float64, g.Len())
	for _, t := range g.Live() {
		totals[g.Branch(t)]++
		for _, ancestor := range g.Ancestors(t) {
			counts[ancestor]++
		}
	}
	for t, count := range counts {
		if count > 0 {
			counts[t] = max(0, 1-ratio(math.Log(count), math.Log(totals[g.Branch(hierarchy.Term(t))])))
		}
	}
	return counts
}

// DivideByMaximum scales information content so that the greatest in each namespace is 1.
func DivideByMaximum(g *hierarchy.Graph, ic []float64) {
	most := make([]float64, g.Len())
	for _, t := range g.Live() {
		most[g.Branch(t)] = max(most[g.Branch(t)], ic[t])
	}
	for t := range ic {
		ic[t] = ratio(ic[t], most[g.Branch(hierarchy.Term(t))])
	}
}
