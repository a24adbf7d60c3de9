package browse

import (
	"slices"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/sparse"
	"github.com/ontokern/ontokern/internal/syntax/obo"
)

// A Description is what the files state about an entity.
type Description struct {
	display.Entity
	Kind       display.EntityKind `json:"kind"`
	Obsolete   bool               `json:"obsolete,omitempty"`
	Definition string             `json:"definition,omitempty"`
	// Notes are its other annotations.
	Notes display.Part[Fact] `json:"notes"`
	// Facts are the types, values and links of an individual, the parents of a class, or the domain and range of a property.
	Facts display.Part[Fact] `json:"facts"`
}

// A Fact relates an entity to an Object or a Value. Inverse means that the Object has the property.
type Fact struct {
	Property display.Entity  `json:"property"`
	Inverse  bool            `json:"inverse,omitempty"`
	Object   *display.Entity `json:"object,omitempty"`
	// Kind is that of the Object, if it has a page.
	Kind  display.EntityKind `json:"kind,omitempty"`
	Value string             `json:"value,omitempty"`
	// Aside marks an assertion that takes part in a clash, and Guess a merged suggestion that nobody has reviewed.
	Aside bool `json:"aside,omitempty"`
	Guess bool `json:"guess,omitempty"`
}

// few is how many rows a list has beside a proposal.
var few = display.Range{Limit: 24}

const subclasses = "subclasses"

var definitions = []owl.AnnotationProperty{obo.Definition, owl.SKOS + "definition", owl.OBOInOWL + "hasDefinition"}

// describe lists the stated subclasses of a class too, if it is to be seen among its neighbours.
func (b *Browser) describe(kind display.EntityKind, iri string, aside []owl.AxiomID, within display.Range, neighbours bool) Description {
	subject := owl.IRI(iri)
	d := Description{Entity: b.entity(subject), Kind: kind, Obsolete: b.o.Obsolete(subject)}
	notes := slices.DeleteFunc(slices.Clone(b.o.Notes(subject)), func(n owl.Note) bool {
		if text := n.Value.Literal.Text; d.Definition == "" && text != "" && slices.Contains(definitions, n.Property) {
			d.Definition = text
			return true
		}
		return n.Value.IRI == "" && (n.Value.Literal.Text == d.Label || n.Value.Literal.Text == d.ID())
	})
	d.Notes = display.PartOf(notes, within, func(n owl.Note) Fact {
		f := Fact{Property: b.entity(owl.IRI(n.Property)), Value: n.Value.Literal.Text}
		if n.Value.IRI != "" {
			f.Object = new(b.entity(n.Value.IRI))
		}
		return f
	})
	var ids []owl.AxiomID
	if u, ok := b.o.Individuals.ID(owl.Individual(iri)); ok && kind == display.IndividualKind {
		ids = assertionsAbout(b.o, u)
	} else {
		ids = slices.DeleteFunc(slices.Clone(b.usage()[subject]), func(id owl.AxiomID) bool {
			f, ok := b.fact(b.o.Statement(id), iri)
			return !ok || f.Property.Label == subclasses && !neighbours
		})
	}
	d.Facts = display.PartOf(ids, within, func(id owl.AxiomID) Fact {
		f, _ := b.fact(b.o.Statement(id), iri)
		f.Aside = sparse.Has(aside, id)
		return f
	})
	return d
}

// assertionsAbout returns an individual's types, values and links, and then the links to it.
func assertionsAbout(o *owl.Ontology, u owl.IndividualID) (ids []owl.AxiomID) {
	var incoming []owl.AxiomID
	for i, f := range o.Types {
		if f.Individual == u {
			ids = append(ids, o.TypeID(i))
		}
	}
	for i, f := range o.Values {
		if f.Subject == u {
			ids = append(ids, o.ValueID(i))
		}
	}
	for i, f := range o.Links {
		if f.Subject == u {
			ids = append(ids, o.LinkID(i))
		} else if f.Object == u {
			incoming = append(incoming, o.LinkID(i))
		}
	}
	return append(ids, incoming...)
}

// fact shows a statement from the side of one of its entities, if it can be seen so.
func (b *Browser) fact(s owl.Statement, about string) (f Fact, ok bool) {
	f.Guess = s.IsGuess()
	class := func(property, label string, subject owl.IRI, x owl.ClassExpression) (Fact, bool) {
		f.Property = display.Entity{IRI: property, Label: label}
		if named, ok := x.(owl.Class); ok && !owl.IRI(named).Builtin() {
			f.Object, f.Kind = new(b.entity(owl.IRI(named))), display.ClassKind
		} else if string(subject) == about {
			f.Value = display.Renderer(b.o)(x)
		}
		return f, string(subject) == about
	}
	switch a := s.Axiom.(type) {
	case owl.ClassAssertion:
		return class(owl.RDF+"type", "", owl.IRI(a.Individual), a.Class)
	case owl.SubClassOf:
		if sub, _ := a.Sub.(owl.Class); string(sub) == about {
			return class(owl.RDFS+"subClassOf", "subclass of", owl.IRI(sub), a.Super)
		}
		super, _ := a.Super.(owl.Class)
		return class(owl.RDFS+"subClassOf", subclasses, owl.IRI(super), a.Sub)
	case owl.ObjectPropertyDomain:
		return class(owl.RDFS+"domain", "", owl.IRI(a.Property.Property), a.Domain)
	case owl.ObjectPropertyRange:
		return class(owl.RDFS+"range", "", owl.IRI(a.Property.Property), a.Range)
	case owl.DataPropertyDomain:
		return class(owl.RDFS+"domain", "", owl.IRI(a.Property), a.Domain)
	case owl.DataPropertyAssertion:
		f.Property, f.Value = b.entity(owl.IRI(a.Property)), a.Value.Text
		return f, true
	case owl.ObjectPropertyAssertion:
		other := a.Object
		if f.Inverse = string(a.Subject) != about; f.Inverse {
			other = a.Subject
		}
		f.Property, f.Object, f.Kind = b.entity(owl.IRI(a.Property.Property)), new(b.entity(owl.IRI(other))), display.IndividualKind
		return f, true
	}
	return f, false
}

// indexAxioms lists the axioms that mention each entity, with those that start with it first.
func (b *Browser) indexAxioms() map[owl.IRI][]owl.AxiomID {
	own, others := map[owl.IRI][]owl.AxiomID{}, map[owl.IRI][]owl.AxiomID{}
	for n, s := range b.o.Axioms {
		id, index := owl.AxiomID(n), own
		owl.Entities(s.Axiom, func(e owl.Entity) {
			if ids := index[e.IRI]; (ids == nil || ids[len(ids)-1] != id) && !slices.Contains(own[e.IRI][max(0, len(own[e.IRI])-1):], id) {
				index[e.IRI] = append(ids, id)
			}
			index = others
		})
	}
	for iri, ids := range others {
		own[iri] = append(own[iri], ids...)
	}
	return own
}
