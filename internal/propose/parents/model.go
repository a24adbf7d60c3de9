package parents

import (
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/reason"
)

const errTooFewLinks = proposal.Lacking("the ontology has too few subclass links to learn parents from")

// folds is the number of networks. Each trains without the terms of one fold.
const folds = 4

// A Model scores the candidates of one ontology's classes. Goroutines may share it.
type Model struct {
	in       *proposal.Input
	reasoner *reason.Reasoner
	view     *view
	quick    *quickWeights
	networks []*fit.Network
	curve    fit.Sigmoid
}

// train learns from the links of an ontology, but for unreviewed guesses.
func train(ctx context.Context, in *proposal.Input) (*Model, error) {
	r, err := in.Reasoner(ctx)
	if err != nil {
		return nil, err
	}
	m := &Model{in: in, reasoner: r}
	c, err := m.read(ctx)
	if err != nil {
		return nil, err
	}
	rounds := c.planRounds(in.Seed)
	if rounds == nil {
		return nil, errTooFewLinks
	}
	tick := in.Stage("learning").Counter(len(rounds) + 1 + folds)
	var examples []example
	for _, gaps := range rounds {
		v, err := c.without(ctx, gaps)
		if err == nil && m.quick == nil {
			m.quick, err = trainQuick(ctx, v, gaps, in.Seed)
		}
		if err != nil {
			return nil, err
		}
		more, err := m.examples(ctx, v, gaps)
		if err != nil {
			return nil, err
		}
		examples = append(examples, more...)
		tick()
	}
	if !slices.ContainsFunc(examples, func(e example) bool { return e.right >= 0 }) {
		return nil, errTooFewLinks
	}
	if m.view, err = newView(ctx, c, c.proved); err != nil {
		return nil, err
	}
	var intact []gap
	for _, t := range fit.Sample(fit.SeedFor(in.Seed, "intact terms"), c.live, maxIntact) {
		intact = append(intact, gap{term: t, parent: noTerm})
	}
	more, err := m.examples(ctx, m.view, intact)
	if err != nil {
		return nil, err
	}
	tick()
	return m, m.fit(ctx, append(examples, more...), len(examples)/4, tick)
}

// maxIntact bounds the terms that stand for the ontology as it is.
const maxIntact = 4000

// read returns the corpus to learn from.
func (m *Model) read(ctx context.Context) (c *corpus, err error) {
	reviewed := m.reasoner
	if o := reviewed.Ontology(); len(o.Guesses()) > 0 {
		if reviewed, err = reason.New(ctx, o.Without(o.Guesses()), m.in.Reasoning); err != nil {
			return nil, err
		}
	}
	h, err := reviewed.Hierarchy(ctx)
	if err != nil {
		return nil, err
	}
	return newCorpus(ctx, reviewed.Ontology(), h)
}

func (m *Model) foldOf(t term) int {
	return int(fit.Chance(fit.SeedFor(m.in.Seed, "folds"), t) * folds)
}

// fit trains the networks on the examples that lost a link and on some of the others, and calibrates on all.
func (m *Model) fit(ctx context.Context, examples []example, intact int, tick func()) (err error) {
	var training []*example
	for _, i := range fit.Shuffled(fit.SeedFor(m.in.Seed, "intact examples"), len(examples)) {
		if e := &examples[i]; e.lost {
			training = append(training, e)
		} else if intact > 0 {
			training, intact = append(training, e), intact-1
		}
	}
	m.networks, err = fit.CrossFit(ctx, training, folds, func(e *example) int { return e.fold }, func(fold int, others []*example) (*fit.Network, error) {
		defer tick()
		if len(others) == 0 {
			return nil, errTooFewLinks
		}
		choices := make([]fit.Choice, len(others))
		for i, e := range others {
			choices[i] = fit.Choice{Candidates: &e.shortlist, Right: e.right}
		}
		return fit.FitNetwork(ctx, choices, features, fit.SeedFor(m.in.Seed, "network").At(fold))
	})
	if err != nil {
		return err
	}
	m.calibrate(examples)
	return ctx.Err()
}
