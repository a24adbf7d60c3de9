package browse

import (
	"cmp"
	"context"
	"slices"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/check"
	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
	"github.com/ontokern/ontokern/internal/review"
	"github.com/ontokern/ontokern/internal/syntax/manchester"
)

// An EntityPage holds what is stated, proved and proposed about an entity. Each list has its first 200 rows.
type EntityPage struct {
	Description
	// Axioms are the others that mention it.
	Axioms display.Part[display.Axiom] `json:"axioms"`
	// Answers hold the classes that it is in or below, the most specific first. For an individual they go on
	// with the undecided ones, and the most general that it is not in.
	Answers display.Part[ClassAnswer] `json:"answers"`
	Empty   bool                      `json:"empty,omitempty"`
	// Clashes are those of an individual.
	Clashes []Clash `json:"clashes"`
	// Proposals name it or, for a class, something in it or below it. The open ones come first.
	Proposals display.Part[review.Row] `json:"proposals"`
}

// A ClassAnswer says whether an entity is in, or below, a class.
type ClassAnswer struct {
	Class  display.Entity `json:"class"`
	Answer reason.Answer  `json:"answer"`
	Basis  ontokern.Basis `json:"basis,omitempty"`
	// Equivalent marks a class with the same members.
	Equivalent bool `json:"equivalent,omitempty"`
}

// Page returns the page of the entity with an IRI. Without a kind, it is of the first kind that the IRI names.
func (b *Browser) Page(ctx context.Context, kind display.EntityKind, iri string) (*EntityPage, error) {
	if kind = cmp.Or(kind, b.kindOf(iri)); !b.has(kind, iri) {
		return nil, notFound(kind, iri)
	}
	p, err := b.proved()
	if err != nil {
		return nil, err
	}
	page := &EntityPage{
		Description: b.describe(kind, iri, p.reasoner.SetAside(), display.FirstRows, false), Clashes: []Clash{}, Answers: display.Part[ClassAnswer]{Rows: []ClassAnswer{}},
		Axioms: display.PartOf(b.usage()[owl.IRI(iri)], display.FirstRows, func(id owl.AxiomID) display.Axiom { return display.Statement(b.o, b.o.Statement(id)) }),
	}
	filter := review.Filter{Term: iri}
	switch kind {
	case display.IndividualKind:
		u, _ := b.o.Individuals.ID(owl.Individual(iri))
		var answers []reason.Answer
		if answers, err = p.answersOf(ctx, u); err != nil {
			return nil, err
		}
		page.Answers = b.typesOf(p, u, answers)
		page.Clashes, err = b.clashesOf(p, iri)
	case display.ClassKind:
		c, _ := b.classID(iri)
		if page.Answers, page.Empty = b.superclassesOf(p, c), p.hierarchy.Empty(c); !b.isSecond {
			filter.Branch = iri
		}
	}
	page.Proposals = b.proposals(filter)
	return page, err
}

// clashesOf waits for the check only where there is a clash.
func (b *Browser) clashesOf(p *proved, key string) ([]Clash, error) {
	if len(p.reasoner.Clashes()) == 0 {
		return []Clash{}, nil
	}
	r, err := b.report()
	if err != nil {
		return nil, err
	}
	return r.about(key), nil
}

func (b *Browser) proposals(filter review.Filter) display.Part[review.Row] {
	all, queues := display.Part[review.Row]{Rows: []review.Row{}}, b.review.Status().Queues
	filter.Range = display.FirstRows
	for _, filter.Verdict = range []review.List{review.OpenRows, review.AcceptedRows, review.RejectedRows, review.StaleRows} {
		for _, q := range queues {
			if page, err := b.review.Proposals(q.Queue, filter); err == nil && (!b.isSecond || q.Predicates != nil) {
				all.Total, all.Rows = all.Total+page.Total, append(all.Rows, page.Rows...)
			}
		}
	}
	names := func(r review.Row) float64 {
		return fit.Indicator(r.Subject.IRI == filter.Term || r.Object.IRI == filter.Term)
	}
	slices.SortStableFunc(all.Rows, func(x, y review.Row) int { return cmp.Compare(names(y), names(x)) })
	all.Rows = all.Rows[:min(len(all.Rows), filter.Limit)]
	return all
}

