package link

import (
	"math/rand/v2"
)

// A Fault is a way in which one end of a link comes to be wrong.
type Fault uint8

// The faults, from the easiest to notice to the hardest.
const (
	AnyEnd       Fault = iota // any individual, as when a name is resolved to the wrong thing
	UsualEnd                  // the end of another link of the property
	NeighbourEnd              // the end of such a link from a node that shares a neighbour
	faults
)

// A Simulator makes wrong links. It serves one goroutine.
type Simulator struct {
	*graph
	byRole [][]Link
	random *rand.Rand
}

// NewSimulator returns one for the data's links.
func NewSimulator(d *Data, random *rand.Rand) *Simulator {
	return newSimulator(newGraph(d, d.Links), random)
}

func newSimulator(whole *graph, random *rand.Rand) *Simulator {
	s := &Simulator{whole, make([][]Link, whole.roles()), random}
	for _, l := range whole.Links {
		s.byRole[l.Role], s.byRole[l.Role+1] = append(s.byRole[l.Role], l), append(s.byRole[l.Role+1], l.Reversed())
	}
	return s
}

func pick[T any](random *rand.Rand, items []T) T { return items[random.IntN(len(items))] }

// Corrupt returns a link that is not stated, and differs from a stated one in where it leads. It can fail.
func (s *Simulator) Corrupt(l Link, fault Fault) (Link, bool) {
	const tries = 20
	for range tries {
		switch {
		case fault == AnyEnd && l.To < s.firstClass():
			l.To = Node(s.random.IntN(int(s.firstClass())))
		case fault == NeighbourEnd:
			own := pick(s.random, s.groups.Row(int(l.From)))
			other := pick(s.random, s.to(pick(s.random, s.of(own)), own.role.Inverse()))
			if answers := s.to(other, l.Role); len(answers) > 0 {
				l.To = pick(s.random, answers)
			}
		default:
			l.To = pick(s.random, s.byRole[l.Role]).To
		}
		if l.To != l.From && !s.Has(l) {
			return l.Forward(), true
		}
	}
	return l, false
}
