package evaluate

import (
	"cmp"
	"math"

	"github.com/ontokern/ontokern/internal/owl"
)

// PairRanks are the N of [PairScore.PrecisionAt].
var PairRanks = [...]int{1, 3, 5}

// A PairScore compares correspondences with a reference. A ratio of nothing is NaN.
type PairScore struct {
	Found, Expected, Right int
	Precision, Recall, F1  float64
	// PrecisionAt is, for each of [PairRanks], the mean over the reference's sources of the true targets
	// among the first N candidates, as a share of the most that there could be.
	PrecisionAt [len(PairRanks)]float64
}

// Pairs scores the pairs of a source and a target that were found, and those that were ranked, best first for each source.
// The direction of a found pair does not matter.
func Pairs(found, ranked, reference [][2]owl.IRI) PairScore {
	undirected := func(p [2]owl.IRI) [2]owl.IRI { return [2]owl.IRI{min(p[0], p[1]), max(p[0], p[1])} }
	expected, targets := map[[2]owl.IRI]bool{}, map[owl.IRI]int{}
	for _, p := range reference {
		if !expected[undirected(p)] {
			expected[undirected(p)] = true
			targets[p[0]]++
		}
	}
	t, seen := tally{lost: len(expected)}, map[[2]owl.IRI]bool{}
	for _, p := range found {
		if p = undirected(p); !seen[p] {
			seen[p] = true
			t.add(Row{}, expected[p])
		}
	}
	r, nothing := t.recovery(), new(math.NaN())
	s := PairScore{Found: r.Suggested, Expected: r.Lost, Right: r.Right, Precision: *cmp.Or(r.Precision, nothing), Recall: *cmp.Or(r.Recall, nothing), F1: *cmp.Or(r.F1, nothing)}
	above := map[owl.IRI]int{}
	for _, p := range ranked {
		above[p[0]]++
		for i, n := range PairRanks {
			if above[p[0]] <= n && targets[p[0]] > 0 && expected[undirected(p)] {
				s.PrecisionAt[i] += 1 / float64(min(n, targets[p[0]]))
			}
		}
	}
	for i := range s.PrecisionAt {
		s.PrecisionAt[i] /= float64(len(targets))
	}
	return s
}
