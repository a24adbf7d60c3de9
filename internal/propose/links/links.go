// Package links proposes the links and values that a graph probably lacks. Package link holds the method.
package links

import (
	"cmp"
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/admit"
	"github.com/ontokern/ontokern/internal/learn/link"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/reason"
)

// Proposer proposes that a property leads from an individual to another, or to one of its few values.
var Proposer = proposal.Proposer{
	Kind: "links", Flag: "links", Help: "the links that individuals probably lack",
	Noun: "missing link", Title: "Suggested links",
	Terms: []proposal.Term{
		proposal.Of("subject", owl.IndividualKind),
		proposal.Of("property", owl.ObjectPropertyKind, owl.DataPropertyKind),
		proposal.Of("object", owl.IndividualKind),
	},
	Takes: []proposal.Option{proposal.TopOption, proposal.PropertiesOption, proposal.QuestionsOption},
	Axiom: func(subject, property, object owl.Entity) owl.Axiom {
		if property.Kind != owl.ObjectPropertyKind {
			return nil
		}
		return owl.ObjectPropertyAssertion{Subject: owl.Individual(subject.IRI), Property: owl.ObjectProperty(property.IRI).Forward(), Object: owl.Individual(object.IRI)}
	},
	Lacks: func(in *proposal.Input) string { return link.Lacks(in.Ontology) },
	Train: train,
	Damages: []proposal.Damage{
		{Name: "lost", Description: "some links hidden", Apply: hiding(func(l link.Link) link.Link { return l })},
		{Name: "emptied", Description: "all values of a property hidden for some individuals", Apply: hiding(func(l link.Link) link.Link { l.To = 0; return l })},
	},
}

type model struct {
	*link.Model
	in       *proposal.Input
	reasoner *reason.Reasoner
	// functional marks the roles that lead from each node to one at most.
	functional map[link.Role]bool
}

func train(ctx context.Context, in *proposal.Input) (proposal.Model, error) {
	r, err := in.Reasoner(ctx)
	if err != nil {
		return nil, err
	}
	trained, err := link.Train(ctx, r, link.Options{Seed: in.Seed, Progress: in.Stage("learning")})
	if err != nil {
		return nil, err
	}
	m := &model{trained, in, r, map[link.Role]bool{}}
	for _, s := range r.Ontology().Axioms {
		switch a := s.Axiom.(type) {
		case owl.FunctionalDataProperty:
			if role, ok := m.Data().Role(owl.IRI(a.Property)); ok {
				m.functional[role] = true
			}
		case owl.ObjectPropertyCharacteristic:
			if role, ok := m.Data().Role(owl.IRI(a.Property.Property)); ok && (a.Characteristic == owl.Functional || a.Characteristic == owl.InverseFunctional) {
				if a.Property.Inverse != (a.Characteristic == owl.InverseFunctional) {
					role = role.Inverse()
				}
				m.functional[role] = true
			}
		}
	}
	return m, nil
}

// Wanted returns the test of whether a role is of one of the properties that a request names.
func Wanted(d *link.Data, request proposal.Request) (func(link.Role) bool, error) {
	named := map[link.Role]bool{}
	for _, name := range request.Properties {
		e, err := d.Ontology.Resolve(name, owl.ObjectPropertyKind, owl.DataPropertyKind)
		if err != nil {
			return nil, err
		}
		role, ok := d.Role(e.IRI)
		named[role] = ok
	}
	return func(r link.Role) bool { return len(named) == 0 || named[r] || named[r.Inverse()] }, nil
}

// questions returns those of a request with their places in it, or else all that are worth asking.
func (m *model) questions(request proposal.Request) (questions []link.Question, places []int, err error) {
	d := m.Data()
	wanted, err := Wanted(d, request)
	if err != nil {
		return nil, nil, err
	}
	if len(request.Questions) == 0 {
		questions = slices.DeleteFunc(m.Questions(wanted), func(q link.Question) bool {
			return !d.Named(q.From) || !request.Subject(owl.IRI(d.Individual(q.From)))
		})
		return questions, make([]int, len(questions)), nil
	}
	for place, key := range request.Questions {
		role, known := d.Role(owl.IRI(key.Property))
		u, ok := d.Ontology.Individuals.ID(owl.Individual(cmp.Or(key.Subject, key.Object)))
		q := link.Question{From: link.Node(u), Role: role}
		if key.Subject == "" {
			if _, between := d.ObjectRole(role); !between {
				q.From, ok = d.Value(role, key.Object)
			}
			q.Role = role.Inverse()
		}
		if known && ok && wanted(role) {
			questions, places = append(questions, q), append(places, place)
		}
	}
	return questions, places, nil
}

// slots returns the questions that a link answers and that can have only one answer. OWL would allow a second, and
// conclude that the two are the same individual, which is not what a suggestion of a link means.
func (m *model) slots(l link.Link) (slots []link.Question) {
	for _, role := range m.Implied(l.Role) {
		if m.functional[role] {
			slots = append(slots, link.Question{From: l.From, Role: role})
		}
		if m.functional[role.Inverse()] {
			slots = append(slots, link.Question{From: l.To, Role: role.Inverse()})
		}
	}
	return slots
}

