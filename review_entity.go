package ontokern

import (
	"context"
	"fmt"
	"slices"

	"github.com/ontokern/ontokern/internal/decision"
	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
	"github.com/ontokern/ontokern/internal/review"
	"github.com/ontokern/ontokern/internal/syntax/manchester"
)

// An EntityKind tells classes, individuals and properties apart. One IRI may name several of them.
type EntityKind string

// The kinds of entity.
const (
	ClassKind      EntityKind = "class"
	IndividualKind EntityKind = "individual"
	PropertyKind   EntityKind = "property"
)

// A Description is what the files state about an entity.
type Description struct {
	Entity
	Kind     EntityKind `json:"kind"`
	Obsolete bool       `json:"obsolete,omitempty"`
	// Notes are its annotations.
	Notes Part[Fact] `json:"notes"`
	// Facts are the named types, values and links of an individual, or the named parents of a class.
	Facts Part[Fact] `json:"facts"`
}

// A Fact relates an entity to an Object or a Value. Inverse means that the Object has the property.
type Fact struct {
	Property Entity  `json:"property"`
	Inverse  bool    `json:"inverse,omitempty"`
	Object   *Entity `json:"object,omitempty"`
	// Kind is that of the Object, if it has a page.
	Kind  EntityKind `json:"kind,omitempty"`
	Value string     `json:"value,omitempty"`
	// Aside marks an assertion that takes part in a clash, and Guess a merged suggestion that nobody has reviewed.
	Aside bool `json:"aside,omitempty"`
	Guess bool `json:"guess,omitempty"`
}

// An EntityPage holds what is stated, proved and proposed about a class or an individual. Each list has its first 200 rows.
type EntityPage struct {
	Description
	// Axioms are the others that mention it.
	Axioms Part[Axiom] `json:"axioms"`
	// Answers hold the classes that it is in or below, the most specific first. For an individual they go on
	// with the undecided ones, and the most general that it is not in.
	Answers   Part[ClassAnswer] `json:"answers"`
	Empty     bool              `json:"empty,omitempty"`
	Proposals Part[Proposal]    `json:"proposals"`
}

// A ClassAnswer says whether an entity is in, or below, a class.
type ClassAnswer struct {
	Class  Entity `json:"class"`
	Answer Answer `json:"answer"`
	Basis  Basis  `json:"basis,omitempty"`
	// Equivalent marks a class with the same members.
	Equivalent bool `json:"equivalent,omitempty"`
}

// Page returns the page of the class or individual with an IRI.
func (r *Review) Page(kind EntityKind, iri string) (*EntityPage, error) {
	p, err := r.proved.result()
	if err != nil {
		return nil, err
	}
	if !r.o.has(kind, iri) {
		return nil, fmt.Errorf("the %s %s is %w", kind, iri, ErrNotFound)
	}
	page := &EntityPage{
		Description: r.o.describe(kind, iri, p.reasoner.SetAside(), listedRows), Proposals: partOf(r.proposalsAbout(p, iri), listedRows, itself),
		Axioms: partOf(r.usage()[owl.IRI(iri)], listedRows, func(id owl.AxiomID) Axiom { return display.Statement(r.o.model, r.o.model.Statement(id)) }),
	}
	if kind == IndividualKind {
		u, _ := r.o.model.Individuals.ID(owl.Individual(iri))
		page.Answers = r.typesOf(p, u)
	} else {
		c, _ := r.classID(iri)
		page.Answers, page.Empty = r.superclassesOf(p, c), p.hierarchy.Empty(c)
	}
	return page, nil
}

func (o *Ontology) has(kind EntityKind, iri string) bool {
	return kind == ClassKind && o.model.Classes.Has(owl.Class(iri)) || kind == IndividualKind && o.model.Individuals.Has(owl.Individual(iri))
}

