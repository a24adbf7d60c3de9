package similarity

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/hierarchy"
	"github.com/ontokern/ontokern/internal/lanes"
	"github.com/ontokern/ontokern/internal/sparse"
)

type resnik struct {
	graph *hierarchy.Graph
	ic    []float64
}

// Resnik compares terms by the highest information content among their common ancestors.
func Resnik(g *hierarchy.Graph, ic []float64) Measure { return resnik{g, ic} }

func (m resnik) Pair(a, b Item) (most float64) {
	above := m.graph.Ancestors(a)
	sparse.EachShared(above, m.graph.Ancestors(b), func(i, _ int) { most = max(most, m.ic[above[i]]) })
	return most
}

// Scorer walks down the graph: a term's score is the greatest of its parents' and, if it is above the query, its own content.
func (m resnik) Scorer(_ context.Context, targets []Item) Scorer {
	terms := newNumbering(targets)
	for _, t := range targets {
		for _, ancestor := range m.graph.Ancestors(t) {
			terms.add(ancestor)
		}
	}
	height := func(t hierarchy.Term) int { return len(m.graph.Ancestors(t)) }
	order := slices.SortedFunc(slices.Values(terms.items), func(a, b hierarchy.Term) int { return cmp.Compare(height(a), height(b)) })
	// A step lists a term and then what it takes the greatest of: its parents, or in a cycle all its ancestors.
	steps := make([][]int32, len(order))
	for i, t := range order {
		steps[i] = []int32{terms.place(t)}
		for _, link := range m.graph.Parents(t) {
			if height(link.Parent) == height(t) {
				steps[i] = append(steps[i], terms.placesOf(m.graph.Ancestors(t))...)
			}
			steps[i] = append(steps[i], terms.place(link.Parent))
		}
	}
	scores := make([]lanes.Row, len(order))
	return func(queries []Item) []lanes.Row {
		clear(scores)
		for l, query := range queries {
			for _, ancestor := range m.graph.Ancestors(query) {
				if place := terms.place(ancestor); place >= 0 {
					scores[place][l] = m.ic[ancestor]
				}
			}
		}
		for _, step := range steps {
			lanes.Max(&scores[step[0]], scores, step)
		}
		return scores[:len(targets)]
	}
}

// A rescaled measure is a formula of Resnik's value and of both terms' content. Equal terms get 1.
type rescaled struct {
	resnik
	formula func(shared, queries *lanes.Row, target float64) // replaces shared
}

// Lin returns 2·Resnik/(IC(a) + IC(b)).
func Lin(g *hierarchy.Graph, ic []float64) Measure {
	return rescaled{resnik{g, ic}, func(shared, a *lanes.Row, b float64) { lanes.Ratio(shared, shared, a, 2, b, 0) }}
}

// JiangConrath returns 1/(1 + d), for the distance d = IC(a) + IC(b) − 2·Resnik.
func JiangConrath(g *hierarchy.Graph, ic []float64) Measure {
	return rescaled{resnik{g, ic}, func(shared, a *lanes.Row, b float64) {
		for l := range lanes.Wide {
			shared[l] = 1 / (1 + max(0, a[l]+b-2*shared[l]))
		}
	}}
}

// JiangConrathLinear returns 1 − min(1, d), which suits information content of at most 1.
func JiangConrathLinear(g *hierarchy.Graph, ic []float64) Measure {
	return rescaled{resnik{g, ic}, func(shared, a *lanes.Row, b float64) {
		for l := range lanes.Wide {
			shared[l] = 1 - min(1, max(0, a[l]+b-2*shared[l]))
		}
	}}
}

func (m rescaled) Pair(a, b Item) float64 {
	if a == b {
		return 1
	}
	rows := [2]lanes.Row{{m.resnik.Pair(a, b)}, {m.ic[a]}}
	m.formula(&rows[0], &rows[1], m.ic[b])
	return rows[0][0]
}

func (m rescaled) Scorer(ctx context.Context, targets []Item) Scorer {
	shared, terms := m.resnik.Scorer(ctx, targets), newNumbering(targets)
	return func(queries []Item) []lanes.Row {
		scores, content := shared(queries), valuesOf(m.ic, queries)
		for j, target := range targets {
			m.formula(&scores[j], &content, m.ic[target])
		}
		for l, query := range queries {
			if place := terms.place(query); place >= 0 {
				scores[place][l] = 1
			}
		}
		return scores
	}
}

type geometricMean struct{ a, b Measure }

// GeometricMean returns √(ab). Of Resnik and the Jaccard index, it is the Phenodigm score.
func GeometricMean(a, b Measure) Measure { return geometricMean{a, b} }

func (m geometricMean) Pair(a, b Item) float64 { return math.Sqrt(m.a.Pair(a, b) * m.b.Pair(a, b)) }

func (m geometricMean) Scorer(ctx context.Context, targets []Item) Scorer {
	return combined(m.a.Scorer(ctx, targets), m.b.Scorer(ctx, targets), func(x, y *lanes.Row) {
		for l := range lanes.Wide {
			x[l] = math.Sqrt(x[l] * y[l])
		}
	})
}

// combined returns the scores of a, after merge has mixed those of b into each row.
func combined(a, b Scorer, merge func(x, y *lanes.Row)) Scorer {
	return func(queries []Item) []lanes.Row {
		x, y := a(queries), b(queries)
		for j := range x {
			merge(&x[j], &y[j])
		}
		return x
	}
}
