package link

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/lanes"
	"github.com/ontokern/ontokern/internal/sparse"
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
		if score > best && n != l.From && !sparse.Has(stated, n) {
			l.To, best = n, score
		}
	}
	return l.To
}

// wrongEnds returns about n links with a wrong end. One that is made from a hidden link takes its place, and one that is made
// from any link comes on top of the stated ones.
func (s *Simulator) wrongEnds(hidden []Link, n int) (scoredLinks []*scoredLink) {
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
			scoredLinks = append(scoredLinks, simulated(wrong, recipe.fault))
		}
	}
	return scoredLinks
}

func simulated(l Link, f fault) *scoredLink {
	return &scoredLink{Doubt: Doubt{Link: l}, simulated: true, fault: f, weight: 1}
}

// Misname returns a link between individuals that is not stated, and differs from a stated one in its property. That is
// the property of any link or, if it is to be confusable, of another link to the same object. It can fail.
func (s *Simulator) Misname(l Link, confusable bool) (Link, bool) {
	const tries = 20
	for range tries {
		if l.Role = pick(s.random, s.Links).Role; confusable {
			l.Role = s.anyRole(l.To).Inverse()
		}
		if _, between := s.ObjectRole(l.Role); between && !l.Role.Backward() && l.To < s.firstClass() && !s.Has(l) {
			return l, true
		}
	}
	return l, false
}

// anyRole returns the role of one of a node's links.
func (s *Simulator) anyRole(n Node) Role {
	groups := s.groups.Row(int(n))
	at := groups[0].start + s.random.Int32N(s.degree[n])
	return groups[slices.IndexFunc(groups, func(own group) bool { return at < own.end })].role
}

// wrongProperties returns links that take the place of a hidden one: about n with another property, and half as many
// that run the other way.
func (s *Simulator) wrongProperties(hidden []Link, n int) (scoredLinks []*scoredLink) {
	for i := range n {
		if wrong, ok := s.Misname(pick(s.random, hidden), i%2 == 0); ok {
			scoredLinks = append(scoredLinks, simulated(wrong, misnamed))
		}
	}
	for _, l := range fit.Sample(fit.Seed(s.random.Uint64()), hidden, n/2) {
		if wrong := (Link{l.To, l.Role, l.From}); l.To < s.firstClass() && !s.Has(wrong) {
			scoredLinks = append(scoredLinks, simulated(wrong, backward))
		}
	}
	return scoredLinks
}
