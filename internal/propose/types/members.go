package types

import (
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/learn/suggest"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/reason"
)

// A Guess says that an individual is probably in a class expression, or probably not.
type Guess struct {
	Individual owl.IndividualID
	Member     bool
	Confidence float64
	proposal.Evidence
}

var byNames = &proposal.Sign{Condition: proposal.Say("its links decide this, if different names stand for different individuals")}

// Members returns the likelier answer for each of some individuals, about which the files prove neither. What follows
// once a curator's decisions are taken as true has a confidence of 1.
func Members(ctx context.Context, in *proposal.Input, x owl.ClassExpression, individuals []owl.IndividualID, least float64, all bool) (guesses []Guess, err error) {
	if len(in.Decided) > 0 {
		settled, err := underDecisions(ctx, in, x)
		if err != nil {
			return nil, err
		}
		individuals = slices.DeleteFunc(slices.Clone(individuals), func(u owl.IndividualID) bool {
			answer := settled.Answer(u)
			if answer == reason.Yes || answer == reason.No {
				guesses = append(guesses, Guess{u, answer == reason.Yes, 1, proposal.ByDecisions})
			}
			return answer != reason.Unknown
		})
	}
	if len(individuals) == 0 {
		return guesses, nil
	}
	learned, err := learnMembers(ctx, in, x, individuals, least, all)
	return append(guesses, learned...), err
}

// underDecisions answers a query with the accepted changes, and with the negation of each denied assertion.
func underDecisions(ctx context.Context, in *proposal.Input, x owl.ClassExpression) (reason.Column, error) {
	var negations []owl.Axiom
	for _, c := range in.Denied() {
		if a := owl.Negation(c.Axiom); a != nil {
			negations = append(negations, a)
		}
	}
	r, err := in.With(in.Ontology.Apply(negations, nil)).Reasoner(ctx)
	if err != nil {
		return reason.Column{}, err
	}
	columns, err := r.Query(ctx, x)
	if err != nil {
		return reason.Column{}, err
	}
	return columns[0], nil
}

func learnMembers(ctx context.Context, in *proposal.Input, x owl.ClassExpression, individuals []owl.IndividualID, least float64, all bool) ([]Guess, error) {
	k, err := know(ctx, in)
	if err != nil {
		return nil, err
	}
	inquiry, err := suggest.Inquire(ctx, k, x, optionsOf(in))
	if err != nil {
		return nil, err
	}
	found, err := inquiry.Guesses(ctx, individuals, least, signLimit(all))
	guesses, o := make([]Guess, len(found)), in.Ontology
	for i, g := range found {
		guess := Guess{Individual: g.Individual, Member: g.Member, Confidence: g.Confidence}
		for _, ground := range g.Grounds {
			for _, s := range ground.Signs {
				sign := signOf(o, s)
				if guess.Signs = append(guess.Signs, sign); ground.Individual != g.Individual {
					sign.About = owl.IRI(o.Individuals.At(ground.Individual))
				}
			}
		}
		if guess.Signs == nil {
			guess.Signs = []*proposal.Sign{byNames}
		}
		if all {
			members, others := inquiry.Nearest(g.Individual, explanationNeighbours)
			guess.Members, guess.NonMembers = neighbours(o, members), neighbours(o, others)
		}
		guesses[i] = guess
	}
	return guesses, err
}
