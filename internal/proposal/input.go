package proposal

import (
	"context"
	"fmt"
	"io"
	"math"
	"strings"
	"sync"

	"github.com/ontokern/ontokern/internal/admit"
	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/parallel"
	"github.com/ontokern/ontokern/internal/reason"
)

// Settings are shared by all work on one ontology.
type Settings struct {
	Seed      uint64
	Reasoning reason.Options
	// Only holds prefixes of IRIs or CURIEs: changes are proposed to these terms alone. By default they are proposed
	// to every term that no import defines.
	Only []string
	// Example, unless nil, chooses the individuals that a model of types may train on.
	Example func(owl.IRI) bool
	// Notice and Progress may be nil.
	Notice   func(message string)
	Progress func(stage string, done, total int)
}

// An Input is an ontology as a proposer sees it. It keeps its reasoner and its models. Goroutines may share it.
type Input struct {
	// Ontology has the changes that a curator accepted.
	Ontology *owl.Ontology
	// Decided is what a curator affirmed and denied, oldest first. It all holds together with the ontology.
	Decided []admit.Claim
	// Other is the second ontology of a mapping, or nil.
	Other *Input
	Settings

	prove  func(context.Context) (*reason.Reasoner, error)
	models *sync.Map // of *parallel.Cached[Model], by kind
}

// NewInput returns an input whose reasoner comes from a function, which must keep it. With nil it makes its own.
func NewInput(o *owl.Ontology, settings Settings, prove func(context.Context) (*reason.Reasoner, error)) *Input {
	if prove == nil {
		var r parallel.Cached[*reason.Reasoner]
		prove = func(ctx context.Context) (*reason.Reasoner, error) {
			return r.Get(func() (*reason.Reasoner, error) { return reason.New(ctx, o, settings.Reasoning) })
		}
	}
	return &Input{Ontology: o, Settings: settings, prove: prove, models: new(sync.Map)}
}

// With returns the input for a changed ontology, without the decisions.
func (in *Input) With(o *owl.Ontology) *Input {
	prove := in.prove
	if o != in.Ontology {
		prove = nil
	}
	next := NewInput(o, in.Settings, prove)
	next.Other = in.Other
	return next
}

// Reasoner checks the ontology on first use.
func (in *Input) Reasoner(ctx context.Context) (*reason.Reasoner, error) { return in.prove(ctx) }

// Hierarchy classifies the ontology on first use.
func (in *Input) Hierarchy(ctx context.Context) (*reason.Hierarchy, error) {
	r, err := in.Reasoner(ctx)
	if err != nil {
		return nil, err
	}
	return r.Hierarchy(ctx)
}

// Applies returns an error that wraps [ErrNotApplicable] if the ontology lacks what a kind needs.
func (in *Input) Applies(p *Proposer) error {
	switch {
	case p.Mapping != nil && in.Other == nil:
		return Lacking("there is no second ontology")
	case p.Lacks != nil && p.Lacks(in) != "":
		return Lacking(p.Lacks(in))
	}
	return nil
}

// Lacking is an error that says what an ontology lacks for a kind to apply.
type Lacking string

func (l Lacking) Error() string { return string(l) }

// Unwrap returns [ErrNotApplicable].
func (Lacking) Unwrap() error { return ErrNotApplicable }

// Model trains a kind's model on first use.
func (in *Input) Model(ctx context.Context, p *Proposer) (Model, error) {
	return in.model(p, func() (Model, error) { return p.Train(ctx, in) })
}

func (in *Input) model(p *Proposer, make func() (Model, error)) (Model, error) {
	if err := in.Applies(p); err != nil {
		return nil, err
	}
	slot, _ := in.models.LoadOrStore(p.Kind, new(parallel.Cached[Model]))
	return slot.(*parallel.Cached[Model]).Get(make)
}

// OpenModel makes a stored model take the place of training.
func (in *Input) OpenModel(ctx context.Context, p *Proposer, stored io.Reader) error {
	if p.Open == nil {
		return fmt.Errorf("the model of %s cannot be stored", p.Kind)
	}
	in.models.Delete(p.Kind)
	_, err := in.model(p, func() (Model, error) { return p.Open(ctx, in, stored) })
	return err
}

// SaveModel writes a kind's model, for [Input.OpenModel].
func (in *Input) SaveModel(ctx context.Context, p *Proposer, w io.Writer) error {
	model, err := in.Model(ctx, p)
	if saver, ok := model.(Saver); ok {
		return saver.Save(w)
	} else if err == nil {
		err = fmt.Errorf("the model of %s cannot be stored", p.Kind)
	}
	return err
}

// Noticef tells the user something that is no result.
func (in *Input) Noticef(format string, args ...any) {
	if in.Notice != nil {
		in.Notice(fmt.Sprintf(format, args...))
	}
}

// Stage announces a stage of long work, and returns the function that is told how far it has come.
func (in *Input) Stage(name string) parallel.Progress {
	if in.Progress == nil {
		return nil
	}
	in.Progress(name, 0, 0)
	return func(done, total int) { in.Progress(name, done, total) }
}

// Sample returns a seeded fraction of some items, rounded up, for a [Damage].
func Sample[T any](in *Input, items []T, fraction float64) []T {
	return fit.Sample(fit.SeedFor(in.Seed, "damaged subjects"), items, int(math.Ceil(fraction*float64(len(items)))))
}

// Changeable returns the test of whether a change may be proposed to a term.
func (in *Input) Changeable() func(owl.IRI) bool {
	o := in.Ontology
	if len(in.Only) == 0 {
		imported := o.ImportedTerms()
		return func(term owl.IRI) bool { return !imported[term] && !o.Obsolete(term) }
	}
	var prefixes []string
	for _, only := range in.Only {
		only = strings.Trim(only, "<>")
		name, local, _ := strings.Cut(only, ":")
		prefixes = append(prefixes, only, owl.OBO+strings.TrimSuffix(name, "_")+"_"+local)
		for _, iri := range o.Expansions(only) {
			prefixes = append(prefixes, string(iri))
		}
	}
	return func(term owl.IRI) bool {
		for _, prefix := range prefixes {
			if strings.HasPrefix(string(term), prefix) {
				return !o.Obsolete(term)
			}
		}
		return false
	}
}
