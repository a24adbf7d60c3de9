package suspect

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/learn"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/parallel"
)

// NoClass stands where no likelier class stands out.
const NoClass owl.ClassID = -1

// A Suspect is a stated type with the chance that it is wrong.
type Suspect struct {
	owl.TypeFact
	// ID is the assertion's in the given ontology.
	ID         owl.AxiomID
	Confidence float64
	// Instead is the likelier class, or NoClass. InsteadChance is the chance of it, if the type is wrong.
	Instead       owl.ClassID
	InsteadChance float64
	// Opponents holds the assertions that it clashes with.
	Opponents []owl.AxiomID
}

// A Filter says which suspects are wanted.
type Filter struct {
	MinConfidence float64
	// Subject, unless nil, chooses among the named individuals.
	Subject  func(owl.IndividualID) bool
	Progress learn.Progress
}

// Suspects returns stated types, the most surely wrong first.
func (m *Model) Suspects(ctx context.Context, filter Filter) ([]Suspect, error) {
	blames, err := m.Blame(ctx)
	if err != nil {
		return nil, err
	}
	subjects := slices.DeleteFunc(slices.Clone(m.typed), func(u owl.IndividualID) bool {
		return int(u) >= m.given.NamedIndividuals || filter.Subject != nil && !filter.Subject(u)
	})
	found, tick := make([][]Suspect, len(subjects)), filter.Progress.Counter(len(subjects))
	err = parallel.Workers(ctx, len(subjects), func() func(int) {
		j := m.newJudge()
		return func(i int) {
			for _, s := range j.judge(subjects[i]) {
				if b, clashes := blames[s.ID]; clashes {
					s.Confidence, s.Opponents = b.Chance, b.Opponents
				}
				if s.Confidence >= filter.MinConfidence && !m.right[membership{s.Individual, s.Class}] {
					found[i] = append(found[i], s)
				}
			}
			tick()
		}
	})
	all := slices.Concat(found...)
	slices.SortFunc(all, func(a, b Suspect) int {
		return cmp.Or(cmp.Compare(b.Confidence, a.Confidence), cmp.Compare(a.ID, b.ID))
	})
	return all, err
}

// judge scores each of an individual's types, with no regard to clashes. One wrong type makes the right ones beside
// it look odd, so these are also tried without the worst.
func (j *judge) judge(u owl.IndividualID) []Suspect {
	j.turnTo(u)
	first, _ := j.stated(u)
	suspects, worst := make([]Suspect, len(j.own)), 0
	for n := range j.own {
		if suspects[n] = j.doubt(first+n, j.own); suspects[n].Confidence > suspects[worst].Confidence {
			worst = n
		}
	}
	if len(suspects) < 2 {
		return suspects
	}
	rest, chance := slices.Delete(slices.Clone(j.own), worst, worst+1), suspects[worst].Confidence
	for n := range suspects {
		if n != worst && chance > 0.05 {
			suspects[n].Confidence = min(chance, (1-chance)*suspects[n].Confidence+chance*j.doubt(first+n, rest).Confidence)
		}
	}
	// A type that follows from another is wrong only if that one is.
	for n, c := range j.own {
		for k, d := range j.own {
			if has(j.lineage[d], c) {
				suspects[n].Confidence = min(suspects[n].Confidence, suspects[k].Confidence)
			}
		}
	}
	return suspects
}

// provedShare is what is left of the doubt about a type that other assertions prove, since those are wrong at times too.
const provedShare = 0.05

func (j *judge) doubt(at int, company []owl.ClassID) Suspect {
	f := j.given.Types[at]
	j.try(f.Class, company, &j.trial)
	j.trial.weigh(&j.weights)
	_, stray := j.accounts(&j.trial)
	s := Suspect{TypeFact: f, ID: j.given.TypeID(at), Confidence: stray.uniform + stray.frequent}
	switch {
	case j.right[membership{f.Individual, f.Class}]:
		s.Confidence = 0
	case has(j.untyped.Types(f.Individual), f.Class) || j.seconded(f):
		s.Confidence *= provedShare
	}
	s.Instead, s.InsteadChance = j.likelier(f)
	return s
}

// seconded reports whether the type is also stated of the individual under another name.
func (m *Model) seconded(f owl.TypeFact) bool {
	return slices.ContainsFunc(m.graph.Names(f.Individual), func(name owl.IndividualID) bool {
		_, classes := m.stated(name)
		return name != f.Individual && has(classes, f.Class)
	})
}

// likelier returns the narrowest class that holds most of the chance that the trial leaves to other classes.
func (j *judge) likelier(f owl.TypeFact) (best owl.ClassID, chance float64) {
	total := 0.0
	clear(j.masses)
	for i := range j.trial.options {
		if o := &j.trial.options[i]; !has(j.lineage[o.class], f.Class) && o.clues[excludedClue] == 0 {
			total += o.chance
			for _, a := range j.lineage[o.class] {
				j.masses[a] += o.chance
			}
		}
	}
	best = NoClass
	for c := range owl.ClassID(len(j.masses)) {
		if 2*j.masses[c] > total && !has(j.own, c) && !has(j.lineage[f.Class], c) && !j.obsolete.Has(c) &&
			(best == NoClass || j.hierarchy.Subsumes(best, c) || !j.hierarchy.Subsumes(c, best) && j.masses[c] < j.masses[best]) {
			best, chance = c, j.masses[c]/total
		}
	}
	// The best of a bad lot is no likelier class: the type may simply be one too many.
	if best != NoClass && j.logChance(f.Individual, best) < math.Log(0.25) {
		return NoClass, 0
	}
	return best, chance
}
