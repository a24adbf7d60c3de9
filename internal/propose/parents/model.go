package parents

import (
	"cmp"
	"context"
	"errors"
	"sync"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/parallel"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/reason"
)

const errTooFewLinks = proposal.Lacking("the ontology has too few subclass links to learn parents from")

// A Model scores the candidates of one ontology's classes. Goroutines may share it.
type Model struct {
	in       *proposal.Input
	reasoner *reason.Reasoner
	view     *view
	// learned, unless nil, has the rankers. It is the model of the ontology without the requested terms.
	learned *Model
	once    sync.Once // for the notice about foreign terms
	// lacksParent is the chance that a class with neither parents nor children is not meant to stand at the top.
	lacksParent float64
	// The rankers for terms with a place and for those without are trained when they are first needed.
	existing, placing parallel.Cached[*ranker]
}

// newModel counts the links of an ontology, but for unreviewed guesses.
func newModel(ctx context.Context, in *proposal.Input) (*Model, error) {
	r, err := in.Reasoner(ctx)
	if err != nil {
		return nil, err
	}
	in.Stage("indexing the classes and their names")
	m := &Model{in: in, reasoner: r}
	c, err := m.read(ctx)
	if err != nil {
		return nil, err
	} else if c.planNewTerms(in.Seed) == nil && c.planGaps(in.Seed) == nil {
		return nil, errTooFewLinks
	}
	var inner, top float64
	for _, t := range c.live {
		if len(c.proved.Children[t]) > 0 && !c.foreign[t] {
			inner, top = inner+1, top+fit.Indicator(len(c.proved.Parents[t]) == 0)
		}
	}
	m.lacksParent = 1 - max(0, top-1)/max(1, inner)
	m.view, err = newView(ctx, c, c.proved, c.relations)
	return m, err
}

// rankerOf returns the ranker for a term, or nil if the ontology has nothing to learn that one from.
func (m *Model) rankerOf(ctx context.Context, isNew bool) (*ranker, error) {
	m = cmp.Or(m.learned, m)
	cache, train := &m.existing, m.trainExisting
	if isNew {
		cache, train = &m.placing, m.trainNew
	}
	r, err := cache.Get(func() (*ranker, error) { return train(ctx) })
	if errors.Is(err, errTooFewLinks) {
		return nil, nil
	}
	return r, err
}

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
