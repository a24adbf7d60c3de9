package abox

import (
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason/rules"
)

// Kinds groups the individuals that no rule can tell apart without looking past their neighbours'
// labels. They have the same label, the same pattern of values, and as many neighbours of each
// colour, as far as any restriction counts. What holds of one alone holds of each alone.
func (a *ABox) Kinds() [][]owl.IndividualID {
	colouring := colouring{a: a, single: map[[2]int32]int32{}, byKey: map[string]int32{}}
	kindOf := map[string]int{}
	var kinds [][]owl.IndividualID
	var colours, numbers []int32
	var key []byte
	for n, label := range a.Label {
		if label == nil {
			continue
		}
		i := owl.IndividualID(n)
		numbers = append(numbers[:0], label.ID)
		colours = colouring.neighbours(i, colours[:0])
		for at, colour := range colours {
			if enough := a.Rules.MaxAtMost + 1; at < enough || colours[at-enough] != colour {
				numbers = append(numbers, colour)
			}
		}
		values := a.Data.Of(i)
		for at, v := range values {
			repeated := int32(-1)
			if at > 0 && values[at-1].Point == v.Point {
				repeated = -2
			}
			numbers = append(numbers, repeated, int32(v.Property), int32(v.Cell))
		}
		key = rules.AppendKey(key[:0], numbers)
		kind, ok := kindOf[string(key)]
		if !ok {
			kind = len(kinds)
			kindOf[string(key)], kinds = kind, append(kinds, nil)
		}
		kinds[kind] = append(kinds[kind], i)
	}
	return kinds
}

// A colouring numbers colours. A neighbour's colour is the roles that lead to it, with the part of its
// label that restrictions on those roles test.
type colouring struct {
	a      *ABox
	single map[[2]int32]int32 // by role and label
	byKey  map[string]int32
	buffer []byte
}

func (p *colouring) intern(numbers ...int32) int32 {
	p.buffer = rules.AppendKey(p.buffer[:0], numbers)
	colour, ok := p.byKey[string(p.buffer)]
	if !ok {
		colour = int32(len(p.byKey))
		p.byKey[string(p.buffer)] = colour
	}
	return colour
}

// neighbours appends the sorted colours of i's neighbours.
func (p *colouring) neighbours(i owl.IndividualID, colours []int32) []int32 {
	const loop, several = -1, -2
	last := owl.IndividualID(-1)
	for _, e := range p.a.Edges.Of(i) {
		switch {
		case e.To == i:
			colours = append(colours, p.intern(loop, int32(e.Role)))
		case p.a.Rules.Fillers[e.Role] == nil:
		case e.To == last:
			colours[len(colours)-1] = p.intern(several, colours[len(colours)-1], p.colour(e))
		default:
			colours, last = append(colours, p.colour(e)), e.To
		}
	}
	slices.Sort(colours)
	return colours
}

func (p *colouring) colour(e Edge) int32 {
	label := p.a.Label[e.To]
	colour, ok := p.single[[2]int32{int32(e.Role), label.ID}]
	if !ok {
		numbers := []int32{int32(e.Role)}
		for _, l := range label.Literals {
			if p.a.Rules.Fillers[e.Role].Has(l.Atom()) {
				numbers = append(numbers, int32(l))
			}
		}
		colour = p.intern(numbers...)
		p.single[[2]int32{int32(e.Role), label.ID}] = colour
	}
	return colour
}
