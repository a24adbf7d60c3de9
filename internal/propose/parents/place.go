package parents

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/admit"
	"github.com/ontokern/ontokern/internal/deadline"
	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/text"
)

// A Placement is what is proposed for one [Request].
type Placement struct {
	Term display.Entity `json:"term"`
	// Naming declares the term, and gives it its name, synonyms and definition.
	Naming []owl.Axiom `json:"-"`
	// Existing, unless nil, is a term that probably means the same already. It may be obsolete, or an earlier request.
	Existing *display.Entity `json:"existing,omitempty"`
	// Parents are ranked, best first.
	Parents []proposal.Proposal `json:"parents"`
	// Relationships and Definition are like those of the term's nearest siblings under the first parent.
	Relationships []proposal.Proposal `json:"relationships"`
	Definition    *proposal.Proposal  `json:"definition,omitempty"`
}

// Guesses returns the first parent and all that goes with it.
func (p Placement) Guesses() []proposal.Proposal {
	guesses := slices.Concat(p.Parents[:min(1, len(p.Parents))], p.Relationships)
	if p.Definition != nil {
		guesses = append(guesses, *p.Definition)
	}
	return guesses
}

// Place proposes a place for each request, in their order.
func Place(ctx context.Context, in *proposal.Input, requests []Request, wanted proposal.Request) ([]Placement, error) {
	placements, at := make([]Placement, len(requests)), map[owl.IRI]int{}
	var naming []owl.Axiom
	for i, r := range requests {
		iri, err := r.iri(in.Ontology)
		if _, twice := at[iri]; err == nil && twice {
			err = fmt.Errorf("%s is requested twice", strings.TrimSpace(r.ID+" "+r.Name))
		} else if err == nil && (in.Ontology.Classes.Has(owl.Class(iri)) || in.Ontology.Notes(iri) != nil) {
			err = fmt.Errorf("the id %s is taken by %s", r.ID, in.Ontology.Display(iri))
		}
		if err != nil {
			return nil, r.fault(err)
		}
		at[iri], placements[i].Naming = i, r.axioms(in.Ontology, iri)
		naming = append(naming, placements[i].Naming...)
	}
	extended := in.With(in.Ontology.Extended(naming...))
	extended.Only = nil
	m, err := newModel(ctx, extended)
	if err != nil {
		return nil, err
	}
	// What was learned holds for any request, so it is learned once.
	model, err := in.Model(ctx, &Proposer)
	if err != nil {
		return nil, err
	}
	m.learned, _ = model.(*Model)
	m.lacksParent = 1
	m.once.Do(func() {})
	p := Proposer
	p.Train = func(context.Context, *proposal.Input) (proposal.Model, error) { return m, nil }
	wanted.Subject = func(term owl.IRI) bool { _, ok := at[term]; return ok }
	const parentsShare = 0.7 // of a time limit; the rest is for the relationships
	rows, err := extended.Propose(deadline.Share(ctx, parentsShare), &p, wanted)
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		placement := &placements[at[owl.IRI(row.Subject.IRI)]]
		placement.Parents = append(placement.Parents, row)
	}
	o := extended.Ontology
	existing := namesakes(o, at)
	for iri, i := range at {
		if placements[i].Term = display.EntityOf(o, iri); existing[i] != "" {
			placements[i].Existing = new(display.EntityOf(o, existing[i]))
		}
	}
	return placements, m.addRelationships(ctx, placements)
}

// namesakes finds for each request a class with the same words in a label, an exact synonym or the definition.
// A label goes before a synonym, and a term in use before an obsolete one or another request, and of two requests the earlier.
func namesakes(o *owl.Ontology, requests map[owl.IRI]int) []owl.IRI {
	const byDefinition, unused = 2, 4
	type claim struct {
		term owl.IRI
		rank int
	}
	namer := text.NewNamer(o)
	each := func(term owl.IRI, visit func(words string, rank int)) {
		for _, name := range append(namer.Names(term), text.Name{Text: namer.Definition(term), Scope: text.LooseSynonym + 1}) {
			words := slices.DeleteFunc(text.Split(name.Text), func(word string) bool { return text.IsFiller(word) || word == "obsolete" })
			for i := range words {
				words[i] = text.Singular(words[i])
			}
			// A short definition, or a synonym that is only an abbreviation, may well be shared.
			switch slices.Sort(words); {
			case name.Scope == text.Label, name.Scope == text.Synonym && len(name.Text) > 5:
				visit(strings.Join(words, " "), int(name.Scope))
			case name.Scope > text.LooseSynonym && len(words) > 5:
				visit(strings.ToLower(name.Text), byDefinition)
			}
		}
	}
	claims := map[string][]claim{}
	for term := range requests {
		each(term, func(words string, _ int) { claims[words] = nil })
	}
	for term := range o.Entities(owl.ClassKind) {
		each(term, func(words string, rank int) {
			if _, requested := requests[term]; requested || o.Obsolete(term) {
				rank += unused
			}
			if others, wanted := claims[words]; wanted && words != "" {
				claims[words] = append(others, claim{term, rank})
			}
		})
	}
	found := make([]owl.IRI, len(requests))
	for term, i := range requests {
		var best claim
		each(term, func(words string, rank int) {
			for _, c := range claims[words] {
				j, requested := requests[c.term]
				better := best.term == "" || c.rank+rank < best.rank || c.rank+rank == best.rank && requested && j < requests[best.term]
				if better && (!requested || j < i) {
					best = claim{c.term, c.rank + rank}
				}
			}
		})
		found[i] = best.term
	}
	return found
}

// addRelationships gives each placement the probable relationships and definition that hold together with all else.
func (m *Model) addRelationships(ctx context.Context, placements []Placement) error {
	o, w := m.in.Ontology, m.in.Writer()
	r, err := m.trainRelations(ctx)
	if err != nil {
		return err
	}
	var axioms []owl.Axiom
	var owners []*Placement
	var rows []proposal.Proposal
	f := m.view.newFinder()
	for i := range placements {
		if placements[i].Parents == nil {
			continue
		}
		first := placements[i].Parents[0]
		l, _ := Stated(o, first.Change.Axiom())
		axioms, owners, rows = append(axioms, first.Change.Axiom()), append(owners, nil), append(rows, first)
		for _, g := range r.guess(f, term(l.Class), term(l.Parent)) {
			row := w.Proposal(&Proposer, proposal.Adding(g.axiom))
			row.Confidence, row.Reason = g.confidence, w.Reason(proposal.Evidence{Signs: []*proposal.Sign{g.sign}})
			row.Object.Label = display.Renderer(o)(g.expression)
			axioms, owners, rows = append(axioms, g.axiom), append(owners, &placements[i]), append(rows, row)
		}
	}
	if !slices.ContainsFunc(owners, func(p *Placement) bool { return p != nil }) {
		return nil
	}
	admitted, err := (&admit.Checker{Base: m.reasoner, Options: m.in.Reasoning}).Ranked(ctx, nil, axioms)
	for i, ok := range admitted {
		if _, defines := axioms[i].(owl.EquivalentClasses); ok && defines {
			owners[i].Definition = &rows[i]
		} else if ok && owners[i] != nil {
			owners[i].Relationships = append(owners[i].Relationships, rows[i])
		}
	}
	return err
}
