package types

import (
	"context"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/learn/suggest"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
)

// How many signs and examples an explanation has.
const explanationSigns, explanationNeighbours = 6, 3

func signLimit(all bool) int {
	if all {
		return explanationSigns
	}
	return suggest.ReasonSigns
}

var helped = &proposal.Sign{Condition: proposal.Say("this counts on suggested types of its neighbours")}

func (m *model) explain(ctx context.Context, suggestions []suggest.Suggestion, all bool) ([]proposal.Evidence, error) {
	signs, err := m.scores.Signs(ctx, suggestions, signLimit(all))
	if err != nil {
		return nil, err
	}
	evidence, o, shared := make([]proposal.Evidence, len(suggestions)), m.in.Ontology, map[*suggest.Sign]*proposal.Sign{}
	for i, s := range suggestions {
		e := &evidence[i]
		for _, sign := range signs[i] {
			if shared[sign] == nil {
				shared[sign] = signOf(o, sign)
			}
			e.Signs = append(e.Signs, shared[sign])
		}
		if s.Helped {
			e.Signs = append(e.Signs, helped)
		}
		if all {
			members, others := m.scores.Nearest(s.Individual, s.Class, explanationNeighbours)
			e.Members, e.NonMembers = neighbours(o, members), neighbours(o, others)
		}
	}
	return evidence, nil
}

type condition struct {
	o    *owl.Ontology
	sign *suggest.Sign
}

func (c condition) Text(render func(owl.Object) string) string {
	if c.sign.Supposed && c.sign.Among != nil {
		return "if " + c.sign.Condition(c.o, render)
	}
	return c.sign.Condition(c.o, render)
}

func signOf(o *owl.Ontology, s *suggest.Sign) *proposal.Sign {
	sign := &proposal.Sign{Condition: condition{o, s}, Such: s.Such, Members: s.Members, Possible: s.Possible, Class: s.Class}
	if s.Namesake {
		sign.Cases, sign.Outcome, sign.Class = "individuals that are named after a small class", "are in it", nil
	}
	return sign
}

func neighbours(o *owl.Ontology, found []suggest.Neighbour) (all []proposal.Neighbour) {
	for _, n := range found {
		all = append(all, proposal.Neighbour{Individual: display.Individual(o, n.Individual), Similarity: n.Similarity})
	}
	return all
}