// answersOf returns an individual's answer for each class.
func (p *proved) answersOf(ctx context.Context, u owl.IndividualID) ([]reason.Answer, error) {
	answers := slices.Repeat([]reason.Answer{reason.Unknown}, len(p.members))
	var asked []owl.TypeFact
	for c := range owl.ClassID(len(answers)) {
		if p.types.Has(u, c) {
			answers[c] = reason.Yes
		} else {
			asked = append(asked, owl.TypeFact{Individual: u, Class: c})
		}
	}
	excluded, err := p.reasoner.Excluded(ctx, asked)
	for n, f := range asked {
		if excluded[n] {
			answers[f.Class] = reason.No
		} else if p.types.UndecidedIn(u, f.Class) {
			answers[f.Class] = reason.Undecided
		}
	}
	return answers, err
}

func (b *Browser) typesOf(p *proved, u owl.IndividualID, answers []reason.Answer) display.Part[ClassAnswer] {
	var by [reason.Undecided + 1][]owl.ClassID
	implied := func(parent owl.ClassID) bool { return answers[parent] == reason.No }
	for c := range owl.ClassID(len(answers)) {
		if answers[c] != reason.No || !p.hierarchy.Empty(c) && !slices.ContainsFunc(p.hierarchy.Parents(c), implied) {
			by[answers[c]] = append(by[answers[c]], c)
		}
	}
	find := p.reasoner.Ontology().Finder()
	return display.PartOf(slices.Concat(p.deepestFirst(by[reason.Yes]), by[reason.Undecided], by[reason.No]), display.FirstRows, func(c owl.ClassID) ClassAnswer {
		a := ClassAnswer{Class: display.Class(b.o, c), Answer: answers[c]}
		if _, stated := find(owl.ClassAssertion{Class: b.o.Classes.At(c), Individual: b.o.Individuals.At(u)}); stated {
			a.Basis = ontokern.Stated
		} else if a.Answer != reason.Undecided {
			a.Basis = ontokern.Inferred
		}
		return a
	})
}

func (b *Browser) superclassesOf(p *proved, c owl.ClassID) display.Part[ClassAnswer] {
	same, class := p.hierarchy.Equivalents(c), b.o.Classes.At(c)
	stated := b.o.Only(b.usage()[owl.IRI(class)]).Inclusions()
	return display.PartOf(slices.Concat(same, p.deepestFirst(slices.Clone(p.hierarchy.Supers(c)))), display.FirstRows, func(super owl.ClassID) ClassAnswer {
		a := ClassAnswer{display.Class(b.o, super), reason.Yes, ontokern.Inferred, slices.Contains(same, super)}
		if stated[[2]owl.Class{class, b.o.Classes.At(super)}] {
			a.Basis = ontokern.Stated
		}
		return a
	})
}

func (p *proved) deepestFirst(classes []owl.ClassID) []owl.ClassID {
	slices.SortStableFunc(classes, func(a, b owl.ClassID) int { return len(p.hierarchy.Supers(b)) - len(p.hierarchy.Supers(a)) })
	return classes
}

// Proof explains whether the class or individual with an IRI is in a class expression. It makes no guess.
func (b *Browser) Proof(ctx context.Context, kind display.EntityKind, iri, expression string) (e check.Explanation, err error) {
	p, err := b.proved()
	if err != nil {
		return e, err
	} else if !b.has(kind, iri) || kind == display.PropertyKind {
		return e, notFound(kind, iri)
	}
	x, err := manchester.ParseClass(expression, b.o)
	if err != nil {
		return e, err
	}
	subject := owl.Entity{Kind: owl.IndividualKind, IRI: owl.IRI(iri)}
	if kind == display.ClassKind {
		subject.Kind = owl.ClassKind
	}
	return check.Explain(ctx, p.reasoner, subject, x)
}
