package suggest

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/learn/feature"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/parallel"
)

// A Sign is one piece of evidence: something that holds for the individual, and how it goes with a class.
type Sign struct {
	Class owl.ClassExpression
	// Among are parents of the class, within which the counts are taken.
	Among []owl.ClassID
	// Supposed says that the individual is itself only suggested to be in those parents.
	Supposed bool
	// Feature is nil where the parents are all the evidence. Absent says that the individual lacks it.
	Feature *feature.Feature
	Absent  bool
	// Namesake says that the individual is named after the class. The counts are then of all typed individuals
	// that are named after any small class, and of those that are in theirs.
	Namesake bool
	// Of all Such individuals, Members are proved to be in the class, and Possible could be.
	Such, Members, Possible int
}

// Condition says whom a sign is about. render writes the Manchester syntax.
func (s *Sign) Condition(o *owl.Ontology, render func(owl.Object) string) string {
	var parts []string
	for _, c := range s.Among {
		parts = append(parts, render(o.Classes.At(c)))
	}
	switch {
	case s.Namesake:
		return "named after " + render(s.Class)
	case s.Feature == nil && parts == nil:
		return render(owl.Thing)
	case s.Feature == nil:
	case s.Absent:
		return strings.TrimLeft(strings.Join(parts, " and ")+" "+s.Feature.Stated(true, render), " ")
	default:
		parts = append(parts, s.Feature.Text(render))
	}
	return strings.Join(parts, " and ")
}

// A cue is the presence or absence of a feature that a machine counts for its target.
type cue struct {
	id     feature.ID
	absent bool
	// purity is the share of members among the examples with the cue, and merit how well it serves as a reason.
	purity, merit float64
}

// listCues ranks the features that the machine and the plain counts agree on.
func (m *Model) listCues(t *target) {
	if t.machine == nil {
		return
	}
	var all [2]float64
	with := make([][2]float64, m.space.Len())
	for _, e := range t.examples {
		if e.standing == bare {
			continue
		}
		in, out := e.weight*e.belief, e.weight*(1-e.belief)
		all[0], all[1] = all[0]+out, all[1]+in
		for _, id := range m.vectors[e.node] {
			with[id][0], with[id][1] = with[id][0]+out, with[id][1]+in
		}
	}
	for i, id := range t.machine.features {
		phi, counts := fit.Correlation(all, with[id]), with[id]
		if phi*float64(t.machine.weights[i][allFolds]) <= 0 {
			continue
		}
		c := &cue{id: id, absent: phi < 0, merit: math.Abs(phi) / (1 + 0.04*float64(m.space.Size(id)))}
		if c.absent {
			counts, c.merit = [2]float64{all[0] - counts[0], all[1] - counts[1]}, 0.8*c.merit
		}
		c.purity = counts[1] / (counts[0] + counts[1] + 1)
		c.merit *= c.purity
		// A cue that hardly moves the odds is no reason.
		if counts[1]*all[0] >= 2*counts[0]*all[1] {
			t.cues = append(t.cues, c)
		}
	}
	slices.SortStableFunc(t.cues, func(a, b *cue) int { return cmp.Compare(b.merit, a.merit) })
}

// A signKey names a sign: a cue of a target or its opposite, a class that is apart from the target, the
// target's name, or else its parents.
type signKey struct {
	target   *target
	cue      *cue
	opposite bool
	namesake bool
	supposed bool
	apart    owl.Class
}

// ReasonSigns is the number of signs in a reason of one line. Where more are asked for, the search does not
// stop at those that decided.
const ReasonSigns = 3

func (s *Scorer) shows(u owl.IndividualID, c *cue) bool {
	_, has := slices.BinarySearch(s.features(u), c.id)
	return has != c.absent
}

// signKeys chooses up to limit signs for u in a target: the best cue of each step that is in doubt, the
// target's own first, and then further cues of a step whose best one is not enough.
func (s *Scorer) signKeys(t *target, u owl.IndividualID, limit int) []signKey {
	var best, further []signKey
	used := map[feature.ID]bool{}
	s.model.namedAfter(u, func(named *target, chance float64) {
		if best == nil && chance >= 0.5 && slices.Contains(named.lineage(), t) {
			best = append(best, signKey{target: named, namesake: true})
		}
	})
	if best != nil && limit <= ReasonSigns {
		return best
	}
	for _, step := range t.lineage() {
		if step != t && step.Yes.Has(u) {
			continue
		}
		var own []signKey
		for _, c := range step.cues {
			if len(own) == limit || len(own) > 0 && limit <= ReasonSigns && (len(own) == 2 || own[0].cue.purity > 0.85 || c.merit < own[0].cue.merit/2) {
				break
			}
			if !used[c.id] && s.shows(u, c) {
				used[c.id], own = true, append(own, signKey{target: step, cue: c, supposed: !step.population.Has(u)})
			}
		}
		switch {
		case len(own) > 0:
			best, further = append(best, own[0]), append(further, own[1:]...)
		case step == t:
			best = append(best, signKey{target: t, supposed: !t.population.Has(u)})
		}
	}
	keys := append(best, further...)
	return keys[:min(limit, len(keys))]
}

