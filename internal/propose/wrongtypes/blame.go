package wrongtypes

import (
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/learn/suspect"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/reason"
)

// A check must be quick, so classifiers are trained only where counts leave a doubt and the data are small.
const sure, maxAxioms = 0.95, 50_000

// Blame returns the chance that each assertion of a reasoner's clashes is wrong. It learns nothing where no clash
// leaves a choice.
func Blame(ctx context.Context, in *proposal.Input, r *reason.Reasoner) (map[owl.AxiomID]float64, error) {
	clashes := r.Clashes()
	if !slices.ContainsFunc(clashes, func(c reason.Clash) bool { return len(c.Assertions) > 1 }) ||
		slices.ContainsFunc(clashes, func(c reason.Clash) bool { return len(c.Assertions) == 0 }) {
		return nil, nil
	}
	blame := func(quick bool) (map[owl.AxiomID]float64, error) {
		trained, err := suspect.Train(ctx, r, suspect.Options{Seed: in.Seed, Quick: quick, Progress: in.Stage("learning")})
		if err != nil {
			return nil, err
		}
		blames, err := trained.Blame(ctx)
		chances := map[owl.AxiomID]float64{}
		for id, b := range blames {
			if len(b.Opponents) > 0 {
				chances[id] = b.Chance
			}
		}
		return chances, err
	}
	chances, err := blame(true)
	unclear := func(c reason.Clash) bool {
		return len(c.Assertions) > 1 && !slices.ContainsFunc(c.Assertions, func(id owl.AxiomID) bool { return chances[id] >= sure })
	}
	if err != nil || r.Given().Len() > maxAxioms || !slices.ContainsFunc(clashes, unclear) {
		return chances, err
	}
	return blame(false)
}
