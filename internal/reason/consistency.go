package reason

import (
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/deadline"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/parallel"
	"github.com/ontokern/ontokern/internal/reason/abox"
	"github.com/ontokern/ontokern/internal/reason/graph"
	"github.com/ontokern/ontokern/internal/reason/rules"
	"github.com/ontokern/ontokern/internal/reason/tableau"
)

// A checkedABox is an ABox whose consistency was tested. Questions about it need only local searches.
type checkedABox struct {
	*abox.ABox
	outcome tableau.Outcome // Found, Clash or GaveUp
	// suspects are the individuals near which a Clash lies.
	suspects   []owl.IndividualID
	kinds      []kind
	components *tableau.Components
	classes    parallel.Cached[[]graph.Result]
}

type kind struct {
	members []owl.IndividualID
	outcome tableau.Outcome // of isolating one of them
	proved  []rules.Literal // of a dependent kind, beyond its label
}

// maxFeedback bounds how often the tableau's proofs are fed back into the saturation.
const maxFeedback = 8

// checkABox decides whether the facts are consistent. Searches end with limit, and all work with ctx.
func checkABox(ctx, limit context.Context, r *rules.Rules, facts *abox.Facts) (*checkedABox, error) {
	a, err := abox.Saturate(ctx, r, rules.NewLabels(r), facts)
	w := &checkedABox{ABox: a, outcome: tableau.Clash}
	for round := 0; err == nil; round++ {
		if w.suspects = a.Clashes; len(w.suspects) > 0 {
			return w, nil
		}
		proved := w.isolateKinds(limit)
		if len(w.suspects) > 0 {
			return w, nil
		}
		if len(proved) == 0 || round == maxFeedback || limit.Err() != nil {
			if proved = w.joinDependent(limit); len(proved) == 0 || round == maxFeedback || limit.Err() != nil {
				return w, ctx.Err()
			}
			w.outcome = tableau.Clash
		}
		err = a.Strengthen(ctx, proved)
	}
	return nil, err
}

// isolateKinds tries each kind alone, and returns what was proved of those that affect their neighbours.
func (w *checkedABox) isolateKinds(limit context.Context) (proved []rules.Membership) {
	w.kinds = w.kinds[:0]
	for _, members := range w.Kinds() {
		w.kinds = append(w.kinds, kind{members: members, outcome: tableau.GaveUp})
	}
	_ = parallel.Workers(limit, len(w.kinds), func() func(int) { // a kind that is not reached stays GaveUp
		t := tableau.New(limit, w.ABox, nil)
		return func(n int) {
			k := &w.kinds[n]
			if k.outcome = t.Isolate(k.members[0]); k.outcome == tableau.Dependent {
				for l, level := range t.Literals(k.members[0]) {
					if level == 0 && !l.Negated() {
						k.proved = append(k.proved, l)
					}
				}
			}
		}
	})
	for _, k := range w.kinds {
		if k.outcome == tableau.Clash {
			w.suspects = append(w.suspects, k.members...)
		}
		for _, l := range k.proved {
			for _, i := range k.members {
				proved = append(proved, rules.Membership{Individual: i, Literal: l})
			}
		}
	}
	return proved
}

// joinDependent builds one model for all individuals that have none of their own. Where there are rules, it returns
// what they prove, which the saturation cannot.
func (w *checkedABox) joinDependent(limit context.Context) (proved []rules.Membership) {
	var dependent []owl.IndividualID
	for _, k := range w.kinds {
		if k.outcome != tableau.Found {
			dependent = append(dependent, k.members...)
		}
	}
	if w.outcome, w.components = tableau.Found, new(tableau.Components); len(dependent) == 0 {
		return nil
	}
	slices.Sort(dependent)
	t := tableau.New(limit, w.ABox, nil)
	switch w.outcome = t.Solve(dependent, nil, false); w.outcome {
	case tableau.Found:
		w.components = t.Components()
		for i := range t.Covered() {
			for l, level := range t.Literals(i) {
				if w.Rules.SafeRules != nil && level == 0 && !l.Negated() && !w.Label[i].Has(l) {
					proved = append(proved, rules.Membership{Individual: i, Literal: l})
				}
			}
		}
	case tableau.Clash:
		w.suspects = append(slices.Collect(t.Involved()), dependent[0])
	}
	return proved
}

// consequences returns what the graph settles for each class, and last for owl:Thing.
func (w *checkedABox) consequences(ctx, limit context.Context) ([]graph.Result, error) {
	return w.classes.Get(func() ([]graph.Result, error) {
		classes := make([]rules.Atom, w.Rules.Classes+1)
		for c := range w.Rules.Classes {
			classes[c] = rules.ClassAtom(owl.ClassID(c))
		}
		late, release := deadline.Late(ctx)
		defer release()
		return w.classifyInGraph(late, limit, classes), ctx.Err()
	})
}

func (w *checkedABox) classifyInGraph(ctx, limit context.Context, classes []rules.Atom) []graph.Result {
	if w.outcome != tableau.Found {
		return graph.New(ctx, limit, w.Rules, nil).Classify(classes, nil)
	}
	return graph.New(ctx, limit, w.Rules, w.ABox).Classify(classes, func(cover []owl.IndividualID, assumptions []rules.Membership) func(owl.IndividualID) []rules.Literal {
		t := tableau.New(limit, w.ABox, w.components)
		if t.Solve(cover, assumptions, false) != tableau.Found {
			return nil
		}
		return func(i owl.IndividualID) []rules.Literal {
			label := slices.Clone(w.Label[w.Same[i]].Literals)
			for l := range t.Literals(i) {
				label = append(label, l)
			}
			return slices.DeleteFunc(label, rules.Literal.Negated)
		}
	})
}

// A tester decides many small sets of facts under the same rules, without the work that prepares for further questions.
type tester struct {
	rules  *rules.Rules
	labels *rules.Labels
	graph  *graph.Graph
	// alone holds the outcome for an individual without links and values, as every nominal is in most tests.
	alone map[*rules.Label]tableau.Outcome
}

func newTester(r *rules.Rules) *tester {
	return &tester{rules: r, labels: rules.NewLabels(r), alone: map[*rules.Label]tableau.Outcome{}}
}

func (s *tester) consistent(limit context.Context, facts *abox.Facts) tableau.Outcome {
	a, err := abox.Saturate(limit, s.rules, s.labels, facts)
	switch {
	case err != nil:
		return tableau.GaveUp
	case len(a.Clashes) > 0:
		return tableau.Clash
	case s.graph == nil:
		s.graph = graph.New(limit, limit, s.rules, nil)
	}
	t := tableau.New(limit, a, nil).Share(s.graph)
	var dependent []owl.IndividualID
	for _, members := range a.Kinds() {
		i := members[0]
		bare := len(a.Edges.Of(i))+len(a.Data.Of(i)) == 0
		outcome, known := s.alone[a.Label[i]]
		if !known || !bare {
			outcome = t.Isolate(i)
		}
		switch {
		case outcome == tableau.Clash:
			return outcome
		case outcome != tableau.Found:
			dependent = append(dependent, members...)
		case bare:
			s.alone[a.Label[i]] = outcome
		}
	}
	return t.Solve(dependent, nil, false)
}
