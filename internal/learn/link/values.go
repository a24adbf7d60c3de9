package link

import (
	"context"
	"maps"
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
)

// A valueSet holds the links that answer one question, each with how much likelier its evidence is for a surplus
// value than for a right one.
type valueSet struct {
	role   Role
	links  []Link
	ratios []float64
}

// narrowQuestion returns the question that a link answers. It is asked from the object if a property has far more
// objects than subjects, as "employs" does.
func (g *graph) narrowQuestion(l Link) Question {
	if len(g.sources.Row(int(l.Role.Inverse()))) > 2*len(g.sources.Row(int(l.Role))) {
		l = l.Reversed()
	}
	return l.question()
}

// valueSets scores the answers to each question by the rules, with all of them hidden. So wrong answers cannot support
// each other, and the evidence says nothing of how many there are. It takes the roles that mostly have one answer, since
// those show how well a right answer is supported.
func (s *scorer) valueSets(ctx context.Context, folds, wanted int) ([]valueSet, error) {
	const maxEach = 3 // simulated answers to a question
	g, places, several := s.simulator.graph, make([][]int, folds), false
	size := func(q Question) int { return len(g.to(q.From, q.Role)) }
	for at, l := range s.Links {
		if q := g.narrowQuestion(l); 2*g.usage[q.Role].single >= len(g.sources.Row(int(q.Role))) {
			fold := int(float64(folds) * fit.Chance(s.seed.At(int(q.Role)), q.From))
			places[fold], several = append(places[fold], at), several || size(q) > 1
		}
	}
	if !several {
		return nil, nil
	}
	scoredLinks, err := s.score(ctx, places, false, func() {}, func(hidden []Link) (wrong []*scoredLink) {
		var questions []Question
		for _, l := range hidden {
			questions = append(questions, g.narrowQuestion(l))
		}
		slices.SortFunc(questions, Question.compare)
		questions = slices.Compact(questions)
		order := s.simulator.random.Perm(len(questions))
		for i := range min(wanted/folds, maxEach*len(questions)) {
			q := questions[order[i%len(order)]]
			end := [...]WrongEnd{UsualEnd, NeighbourEnd, LikelyEnd}[(i%len(order)+i/len(order))%3]
			if l, ok := s.simulator.Corrupt(Link{q.From, q.Role, g.to(q.From, q.Role)[0]}, end); ok {
				wrong = append(wrong, simulated(l, surplus))
			}
		}
		return wrong
	})
	if err != nil {
		return nil, err
	}
	for _, t := range scoredLinks {
		if !t.simulated { // each question counts once, as among the simulated links
			t.weight /= float32(size(g.narrowQuestion(t.Link)))
		}
	}
	ratios, err := densityRatios(ctx, scoredLinks, surplus, s.seed)
	if err != nil {
		return nil, err
	}
	byQuestion := map[Question]valueSet{}
	for i, t := range scoredLinks {
		if q := g.narrowQuestion(t.Link); !t.simulated {
			byQuestion[q] = valueSet{q.Role, append(byQuestion[q].links, t.Link), append(byQuestion[q].ratios, ratios[i])}
		}
	}
	var sets []valueSet
	for _, q := range slices.SortedFunc(maps.Keys(byQuestion), Question.compare) {
		sets = append(sets, byQuestion[q])
	}
	return sets, nil
}