func (m *model) Score(ctx context.Context, request proposal.Request) (*proposal.Scores, error) {
	d := m.Data()
	questions, places, err := m.questions(request)
	if err != nil {
		return nil, err
	}
	refuted, err := m.refuter(ctx)
	if err != nil {
		return nil, err
	}
	filter := link.Filter{MinConfidence: request.MinConfidence, Progress: m.in.Stage("scoring"), Allowed: func(l link.Link) bool {
		obsolete := int(l.To) < d.Ontology.NamedIndividuals && d.Ontology.Obsolete(owl.IRI(d.Individual(l.To)))
		return d.Named(l.To) && !obsolete && !refuted(l) && !slices.ContainsFunc(m.slots(l), m.Answered)
	}}
	if request.Alternatives() {
		filter.Top = request.Top + len(m.in.Decided)*min(request.Top, 1)
	}
	answers, err := m.Answer(ctx, questions, filter)
	if err != nil {
		return nil, err
	}
	guesses, scores := slices.Concat(answers...), &proposal.Scores{}
	scores.Candidates = make([]proposal.Candidate, 0, len(guesses))
	for i, own := range answers {
		for _, g := range own {
			scores.Candidates = append(scores.Candidates, proposal.Candidate{
				Change: proposal.Adding(d.Axiom(g.Link)), Confidence: g.Confidence, Question: places[i], Ref: len(scores.Candidates),
			})
		}
	}
	if !request.Alternatives() {
		scores.Candidates = m.onePerSlot(scores.Candidates, guesses)
		scores.Narrow = m.unproved
	}
	scores.Explain = func(_ context.Context, listed []proposal.Candidate, all bool) ([]proposal.Evidence, error) {
		evidence := make([]proposal.Evidence, len(listed))
		for i, c := range listed {
			evidence[i].Signs = m.signs(guesses[c.Ref], all)
		}
		return evidence, nil
	}
	return scores, nil
}

// refuter returns a quick test for the links that a stated domain or range rules out. Admission finds the rest, but
// ranked alternatives do not go through it.
func (m *model) refuter(ctx context.Context) (func(link.Link) bool, error) {
	d, demands := m.Data(), map[link.Role][]owl.ClassID{}
	demand := func(p owl.ObjectPropertyExpression, x owl.ClassExpression) {
		named, _ := x.(owl.Class)
		role, known := d.Role(owl.IRI(p.Property))
		if p.Inverse {
			role = role.Inverse()
		}
		if class, ok := d.Ontology.Classes.ID(named); ok && known {
			demands[role] = append(demands[role], class)
		}
	}
	for _, s := range d.Ontology.Axioms {
		switch a := s.Axiom.(type) {
		case owl.ObjectPropertyDomain:
			demand(a.Property, a.Domain)
		case owl.ObjectPropertyRange:
			demand(a.Property.Inverted(), a.Range)
		}
	}
	derived, err := m.reasoner.Derive(ctx, d.Ontology)
	misfits := func(n link.Node, role link.Role) bool {
		return slices.ContainsFunc(demands[role], func(c owl.ClassID) bool { return derived.Excludes(owl.IndividualID(n), c) })
	}
	return func(l link.Link) bool {
		return slices.ContainsFunc(m.Implied(l.Role), func(r link.Role) bool { return misfits(l.From, r) || misfits(l.To, r.Inverse()) })
	}, err
}

// onePerSlot keeps the most confident of the candidates that compete for a single value.
func (m *model) onePerSlot(candidates []proposal.Candidate, guesses []link.Guess) []proposal.Candidate {
	slices.SortStableFunc(candidates, func(a, b proposal.Candidate) int { return cmp.Compare(b.Confidence, a.Confidence) })
	taken := map[link.Question]bool{}
	return slices.DeleteFunc(candidates, func(c proposal.Candidate) bool {
		slots := m.slots(guesses[c.Ref].Link)
		if slices.ContainsFunc(slots, func(q link.Question) bool { return taken[q] }) {
			return true
		}
		for _, q := range slots {
			taken[q] = true
		}
		return false
	})
}

// unproved drops the links that follow only by search or by a rule: those whose negation the ontology does not admit.
func (m *model) unproved(ctx context.Context, candidates []proposal.Candidate) ([]proposal.Candidate, error) {
	if len(m.Data().Ontology.Axioms) == 0 {
		return candidates, nil
	}
	negations := make([]owl.Axiom, len(candidates))
	for i, c := range candidates {
		negations[i] = owl.Negation(c.Axiom())
	}
	open, err := (&admit.Checker{Base: m.reasoner, Options: m.in.Reasoning}).Ranked(ctx, nil, negations)
	if err != nil {
		return nil, err
	}
	kept := candidates[:0]
	for i, c := range candidates {
		if open[i] {
			kept = append(kept, c)
		}
	}
	return kept, nil
}
