package feature

import (
	"cmp"
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/slice"
)

// A term is a feature, or a part of one, in a space's table. Those of the classes come first, by class.
type term int32

const noTerm term = -1

type termKind uint8

// The kinds of term, with the meaning of a recipe's a and b.
const (
	classTerm   termKind = iota // class a
	thingTerm                   //
	hasDataTerm                 // data property a has a value
	dataTerm                    // data property a has the literal b
	atLeastTerm                 // data property a has a number that is at least the threshold b
	belowTerm                   // data property a has a number below the threshold b
	wordTerm                    // word a
	valueTerm                   // role a leads to the individual b
	someTerm                    // role a leads to someone in term b; the next kinds need counts[1:] of them
)

// counts are those that "role min n" is tried with.
var counts = [...]int{1, 2, 3, 4, 6, 10, 20}

// A recipe says how a term is made. It is packed, since maps are fastest on one word.
type recipe uint64

func recipeOf[A, B ~int32](kind termKind, a A, b B) recipe {
	return recipe(kind)<<60 | recipe(a)<<32 | recipe(uint32(b))
}

func (r recipe) parts() (kind termKind, a, b int32) {
	return termKind(r >> 60), int32(r >> 32 & (1<<28 - 1)), int32(r)
}

// numericCuts is the number of thresholds tried on a numeric property.
const numericCuts = 9

// MaxValueBytes is the length above which a literal is a text, of which only the words count.
const MaxValueBytes = 80

// A cut is a threshold, with the terms of its two sides.
type cut struct {
	at             float64
	atLeast, below term
}

// indexData lists, for each node, the terms that its data values put it in.
func (s *Space) indexData(cuts [][]cut) {
	g := s.graph
	// A literal is mostly used by one property, so this count nearly equals that of the pair, and needs no map.
	uses := make([]int32, len(g.Ontology.Literals))
	for _, v := range g.values.Items() {
		uses[v.Literal]++
	}
	var own []term
	for v := range owl.IndividualID(g.Len()) {
		own = own[:0]
		for _, value := range g.values.Row(int(v)) {
			own = append(own, s.term(recipeOf(hasDataTerm, value.Property, term(0))))
			short := len(g.Ontology.Literals[value.Literal].Text) <= MaxValueBytes
			if !s.growing || short && int(uses[value.Literal]) >= s.options.MinSupport && len(cuts[value.Property]) < numericCuts {
				own = append(own, s.term(recipeOf(dataTerm, value.Property, value.Literal)))
			}
			if x, ok := Number(g.Ontology.Literals[value.Literal]); ok {
				for _, c := range cuts[value.Property] {
					if x >= c.at {
						own = append(own, c.atLeast)
					} else {
						own = append(own, c.below)
					}
				}
			}
		}
		s.data.Append(slice.Set(own)...)
	}
}

// cuts returns the thresholds of each data property, at quantiles of its numbers.
func (s *Space) cuts() [][]cut {
	type reading struct {
		x       float64
		literal owl.LiteralID
	}
	o := s.graph.Ontology
	readings := make([][]reading, o.DataProperties.Len())
	for _, v := range s.graph.values.Items() {
		if x, ok := Number(o.Literals[v.Literal]); ok {
			readings[v.Property] = append(readings[v.Property], reading{x, v.Literal})
		}
	}
	cuts := make([][]cut, len(readings))
	for p, all := range readings {
		if len(all) == 0 {
			continue
		}
		slices.SortFunc(all, func(a, b reading) int { return cmp.Or(cmp.Compare(a.x, b.x), cmp.Compare(a.literal, b.literal)) })
		property, last := owl.DataPropertyID(p), all[0].x
		for q := 1; q <= numericCuts; q++ {
			if r := all[q*len(all)/(numericCuts+1)]; r.x > last {
				last = r.x
				cuts[p] = append(cuts[p], s.cut(property, o.Literals[r.literal]))
			}
		}
	}
	return cuts
}

func (s *Space) cut(p owl.DataPropertyID, at owl.Literal) cut {
	x, _ := Number(at)
	place := int32(len(s.thresholds))
	s.thresholds = append(s.thresholds, at)
	return cut{x, s.term(recipeOf(atLeastTerm, p, place)), s.term(recipeOf(belowTerm, p, place))}
}

// The facets of thresholds.
const (
	minInclusive owl.IRI = owl.XSD + "minInclusive"
	maxExclusive owl.IRI = owl.XSD + "maxExclusive"
)

// Threshold returns the class of those with a number that is at least a literal, or else below it.
func Threshold(p owl.DataProperty, at owl.Literal, atLeast bool) owl.ClassExpression {
	facet := owl.FacetRestriction{Facet: maxExclusive, Value: at}
	if atLeast {
		facet.Facet = minInclusive
	}
	return owl.DataSomeValuesFrom{Property: p, Filler: owl.DatatypeRestriction{Datatype: at.Datatype, Facets: []owl.FacetRestriction{facet}}}
}

// describe spells a term out.
func (s *Space) describe(t term) Feature {
	o := s.graph.Ontology
	kind, a, b := s.recipes[t].parts()
	switch kind {
	case classTerm:
		return Of(o.Classes.At(owl.ClassID(a)))
	case thingTerm:
		return Of(owl.Thing)
	case hasDataTerm:
		return Of(owl.DataSomeValuesFrom{Property: o.DataProperties.At(owl.DataPropertyID(a)), Filler: owl.RDFSLiteral})
	case dataTerm:
		return Of(owl.DataHasValue{Property: o.DataProperties.At(owl.DataPropertyID(a)), Value: o.Literals[b]})
	case atLeastTerm, belowTerm:
		return Of(Threshold(o.DataProperties.At(owl.DataPropertyID(a)), s.thresholds[b], kind == atLeastTerm))
	case wordTerm:
		return Feature{Word: s.words[a]}
	case valueTerm:
		return Of(owl.ObjectHasValue{Property: s.graph.Property(Role(a)), Value: o.Individuals.At(owl.IndividualID(b))})
	}
	f, property := s.describe(term(b)), s.graph.Property(Role(a))
	if kind > someTerm {
		return Of(owl.ObjectMinCardinality{N: counts[kind-someTerm], Property: property, Filler: f.Expression()})
	}
	f.Path = slices.Insert(f.Path, 0, property)
	class, named := f.End.(owl.Class)
	f.Elsewhere = !s.options.OwnTypes && named && class != owl.Thing
	return f
}

// size measures how hard a term is to read.
func (s *Space) size(t term) int {
	kind, a, b := s.recipes[t].parts()
	switch kind {
	case thingTerm, classTerm:
		return 1
	case hasDataTerm:
		return 4
	case dataTerm, atLeastTerm, belowTerm:
		return 5
	case wordTerm:
		if s.words[a].Ending {
			return 8
		}
		return 7
	case valueTerm:
		return 5 + int(a&1)
	}
	return 3 + int(a&1) + 2*min(1, int(kind-someTerm)) + s.size(term(b))
}
