package parent

import (
	"context"
	"errors"
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/learn"
	"github.com/ontokern/ontokern/internal/reason"
)

// ErrTooFewLinks says that the ontology has nothing to learn parents from.
var ErrTooFewLinks = errors.New("too few subclass links to learn from")

// Options steer [Train].
type Options struct {
	Seed uint64
	// Rejected links are not suggested again.
	Rejected []Link
	// Reasoning holds the settings of the further reasoners that are needed.
	Reasoning reason.Options
	Progress  learn.Progress
}

// folds is the number of networks. Each trains without the terms of one fold.
const folds = 4

// A Model scores the candidates of one ontology's classes. Goroutines may share it.
type Model struct {
	options  Options
	reasoner *reason.Reasoner
	rejected map[Link]bool
	view     *view
	quick    *quickWeights
	networks []*fit.Network
	curve    fit.Sigmoid
}

// Train learns from the links of a reasoner's ontology, but for unreviewed guesses.
func Train(ctx context.Context, r *reason.Reasoner, options Options) (*Model, error) {
	m := &Model{options: options, reasoner: r, rejected: map[Link]bool{}}
	for _, l := range options.Rejected {
		m.rejected[l] = true
	}
	c, err := m.read(ctx)
	if err != nil {
		return nil, err
	}
	rounds := c.planRounds(options.Seed)
	if rounds == nil {
		return nil, ErrTooFewLinks
	}
	tick := options.Progress.Counter(len(rounds) + 1 + folds)
	var examples []example
	for _, gaps := range rounds {
		v, err := c.without(ctx, gaps)
		if err == nil && m.quick == nil {
			m.quick, err = trainQuick(ctx, v, gaps, options.Seed)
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
		return nil, ErrTooFewLinks
	}
	if m.view, err = newView(ctx, c, c.proved); err != nil {
		return nil, err
	}
	var intact []gap
	for _, t := range fit.Sample(fit.SeedFor(options.Seed, "intact terms"), c.live, maxIntact) {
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
	teacher := m.reasoner
	if o := teacher.Ontology(); len(o.Guesses()) > 0 {
		if teacher, err = reason.New(ctx, o.Without(o.Guesses()), m.options.Reasoning); err != nil {
			return nil, err
		}
	}
	h, err := teacher.Hierarchy(ctx)
	if err != nil {
		return nil, err
	}
	return newCorpus(ctx, teacher.Ontology(), h)
}

func (m *Model) foldOf(t term) int {
	return int(fit.Chance(fit.SeedFor(m.options.Seed, "folds"), t) * folds)
}

// fit trains the networks on the examples that lost a link and on some of the others, and calibrates on all.
func (m *Model) fit(ctx context.Context, examples []example, intact int, tick func()) (err error) {
	var taught []*example
	for _, i := range fit.Shuffled(fit.SeedFor(m.options.Seed, "intact examples"), len(examples)) {
		if e := &examples[i]; e.lost {
			taught = append(taught, e)
		} else if intact > 0 {
			taught, intact = append(taught, e), intact-1
		}
	}
	m.networks, err = fit.CrossFit(ctx, taught, folds, func(e *example) int { return e.fold }, func(fold int, others []*example) (*fit.Network, error) {
		defer tick()
		if len(others) == 0 {
			return nil, ErrTooFewLinks
		}
		choices := make([]fit.Choice, len(others))
		for i, e := range others {
			choices[i] = fit.Choice{Candidates: &e.shortlist, Right: e.right}
		}
		return fit.FitNetwork(ctx, choices, features, fit.SeedFor(m.options.Seed, "network").At(fold))
	})
	if err != nil {
		return err
	}
	m.calibrate(examples)
	return ctx.Err()
}
