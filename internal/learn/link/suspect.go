package link

import (
	"cmp"
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
)

// A Doubt is the probability that a stated link is wrong.
type Doubt struct {
	Link
	ID    owl.AxiomID
	Wrong float64
	// Instead is the likeliest other object, and InsteadChance the probability that it is right if the link is wrong.
	Instead       Node
	InsteadChance float64
	// Rule is the most confident one that fires for the link, and InsteadRule for its replacement.
	Rule, InsteadRule Rule
	// OtherRole is the likelier role if a wrong property or direction best explains the link, and else the link's own.
	OtherRole Role
	// Beside is a better supported link, if this one is best explained as a surplus value beside it, and else this one.
	Beside Link
}

// Doubts are those about the links of one graph.
type Doubts struct {
	*graph
	All []Doubt
}

// The trees learn from so many stated links, and from at most so many simulated ones.
const maxStated, leastSimulated, maxSimulated = 40_000, 3000, 30_000

// Suspect scores every link of the reasoner's given ontology, also those in clashes.
func Suspect(ctx context.Context, r *reason.Reasoner, options Options) (*Doubts, error) {
	d, seed := NewData(r.Given()), fit.SeedFor(options.Seed, "wrong links")
	// More folds leave more of the graph to score each link by, and each is learned anew.
	folds := min(10, max(4, 400_000/(len(d.Links)+1)))
	hidden := d.deal(fit.Shuffled(seed, len(d.Links)), folds, seed)
	simulated := min(max(len(d.Links), leastSimulated), maxSimulated, 10*len(d.Links))
	advance := options.Progress.Counter(folds + 1)
	s, err := newScorer(ctx, newSchema(d, r), seed)
	if err != nil {
		return nil, err
	}
	scoredLinks, err := s.score(ctx, hidden, true, advance, func(hidden []Link) []*scoredLink {
		return append(s.simulator.wrongEnds(hidden, simulated/folds), s.simulator.wrongProperties(hidden, simulated/folds/3)...)
	})
	if err != nil {
		return nil, err
	}
	sets, err := s.valueSets(ctx, folds, simulated)
	if err == nil {
		err = weigh(ctx, scoredLinks, surplusChances(sets), seed)
	}
	if err != nil {
		return nil, err
	}
	advance()
	doubts, instead := &Doubts{graph: s.simulator.graph}, fitInstead(scoredLinks)
	for _, t := range scoredLinks {
		if !t.simulated {
			if t.Instead != anyNode {
				t.InsteadChance = instead.Probability(t.other[:])
			}
			doubts.All = append(doubts.All, t.Doubt)
		}
	}
	slices.SortFunc(doubts.All, func(a, b Doubt) int { return cmp.Compare(a.ID, b.ID) })
	return doubts, nil
}

// Against is a quick [Suspect] for the links among some disputed assertions, by the rules alone and without the
// disputed types. It returns how many times likelier the evidence for each is if the link is wrong than if it is right.
func Against(ctx context.Context, r *reason.Reasoner, disputed []owl.AxiomID, options Options) (map[owl.AxiomID]float64, error) {
	const examples, folds = 1500, 4
	o, seed := r.Given(), fit.SeedFor(options.Seed, "links in clashes")
	if !slices.ContainsFunc(disputed, func(id owl.AxiomID) bool { return id >= o.LinkID(0) }) {
		return nil, nil
	}
	d, asked, types := NewData(o), map[owl.AxiomID]bool{}, map[Link]bool{}
	var hidden []int
	for _, id := range disputed {
		if at, ok := slices.BinarySearch(d.IDs, id); ok {
			hidden, asked[id] = append(hidden, at), true
		} else if id >= o.TypeID(0) && id < o.LinkID(0) {
			types[d.typeLink(o.Types[id-o.TypeID(0)])] = true
		}
	}
	if hidden == nil || len(d.Links)-len(asked) < leastLinks {
		return nil, nil
	}
	d.types = slices.DeleteFunc(d.types, func(l Link) bool { return types[l] })
	slices.Sort(hidden)
	others := slices.DeleteFunc(fit.Shuffled(seed, len(d.Links)), func(at int) bool { return asked[d.IDs[at]] })
	hidden = append(slices.Compact(hidden), others[:min(examples, len(others)/2)]...)
	s, err := newScorer(ctx, newSchema(d, r), seed)
	if err != nil {
		return nil, err
	}
	scoredLinks, err := s.score(ctx, d.deal(hidden, folds, seed), false, func() {}, func(hidden []Link) []*scoredLink {
		return s.simulator.wrongEnds(hidden, 2*min(examples, len(d.Links))/folds)
	})
	if err != nil {
		return nil, err
	}
	for _, t := range scoredLinks {
		t.disputed = !t.simulated && asked[t.ID]
	}
	against := map[owl.AxiomID]float64{}
	wrongEnds := []fault{unrelated, replaced, surplus}
	for i, fault := range wrongEnds {
		ratios, err := densityRatios(ctx, scoredLinks, fault, seed.At(i))
		if err != nil {
			return nil, err
		}
		for i, t := range scoredLinks {
			if t.disputed {
				against[t.ID] += ratios[i] / float64(len(wrongEnds))
			}
		}
	}
	return against, nil
}

// fitInstead learns how often the best answer is the one that was taken away.
func fitInstead(scoredLinks []*scoredLink) fit.Logistic {
	var observations []fit.Observation
	for _, t := range scoredLinks[:min(len(scoredLinks), maxStated)] {
		if !t.simulated {
			observations = append(observations, fit.Observation{Inputs: t.best[:], Target: fit.Indicator(t.first), Weight: 1})
		}
	}
	return fit.FitLogistic(observations, fit.Logistic{0.5, 0.5, 0}, 1)
}
