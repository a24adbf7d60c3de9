package suggest

import (
	"slices"

	"github.com/ontokern/ontokern/internal/learn/feature"
	"github.com/ontokern/ontokern/internal/owl"
)

// negligible is the confidence below which a class's subclasses are not looked at.
const negligible = 0.01

// A belief is the confidence that an individual is in a target.
type belief struct {
	target     *target
	confidence float64
}

// A Scorer scores individuals one at a time. Each goroutine needs its own.
type Scorer struct {
	model  *Model
	walker *feature.Walker
	node   owl.IndividualID // whose vector is held
	vector []feature.ID
	// step is the chance of a class given its parents, and chance that of the class; both by class.
	step, chance []float64
}

// NewScorer returns a scorer.
func (m *Model) NewScorer() *Scorer { return m.scorerOn(m.space) }

func (m *Model) scorerOn(space *feature.Space) *Scorer {
	n := len(m.byClass)
	return &Scorer{model: m, walker: space.NewWalker(), node: -1, step: make([]float64, n), chance: make([]float64, n)}
}

func (s *Scorer) features(u owl.IndividualID) []feature.ID {
	if u = s.model.Graph.Node(u); s.node != u {
		s.node, s.vector = u, s.walker.Vector(u, s.vector[:0])
	}
	return s.vector
}

// fold returns the machine of a target that never trained on u.
func (s *Scorer) fold(t *target, u owl.IndividualID) uint8 {
	if e, ok := t.example(s.model.Graph.Node(u)); ok && e.standing != bare {
		return e.fold
	}
	return allFolds
}

func (s *Scorer) score(t *target, u owl.IndividualID) float64 {
	if t.machine == nil {
		return 0
	}
	return t.machine.score(s.features(u), s.fold(t, u))
}

// given returns the chance that u is in a target, if it is in the target's parents.
func (s *Scorer) given(t *target, u owl.IndividualID) float64 {
	if !t.speaks || !t.possible.Has(u) {
		return 0
	}
	return t.probability(s.model.standing(t, u), t.population.Has(u), s.score(t, u))
}

// chain fills s.chance with the product of each target's step and those of its ancestors.
func (s *Scorer) chain(step func(t *target) float64) {
	for _, t := range s.model.targets {
		s.step[t.class], s.chance[t.class] = 0, 0
		if slices.ContainsFunc(t.parents, func(p *target) bool { return s.chance[p.class] < negligible }) {
			continue
		}
		chance := step(t)
		if s.step[t.class] = chance; chance == 0 {
			continue
		}
		for _, a := range t.ancestors {
			chance *= s.step[a.class]
		}
		s.chance[t.class] = chance
	}
}

// beliefs returns the confidence of u's unknown cells that is not negligible, parents first.
func (s *Scorer) beliefs(u owl.IndividualID) []belief {
	s.chain(func(t *target) float64 {
		if t.Yes.Has(u) {
			return 1
		}
		return s.given(t, u)
	})
	s.model.namedAfter(u, func(t *target, chance float64) {
		for _, step := range t.lineage() {
			s.chance[step.class] = max(s.chance[step.class], chance)
		}
	})
	var beliefs []belief
	for _, t := range s.model.targets {
		if s.chance[t.class] >= negligible && !t.Yes.Has(u) {
			beliefs = append(beliefs, belief{t, s.chance[t.class]})
		}
	}
	// Classes that are apart cannot both hold, so their confidences must not add up to more than 1.
	for _, b := range beliefs {
		rival := 0.0
		for _, other := range beliefs {
			if b.target.apart.Has(other.target.class) {
				rival = max(rival, other.confidence)
			}
		}
		chance := b.confidence / max(1, b.confidence+rival*1.01) // a tie leaves both below ½
		for _, p := range b.target.parents {
			chance = min(chance, s.chance[p.class])
		}
		s.chance[b.target.class] = chance
	}
	for i, b := range beliefs {
		beliefs[i].confidence = s.chance[b.target.class]
	}
	return beliefs
}

// A Plausibility is how well a class fits an individual whose own types are left out of account.
type Plausibility struct {
	Class owl.ClassID
	// Chance is that of being in the class, and Step that of being in it for one that is in its parents.
	Chance, Step float64
}

// Plausibilities scores u for every class that was learned, proved or not, by machines that never trained on it.
// Superclasses come first.
func (s *Scorer) Plausibilities(u owl.IndividualID) []Plausibility {
	var all []Plausibility
	for _, t := range s.model.targets {
		if s.step[t.class] = 1; t.examples == nil {
			continue
		}
		s.step[t.class] = t.overall.Probability(s.score(t, u))
		p := Plausibility{t.class, s.step[t.class], s.step[t.class]}
		for _, a := range t.ancestors {
			p.Chance *= s.step[a.class]
		}
		all = append(all, p)
	}
	return all
}
