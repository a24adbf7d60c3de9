package rdfowl

import (
	"fmt"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/rdf"
	"github.com/ontokern/ontokern/internal/splitmix"
)

// blankNames names the nodes that have no label after a hash of their surroundings, so that the
// names do not depend on the order of statements.
type blankNames struct {
	hashes []uint64 // by term
	taken  map[uint64]int
	names  map[rdf.Term]owl.IRI
}

func (m *mapper) blankName(t rdf.Term) owl.IRI {
	if label := m.g.Text(t); label != "" {
		return m.part.Blank(label)
	}
	if m.blanks == nil {
		m.blanks = &blankNames{surroundings(m.g), map[uint64]int{}, map[rdf.Term]owl.IRI{}}
	}
	name, ok := m.blanks.names[t]
	if !ok {
		hash := m.blanks.hashes[t] >> 24
		label := fmt.Sprintf("@%010x", hash)
		if m.blanks.taken[hash]++; m.blanks.taken[hash] > 1 { // alike, so interchangeable
			label += fmt.Sprintf("-%d", m.blanks.taken[hash])
		}
		name = m.part.Blank(label)
		m.blanks.names[t] = name
	}
	return name
}

// surroundings hashes each blank node with all that lies within a few triples of it (colour refinement).
func surroundings(g *rdf.Graph) []uint64 {
	const rounds = 4
	hashes, sums := make([]uint64, g.Terms()), make([]uint64, g.Terms())
	of := func(t rdf.Term) uint64 {
		if hashes[t] == 0 {
			if hashes[t] = hashText(1, g.Text(t)); g.Kind(t) == rdf.Literal {
				hashes[t] = hashText(hashText(hashes[t], g.Text(g.Datatype(t))), g.Language(t))
			}
		}
		return hashes[t]
	}
	for range rounds {
		for _, t := range g.Triples {
			if g.Kind(t.S) == rdf.Blank {
				sums[t.S] += splitmix.Mix(of(t.P) + splitmix.Mix(of(t.O)))
			}
			if g.Kind(t.O) == rdf.Blank {
				sums[t.O] += splitmix.Mix(splitmix.Mix(of(t.P)) + 3*of(t.S))
			}
		}
		for t, sum := range sums {
			if sum != 0 {
				hashes[t] = splitmix.Mix(of(rdf.Term(t)) + sum)
			}
		}
	}
	return hashes
}

// hashText is FNV-1a from a given state.
func hashText(h uint64, text string) uint64 {
	for i := range len(text) {
		h = (h ^ uint64(text[i])) * 0x100000001b3
	}
	return h
}
