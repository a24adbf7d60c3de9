// Package review holds a curator's work on the proposals for an ontology: the queues, the decisions, and the rounds of
// learning from them.
//
// The decisions file is the only state that lasts. What a row shows is worked out from it and from the latest round
// whenever it is asked for, so clients need keep no copy.
package review

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ontokern/ontokern/internal/decision"
	"github.com/ontokern/ontokern/internal/edit"
	"github.com/ontokern/ontokern/internal/proposal"
	"github.com/ontokern/ontokern/internal/propose"
	"github.com/ontokern/ontokern/internal/reason"
)

// Options set up a [Review].
type Options struct {
	// Decisions is the path of the decisions file, which is started if there is none. Further ones are only read.
	Decisions string
	Further   []string
	// MinConfidence is the least confidence of the proposals in the queues.
	MinConfidence float64
	// Cache, unless empty, is a folder that keeps models from one start to the next. They serve while Fingerprint,
	// which stands for the input and its settings, stays the same.
	Cache, Fingerprint string
	// Files are those of the ontology, into which the accepted decisions can be written.
	Files edit.Files
}

// ErrNotReady is returned by a call whose answer is still being worked out.
var ErrNotReady = errors.New("the work is still running")

// ErrNotFound is wrapped by the error for an entity or proposal that a review does not have.
var ErrNotFound = errors.New("not found")

// A Review is a curator's work on one ontology. Proofs always come from the ontology as it was given, and decisions
// steer what is proposed. Goroutines may share it.
type Review struct {
	// Given is the ontology of the files.
	Given *proposal.Input

	options Options
	writer  *proposal.Writer // only for the terms of a change, which goroutines may share
	ctx     context.Context  // of the work in the background
	stop    context.CancelCauseFunc
	ended   chan struct{}
	version atomic.Int64
	jobs    sync.Map // from *job to the version at its start
	proofs  atomic.Pointer[Proofs]
	queues  []*queue

	// turn is held while file and checker are in use.
	turn     chan struct{}
	file     *decision.File
	further  []decision.Decision
	checker  Checker
	revision int // of the file, when it was last checked
	checked  atomic.Pointer[Checked]
	fault    atomic.Pointer[string]
}

// Proofs is what the reasoner has settled about the files.
type Proofs struct {
	Reasoner  *reason.Reasoner
	Hierarchy *reason.Hierarchy
	Derived   *reason.Derived
}

// New opens the decisions file, and starts reasoning and learning in the background. They go on until ctx ends.
func New(ctx context.Context, given *proposal.Input, options Options) (r *Review, err error) {
	if err := proposal.CheckConfidence(options.MinConfidence); err != nil {
		return nil, err
	}
	r = &Review{Given: given, options: options, writer: given.Writer(), ended: make(chan struct{}), turn: make(chan struct{}, 1), checker: Checker{Given: given}, revision: -1}
	if r.further, err = Read(options.Further); err != nil {
		return nil, err
	} else if r.file, err = decision.Create(options.Decisions); err != nil {
		return nil, err
	}
	for _, p := range propose.Kinds {
		if given.Applies(p) == nil {
			r.queues = append(r.queues, &queue{Proposer: p, due: true})
		}
	}
	r.ctx, r.stop = context.WithCancelCause(ctx)
	go r.work()
	return r, nil
}

// Wait returns once the review has ended: with its context, or because the ontology cannot be answered.
func (r *Review) Wait() error {
	<-r.ended
	return context.Cause(r.ctx)
}

func (r *Review) work() {
	defer close(r.ended)
	var err error
	if r.run("proofs", func(j *job) { j.reporting(r.Given).Stage("reasoning"); err = r.prove(r.ctx) }); err != nil {
		r.stop(err)
		return
	}
	go r.learnFirst()
	for tick := time.Tick(time.Second); ; {
		select {
		case <-r.ctx.Done():
			return
		case <-tick:
			_ = r.refresh(r.ctx) // the status shows a fault
		}
	}
}

func (r *Review) prove(ctx context.Context) (err error) {
	p := new(Proofs)
	if p.Reasoner, err = r.Given.Reasoner(ctx); err != nil {
		return err
	} else if p.Hierarchy, err = p.Reasoner.Hierarchy(ctx); err != nil {
		return err
	} else if p.Derived, err = p.Reasoner.Derive(ctx, p.Reasoner.Ontology()); err != nil {
		return err
	} else if err := r.refresh(ctx); err != nil {
		return err
	}
	r.proofs.Store(p)
	return nil
}

// Proofs returns [ErrNotReady] until the ontology and the decisions are checked.
func (r *Review) Proofs() (*Proofs, error) {
	if p := r.proofs.Load(); p != nil {
		return p, nil
	}
	return nil, cmp.Or(context.Cause(r.ctx), ErrNotReady)
}

// Checked returns the decisions so far, or nil before [Review.Proofs] are ready.
func (r *Review) Checked() *Checked { return r.checked.Load() }

func (r *Review) takeTurn(ctx context.Context) error {
	select {
	case r.turn <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (r *Review) endTurn() { <-r.turn }

// refresh takes in what other programs have done to the file.
func (r *Review) refresh(ctx context.Context) error {
	if err := r.takeTurn(ctx); err != nil {
		return err
	}
	defer r.endTurn()
	if err := r.file.Refresh(); err != nil {
		r.fault.Store(new(err.Error()))
		return err
	}
	r.fault.Store(nil)
	return r.checkFile(ctx)
}

func (r *Review) checkFile(ctx context.Context) error {
	if r.revision == r.file.Revision {
		return nil
	}
	c, err := r.checker.Check(ctx, decision.Merge(r.further, r.file.History))
	if err == nil {
		r.publish(c)
	}
	return err
}

func (r *Review) publish(c *Checked) {
	r.revision = r.file.Revision
	r.checked.Store(c)
	r.version.Add(1)
}