// indexAxioms lists the axioms that mention each entity, with those that start with it first.
func (r *Review) indexAxioms() map[owl.IRI][]owl.AxiomID {
	own, others := map[owl.IRI][]owl.AxiomID{}, map[owl.IRI][]owl.AxiomID{}
	for n, s := range r.o.model.Axioms {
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

func (o *Ontology) describe(kind EntityKind, iri string, aside []owl.AxiomID, within Range) Description {
	m, subject := o.model, owl.IRI(iri)
	d := Description{Entity: o.entity(subject), Kind: kind, Obsolete: m.Obsolete(subject), Facts: Part[Fact]{Rows: []Fact{}}}
	notes := slices.DeleteFunc(slices.Clone(m.Notes(subject)), func(n owl.Note) bool {
		return n.Value.IRI == "" && (n.Value.Literal.Text == d.Label || n.Value.Literal.Text == d.ID())
	})
	d.Notes = partOf(notes, within, func(n owl.Note) Fact {
		f := Fact{Property: o.entity(owl.IRI(n.Property)), Value: n.Value.Literal.Text}
		if n.Value.IRI != "" {
			f.Object = new(o.entity(n.Value.IRI))
		}
		return f
	})
	switch kind {
	case IndividualKind:
		u, _ := m.Individuals.ID(owl.Individual(iri))
		d.Facts = partOf(assertionsAbout(m, u), within, func(id owl.AxiomID) Fact {
			f := o.fact(m.Statement(id), iri)
			_, f.Aside = slices.BinarySearch(aside, id)
			return f
		})
	case ClassKind:
		var parents []owl.Statement
		for _, s := range m.Axioms {
			if a, ok := s.Axiom.(owl.SubClassOf); ok && a.Sub == owl.ClassExpression(owl.Class(iri)) {
				parents = append(parents, s)
			}
		}
		d.Facts = partOf(parents, within, func(s owl.Statement) Fact { return o.fact(s, iri) })
	}
	return d
}

// assertionsAbout returns an individual's types, values and links, and then the links to it.
func assertionsAbout(m *owl.Ontology, u owl.IndividualID) (ids []owl.AxiomID) {
	var incoming []owl.AxiomID
	for i, f := range m.Types {
		if f.Individual == u {
			ids = append(ids, m.TypeID(i))
		}
	}
	for i, f := range m.Values {
		if f.Subject == u {
			ids = append(ids, m.ValueID(i))
		}
	}
	for i, f := range m.Links {
		if f.Subject == u {
			ids = append(ids, m.LinkID(i))
		} else if f.Object == u {
			incoming = append(incoming, m.LinkID(i))
		}
	}
	return append(ids, incoming...)
}

// fact shows a statement from the side of one of its entities.
func (o *Ontology) fact(s owl.Statement, about string) Fact {
	f := Fact{Guess: s.IsGuess()}
	class := func(x owl.ClassExpression) {
		if named, ok := x.(owl.Class); ok && named != owl.Thing && named != owl.Nothing {
			f.Object, f.Kind = new(o.entity(owl.IRI(named))), ClassKind
		} else {
			f.Value = manchester.Class(x, manchester.Labels(o.model))
		}
	}
	switch a := s.Axiom.(type) {
	case owl.ClassAssertion:
		f.Property = Entity{IRI: owl.RDF + "type"}
		class(a.Class)
	case owl.SubClassOf:
		f.Property = Entity{IRI: owl.RDFS + "subClassOf", Label: "subclass of"}
		class(a.Super)
	case owl.DataPropertyAssertion:
		f.Property, f.Value = o.entity(owl.IRI(a.Property)), a.Value.Text
	case owl.ObjectPropertyAssertion:
		other := a.Object
		if f.Inverse = string(a.Subject) != about; f.Inverse {
			other = a.Subject
		}
		f.Property, f.Object, f.Kind = o.entity(owl.IRI(a.Property.Property)), new(o.entity(owl.IRI(other))), IndividualKind
	}
	return f
}

func (r *Review) typesOf(p *proved, u owl.IndividualID) Part[ClassAnswer] {
	var by [Undecided + 1][]owl.ClassID
	for c := range owl.ClassID(len(p.table)) {
		answer := p.table[c].Answer(u)
		implied := func(parent owl.ClassID) bool { return p.table[parent].No.Has(u) }
		if answer != Unknown && (answer != No || !p.hierarchy.Empty(c) && !slices.ContainsFunc(p.hierarchy.Parents(c), implied)) {
			by[answer] = append(by[answer], c)
		}
	}
	return partOf(slices.Concat(p.deepestFirst(by[Yes]), by[Undecided], by[No]), listedRows, func(c owl.ClassID) ClassAnswer {
		a := ClassAnswer{Class: r.o.classEntity(c), Answer: p.table[c].Answer(u)}
		if _, stated := review.Stated(p.reasoner.Ontology(), owl.TypeFact{Individual: u, Class: c}); stated {
			a.Basis = Stated
		} else if a.Answer != Undecided {
			a.Basis = Inferred
		}
		return a
	})
}

func (r *Review) superclassesOf(p *proved, c owl.ClassID) Part[ClassAnswer] {
	same, classes := p.hierarchy.Equivalents(c), r.o.model.Classes
	return partOf(slices.Concat(same, p.deepestFirst(p.hierarchy.Supers(c))), listedRows, func(super owl.ClassID) ClassAnswer {
		a := ClassAnswer{r.o.classEntity(super), Yes, Inferred, slices.Contains(same, super)}
		if r.stated()[[2]owl.Class{classes.At(c), classes.At(super)}] {
			a.Basis = Stated
		}
		return a
	})
}

func (p *proved) deepestFirst(classes []owl.ClassID) []owl.ClassID {
	slices.SortStableFunc(classes, func(a, b owl.ClassID) int { return len(p.hierarchy.Supers(b)) - len(p.hierarchy.Supers(a)) })
	return classes
}

// proposalsAbout returns the open proposals and then the decisions that name an entity, or a class below it.
func (r *Review) proposalsAbout(p *proved, iri string) (all []Proposal) {
	ruled := r.ruling.Load()
	concerns := func(k ProposalKey) bool {
		return k.Subject == iri || k.Object == iri || k.Queue == TypeQueue && r.below(p, k.Object, iri)
	}
	for _, queue := range decision.Queues {
		for _, row := range r.undecidedIn(queue, ruled) {
			if concerns(row.Key()) {
				all = append(all, *row)
			}
		}
	}
	for _, d := range slices.Backward(ruled.decisions) {
		if r.queues[d.Queue] != nil && concerns(d.Key) {
			all = append(all, r.shown(d, ruled))
		}
	}
	return all
}

// Members lists the proved members of the class with an IRI, in the order of their IRIs.
func (r *Review) Members(class string, within Range) (Part[Entity], error) {
	p, err := r.proved.result()
	if err != nil {
		return Part[Entity]{}, err
	}
	c, err := r.classID(class)
	if err != nil {
		return Part[Entity]{}, err
	}
	return partOf(r.named(p.table[c].Yes), within, r.o.individualEntity), nil
}

func (r *Review) named(set reason.Individuals) (ids []owl.IndividualID) {
	for u := range set.All() {
		if int(u) < r.o.model.NamedIndividuals {
			ids = append(ids, u)
		}
	}
	return ids
}

// Proof explains whether the class or individual with an IRI is in a class expression. It makes no guess.
func (r *Review) Proof(ctx context.Context, kind EntityKind, iri, expression string) (*Explanation, error) {
	if _, err := r.proved.result(); err != nil {
		return nil, err
	}
	if !r.o.has(kind, iri) {
		return nil, fmt.Errorf("the %s %s is %w", kind, iri, ErrNotFound)
	}
	u, _ := r.o.model.Individuals.ID(owl.Individual(iri))
	return r.o.explain(ctx, owl.IRI(iri), expression, func(reasoner *reason.Reasoner, x owl.ClassExpression) (reason.Explanation, bool, error) {
		if kind == ClassKind {
			return reasoner.ExplainSubClass(ctx, owl.Class(iri), x)
		}
		return reasoner.ExplainMember(ctx, u, x)
	})
}
