package ontokern

import (
	"context"
	"fmt"
	"slices"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/learn/suggest"
	"github.com/ontokern/ontokern/internal/owl"
)

// A Dossier is what a curator needs to judge a proposal.
type Dossier struct {
	Subject Description `json:"subject"`
	Object  Description `json:"object"`
	// Signs speak for the proposal. There may be more than its reason has, or none after a later round.
	Signs []Sign `json:"signs"`
	// Members and NonMembers of the class are proved, and share most features with the individual.
	Members    []Neighbour `json:"members"`
	NonMembers []Neighbour `json:"nonMembers"`
	// Siblings are the proved direct subclasses of a suggested parent.
	Siblings Part[Entity] `json:"siblings"`
	// Clashes are those that a suspect type takes part in.
	Clashes []Clash `json:"clashes"`
}

// Dossier gathers the evidence about a proposal.
func (r *Review) Dossier(ctx context.Context, key ProposalKey) (*Dossier, error) {
	p, err := r.proved.result()
	if err != nil {
		return nil, err
	}
	if _, decided := r.ruling.Load().places[key]; r.proposed(key) == nil && !decided && !r.o.has(ClassKind, key.Object) {
		return nil, fmt.Errorf("the proposal about %s and %s is %w", key.Subject, key.Object, ErrNotFound)
	}
	few := Range{Limit: 24}
	d := &Dossier{Signs: []Sign{}, Members: []Neighbour{}, NonMembers: []Neighbour{}, Siblings: Part[Entity]{Rows: []Entity{}}, Clashes: []Clash{}}
	other, kind := r.o, IndividualKind
	if key.Queue == MatchQueue && r.options.Match != nil {
		other, kind = r.options.Match, r.o.kindOf(key.Subject)
	} else if c, err := r.classID(key.Object); err == nil && key.Queue == ParentQueue {
		kind, d.Siblings = ClassKind, partOf(r.sortedClasses(p.children[c]), few, itself)
	}
	if !r.o.has(kind, key.Subject) {
		kind = r.o.kindOf(key.Subject)
	}
	d.Subject, d.Object = r.o.describe(kind, key.Subject, p.reasoner.SetAside(), few), other.describe(other.kindOf(key.Object), key.Object, nil, few)
	if key.Queue == MatchQueue {
		r.o.addSurroundings(&d.Subject, few)
		other.addSurroundings(&d.Object, few)
	}
	if f, ok := r.o.typeFact(key.Subject, key.Object); ok && (key.Queue == TypeQueue || key.Queue == SuspectQueue) {
		r.addExamples(d, p, key, f)
	}
	if last := r.lastRound(key.Queue); last.byKey[key] != nil {
		signs, err := last.signs(ctx, key)
		d.Signs = append(d.Signs, signs...)
		return d, err
	}
	return d, nil
}

func (last *round) signs(ctx context.Context, key ProposalKey) (signs []Sign, err error) {
	const most = 3
	o := last.learner
	f, _ := o.typeFact(key.Subject, key.Object)
	switch key.Queue {
	case TypeQueue:
		var found [][]*suggest.Sign
		if found, err = last.scores.Signs(ctx, []suggest.Suggestion{last.scores.Cell(f.Individual, f.Class)}, most); err == nil {
			signs = o.signs(f.Individual, found[0])
		}
	case ParentQueue:
		var e *Evidence
		if e, err = o.parentEvidence(ctx, owl.Class(key.Subject), owl.Class(key.Object)); e != nil {
			signs = e.Signs
		}
	case SuspectQueue:
		var d *Doubt
		if d, err = o.doubt(ctx, f.Individual, owl.Class(key.Object)); d != nil {
			signs = partOf(d.Signs, Range{}, func(text string) Sign { return Sign{About: d.Individual, Text: text} }).Rows
		}
	}
	return signs[:min(most, len(signs))], err
}

// addSurroundings adds the stated subclasses of a class, and the domain and range of a property.
func (o *Ontology) addSurroundings(d *Description, within Range) {
	render := display.Renderer(o.model)
	add := func(about owl.IRI, property, label string, value owl.Object) {
		if string(about) != d.IRI {
			return
		}
		if d.Facts.Total++; len(d.Facts.Rows) < within.Limit {
			d.Facts.Rows = append(d.Facts.Rows, Fact{Property: Entity{IRI: owl.RDFS + property, Label: label}, Value: render(value)})
		}
	}
	for _, s := range o.model.Axioms {
		switch a := s.Axiom.(type) {
		case owl.SubClassOf:
			super, _ := a.Super.(owl.Class)
			add(owl.IRI(super), "subClassOf", "subclasses", a.Sub)
		case owl.ObjectPropertyDomain:
			add(owl.IRI(a.Property.Property), "domain", "", a.Domain)
		case owl.ObjectPropertyRange:
			add(owl.IRI(a.Property.Property), "range", "", a.Range)
		case owl.DataPropertyDomain:
			add(owl.IRI(a.Property), "domain", "", a.Domain)
		}
	}
}

// kindOf takes an IRI for a class where it is several things, and for a property where it is nothing.
func (o *Ontology) kindOf(iri string) EntityKind {
	for _, kind := range []EntityKind{ClassKind, IndividualKind} {
		if o.has(kind, iri) {
			return kind
		}
	}
	return PropertyKind
}

func (r *Review) addExamples(d *Dossier, p *proved, key ProposalKey, f owl.TypeFact) {
	const neighbours = 3
	stated := owl.Text(owl.ClassAssertion{Class: owl.Class(key.Object), Individual: owl.Individual(key.Subject)})
	for _, clash := range p.overview.Clashes.Rows {
		if slices.ContainsFunc(slices.Concat(clash.Assertions, clash.Related), func(a Axiom) bool { return a.OWL == stated }) {
			d.Clashes = append(d.Clashes, clash)
		}
	}
	if last := r.lastRound(TypeQueue); last.scores != nil {
		members, others := last.scores.Nearest(f.Individual, f.Class, neighbours)
		d.Members, d.NonMembers = r.o.neighbours(members), r.o.neighbours(others)
	}
}
