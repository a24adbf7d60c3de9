package link

import (
	"math"
	"math/rand/v2"

	"github.com/ontokern/ontokern/internal/lanes"
)

// A WrongEnd is a way to choose a wrong end for a link.
type WrongEnd uint8

// The wrong ends, from the easiest to notice to the hardest.
const (
	AnyEnd       WrongEnd = iota // any individual, as when a name is resolved to the wrong thing
	UsualEnd                     // the end of another link of the property
	NeighbourEnd                 // the end of such a link from a node that shares a neighbour
	LikelyEnd                    // an end that a low-rank model expects, as when links are predicted or extracted
)

// A Simulator makes wrong links. It serves one goroutine.
type Simulator struct {
	*graph
	byRole [][]Link
	random *rand.Rand
	// model gives the likely ends. Without one they are usual ends.
	model *lowRank
}

// NewSimulator returns one for the data's links.
func NewSimulator(d *Data, random *rand.Rand) *Simulator {
	return newSimulator(newGraph(d, d.Links), random)
}

func newSimulator(whole *graph, random *rand.Rand) *Simulator {
	s := &Simulator{whole, make([][]Link, whole.roles()), random, nil}
	for _, l := range whole.Links {
		s.byRole[l.Role], s.byRole[l.Role+1] = append(s.byRole[l.Role], l), append(s.byRole[l.Role+1], l.Reversed())
	}
	return s
}

func pick[T any](random *rand.Rand, items []T) T { return items[random.IntN(len(items))] }

// Corrupt returns a link that is not stated, and differs from a stated one in where it leads. It can fail.
func (s *Simulator) Corrupt(l Link, end WrongEnd) (Link, bool) {
	const tries = 20
	for range tries {
		switch {
		case end == AnyEnd && l.To < s.firstClass():
			l.To = Node(s.random.IntN(int(s.firstClass())))
		case end == NeighbourEnd:
			own := pick(s.random, s.groups.Row(int(l.From)))
			other := pick(s.random, s.to(pick(s.random, s.of(own)), own.role.Inverse()))
			if answers := s.to(other, l.Role); len(answers) > 0 {
				l.To = pick(s.random, answers)
			}
		case end == LikelyEnd && s.model != nil:
			l.To = s.likelyEnd(l)
		default:
			l.To = pick(s.random, s.byRole[l.Role]).To
		}
		if l.To != l.From && !s.Has(l) {
			return l.Forward(), true
		}
	}
	return l, false
}

// likelyEnd draws one of the role's commonest ends that the subject lacks, by the softmax of the model's scores.
func (s *Simulator) likelyEnd(l Link) Node {
	const compared = 1000
	var query vector
	multiply(&query, &s.model.nodes[l.From], &s.model.roles[l.Role], 1)
	ends, stated, best := s.sources.Row(int(l.Role.Inverse())), s.to(l.From, l.Role), math.Inf(-1)
	for _, n := range ends[:min(len(ends), compared)] {
		// The greatest score with Gumbel noise is a draw from the softmax.
		score := float64(lanes.Dot(query[:], s.model.nodes[n][:])) - math.Log(s.random.ExpFloat64())
		if score > best && n != l.From && !among(stated, n) {
			l.To, best = n, score
		}
	}
	return l.To
}

// wrongLinks returns about n wrong links. One that is made from a hidden link takes its place, and one that is made
// from any link comes on top of the stated ones.
func (s *Simulator) wrongLinks(hidden []Link, n int) (scoredLinks []*scoredLink) {
	recipes := []struct {
		fault
		from     []Link
		end      WrongEnd
		reversed bool
	}{
		{unrelated, hidden, AnyEnd, false}, {unrelated, s.Links, AnyEnd, false}, {unrelated, hidden, AnyEnd, true},
		{replaced, hidden, UsualEnd, false}, {replaced, hidden, UsualEnd, false}, {replaced, hidden, UsualEnd, false},
		{surplus, s.Links, UsualEnd, false}, {surplus, s.Links, NeighbourEnd, false}, {surplus, s.Links, LikelyEnd, false},
		{surplus, s.Links, LikelyEnd, false}, {surplus, hidden, UsualEnd, true}, {surplus, s.Links, NeighbourEnd, true},
	}
	for i := range n {
		recipe := recipes[i%len(recipes)]
		l := pick(s.random, recipe.from)
		if recipe.reversed {
			l = l.Reversed()
		}
		if wrong, ok := s.Corrupt(l, recipe.end); ok {
			scoredLinks = append(scoredLinks, &scoredLink{Doubt: Doubt{Link: wrong}, simulated: true, fault: recipe.fault})
		}
	}
	return scoredLinks
}
