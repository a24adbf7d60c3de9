package types

import (
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/deadline"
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

func learnMembers(ctx context.Context, in *proposal.Input, x owl.ClassExpression, individuals []owl.IndividualID, least float64, all bool) (guesses []Guess, err error) {
	trained, err := in.Model(ctx, &Proposer)
	if err != nil {
		return nil, err
	}
	q, err := inquire(ctx, trained.(*missing), x)
	if err != nil {
		return nil, err
	}
	var grounds [][]ground
	var claims []claim
	for _, u := range individuals {
		if err := ctx.Err(); err != nil {
			return nil, err
		} else if deadline.Passed(ctx) {
			break
		}
		o := q.opinion(q.whole, u)
		guess, own := Guess{Individual: u, Member: true, Confidence: o.low}, o.pro
		if 1-o.high > o.low {
			guess, own = Guess{Individual: u, Confidence: 1 - o.high}, o.contra
		}
		if guess.Confidence < negligible || guess.Confidence < least {
			continue
		}
		guesses, grounds = append(guesses, guess), append(grounds, own)
		for _, g := range own {
			if g.restriction == nil {
				claims = append(claims, g.claim)
			}
		}
	}
	evidence, err := q.explain(ctx, claims, all)
	for i := 0; i < len(guesses) && err == nil; i++ {
		guess := &guesses[i]
		for _, g := range grounds[i] {
			var signs []*proposal.Sign
			if g.restriction != nil {
				signs = append(signs, g.restriction.sign(g.feature))
			} else {
				signs, evidence = evidence[0].Signs, evidence[1:]
			}
			for _, sign := range signs {
				if g.individual != guess.Individual {
					sign = new(*sign)
					sign.About = owl.IRI(in.Ontology.Individuals.At(g.individual))
				}
				guess.Signs = append(guess.Signs, sign)
			}
		}
		if guess.Signs == nil {
			guess.Signs = []*proposal.Sign{byNames}
		}
		if all {
			err = q.addNeighbours(ctx, &guess.Evidence, guess.Individual, q.whole.proved)
		}
	}
	return guesses, err
}
