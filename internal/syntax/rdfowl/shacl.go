package rdfowl

import (
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/bitset"
	"github.com/ontokern/ontokern/internal/rdf"
)

const shacl = "http://www.w3.org/ns/shacl#"

// dropSHACL takes SHACL shapes out of the graph, since they are neither data nor axioms, and records each that is no
// part of another. A class, ontology or individual that carries a shape keeps its other triples.
func (m *mapper) dropSHACL() {
	n := m.g.Terms()
	vocabulary := bitset.New[int](n)
	for t := int(rdf.Builtins); t < n; t++ {
		if m.g.Kind(rdf.Term(t)) == rdf.IRI && strings.HasPrefix(m.g.Text(rdf.Term(t)), shacl) {
			vocabulary.Add(t)
		}
	}
	if vocabulary.Empty() {
		return
	}
	isSHACL := func(t rdf.Triple) bool {
		return vocabulary.Has(int(t.P)) || t.P == rdf.Type && vocabulary.Has(int(t.O))
	}
	shape, nested, other := bitset.New[int](n), bitset.New[int](n), bitset.New[int](n)
	blanksOf := map[rdf.Term][]rdf.Term{}
	var todo []rdf.Term
	m.each(func(t rdf.Triple) {
		switch {
		case isSHACL(t):
			if shape.Add(int(t.S)); m.g.Kind(t.O) == rdf.Blank {
				todo = append(todo, t.O)
			}
		case t.P == rdf.Type || t.P == rdf.SubClassOf:
			other.Add(int(t.S))
		case m.g.Kind(t.S) == rdf.Blank && m.g.Kind(t.O) == rdf.Blank:
			blanksOf[t.S] = append(blanksOf[t.S], t.O)
		}
	})
	for ; len(todo) > 0; todo = todo[1:] { // lists, paths and inner shapes
		if !nested.Has(int(todo[0])) {
			nested.Add(int(todo[0]))
			todo = append(todo, blanksOf[todo[0]]...)
		}
	}
	reported := nested.Clone()
	for i := range m.parts {
		part := &m.parts[i]
		part.end = part.start + len(slices.DeleteFunc(m.g.Triples[part.start:part.end], func(t rdf.Triple) bool {
			if isSHACL(t) && !reported.Has(int(t.S)) {
				reported.Add(int(t.S))
				part.Unread("SHACL shape, against which the data are not validated", m.showTriple(t), int(t.Line))
			}
			return isSHACL(t) || nested.Has(int(t.S)) || shape.Has(int(t.S)) && !other.Has(int(t.S))
		}))
	}
}
