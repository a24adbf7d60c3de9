package ontokern

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/learn/suggest"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
)

// A SuggestedMember is a learned guess that an individual is in a class expression, or that it is not.
type SuggestedMember struct {
	Individual Entity  `json:"individual"`
	Member     bool    `json:"member"`
	Confidence float64 `json:"confidence"`
	Reason     string  `json:"reason"`
}

func (o *Ontology) inquire(ctx context.Context, x owl.ClassExpression) (*suggest.Inquiry, error) {
	k, err := o.knowledge(ctx)
	if err != nil {
		return nil, err
	}
	return suggest.Inquire(ctx, k, x, o.suggestOptions())
}

// suggestMembers guesses at the unknown cells of an expression's column.
func (o *Ontology) suggestMembers(ctx context.Context, x owl.ClassExpression, proved reason.Column, least float64) ([]SuggestedMember, error) {
	var unknown []owl.IndividualID
	for u := range owl.IndividualID(o.model.NamedIndividuals) {
		if proved.Answer(u) == Unknown && !o.model.Obsolete(owl.IRI(o.model.Individuals.At(u))) {
			unknown = append(unknown, u)
		}
	}
	if unknown == nil {
		return nil, nil
	}
	inquiry, err := o.inquire(ctx, x)
	if err != nil {
		return nil, err
	}
	guesses, err := inquiry.Guesses(ctx, unknown, least, suggest.ReasonSigns)
	if err != nil {
		return nil, err
	}
	members, write := make([]SuggestedMember, len(guesses)), o.reasonWriter()
	for i, g := range guesses {
		var parts []string
		for _, ground := range g.Grounds {
			if text := write(ground.Signs); ground.Individual == g.Individual {
				parts = append(parts, text)
			} else {
				parts = append(parts, "about "+o.individualEntity(ground.Individual).String()+": "+text)
			}
		}
		members[i] = SuggestedMember{o.individualEntity(g.Individual), g.Member, g.Confidence, cmp.Or(strings.Join(parts, "; "), byDistinctNames)}
	}
	rank := func(m SuggestedMember) float64 {
		if m.Member {
			return 2 + m.Confidence
		}
		return m.Confidence
	}
	slices.SortStableFunc(members, func(a, b SuggestedMember) int { return cmp.Compare(rank(b), rank(a)) })
	return members, nil
}

// byDistinctNames is the reason of a guess that rests on no other guess.
const byDistinctNames = "its links decide this, if different names stand for different individuals"

// Evidence is what speaks for a guess.
type Evidence struct {
	// Member says which way the guess goes.
	Member     bool    `json:"member"`
	Confidence float64 `json:"confidence"`
	Signs      []Sign  `json:"signs"`
	// NearestMembers and NearestNonMembers are proved, and share most features with the individual.
	NearestMembers    []Neighbour `json:"nearestMembers"`
	NearestNonMembers []Neighbour `json:"nearestNonMembers"`
}

// A Sign is something that holds for an individual, and how it goes with a class.
type Sign struct {
	// About is the individual in question, or one that it links to.
	About Entity `json:"about"`
	// Condition and Class are in the Manchester syntax, as far as that can say them.
	Condition string `json:"condition"`
	Class     string `json:"class"`
	// Of all Such individuals that meet the condition, Members are proved to be in the class, and Possible could be.
	Such     int `json:"such"`
	Members  int `json:"members"`
	Possible int `json:"possible"`
	// Text says all that in one line.
	Text string `json:"text"`
}

// A Neighbour is an individual that resembles another. Similarity is the cosine of their features.
type Neighbour struct {
	Individual Entity  `json:"individual"`
	Similarity float64 `json:"similarity"`
}

// evidence returns nil where nothing was learned that bears on the question.
func (o *Ontology) evidence(ctx context.Context, u owl.IndividualID, x owl.ClassExpression) (*Evidence, error) {
	const signs, neighbours = 6, 3
	inquiry, err := o.inquire(ctx, x)
	if err != nil {
		return nil, err
	}
	guesses, err := inquiry.Guesses(ctx, []owl.IndividualID{u}, 0, signs)
	if len(guesses) == 0 {
		return nil, err
	}
	e := &Evidence{Member: guesses[0].Member, Confidence: guesses[0].Confidence, Signs: []Sign{}}
	for _, ground := range guesses[0].Grounds {
		e.Signs = append(e.Signs, o.signs(ground.Individual, ground.Signs)...)
	}
	members, others := inquiry.Nearest(u, neighbours)
	e.NearestMembers, e.NearestNonMembers = o.neighbours(members), o.neighbours(others)
	return e, nil
}

func (o *Ontology) signs(about owl.IndividualID, found []*suggest.Sign) []Sign {
	signs, render := make([]Sign, len(found)), display.Renderer(o.model)
	for i, s := range found {
		signs[i] = Sign{o.individualEntity(about), s.Condition(o.model, render), render(s.Class), s.Such, s.Members, s.Possible, s.Text(o.model, render)}
	}
	return signs
}

func (o *Ontology) neighbours(found []suggest.Neighbour) []Neighbour {
	neighbours := make([]Neighbour, len(found))
	for i, n := range found {
		neighbours[i] = Neighbour{o.individualEntity(n.Individual), n.Similarity}
	}
	return neighbours
}