// counterKeys chooses signs against u in a target, from the step that speaks most against it.
func (s *Scorer) counterKeys(t *target, u owl.IndividualID, limit int) (keys []signKey) {
	if c, ok := s.model.apartClass(t, u); ok {
		return []signKey{{target: t, apart: s.model.Ontology.Classes.At(c)}}
	}
	doubtful := slices.DeleteFunc(t.lineage(), func(step *target) bool { return step != t && step.Yes.Has(u) })
	step := slices.MinFunc(doubtful, func(a, b *target) int { return cmp.Compare(s.given(a, u), s.given(b, u)) })
	if limit <= ReasonSigns {
		limit = 1
	}
	for _, c := range step.cues {
		if len(keys) < limit && !s.shows(u, c) {
			keys = append(keys, signKey{target: step, cue: c, opposite: true})
		}
	}
	if keys == nil {
		return []signKey{{target: step}}
	}
	return keys
}

// lineage returns the target and its ancestors, the most specific first.
func (t *target) lineage() []*target {
	steps := append([]*target{t}, t.ancestors...)
	slices.SortStableFunc(steps, func(a, b *target) int { return cmp.Compare(len(b.ancestors), len(a.ancestors)) })
	return steps
}

// Signs returns up to limit signs for each suggestion. Equal signs are shared, and must not be changed.
func (s *Scores) Signs(ctx context.Context, suggestions []Suggestion, limit int) ([][]*Sign, error) {
	keys := make([][]signKey, len(suggestions))
	err := parallel.Workers(ctx, len(suggestions), func() func(int) {
		scorers := map[bool]*Scorer{false: s.NewScorer(), true: s.scorerOn(s.assuming)}
		return func(i int) {
			if r := suggestions[i]; s.byClass[r.Class] != nil {
				keys[i] = scorers[r.Helped].signKeys(s.byClass[r.Class], r.Individual, limit)
			}
		}
	})
	if err != nil {
		return nil, err
	}
	signs, err := s.count(ctx, keys)
	for i, own := range signs {
		// A first sign that holds among all individuals already speaks for the superclasses.
		if limit <= ReasonSigns && len(own) > 0 && own[0].Feature != nil && own[0].Among == nil {
			signs[i] = slices.DeleteFunc(own, func(other *Sign) bool { return other.Class != own[0].Class })
		}
	}
	return signs, err
}

// count turns keys into signs, with counts over the whole ontology.
func (m *Model) count(ctx context.Context, keys [][]signKey) ([][]*Sign, error) {
	signs, byKey := make([][]*Sign, len(keys)), map[signKey]*Sign{}
	var features []feature.Feature
	for i, own := range keys {
		for _, key := range own {
			if byKey[key] == nil {
				byKey[key] = &Sign{Class: key.target.expression, Namesake: key.namesake, Supposed: key.supposed}
				if key.cue != nil {
					f := m.space.Feature(key.cue.id)
					byKey[key].Feature, byKey[key].Absent, features = &f, key.cue.absent != key.opposite, append(features, f)
				} else if key.apart != "" {
					byKey[key].Feature = &feature.Feature{End: key.apart}
				}
			}
			signs[i] = append(signs[i], byKey[key])
		}
	}
	evaluator := m.Graph.NewEvaluator()
	evaluator.Expect(features)
	for key, sign := range byKey {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if key.namesake {
			sign.Such, sign.Members = m.namesakes.all.such, m.namesakes.all.members
		} else {
			sign.count(key.target, key.apart != "", evaluator)
		}
	}
	return signs, nil
}

func (s *Sign) count(t *target, everywhere bool, e *feature.Evaluator) {
	such := t.population
	if f := s.Feature; f != nil {
		such = e.Holders(*f)
		if f.Elsewhere && slices.Equal(such, e.Extension(f.Expression())) {
			f.Elsewhere = false
		}
		if s.Absent {
			such = e.Complement(such)
		}
	}
	// The parents are named only where they make a difference.
	if s.Feature == nil || !everywhere && 10*such.Common(t.population) < 9*such.Len() {
		such = such.Clone()
		such.And(t.population)
		for _, p := range t.parents {
			s.Among = append(s.Among, p.class)
		}
	}
	s.Such, s.Members, s.Possible = such.Len(), such.Common(t.Yes), such.Common(t.possible)
}
