package review

import (
	"cmp"
	"context"
	"sync"

	"github.com/ontokern/ontokern/internal/proposal"
)

// Work is the state of a running task. Total is 0 where the end of the stage is not known.
type Work struct {
	Task  string `json:"task"`
	Stage string `json:"stage"`
	Done  int    `json:"done"`
	Total int    `json:"total"`
}

// A job is one run of work in the background, as the status shows it.
type job struct {
	mutex   sync.Mutex
	work    Work
	notices []string
}

func (j *job) state() Work {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	return Work{j.work.Task, cmp.Or(j.work.Stage, "starting"), j.work.Done, j.work.Total}
}

// reporting returns an input whose progress and notices go to the job.
func (j *job) reporting(in *proposal.Input) *proposal.Input {
	own := in.With(in.Ontology)
	own.Decided = in.Decided
	own.Progress = func(stage string, done, total int) {
		j.mutex.Lock()
		defer j.mutex.Unlock()
		j.work.Stage, j.work.Done, j.work.Total = stage, done, total
	}
	own.Notice = func(message string) {
		j.mutex.Lock()
		defer j.mutex.Unlock()
		j.notices = append(j.notices, message)
	}
	return own
}

// run shows a job in the status for as long as it takes.
func (r *Review) run(name string, work func(*job)) {
	j := &job{work: Work{Task: name}, notices: []string{}}
	r.jobs.Store(j, r.version.Add(1))
	work(j)
	r.jobs.Delete(j)
	r.version.Add(1)
}

// Background returns a function that gives the result of some work, or [ErrNotReady]. Its first call once the
// ontology is checked starts the work, which is given the ontology of the files.
func Background[T any](r *Review, name string, work func(context.Context, *proposal.Input) (T, error)) func() (T, error) {
	var (
		start   sync.Once
		done    = make(chan struct{})
		value   T
		failure error
	)
	return func() (none T, err error) {
		if _, err := r.Proofs(); err != nil {
			return none, err
		}
		start.Do(func() {
			go r.run(name, func(j *job) {
				value, failure = work(r.ctx, j.reporting(r.Given))
				close(done)
			})
		})
		select {
		case <-done:
			return value, failure
		default:
			return none, ErrNotReady
		}
	}
}
