package link

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/deadline"
	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/parallel"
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
}

// Doubts are those about the links of one graph.
type Doubts struct {
	*graph
	All []Doubt
}

// A scoredLink is a link that was scored on a graph without it.
type scoredLink struct {
	Doubt
	simulated bool
	disputed  bool // so it is no example of a right link
	sole      bool // its subject has no other value
	fault     fault
	inputs    [2 * width]float32
	misfit    [2]float32 // of each end: −ln of the least share of its likes that have such a link
	// How the likeliest other object scores, and how the best does if the link's own competes, and whether that is its own.
	other, best [3]float64
	first       bool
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
	whole, scoredLinks, err := scoreFolds(ctx, newSchema(d, r), hidden, simulated, true, seed, advance)
	if err == nil {
		err = weigh(ctx, scoredLinks, seed)
	}
	if err != nil {
		return nil, err
	}
	advance()
	doubts, instead := &Doubts{graph: whole}, fitInstead(scoredLinks)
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
	_, scoredLinks, err := scoreFolds(ctx, newSchema(d, r), d.deal(hidden, folds, seed), 2*min(examples, len(d.Links)), false, seed, func() {})
	if err != nil {
		return nil, err
	}
	for _, t := range scoredLinks {
		t.disputed = !t.simulated && asked[t.ID]
	}
	against := map[owl.AxiomID]float64{}
	for fault := range faults {
		ratios, err := densityRatios(ctx, scoredLinks, fault, seed.At(int(fault)))
		if err != nil {
			return nil, err
		}
		for i, t := range scoredLinks {
			if t.disputed {
				against[t.ID] += ratios[i] / float64(faults)
			}
		}
	}
	return against, nil
}

// deal puts some links, given by their shuffled places, into folds. Links with the same ends speak for each other, and
// so do a subject's values of one property, so they are dealt in a row and fall into different folds.
func (d *Data) deal(places []int, folds int, seed fit.Seed) [][]int {
	ends := func(l Link) Link { return Link{min(l.From, l.To), -1, max(l.From, l.To)} }
	joins := make(map[Link]int, len(places))
	for _, at := range places {
		joins[ends(d.Links[at])]++
	}
	keys := make([]Link, len(d.Links))
	for _, at := range places {
		if keys[at] = ends(d.Links[at]); joins[keys[at]] == 1 {
			keys[at] = Link{d.Links[at].From, d.Links[at].Role, 0}
		}
	}
	slices.SortStableFunc(places, func(a, b int) int {
		x, y := keys[a], keys[b]
		return cmp.Or(cmp.Compare(fit.Chance(seed, x.From), fit.Chance(seed, y.From)), cmp.Compare(x.Role, y.Role), cmp.Compare(x.To, y.To))
	})
	dealt := make([][]int, folds)
	for i, at := range places {
		dealt[i%folds] = append(dealt[i%folds], at)
	}
	return dealt
}

// scoreFolds hides each of some folds of links, which are given by their places, and describes them and some simulated ones.
func scoreFolds(ctx context.Context, s *schema, folds [][]int, simulated int, withModels bool, seed fit.Seed, advance func()) (*graph, []*scoredLink, error) {
	whole := newGraph(s.Data, s.Links)
	bodies, err := findBodies(ctx, whole, seed)
	if err != nil {
		return nil, nil, err
	}
	simulator := newSimulator(whole, seed.Rand())
	var scoredLinks []*scoredLink
	for fold, places := range folds {
		if len(places) == 0 || fold > 0 && deadline.Passed(ctx) {
			continue
		}
		var hidden []Link
		var own []*scoredLink
		for _, at := range places {
			hidden, own = append(hidden, s.Links[at]), append(own, &scoredLink{Doubt: Doubt{Link: s.Links[at], ID: s.IDs[at]}})
		}
		own = append(own, simulator.wrongLinks(hidden, simulated/len(folds))...)
		rest, _ := s.split(hidden)
		g, models := newGraph(s.Data, rest), []*lowRank(nil)
		if withModels {
			models = newModels(s.Data, seed.At(fold))
		}
		v, err := learn(ctx, g, bodies, models, epochs(g.edges)/2, seed)
		if err == nil {
			err = v.describeLinks(ctx, whole, own)
		}
		if err != nil {
			return nil, nil, err
		}
		if scoredLinks = append(scoredLinks, own...); withModels {
			simulator.model = models[len(models)-1] // for the next fold: a model overrates the links that it chose itself
		}
		advance()
	}
	return whole, scoredLinks, nil
}

