package reason

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"github.com/ontokern/ontokern/internal/deadline"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/parallel"
	"github.com/ontokern/ontokern/internal/reason/abox"
	"github.com/ontokern/ontokern/internal/reason/rules"
	"github.com/ontokern/ontokern/internal/reason/tableau"
)

// Options are a reasoner's settings.
type Options struct {
	// Strict makes contradictory data an error, where the default is to set it aside.
	Strict bool
	// Timeout limits the time that all searches take together. What is open by then is undecided.
	Timeout time.Duration
	// Progress may be called by several goroutines at once.
	Progress func(done, total int)
}

// A Reasoner answers questions about one ontology. Goroutines may share it.
type Reasoner struct {
	given, rest *owl.Ontology
	options     Options
	spent       atomic.Int64 // nanoseconds of the timeout

	givenRules *rules.Rules
	clashes    []Clash
	aside      []owl.AxiomID
	opaque     []owl.AxiomID
	checked    *checkedABox // of rest

	table       parallel.Cached[Table]
	hierarchy   parallel.Cached[*Hierarchy]
	mentionedIn parallel.Cached[map[owl.Entity][]*premise]
	types       parallel.Cached[*Types]
}

// New compiles the ontology and checks it. The assertions that take part in a contradiction are set
// aside. If that is not allowed, or does not help, the error is a [*ContradictionError].
func New(ctx context.Context, o *owl.Ontology, options Options) (*Reasoner, error) {
	compiled, err := rules.Compile(o)
	if err != nil {
		return nil, err
	}
	r := &Reasoner{given: o, rest: o, options: options, givenRules: compiled}
	limit, release := r.limited(ctx)
	defer release()
	if err := r.repair(ctx, limit); err != nil {
		return nil, err
	}
	if n := len(r.clashes); n > 0 && (options.Strict || len(r.clashes[n-1].Assertions) == 0) {
		return nil, &ContradictionError{r}
	}
	return r, nil
}

// NewIfConsistent returns nil unless the ontology is proved to have a model. Unlike [New], it spends no time on
// finding the assertions at fault.
func NewIfConsistent(ctx context.Context, o *owl.Ontology, options Options) (r *Reasoner, err error) {
	r = &Reasoner{given: o, rest: o, options: options}
	limit, release := r.limited(ctx)
	defer release()
	if r.checked, err = checkWith(ctx, limit, o, nil); err != nil || r.checked.outcome != tableau.Found {
		return nil, err
	}
	r.givenRules = r.checked.Rules
	return r, nil
}

// limited returns a context that ends with the reasoner's own time, or at the deadline of the run.
func (r *Reasoner) limited(ctx context.Context) (limit context.Context, release func()) {
	limit, leave := deadline.Limit(ctx)
	if r.options.Timeout == 0 {
		return limit, leave
	}
	start := time.Now()
	limit, cancel := context.WithTimeout(limit, r.options.Timeout-time.Duration(r.spent.Load()))
	return limit, func() {
		cancel()
		leave()
		r.spent.Add(int64(time.Since(start)))
	}
}

// Ontology returns what the answers come from: the ontology without what was set aside.
func (r *Reasoner) Ontology() *owl.Ontology { return r.rest }

// Given returns the ontology that New was given.
func (r *Reasoner) Given() *owl.Ontology { return r.given }

// SetAside returns the assertions of the given ontology that take part in a clash, sorted.
func (r *Reasoner) SetAside() []owl.AxiomID { return r.aside }

// Consistent says whether the axioms that are used have a model: Yes, No or Undecided. See [Reasoner.Unconfirmed].
func (r *Reasoner) Consistent() Answer {
	switch {
	case len(r.clashes) > 0 || r.checked.outcome == tableau.Clash:
		return No
	case r.checked.outcome == tableau.Found:
		return Yes
	}
	return Undecided
}

// Table returns the answer for every individual and named class.
func (r *Reasoner) Table(ctx context.Context) (Table, error) {
	return r.table.Get(func() (Table, error) {
		pairs := make([][2]rules.Literal, r.rest.Classes.Len())
		for c := range pairs {
			pairs[c][0] = rules.ClassAtom(owl.ClassID(c)).Literal()
			pairs[c][1], _ = r.checked.Rules.Negation(owl.ClassID(c))
		}
		limit, release := r.limited(ctx)
		defer release()
		return r.columns(ctx, limit, r.checked, pairs)
	})
}

// Query returns the answers for class expressions. It fails if one is not OWL 2 DL.
func (r *Reasoner) Query(ctx context.Context, expressions ...owl.ClassExpression) ([]Column, error) {
	limit, release := r.limited(ctx)
	defer release()
	var both []owl.ClassExpression
	for _, x := range expressions {
		both = append(both, x, owl.ObjectComplementOf{Operand: x})
	}
	w, err := checkWith(ctx, limit, r.rest, both)
	if err != nil {
		return nil, err
	}
	var pairs [][2]rules.Literal
	for pair := range slices.Chunk(w.Rules.Probes, 2) {
		pairs = append(pairs, [2]rules.Literal(pair))
	}
	return r.columns(ctx, limit, w, pairs)
}

// checkWith settles an ontology with probes for some class expressions.
func checkWith(ctx, limit context.Context, o *owl.Ontology, expressions []owl.ClassExpression) (*checkedABox, error) {
	compiled, err := rules.Compile(o, expressions...)
	if err != nil {
		return nil, err
	}
	return checkABox(ctx, limit, compiled, abox.Whole(compiled, o))
}

// columns leaves all undecided in a checkedABox whose clashes could not be set aside in time.
func (r *Reasoner) columns(ctx, limit context.Context, w *checkedABox, pairs [][2]rules.Literal) ([]Column, error) {
	if w.outcome == tableau.Clash {
		return slices.Repeat([]Column{undecidedColumn(r.rest)}, len(pairs)), nil
	}
	return w.columns(ctx, limit, pairs, r.options.Progress)
}
