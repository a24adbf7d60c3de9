package suspect

import (
	"context"
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/learn/feature"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/parallel"
	"github.com/ontokern/ontokern/internal/reason"
)

// A Blame is the chance that an assertion of a clash is wrong.
type Blame struct {
	Chance float64
	// Opponents are the assertions that it cannot hold with.
	Opponents []owl.AxiomID
}

const (
	// otherRate is the chance that an assertion is wrong, for one that no model judges.
	otherRate = 0.005
	// echo is the chance that a further rival is wrong, once one is: assertions about one individual err together.
	echo = 0.2
	// backing is the factor on the odds of a type for each link outside its clash that is a mark of the class. The
	// model takes all links for right, and would let one wrong link outweigh them.
	backing = 30
	// leastDoubt keeps a clash from being laid on an assertion merely because the others are beyond doubt.
	leastDoubt = 1e-4
)

// Blame judges each assertion of each clash, by its id in the given ontology.
func (m *Model) Blame(ctx context.Context) (map[owl.AxiomID]Blame, error) {
	clashes := m.reasoner.Clashes()
	// A handful of types tells little, so each verdict is then drawn towards the same rate.
	trust := (m.total + 1) / (m.total + 30)
	found := make([]map[owl.AxiomID]Blame, len(clashes))
	err := parallel.Workers(ctx, len(clashes), func() func(int) {
		j, usage := m.newJudge(), map[usageKey]float64{}
		return func(n int) {
			priors := map[owl.AxiomID]float64{}
			for _, id := range slices.Concat(clashes[n].Assertions, clashes[n].Related) {
				priors[id] = math.Pow(min(1-leastDoubt, j.prior(id, clashes[n], usage)), trust) * math.Pow(otherRate, 1-trust)
			}
			found[n] = condition(clashes[n], priors)
		}
	})
	blames := map[owl.AxiomID]Blame{}
	for _, own := range found {
		for id, b := range own {
			blames[id] = b
		}
	}
	return blames, err
}

// prior returns the chance that an assertion is wrong, with no regard to its clash.
func (j *judge) prior(id owl.AxiomID, c reason.Clash, usage map[usageKey]float64) float64 {
	if f, ok := j.typeFact(id); ok {
		if j.right[membership{f.Individual, f.Class}] {
			return 0
		}
		suspects := j.judge(f.Individual)
		wrong := suspects[id-suspects[0].ID].Confidence
		right := (1 - wrong) * math.Pow(backing, j.backers(f, c, usage))
		return max(leastDoubt, wrong/(wrong+right))
	}
	if id < j.given.LinkID(0) || id >= j.given.ValueID(0) {
		return otherRate
	}
	f := j.given.Links[id-j.given.LinkID(0)]
	role, _ := j.graph.Role(j.given.ObjectProperties.At(f.Property).Forward())
	return otherRate / min(j.usual(f.Subject, role, f.Object, usage), j.usual(f.Object, j.graph.Inverse(role), f.Subject, usage))
}

// backers counts, up to 2, the individual's roles outside a clash that most of its class have and few others.
func (m *Model) backers(f owl.TypeFact, c reason.Clash, usage map[usageKey]float64) (n float64) {
	var disputed []owl.ObjectProperty
	for _, id := range slices.Concat(c.Assertions, c.Related) {
		if id >= m.given.LinkID(0) && id < m.given.ValueID(0) {
			disputed = append(disputed, m.graph.Related(m.given.ObjectProperties.At(m.given.Links[id-m.given.LinkID(0)].Property))...)
		}
	}
	if disputed == nil {
		return 0
	}
	for role := range m.graph.Links(f.Individual) {
		inside, all := m.usage(usageKey{f.Class, NoClass, role}, usage), m.usage(usageKey{NoClass, NoClass, role}, usage)
		if !slices.Contains(disputed, m.graph.Property(role).Property) && inside-1 > m.sizes[f.Class]/2 && inside > 0.8*all {
			n++
		}
	}
	return min(n, 2)
}

// A usageKey asks how many members of one class have a role that leads into another. NoClass is anyone.
type usageKey struct {
	from, to owl.ClassID
	role     feature.Role
}

// usual returns the greatest share, among the other members of a stated type of u, of those with a link like its own to v.
func (m *Model) usual(u owl.IndividualID, role feature.Role, v owl.IndividualID, usage map[usageKey]float64) float64 {
	const leastShare = 0.05
	_, own := m.stated(u)
	_, theirs := m.stated(v)
	if own == nil {
		return 1
	} else if theirs == nil {
		theirs = []owl.ClassID{NoClass}
	}
	share := leastShare
	for _, from := range own {
		for _, to := range theirs {
			n := m.usage(usageKey{from, to, role}, usage)
			share = max(share, n/(max(n, m.sizes[from])+1))
		}
	}
	return share
}

func (m *Model) usage(key usageKey, known map[usageKey]float64) float64 {
	n, counted := known[key]
	if counted {
		return n
	}
	fits := func(v owl.IndividualID) bool { return key.to == NoClass || m.graph.Members[key.to].Has(v) }
	for u := range owl.IndividualID(m.graph.Len()) {
		n += indicator((key.from == NoClass || m.graph.Members[key.from].Has(u)) && slices.ContainsFunc(m.graph.Fillers(u, key.role), fits))
	}
	known[key] = n
	return n
}

// condition applies Bayes' rule to independent priors: one of the clash's assertions is wrong, and each that is
// right has a wrong one in every set of its rivals.
func condition(c reason.Clash, priors map[owl.AxiomID]float64) map[owl.AxiomID]Blame {
	anyWrong := func(ids []owl.AxiomID, chances map[owl.AxiomID]float64) float64 {
		logRight := 0.0
		for _, id := range ids {
			logRight += math.Log1p(-chances[id])
		}
		return max(-math.Expm1(logRight), math.SmallestNonzeroFloat32)
	}
	alone := map[owl.AxiomID]float64{} // the chance of each, given its own rivals
	for _, id := range c.Assertions {
		logWrong, least := 0.0, 1.0
		for _, d := range c.Disputes {
			if d.Assertion == id {
				chance := anyWrong(d.Rivals, priors)
				logWrong, least = logWrong+math.Log(max(chance, echo)), min(least, chance)
			}
		}
		// Past the first rival, each like link that agrees with the assertion offsets one that does not.
		rivalsWrong := least * math.Exp((logWrong-math.Log(max(least, echo)))*(1-2*c.Agreement[id]))
		if alone[id] = 0; priors[id] > 0 {
			alone[id] = priors[id] / (priors[id] + (1-priors[id])*rivalsWrong)
		}
	}
	blames := map[owl.AxiomID]Blame{}
	for _, id := range c.Assertions {
		others := slices.DeleteFunc(slices.Clone(c.Assertions), func(other owl.AxiomID) bool { return other == id })
		blames[id] = Blame{min(1, alone[id]/anyWrong(c.Assertions, alone)), others}
	}
	for _, d := range c.Disputes {
		b := blames[d.Assertion]
		for _, id := range d.Rivals {
			blames[id] = Blame{b.Chance*priors[id] + (1-b.Chance)*priors[id]/anyWrong(d.Rivals, priors), []owl.AxiomID{d.Assertion}}
		}
		blames[d.Assertion] = Blame{b.Chance, append(b.Opponents, d.Rivals...)}
	}
	return blames
}
