package suspect

import (
	"cmp"
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/learn/feature"
	"github.com/ontokern/ontokern/internal/owl"
)

// A Sign is something that holds for an individual, and how it goes with the stated class and the likelier one.
type Sign struct {
	// Feature is nil where the rarity of the class is all the evidence. Absent says that the individual lacks it.
	Feature *feature.Feature
	Absent  bool
	// Of Such other individuals, Stated are in the stated class and Instead in the likelier one.
	Such, Stated, Instead int
}

// Signs returns from one to limit signs against each suspect, the strongest first.
func (m *Model) Signs(ctx context.Context, suspects []Suspect, limit int) ([][]Sign, error) {
	if len(suspects) == 0 {
		return nil, nil
	}
	w, err := m.newWitness(ctx)
	if err != nil {
		return nil, err
	}
	cues := make([][]cue, len(suspects))
	var features []feature.Feature
	holders := map[feature.ID]feature.Individuals{}
	for i, s := range suspects {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		cues[i] = w.cues(s, limit)
		for _, c := range cues[i] {
			if _, listed := holders[c.id]; !listed {
				features, holders[c.id] = append(features, w.space.Feature(c.id)), nil
			}
		}
	}
	e := m.graph.NewEvaluator()
	e.Expect(features)
	signs := make([][]Sign, len(suspects))
	for i, s := range suspects {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if d, ok := m.oddCompany(s); ok {
			signs[i] = append(signs[i], m.count(s, new(feature.Of(m.given.Classes.At(d))), false, m.graph.Members[d]))
		}
		for _, c := range cues[i][:min(len(cues[i]), limit-len(signs[i]))] {
			f := w.space.Feature(c.id)
			if holders[c.id] == nil {
				holders[c.id] = e.Holders(f)
			}
			such := holders[c.id]
			if c.absent {
				such = e.Complement(such)
			}
			signs[i] = append(signs[i], m.count(s, &f, c.absent, such))
		}
		if signs[i] == nil {
			signs[i] = []Sign{m.count(s, nil, false, e.Extension(owl.Thing))}
		}
	}
	return signs, nil
}

func (m *Model) count(s Suspect, f *feature.Feature, absent bool, such feature.Individuals) Sign {
	others := func(set feature.Individuals) int {
		return such.Common(set) - int(indicator(such.Has(s.Individual) && set.Has(s.Individual)))
	}
	sign := Sign{Feature: f, Absent: absent, Such: others(such), Stated: others(m.graph.Members[s.Class])}
	if s.Instead != NoClass {
		sign.Instead = others(m.graph.Members[s.Instead])
	}
	return sign
}

// oddCompany returns another stated type of the individual that the suspect's class seldom goes with.
func (m *Model) oddCompany(s Suspect) (odd owl.ClassID, ok bool) {
	_, own := m.stated(s.Individual)
	least, self := 0.25, 1-indicator(m.muted.Has(s.Individual))
	for _, d := range own {
		expected := (m.counts[s.Class] - self) * (m.counts[d] - self) / float64(len(m.typed))
		if lift := max(0.5, m.together[[2]owl.ClassID{s.Class, d}]-self) / expected; d != s.Class && expected > 0 && lift < least && 4*m.graph.Members[d].Common(m.graph.Members[s.Class]) < m.graph.Members[d].Len() {
			odd, ok, least = d, true, lift
		}
	}
	return odd, ok
}

// A witness knows the features of a sample of each class.
type witness struct {
	*Model
	space  *feature.Space
	walker *feature.Walker
	sample []owl.IndividualID
	// holders counts the sample with each feature, and portraits do so by class.
	holders   []float64
	vectors   [][]feature.ID
	portraits map[owl.ClassID]*portrait
}

type portrait struct {
	size    float64
	holders map[feature.ID]float64
	typical []feature.ID // those that most have
}

func (m *Model) newWitness(ctx context.Context) (w *witness, err error) {
	const perClass = 300
	w = &witness{Model: m, portraits: map[owl.ClassID]*portrait{}}
	for _, f := range m.given.Types {
		if fit.Chance(fit.Seed(m.options.Seed+12), f.Individual)*m.counts[f.Class] < perClass && !m.guessed.Has(f.Individual) {
			w.sample = append(w.sample, f.Individual)
		}
	}
	w.sample = fit.Sample(fit.Seed(m.options.Seed+13), slices.Compact(w.sample), 20000)
	if w.space, err = feature.Grow(ctx, m.graph, w.sample, feature.Options{}); err != nil {
		return nil, err
	}
	w.walker, w.holders = w.space.NewWalker(), make([]float64, w.space.Len())
	w.vectors, err = w.space.Vectors(ctx, w.sample)
	for _, vector := range w.vectors {
		for _, id := range vector {
			w.holders[id]++
		}
	}
	return w, err
}

func (w *witness) portrait(c owl.ClassID) *portrait {
	if w.portraits[c] == nil {
		p := &portrait{holders: map[feature.ID]float64{}}
		for i, u := range w.sample {
			if c != NoClass && w.graph.Members[c].Has(u) {
				p.size++
				for _, id := range w.vectors[i] {
					p.holders[id]++
				}
			}
		}
		for id, n := range p.holders {
			if 2*n > p.size {
				p.typical = append(p.typical, id)
			}
		}
		w.portraits[c] = p
	}
	return w.portraits[c]
}

// A cue is the presence or absence of a feature, with how well it serves as a reason.
type cue struct {
	id     feature.ID
	absent bool
	merit  float64
}

// cues returns what the individual shares with the likelier class, or else with anyone, and not with the stated one.
func (w *witness) cues(s Suspect, limit int) (cues []cue) {
	own, stated, instead := w.walker.Vector(s.Individual, nil), w.portrait(s.Class), w.portrait(s.Instead)
	_, sampled := slices.BinarySearch(w.sample, s.Individual)
	self, n := indicator(sampled), float64(len(w.sample))
	weigh := func(id feature.ID, absent bool) {
		all, inStated, inInstead, plainness := w.holders[id], stated.holders[id], instead.holders[id], 1.0
		if absent {
			all, inStated, inInstead, plainness = n-all, stated.size-inStated, instead.size-inInstead, 0.8
		}
		rare := 1 - (inStated-self)/max(1, stated.size-self)
		fitting := 0.1 * (all - self) / n
		if s.Instead != NoClass {
			fitting += inInstead / (instead.size + 1) * (0.5 + 0.5*inInstead/all)
		}
		if merit := plainness * rare * rare * fitting / (1 + 0.05*float64(w.space.Size(id))); rare > 0.5 && all-self >= 2 {
			cues = append(cues, cue{id, absent, merit})
		}
	}
	for _, id := range own {
		weigh(id, false)
	}
	for _, id := range stated.typical {
		if _, holds := slices.BinarySearch(own, id); !holds {
			weigh(id, true)
		}
	}
	slices.SortFunc(cues, func(a, b cue) int { return cmp.Or(cmp.Compare(b.merit, a.merit), cmp.Compare(a.id, b.id)) })
	// Features that the same numbers have are mostly the same thing said again.
	var distinct []cue
	for _, c := range cues {
		same := func(d cue) bool {
			return w.holders[c.id] == w.holders[d.id] && stated.holders[c.id] == stated.holders[d.id]
		}
		if len(distinct) < limit && c.merit >= cues[0].merit/2 && !slices.ContainsFunc(distinct, same) {
			distinct = append(distinct, c)
		}
	}
	return distinct
}
