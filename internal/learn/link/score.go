package link

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/deadline"
	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/lanes"
	"github.com/ontokern/ontokern/internal/parallel"
	"github.com/ontokern/ontokern/internal/sparse"
)

// A scoredLink is a link that was scored on a graph without it.
type scoredLink struct {
	Doubt
	simulated bool
	disputed  bool    // so it is no example of a right link
	weight    float32 // as an example
	fault     fault   // as simulated, or the likeliest of a stated link
	inputs    [2 * width]float32
	misfit    [2]float32 // of each end: −ln of the least share of its likes that have such a link
	// How the likeliest other object scores, and how the best does if the link's own competes, and whether that is its own.
	other, best [3]float64
	first       bool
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

// A scorer describes stated and simulated links by what was learned without them.
type scorer struct {
	*schema
	simulator *Simulator
	bodies    [][]pathRule
	seed      fit.Seed
}

func newScorer(ctx context.Context, s *schema, seed fit.Seed) (*scorer, error) {
	whole := newGraph(s.Data, s.Links)
	bodies, err := findBodies(ctx, whole, seed)
	return &scorer{s, newSimulator(whole, seed.Rand()), bodies, seed}, err
}

// score hides each of some folds of links, which are given by their places, and describes them and the wrong links
// that are made from them.
func (s *scorer) score(ctx context.Context, folds [][]int, withModels bool, advance func(), simulate func(hidden []Link) []*scoredLink) (scoredLinks []*scoredLink, err error) {
	for fold, places := range folds {
		if len(places) == 0 || fold > 0 && deadline.Passed(ctx) {
			continue
		}
		var hidden []Link
		var own []*scoredLink
		for _, at := range places {
			hidden, own = append(hidden, s.Links[at]), append(own, &scoredLink{Doubt: Doubt{Link: s.Links[at], ID: s.IDs[at]}, weight: 1})
		}
		own = append(own, simulate(hidden)...)
		rest, _ := s.split(hidden)
		g, models := newGraph(s.Data, rest), []*lowRank(nil)
		if withModels {
			models = newModels(s.Data, s.seed.At(fold))
		}
		v, err := learn(ctx, g, s.bodies, models, epochs(g.edges)/2, s.seed)
		if err == nil {
			err = v.describeLinks(ctx, s.simulator.graph, own)
		}
		if err != nil {
			return nil, err
		}
		if scoredLinks = append(scoredLinks, own...); withModels {
			s.simulator.model = models[len(models)-1] // for the next fold: a model overrates the links that it chose itself
		}
		advance()
	}
	return scoredLinks, nil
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

// findOthers gives the stated links of a question its best other answer, and their likeliest roles.
func (s *search) findOthers(whole *graph, scoredLinks []*scoredLink) {
	stated, other, most := whole.to(s.From, s.Role), anyNode, math.Inf(-1)
	for _, i := range s.summary.open {
		n, e := s.found.nodes[i], &s.found.values[i]
		if e.best.Right > 0 && s.Named(n) && !sparse.Has(stated, n) {
			if x := s.strength(n); x[0]+x[1] > most {
				other, most = n, x[0]+x[1]
			}
		}
	}
	for _, t := range scoredLinks {
		if t.simulated { // it gets no remedy
			continue
		}
		t.OtherRole = s.likeliestRole(t.Link)
		t.Instead, t.Rule, t.best = other, s.found.at(t.To).best, s.strength(t.To)
		if t.first = t.best[0]+t.best[1] > most; other != anyNode {
			if t.other, t.InsteadRule = s.strength(other), s.found.at(other).best; !t.first {
				t.best = t.other
			}
		}
	}
}

// likeliestRole returns the other property of a link's object that the low-rank models most expect between its ends,
// or else the link's own.
func (v *view) likeliestRole(l Link) Role {
	score := func(role Role) (sum float32) {
		var query vector
		for _, m := range v.models {
			for _, l := range []Link{{l.From, role, l.To}, {l.To, role.Inverse(), l.From}} {
				multiply(&query, &m.nodes[l.From], &m.roles[l.Role], 1)
				sum += lanes.Dot(query[:], m.nodes[l.To][:])
			}
		}
		return sum
	}
	best, most := l.Role, score(l.Role)
	for _, own := range v.groups.Row(int(l.To)) {
		if role := own.role.Inverse(); own.role.Backward() && !sparse.Has(v.of(own), l.From) {
			if x := score(role); x > most {
				best, most = role, x
			}
		}
	}
	return best
}
