package ontokern

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ontokern/ontokern/internal/decision"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason"
)

// ReviewOptions set up a [Review].
type ReviewOptions struct {
	// Decisions is the path of the decisions file, which is started if there is none.
	Decisions string
	// MinConfidence is the least confidence of the proposals in the queues.
	MinConfidence float64
	// Match, unless nil, is the ontology whose correspondences are reviewed too.
	Match *Ontology
}

// ErrNotReady is returned by a call of a [Review] whose answer is still being worked out.
var ErrNotReady = errors.New("the work is still running")

// ErrNotSaved is wrapped by the error for decisions that could not be written. None of them counts.
var ErrNotSaved = decision.ErrNotSaved

// ErrNotFound is wrapped by the error for an entity or proposal that a [Review] does not have.
var ErrNotFound = errors.New("not found")

// A Review is a curator's work on the proposals for an ontology. Proofs always come from the ontology as it was
// given, and decisions steer what is proposed. Goroutines may share it.
type Review struct {
	o       *Ontology
	options ReviewOptions
	ctx     context.Context // of the work in the background
	stop    context.CancelCauseFunc
	workers sync.WaitGroup
	version atomic.Int64

	proved  task[*proved]
	queues  map[Queue]*task[*round]
	quality map[Queue]*task[*HideReport]
	alike   map[EntityKind]*task[*lockedSimilarity]
	maps    map[EntityKind]*task[[]Point]
	names   func() []searchEntry
	usage   func() map[owl.IRI][]owl.AxiomID
	stated  func() map[[2]owl.Class]bool
	asked   atomic.Pointer[answered]

	// turn is held while file and court are in use.
	turn     chan struct{}
	file     *decision.File
	court    court
	revision int // of the file, when it was last ruled on
	ruling   atomic.Pointer[ruling]
	fault    atomic.Pointer[string]
	// unlearned counts the decisions since the last round began.
	unlearned atomic.Int64
}

// proved is what the reasoner has settled.
type proved struct {
	reasoner  *reason.Reasoner
	table     reason.Table
	hierarchy *reason.Hierarchy
	children  map[owl.ClassID][]owl.ClassID // the top classes are under noClass
	overview  Overview
}

const noClass owl.ClassID = -1

// Review opens the decisions file, and starts reasoning and learning in the background. They go on until ctx ends.
func (o *Ontology) Review(ctx context.Context, options ReviewOptions) (*Review, error) {
	if err := checkConfidence(options.MinConfidence); err != nil {
		return nil, err
	}
	file, err := decision.Create(options.Decisions)
	if err != nil {
		return nil, err
	}
	r := &Review{
		options: options, file: file, turn: make(chan struct{}, 1), revision: -1,
		queues: map[Queue]*task[*round]{ParentQueue: {}}, quality: map[Queue]*task[*HideReport]{TypeQueue: {}, ParentQueue: {}, SuspectQueue: {}},
		alike: map[EntityKind]*task[*lockedSimilarity]{ClassKind: {}, IndividualKind: {}},
		maps:  map[EntityKind]*task[[]Point]{ClassKind: {}, IndividualKind: {}},
	}
	r.o = o.reporting(r.proved.reports(o.options))
	r.court.o = r.o
	if o.model.NamedIndividuals > 0 {
		r.queues[TypeQueue], r.queues[SuspectQueue] = &task[*round]{}, &task[*round]{}
	}
	if options.Match != nil {
		r.queues[MatchQueue], r.court.mappings = &task[*round]{}, newMappingCourt(r.o, options.Match)
	}
	r.names, r.usage = sync.OnceValue(r.indexNames), sync.OnceValue(r.indexAxioms)
	r.stated = sync.OnceValue(func() map[[2]owl.Class]bool { return statedInclusions(o.model) })
	r.ctx, r.stop = context.WithCancelCause(ctx)
	r.proved.claim()
	r.claimQueues()
	r.workers.Go(r.work)
	return r, nil
}

// Wait returns once the review has ended: with its context, or because the ontology cannot be answered.
func (r *Review) Wait() error {
	<-r.ctx.Done()
	r.workers.Wait()
	return context.Cause(r.ctx)
}

