package similarity

import "github.com/ontokern/ontokern/internal/hierarchy"

// Wang compares terms by Σ (Sₐ(c) + S_b(c)) over their common ancestors c, divided by the same sum over all their
// ancestors. Sₜ(c) is the greatest product of weights along a path from t up to c.
func Wang(g *hierarchy.Graph) Measure {
	n := g.Len()
	q := quotient{product{make([][]int32, n), make([][]float64, n), make([][]float64, n)}, make([]float64, n), 0}
	share := make([]float64, n)
	var queue []hierarchy.Term
	for t := range hierarchy.Term(n) {
		queue, share[t] = append(queue[:0], t), 1
		for next := 0; next < len(queue); next++ {
			for _, link := range g.Parents(queue[next]) {
				if s := link.Weight * share[queue[next]]; s > share[link.Parent] {
					queue, share[link.Parent] = append(queue, link.Parent), s
				}
			}
		}
		for _, c := range g.Ancestors(t) { // Sₐ + S_b = (Sₐ, 1) · (1, S_b)
			q.sets[t] = append(q.sets[t], 2*c, 2*c+1)
			q.left[t], q.right[t] = append(q.left[t], share[c], 1), append(q.right[t], 1, share[c])
			q.totals[t] += share[c]
			share[c] = 0
		}
	}
	return q
}