// describeLinks gathers the evidence for some links, from each end.
func (v *view) describeLinks(ctx context.Context, whole *graph, scoredLinks []*scoredLink) error {
	byQuestion := map[Question][]*scoredLink{}
	var questions []Question
	for _, t := range scoredLinks {
		for _, q := range []Question{t.question(), t.Reversed().question()} {
			if byQuestion[q] = append(byQuestion[q], t); len(byQuestion[q]) == 1 {
				questions = append(questions, q)
			}
		}
	}
	slices.SortFunc(questions, Question.compare)
	return parallel.Workers(ctx, len(questions), func() func(int) {
		s := v.newSearch()
		return func(i int) {
			q := questions[i]
			side := count(q.Role.Backward())
			var ends []Node
			for _, t := range byQuestion[q] {
				ends = append(ends, [2]Node{t.To, t.From}[side])
			}
			s.ask(q, ends...)
			s.summarise(nil)
			for k, t := range byQuestion[q] {
				s.describe(t.inputs[side*width:][:0], s.found.place[ends[k]]-1)
				_, least := s.markShares(ends[k], q.Role.Inverse(), s.with[1])
				t.misfit[side] = -log(least)
			}
			if side == 0 {
				s.findOthers(whole, byQuestion[q])
			}
		}
	})
}

// strength returns a candidate's share by the low-rank models, and the confidence of its best rule, as log odds.
func (s *search) strength(n Node) [3]float64 {
	e, share := s.found.at(n), 0.0
	for k := range s.models {
		share += math.Exp(float64(min(0, e.scores[k]-s.summary.openTotal[k]))) / float64(len(s.models))
	}
	return [3]float64{float64(logOdds(float32(share))), float64(logOdds(e.best.confidence())), 1}
}

// findOthers gives the links of a question its best answer that is not stated.
func (s *search) findOthers(whole *graph, scoredLinks []*scoredLink) {
	stated, other, most := whole.to(s.From, s.Role), anyNode, math.Inf(-1)
	for _, i := range s.summary.open {
		n, e := s.found.nodes[i], &s.found.values[i]
		if e.best.Right > 0 && s.Named(n) && !among(stated, n) {
			if x := s.strength(n); x[0]+x[1] > most {
				other, most = n, x[0]+x[1]
			}
		}
	}
	for _, t := range scoredLinks {
		t.sole = len(s.known()) == 0
		t.Instead, t.Rule, t.best = other, s.found.at(t.To).best, s.strength(t.To)
		if t.first = t.best[0]+t.best[1] > most; other != anyNode {
			if t.other, t.InsteadRule = s.strength(other), s.found.at(other).best; !t.first {
				t.best = t.other
			}
		}
	}
}

// fitInstead learns how often the best answer is the one that was taken away.
func fitInstead(scoredLinks []*scoredLink) fit.Logistic {
	var observations []fit.Observation
	for _, t := range scoredLinks[:min(len(scoredLinks), maxStated)] {
		if !t.simulated {
			observations = append(observations, fit.Observation{Inputs: t.best[:], Target: float64(count(t.first)), Weight: 1})
		}
	}
	return fit.FitLogistic(observations, fit.Logistic{0.5, 0.5, 0}, 1)
}
