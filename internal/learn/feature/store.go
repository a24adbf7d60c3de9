package feature

import (
	"errors"
	"maps"
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
)

// Stored is a [Space] that names its entities, so that it can be written to a file and applied to another graph.
// Its fields, and the numbers of the kinds of term, are part of stored formats.
type Stored struct {
	Options Options
	Len     int // the number of features
	Terms   []StoredTerm
}

// A StoredTerm is a feature, or a part of one.
type StoredTerm struct {
	Kind termKind
	// Feature is its id, or −1 for a part. Filler is the place of an earlier term.
	Feature ID
	Filler  int32
	// Entity is the class or the property.
	Entity     owl.IRI
	Inverse    bool
	Individual owl.Individual
	Literal    owl.Literal
	Word       Word
}

// Store names the space's entities.
func (s *Space) Store() Stored {
	o, terms := s.graph.Ontology, slices.Sorted(maps.Values(s.terms))
	stored := Stored{Options: s.options, Len: s.Len(), Terms: make([]StoredTerm, len(terms))}
	for i, t := range terms {
		kind, a, b := s.recipes[t].parts()
		one := &stored.Terms[i]
		switch one.Kind, one.Feature = kind, s.ids[t]; kind {
		case thingTerm:
		case classTerm:
			one.Entity = owl.IRI(o.Classes.At(owl.ClassID(a)))
		case wordTerm:
			one.Word = s.words[a]
		case hasDataTerm, dataTerm, atLeastTerm, belowTerm:
			if one.Entity = owl.IRI(o.DataProperties.At(owl.DataPropertyID(a))); kind == dataTerm {
				one.Literal = o.Literals[b]
			} else if kind != hasDataTerm {
				one.Literal = s.thresholds[b]
			}
		default:
			p := s.graph.Property(Role(a))
			if one.Entity, one.Inverse = owl.IRI(p.Property), p.Inverse; kind == valueTerm {
				one.Individual = o.Individuals.At(owl.IndividualID(b))
			} else {
				at, _ := slices.BinarySearch(terms, term(b))
				one.Filler = int32(at)
			}
		}
	}
	return stored
}

// On returns the space on a graph, without the features whose entities the graph lacks. It also returns the stored id
// of each feature that is left.
func (stored Stored) On(g *Graph) (*Space, []ID, error) {
	s, o := newSpace(g, stored.Options), g.Ontology
	literals := map[owl.Literal]int32{}
	for _, t := range stored.Terms {
		literals[t.Literal] = -1
	}
	for id, l := range o.Literals {
		if literals[l] < 0 {
			literals[l] = int32(id)
		}
	}
	terms, features := make([]term, len(stored.Terms)), slices.Repeat([]term{noTerm}, stored.Len)
	cuts := make([][]cut, o.DataProperties.Len())
	for i, t := range stored.Terms {
		if int(t.Feature) >= stored.Len || int(t.Kind) >= int(someTerm)+len(counts) || t.Kind >= someTerm && (t.Filler < 0 || int(t.Filler) >= i) {
			return nil, nil, errors.New("a stored feature is damaged")
		}
		class, isClass := o.Classes.ID(owl.Class(t.Entity))
		data, isData := o.DataProperties.ID(owl.DataProperty(t.Entity))
		role, isRole := g.Role(owl.ObjectPropertyExpression{Property: owl.ObjectProperty(t.Entity), Inverse: t.Inverse})
		u, isIndividual := o.Individuals.ID(t.Individual)
		switch terms[i] = noTerm; {
		case t.Kind == thingTerm:
			terms[i] = s.thing
		case t.Kind == classTerm && isClass:
			terms[i] = term(class)
		case t.Kind == wordTerm:
			terms[i] = s.wordTerm(t.Word)
		case t.Kind == hasDataTerm && isData:
			terms[i] = s.term(recipeOf(t.Kind, data, term(0)))
		case t.Kind == dataTerm && isData && literals[t.Literal] >= 0:
			terms[i] = s.term(recipeOf(t.Kind, data, literals[t.Literal]))
		case (t.Kind == atLeastTerm || t.Kind == belowTerm) && isData:
			c := s.cut(data, t.Literal)
			if cuts[data], terms[i] = append(cuts[data], c), c.atLeast; t.Kind == belowTerm {
				terms[i] = c.below
			}
		case t.Kind == valueTerm && isRole && isIndividual:
			terms[i] = s.term(recipeOf(t.Kind, role, g.Node(u)))
		case t.Kind >= someTerm && isRole && terms[t.Filler] != noTerm:
			terms[i] = s.term(recipeOf(t.Kind, role, terms[t.Filler]))
		}
		if t.Feature >= 0 {
			features[t.Feature] = terms[i]
		}
	}
	var kept []ID
	s.ids, s.growing = slices.Repeat([]ID{-1}, len(s.recipes)), false
	for id, t := range features {
		if t != noTerm {
			s.ids[t], s.features, kept = ID(len(kept)), append(s.features, t), append(kept, ID(id))
		}
	}
	s.indexData(cuts)
	return s, kept, nil
}
