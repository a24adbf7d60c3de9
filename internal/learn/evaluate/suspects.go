package evaluate

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/learn/suspect"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
)

// PlantTypes puts a wrong class in place of one stated type of some individuals, and compares the suspects with those.
func PlantTypes(ctx context.Context, whole *reason.Reasoner, options HideOptions) (*Recovery, error) {
	table, err := whole.Table(ctx)
	if err != nil {
		return nil, err
	}
	o := whole.Ontology()
	replaced, wrong := choosePlants(o, table, options)
	if wrong == nil {
		return nil, errors.New("no named individual has a stated type that another class in use could replace")
	}
	r, err := reason.New(ctx, o.Without(replaced).WithTypes(wrong), options.Reasoning)
	if err != nil {
		return nil, err
	}
	model, err := suspect.Train(ctx, r, suspect.Options{Seed: options.Seed, Progress: options.Progress})
	if err != nil {
		return nil, err
	}
	suspects, err := model.Suspects(ctx, suspect.Filter{Progress: options.Progress})
	if err != nil {
		return nil, err
	}
	recovery, planted := newRecovery(len(wrong), len(wrong)), map[owl.TypeFact]bool{}
	recovery.ByClass = make([]Tally, len(table))
	for _, f := range wrong {
		planted[f] = true
		recovery.ByClass[f.Class].Lost++
	}
	for rank, s := range suspects {
		right := planted[s.TypeFact]
		recovery.addRanked(rank, s.Confidence, right)
		if s.Confidence >= min(options.MinConfidence, 1.0/Bands) {
			recovery.add(s.Confidence, right, options.MinConfidence)
		}
		if s.Confidence >= options.MinConfidence {
			recovery.ByClass[s.Class].Add(s.Confidence, right)
		}
	}
	return recovery, nil
}

// choosePlants draws each wrong class evenly from those that are stated of anyone and not proved of the individual.
func choosePlants(o *owl.Ontology, table reason.Table, options HideOptions) (replaced []owl.AxiomID, wrong []owl.TypeFact) {
	var used []owl.ClassID
	var chosen []int
	for from, to := 0, 0; from < len(o.Types); from = to {
		u := o.Types[from].Individual
		for ; to < len(o.Types) && o.Types[to].Individual == u; to++ {
			used = append(used, o.Types[to].Class)
		}
		if int(u) < o.NamedIndividuals {
			chosen = append(chosen, from+int(fit.Chance(fit.SeedFor(options.Seed, "damaged facts"), u)*float64(to-from)))
		}
	}
	slices.Sort(used)
	used = slices.Compact(used)
	for _, at := range fit.Sample(fit.SeedFor(options.Seed, "damaged subjects"), chosen, int(math.Ceil(options.Fraction*float64(len(chosen))))) {
		u := o.Types[at].Individual
		if others := slices.DeleteFunc(slices.Clone(used), func(c owl.ClassID) bool { return table[c].Yes.Has(u) }); len(others) > 0 {
			class := others[int(fit.Chance(fit.SeedFor(options.Seed, "wrong classes"), u)*float64(len(others)))]
			replaced, wrong = append(replaced, o.TypeID(at)), append(wrong, owl.TypeFact{Individual: u, Class: class})
		}
	}
	return replaced, wrong
}
