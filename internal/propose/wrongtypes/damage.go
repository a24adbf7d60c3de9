package wrongtypes

import (
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
)

// replacing puts a wrong class in place of one stated type of some individuals. It is drawn evenly from those that are
// stated of anyone and do not follow for the individual, or from the siblings among them.
func replacing(bySibling bool) func(context.Context, *proposal.Input, float64) (*proposal.Test, error) {
	return func(ctx context.Context, in *proposal.Input, fraction float64) (*proposal.Test, error) {
		r, err := in.Reasoner(ctx)
		if err != nil {
			return nil, err
		}
		h, err := r.Hierarchy(ctx)
		if err != nil {
			return nil, err
		}
		o := r.Ontology()
		derived, err := r.Derive(ctx, o)
		if err != nil {
			return nil, err
		}
		var used []owl.ClassID
		var chosen []owl.TypeFact
		for from, to := 0, 0; from < len(o.Types); from = to {
			u := o.Types[from].Individual
			for ; to < len(o.Types) && o.Types[to].Individual == u; to++ {
				used = append(used, o.Types[to].Class)
			}
			if int(u) < o.NamedIndividuals {
				chosen = append(chosen, o.Types[from+int(fit.Chance(fit.SeedFor(in.Seed, "damaged facts"), u)*float64(to-from))])
			}
		}
		slices.Sort(used)
		used = slices.Compact(used)
		var damage proposal.Change
		for _, f := range proposal.Sample(in, chosen, fraction) {
			others := slices.DeleteFunc(slices.Clone(used), func(c owl.ClassID) bool {
				shared := func(parent owl.ClassID) bool { return h.Subsumes(parent, c) }
				return slices.Contains(derived.Types(f.Individual), c) || bySibling && (h.Subsumes(f.Class, c) || !slices.ContainsFunc(h.Parents(f.Class), shared))
			})
			if len(others) > 0 {
				wrong := others[int(fit.Chance(fit.SeedFor(in.Seed, "wrong classes"), f.Individual)*float64(len(others)))]
				damage.Remove, damage.Add = append(damage.Remove, assertion(o, f.Individual, f.Class)), append(damage.Add, assertion(o, f.Individual, wrong))
			}
		}
		if damage.Add == nil {
			return nil, proposal.Lacking("no named individual has a stated type that such a class could replace")
		}
		return in.With(o).Damaged(damage), nil
	}
}
