package types

import (
	"context"
	"maps"
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/learn/feature"
	"github.com/ontokern/ontokern/internal/learn/link"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/parallel"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/reason"
)

// A blame is the chance that an assertion of a clash is wrong.
type blame struct {
	chance float64
	// opponents are the assertions that it cannot hold with.
	opponents []owl.AxiomID
}

const (
	// otherRate is the chance that an assertion other than a type is wrong, before the evidence about a link is weighed.
	otherRate = 0.005
	// supportFactor is the factor on the odds of a type for each link outside its clash that is a mark of the class. The
	// model takes all links for right, and would let one wrong link outweigh them.
	supportFactor = 30
	// leastDoubt keeps a clash from being laid on an assertion merely because the others are beyond doubt.
	leastDoubt = 1e-4
)

// Blame returns the chance that each assertion of a reasoner's clashes is wrong. It learns nothing where no clash
// leaves a choice.
func Blame(ctx context.Context, in *proposal.Input, r *reason.Reasoner) (map[owl.AxiomID]float64, error) {
	const examples = 5000 // fewer than for suspects, since a check must be quick
	clashes := r.Clashes()
	if !slices.ContainsFunc(clashes, func(c reason.Clash) bool { return len(c.Assertions) > 1 }) ||
		slices.ContainsFunc(clashes, func(c reason.Clash) bool { return len(c.Assertions) == 0 }) {
		return nil, nil
	}
	w, err := learnWrong(ctx, in, r, examples)
	if err != nil {
		return nil, err
	}
	blames, err := w.blame(ctx)
	chances := map[owl.AxiomID]float64{}
	for id, b := range blames {
		if len(b.opponents) > 0 {
			chances[id] = b.chance
		}
	}
	return chances, err
}

// blame judges each assertion of each clash, by its id in the given ontology.
func (w *wrong) blame(ctx context.Context) (map[owl.AxiomID]blame, error) {
	clashes := w.reasoner.Clashes()
	// A handful of types tells little, so each chance is then drawn towards the same rate.
	trust := float64(len(w.given.Types)+1) / float64(len(w.given.Types)+30)
	var disputed []owl.AxiomID
	for _, c := range clashes {
		disputed = append(append(disputed, c.Assertions...), c.Related...)
	}
	against, err := link.Against(ctx, w.reasoner, disputed, link.Options{Seed: w.in.Seed})
	if err != nil {
		return nil, err
	}
	found := make([]map[owl.AxiomID]blame, len(clashes))
	err = parallel.Workers(ctx, len(clashes), func() func(int) {
		s, counts := w.newScorer(), map[linkKey]float64{}
		return func(n int) {
			priors := map[owl.AxiomID]float64{}
			for _, id := range slices.Concat(clashes[n].Assertions, clashes[n].Related) {
				if ratio, judged := against[id]; judged && !w.confirmed[id] {
					priors[id] = otherRate * ratio / (1 + otherRate*ratio)
					continue
				}
				priors[id] = math.Pow(min(1-leastDoubt, w.prior(s, id, clashes[n], counts)), trust) * math.Pow(otherRate, 1-trust)
			}
			chances := givenClash(clashes[n], priors)
			found[n] = map[owl.AxiomID]blame{}
			for id, opponents := range clashes[n].Opponents() {
				found[n][id] = blame{chances[id], opponents}
			}
		}
	})
	blames := map[owl.AxiomID]blame{}
	for _, own := range found {
		maps.Copy(blames, own)
	}
	return blames, err
}

// prior returns the chance that an assertion is wrong, with no regard to its clash.
func (w *wrong) prior(s *scorer, id owl.AxiomID, c reason.Clash, counts map[linkKey]float64) float64 {
	if w.confirmed[id] {
		return 0
	} else if f, ok := w.typeFact(id); ok {
		s.turnTo(f.Individual)
		doubt := w.doubts(s)[slices.Index(s.stated, w.first[f.Class])]
		right := (1 - doubt) * math.Pow(supportFactor, w.support(f, c, counts))
		return max(leastDoubt, doubt/(doubt+right))
	}
	return otherRate
}

// support counts, up to 2, the individual's roles outside a clash that most of its class have and few others.
func (w *wrong) support(f owl.TypeFact, c reason.Clash, counts map[linkKey]float64) (n float64) {
	var disputed []owl.ObjectProperty
	for _, id := range slices.Concat(c.Assertions, c.Related) {
		if id >= w.given.LinkID(0) && id < w.given.ValueID(0) {
			disputed = append(disputed, w.graph.Related(w.given.ObjectProperties.At(w.given.Links[id-w.given.LinkID(0)].Property))...)
		}
	}
	if disputed == nil {
		return 0
	}
	for role := range w.graph.Links(f.Individual) {
		inside, all := w.countLinks(linkKey{f.Class, role}, counts), w.countLinks(linkKey{noClass, role}, counts)
		if !slices.Contains(disputed, w.graph.Property(role).Property) && inside-1 > float64(w.graph.Size(f.Class))/2 && inside > 0.8*all {
			n++
		}
	}
	return min(n, 2)
}

// A linkKey asks how many members of one class have a role. noClass is anyone.
type linkKey struct {
	from owl.ClassID
	role feature.Role
}

func (w *wrong) countLinks(key linkKey, known map[linkKey]float64) float64 {
	n, counted := known[key]
	if counted {
		return n
	}
	for u := range owl.IndividualID(w.graph.Len()) {
		if (key.from == noClass || w.graph.Members(key.from).Has(u)) && len(w.graph.Fillers(u, key.role)) > 0 {
			n++
		}
	}
	known[key] = n
	return n
}