func (r *Review) work() {
	if err := r.proved.run(r, func() (*proved, error) { return r.prove(r.ctx) }); err != nil {
		r.stop(err)
		return
	}
	r.workers.Go(r.learn)
	r.names()
	r.usage()
	for tick := time.Tick(time.Second); ; {
		select {
		case <-r.ctx.Done():
			return
		case <-tick:
			_ = r.refresh(r.ctx) // the status shows a fault
		}
	}
}

func (r *Review) prove(ctx context.Context) (p *proved, err error) {
	p = &proved{children: map[owl.ClassID][]owl.ClassID{}}
	if p.reasoner, err = r.o.reasoner(ctx); err != nil {
		return nil, err
	}
	if p.table, err = p.reasoner.Table(ctx); err != nil {
		return nil, err
	}
	if p.hierarchy, err = p.reasoner.Hierarchy(ctx); err != nil {
		return nil, err
	}
	for c, class := range r.o.model.Classes.All() {
		parents := p.hierarchy.Parents(owl.ClassID(c))
		if len(parents) == 0 && !r.o.model.Obsolete(owl.IRI(class)) {
			parents = []owl.ClassID{noClass}
		}
		for _, parent := range parents {
			p.children[parent] = append(p.children[parent], owl.ClassID(c))
		}
	}
	if p.overview, err = r.survey(ctx, p); err != nil {
		return nil, err
	}
	return p, r.refresh(ctx)
}

// A Status tells how far a review has come.
type Status struct {
	// Version changes whenever some answer may have.
	Version int64  `json:"version"`
	Title   string `json:"title"`
	// Decisions is the path of the file, and Fault says why it cannot be read now.
	Decisions string `json:"decisions"`
	Fault     string `json:"fault,omitempty"`
	// Unlearned counts the decisions that the queues have not learned from.
	Unlearned     int           `json:"unlearned"`
	MinConfidence float64       `json:"minConfidence"`
	Queues        []QueueStatus `json:"queues"`
	// Work lists the tasks that are running.
	Work []Work `json:"work"`
}

// Work is the state of a running task. Total is 0 where the end of the stage is not known.
type Work struct {
	Task  string `json:"task"`
	Stage string `json:"stage"`
	Done  int    `json:"done"`
	Total int    `json:"total"`
}

// A QueueStatus counts the proposals of a queue. Stale ones are decided, but no longer fit the ontology.
type QueueStatus struct {
	Queue    Queue `json:"queue"`
	Open     int   `json:"open"`
	Accepted int   `json:"accepted"`
	Rejected int   `json:"rejected"`
	Stale    int   `json:"stale"`
	// Round counts the rounds of learning that have ended, and Learning says that another is due.
	Round    int  `json:"round"`
	Learning bool `json:"learning"`
}

// Status returns at once.
func (r *Review) Status() Status {
	s := Status{
		Version: r.version.Load(), Title: r.title(), Decisions: r.options.Decisions, MinConfidence: r.options.MinConfidence,
		Unlearned: int(r.unlearned.Load()), Work: r.proved.work([]Work{}, "proofs"),
	}
	if fault := r.fault.Load(); fault != nil {
		s.Fault = *fault
	}
	for _, queue := range decision.Queues {
		if t := r.queues[queue]; t != nil {
			s.Queues, s.Work = append(s.Queues, r.queueStatus(queue)), t.work(s.Work, string(queue))
		}
	}
	for _, kind := range []EntityKind{IndividualKind, ClassKind} {
		s.Work = r.maps[kind].work(r.alike[kind].work(s.Work, "similarity"), "map")
	}
	for _, queue := range []Queue{TypeQueue, ParentQueue, SuspectQueue} {
		s.Work = r.quality[queue].work(s.Work, "quality")
	}
	return s
}

// A Range chooses a part of a list. A Limit of 0 means all.
type Range struct{ Offset, Limit int }

// A Part is some rows of a list, with the length of the whole.
type Part[T any] struct {
	Total int `json:"total"`
	Rows  []T `json:"rows"`
}

// partOf shows the rows in a range.
func partOf[S, T any](all []S, within Range, show func(S) T) Part[T] {
	rest := all[min(max(within.Offset, 0), len(all)):]
	if within.Limit > 0 {
		rest = rest[:min(within.Limit, len(rest))]
	}
	part := Part[T]{len(all), slices.Grow([]T{}, len(rest))}
	for _, row := range rest {
		part.Rows = append(part.Rows, show(row))
	}
	return part
}
