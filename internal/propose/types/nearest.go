package types

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/learn/feature"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/sparse"
)

// An exampleID is a place in an [exampleIndex].
type exampleID uint16

// An indexed example has what a search needs of it.
type indexed struct {
	Key    fit.Seed // so that nobody is found as its own neighbour
	Length float32
	Types  classes
}

// An exampleIndex finds the typed examples that are nearest to an individual, by the cosine of their features, each
// weighted by its rarity. They show the classes that have too few members for a regression.
type exampleIndex struct {
	examples []indexed              // by key, which is a random order
	holders  sparse.Rows[exampleID] // by feature; none for one that is too common to be read
	squares  []float32              // by feature: the square of its weight
	members  sparse.Rows[exampleID] // by class
}

const (
	// neighbours is the number of examples that vote. More smooth the vote, and cost time.
	neighbours = 24
	// searchBudget is the number of holders that the searches for all examples read together. More find the neighbours
	// of individuals that have only common features, and take longer.
	searchBudget = 20_000_000
)

// mostRead returns the number of holders that one search reads, those of the rarest features first.
func (x *exampleIndex) mostRead() int { return searchBudget / (len(x.examples) + 1) }

func newExampleIndex(examples []subject, space *feature.Space, classes int) *exampleIndex {
	const perClassFeature = 0.2 // a neighbour's classes come several at a time, and would outweigh who it is
	typed := slices.DeleteFunc(slices.Clone(examples), func(s subject) bool { return len(s.stated) == 0 })
	slices.SortStableFunc(typed, func(a, b subject) int { return cmp.Compare(a.key, b.key) })
	x, counts := &exampleIndex{squares: make([]float32, space.Len())}, make([]int, space.Len())
	for _, s := range typed {
		for _, id := range s.features {
			counts[id]++
		}
	}
	for id, n := range counts {
		rarity := math.Log(float64(len(typed)+1) / float64(max(1, n)))
		if x.squares[id] = float32(rarity * rarity); space.Feature(feature.ID(id)).Elsewhere {
			x.squares[id] *= perClassFeature
		}
	}
	for _, s := range typed {
		x.examples = append(x.examples, indexed{s.key, x.length(s.features), s.types})
	}
	most := x.mostRead()
	x.holders = sparse.Gather(space.Len(), func(add func(feature.ID, exampleID)) {
		for e, s := range typed {
			for _, id := range s.features {
				if counts[id] <= most {
					add(id, exampleID(e))
				}
			}
		}
	})
	x.listMembers(classes)
	return x
}

func (x *exampleIndex) listMembers(classes int) {
	x.members = sparse.Gather(classes, func(add func(owl.ClassID, exampleID)) {
		for e, example := range x.examples {
			for _, c := range example.Types {
				add(c, exampleID(e))
			}
		}
	})
}

func (x *exampleIndex) length(features []feature.ID) float32 {
	sum := float32(1)
	for _, id := range features {
		sum += x.squares[id]
	}
	return float32(math.Sqrt(float64(sum)))
}

// A search compares one subject at a time with the examples. Each goroutine needs its own.
type search struct {
	*exampleIndex
	self    fit.Seed
	cosines []float32 // by example
	mean    float32   // of all cosines
	touched []exampleID
	rarest  []uint64
	top     sparse.Top[exampleID]
}

func (x *exampleIndex) newSearch() *search {
	return &search{exampleIndex: x, cosines: make([]float32, len(x.examples))}
}

// rarestWithin returns as many of the rarest features as a budget of holders allows, each below its number of holders.
func (q *search) rarestWithin(features []feature.ID, budget int) []uint64 {
	// Counting the holders by the bit length of their number shows which features need not even be sorted.
	var byLength [17]int
	q.rarest = q.rarest[:0]
	for _, id := range features {
		if n := len(q.holders.Row(int(id))); n > 0 {
			q.rarest = append(q.rarest, uint64(n)<<32|uint64(id))
			byLength[bits.Len(uint(n))] += n
		}
	}
	tooLong := 0
	for read := 0; tooLong < len(byLength) && read <= budget; tooLong++ {
		read += byLength[tooLong]
	}
	rarest := slices.DeleteFunc(q.rarest, func(packed uint64) bool { return bits.Len64(packed>>32) >= tooLong })
	slices.Sort(rarest)
	for i, packed := range rarest {
		if budget -= int(packed >> 32); budget < 0 {
			return rarest[:i]
		}
	}
	return rarest
}

// compare finds the cosines of a subject.
func (q *search) compare(s *subject) {
	for _, e := range q.touched {
		q.cosines[e] = 0
	}
	q.self, q.mean, q.touched = s.key, 0, q.touched[:0]
	for _, packed := range q.rarestWithin(s.features, q.mostRead()) {
		holders, square := q.holders.Row(int(uint32(packed))), q.squares[uint32(packed)]
		for _, e := range holders {
			if q.cosines[e] == 0 {
				q.touched = append(q.touched, e)
			}
			q.cosines[e] += square
		}
	}
	q.top.Reset(neighbours)
	length := q.length(s.features)
	for _, e := range q.touched {
		if q.cosines[e] /= q.examples[e].Length * length; q.examples[e].Key != q.self {
			q.top.Offer(e, float64(q.cosines[e]))
			q.mean += q.cosines[e]
		}
	}
	q.mean /= float32(len(q.examples) + 1)
}

// closest returns the greatest cosine.
func (q *search) closest() float32 {
	if best := q.top.Best(); len(best) > 0 {
		return float32(best[0].Score)
	}
	return 0
}

// vote shares 1 among the nearest examples, and visits their classes. An example counts the more, the nearer it is
// and the more of some known classes it is in.
func (q *search) vote(known classes, visit func(c owl.ClassID, share, cosine float32)) {
	const slack = 0.3 // so that an example without the known classes still counts a little
	var weights [neighbours]float32
	total := float32(1e-9)
	for i, n := range q.top.Best() {
		weight := float32(n.Score) * (float32(sparse.Common(known, q.examples[n.Item].Types)) + slack) / (float32(len(known)) + slack)
		weights[i] = weight * weight
		total += weights[i]
	}
	for i, n := range q.top.Best() {
		for _, c := range q.examples[n.Item].Types {
			visit(c, weights[i]/total, float32(n.Score))
		}
	}
}

// affinity returns the factor by which the subject is nearer to the members of a class than to anyone.
func (q *search) affinity(c owl.ClassID) float32 {
	const maxMembers, faint = 200, 0.003
	members := q.members.Row(int(c))
	sum, n := q.mean, float32(1)
	for _, e := range members[:min(len(members), maxMembers)] {
		if q.examples[e].Key != q.self {
			sum, n = sum+q.cosines[e], n+1
		}
	}
	return (sum/n + faint) / (q.mean + faint)
}
