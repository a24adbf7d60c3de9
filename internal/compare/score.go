package compare

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ontokern/ontokern/internal/similarity"
	"github.com/ontokern/ontokern/internal/sparse"
)

// PrecisionRanks returns the N of each P@N in a [Precision].
func PrecisionRanks() [4]int { return [4]int{3, 5, 10, 20} }

// A Precision is the mean share of right answers among a measure's first N, for each of [PrecisionRanks].
type Precision struct {
	Measure string
	Queries int
	At      [4]float64
}

// Score judges the measure, the same without labels, and a classic measure. By test labels, a neighbour is right
// if it shares a label with the query. By an expert's lists, one of the first N is right if it is among the expert's
// first N, and a list that is shorter than N counts by its own length.
func (s *Similarity) Score(ctx context.Context) ([]Precision, error) {
	if s.options.TestLabels == nil && s.options.Expert == nil {
		return nil, errors.New("a score needs test labels or an expert's lists")
	}
	for _, item := range s.tests.items() {
		if s.examples.labels[item] != nil {
			return nil, fmt.Errorf("%s has labels both to learn from and to test by; hold the test items out", s.space.item(item).ID)
		}
	}
	var scores []Precision
	add := func(name string, m similarity.Measure) error {
		p, err := s.precision(ctx, m)
		p.Measure = name
		scores = append(scores, p)
		return err
	}
	if s.options.learns() {
		if err := add("learned", s.measure); err != nil {
			return nil, err
		}
	}
	combine := s.options.Combine
	for _, name := range slices.Compact([]Measure{s.options.Measure, s.space.classic()}) {
		m, err := s.space.measure(name, combine)
		if combine = ""; err == nil {
			err = add(string(name), m)
		}
		if err != nil {
			return nil, err
		}
	}
	return scores, nil
}

func (s *Similarity) precision(ctx context.Context, m similarity.Measure) (p Precision, err error) {
	lists, ranks := map[similarity.Item][]similarity.Item{}, PrecisionRanks()
	for _, pair := range s.pairs {
		if pair[1] != absent && pair[0] != pair[1] && !slices.Contains(lists[pair[0]], pair[1]) {
			lists[pair[0]] = append(lists[pair[0]], pair[1])
		}
	}
	err = s.nearest(ctx, m, ranks[len(ranks)-1], func(query similarity.Item, near []similarity.Neighbour) error {
		list, labels := lists[query], s.tests.labels[query]
		if (list == nil && labels == nil) || len(near) == 0 {
			return nil
		}
		p.Queries++
		for k, n := range ranks {
			first, expert := near[:min(n, len(near))], list[:min(n, len(list))]
			possible := len(first)
			if list != nil {
				possible = len(expert)
			}
			for _, neighbour := range first {
				if slices.Contains(expert, neighbour.Item) || sparse.Common(labels, s.tests.labels[neighbour.Item]) > 0 {
					p.At[k] += 1 / float64(possible)
				}
			}
		}
		return nil
	})
	for k := range p.At {
		p.At[k] /= float64(max(1, p.Queries))
	}
	return p, err
}
