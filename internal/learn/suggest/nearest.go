package suggest

import (
	"cmp"
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/learn/feature"
	"github.com/ontokern/ontokern/internal/owl"
)

// A Neighbour is an example that resembles an individual.
type Neighbour struct {
	Individual owl.IndividualID
	// Similarity is the cosine of the two vectors of features.
	Similarity float64
}

// Nearest returns up to n proved members and n proved non-members of a class that share most features with u,
// best first. They are chosen among the examples that the model drew.
func (m *Model) Nearest(u owl.IndividualID, c owl.ClassID, n int) (members, others []Neighbour) {
	return m.nearest(u, m.Table[c].Yes, m.Table[c].No, n)
}

func (m *Model) nearest(u owl.IndividualID, in, out feature.Individuals, n int) (members, others []Neighbour) {
	own := m.NewScorer().features(u)
	among := func(set feature.Individuals) (found []Neighbour) {
		for node, vector := range m.vectors {
			if !set.Has(node) || node == m.Graph.Node(u) || int(node) >= m.Ontology.NamedIndividuals {
				continue
			}
			shared := 0.0
			for _, id := range vector {
				if _, ok := slices.BinarySearch(own, id); ok {
					shared++
				}
			}
			if shared > 0 {
				found = append(found, Neighbour{node, shared / math.Sqrt(float64(len(own)*len(vector)))})
			}
		}
		slices.SortFunc(found, func(a, b Neighbour) int {
			return cmp.Or(cmp.Compare(b.Similarity, a.Similarity), cmp.Compare(a.Individual, b.Individual))
		})
		return found[:min(n, len(found))]
	}
	return among(in), among(out)
}
