package similarity

import (
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/lanes"
)

// A Combination makes one value of the similarities between two items' terms.
// A term's best match is its highest similarity to a term of the other item.
type Combination string

// The combinations.
const (
	BestMatchAverage Combination = "average"        // the mean of both items' mean best matches
	Pooled           Combination = "pooled"         // the mean of all best matches
	BestDirection    Combination = "best-direction" // the greater of both items' mean best matches
	QueryDirection   Combination = "query"          // the query's mean best match
	Maximum          Combination = "max"            // the highest similarity of any two terms
	AllPairs         Combination = "all-pairs"      // the mean similarity of all pairs of terms
)

// Combinations lists them.
var Combinations = []Combination{BestMatchAverage, Pooled, BestDirection, QueryDirection, Maximum, AllPairs}

type bestMatch struct {
	terms       Measure
	sets        [][]int32
	combination Combination
}

// Combine compares items by a measure on the terms in their sets.
func Combine(terms Measure, sets [][]int32, c Combination) Measure {
	return bestMatch{terms, sets, c}
}

func (m bestMatch) cost(query Item) int { return len(m.sets[query]) }

// finish takes a sum over the query's n terms and one over the target's k terms.
func (c Combination) finish(forward, backward, n, k float64) float64 {
	switch {
	case n == 0 || k == 0:
		return 0
	case c == BestMatchAverage:
		return (forward/n + backward/k) / 2
	case c == Pooled:
		return (forward + backward) / (n + k)
	case c == BestDirection:
		return max(forward/n, backward/k)
	case c == QueryDirection:
		return forward / n
	case c == AllPairs:
		return backward / (n * k)
	}
	return backward
}

func (m bestMatch) Pair(a, b Item) float64 {
	var forward, backward float64
	columns := make([]float64, len(m.sets[b]))
	for _, s := range m.sets[a] {
		best := 0.0
		for j, t := range m.sets[b] {
			value := m.terms.Pair(s, t)
			if best = max(best, value); m.combination == AllPairs {
				columns[j] += value
			} else {
				columns[j] = max(columns[j], value)
			}
		}
		forward += best
	}
	for _, value := range columns {
		if m.combination == Maximum {
			backward = max(backward, value)
		} else {
			backward += value
		}
	}
	return m.combination.finish(forward, backward, float64(len(m.sets[a])), float64(len(m.sets[b])))
}

// Scorer takes the first term of each query, then the second, and so on. Each round compares those with every term
// of the targets once, which serves both directions.
func (m bestMatch) Scorer(ctx context.Context, targets []Item) Scorer {
	var terms numbering
	lists := terms.placesOfSets(m.sets, targets)
	compare, ones := m.terms.Scorer(ctx, terms.items), slices.Repeat([]float64{1}, len(terms.items))
	columns, scores := make([]lanes.Row, len(terms.items)), make([]lanes.Row, len(targets))
	return func(queries []Item) []lanes.Row {
		clear(columns)
		clear(scores)
		var sizes lanes.Row
		for l, query := range queries {
			sizes[l] = float64(len(m.sets[query]))
		}
		for round := 0; round < int(slices.Max(sizes[:])) && ctx.Err() == nil; round++ {
			table := m.compareRound(compare, queries, round)
			if m.combination == AllPairs {
				for t := range table {
					lanes.AddMax(&columns[t], table[t:], []int32{0})
				}
				continue
			}
			lanes.Raise(columns, table)
			for j := 0; j < len(lists) && m.combination != Maximum; j++ {
				lanes.AddMax(&scores[j], table, lists[j])
			}
		}
		for j, list := range lists {
			var backward lanes.Row
			if m.combination == Maximum {
				lanes.Max(&backward, columns, list)
			} else {
				lanes.Sum(&backward, columns, list, ones)
			}
			for l := range queries {
				scores[j][l] = m.combination.finish(scores[j][l], backward[l], sizes[l], float64(len(list)))
			}
		}
		return scores
	}
}

// compareRound scores one term of each query. A query that has run out of terms gets zeros.
func (m bestMatch) compareRound(compare Scorer, queries []Item, round int) []lanes.Row {
	terms := make([]Item, len(queries))
	var spent []int
	for l, query := range queries {
		if set := m.sets[query]; round < len(set) {
			terms[l] = set[round]
		} else {
			spent = append(spent, l)
		}
	}
	table := compare(terms)
	for t := 0; t < len(table) && spent != nil; t++ {
		for _, l := range spent {
			table[t][l] = 0
		}
	}
	return table
}
