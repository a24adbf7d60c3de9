package match

import (
	"math"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/owl"
)

// A Link is a source and a target.
type Link [2]owl.IRI

// Ranks are the N of [Score.PrecisionAt].
var Ranks = [...]int{1, 3, 5}

// A Score compares correspondences with a reference.
type Score struct {
	Found, Expected, Right int
	Precision, Recall, F1  float64
	// PrecisionAt is, for each of [Ranks], the mean over the reference's sources of the true targets
	// among the first N candidates, as a share of the most that there could be.
	PrecisionAt [len(Ranks)]float64
}

// Compare scores the links that were found, and those that were ranked, best first for each source.
// The direction of a found link does not matter. A ratio of nothing is NaN.
func Compare(found, ranked, reference []Link) Score {
	undirected := func(l Link) Link { return Link{min(l[0], l[1]), max(l[0], l[1])} }
	expected, targets := map[Link]bool{}, map[owl.IRI]int{}
	var sources []owl.IRI
	for _, l := range reference {
		if !expected[undirected(l)] {
			if expected[undirected(l)], targets[l[0]] = true, targets[l[0]]+1; targets[l[0]] == 1 {
				sources = append(sources, l[0])
			}
		}
	}
	s, seen := Score{Expected: len(expected)}, map[Link]bool{}
	for _, l := range found {
		if l = undirected(l); !seen[l] {
			if seen[l], s.Found = true, s.Found+1; expected[l] {
				s.Right++
			}
		}
	}
	ratio := func(x float64, n int) float64 {
		if n == 0 {
			return math.NaN()
		}
		return x / float64(n)
	}
	right := float64(s.Right)
	s.Precision, s.Recall, s.F1 = ratio(right, s.Found), ratio(right, s.Expected), ratio(2*right, s.Found+s.Expected)

	hits := map[owl.IRI][]bool{}
	for _, l := range ranked {
		hits[l[0]] = append(hits[l[0]], expected[undirected(l)])
	}
	for i, n := range Ranks {
		sum := 0.0
		for _, source := range sources {
			for _, hit := range hits[source][:min(n, len(hits[source]))] {
				sum += fit.Indicator(hit) / float64(min(n, targets[source]))
			}
		}
		s.PrecisionAt[i] = ratio(sum, len(sources))
	}
	return s
}
