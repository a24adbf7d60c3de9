package ontokern

import (
	"cmp"
	"sync"
)

// A task is work in the background. It keeps its last result while it runs again.
type task[T *proved | *round | *HideReport | *lockedSimilarity | []Point] struct {
	mutex    sync.Mutex
	due      bool      // claimed, and not yet ended
	progress *Progress // nil unless it runs
	notices  []string  // of the current run
	runs     int
	value    T
	err      error
}

// claim reports whether the task was idle, and so is the caller's to run.
func (t *task[T]) claim() bool {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	idle := !t.due
	t.due = true
	return idle
}

func (t *task[T]) run(r *Review, compute func() (T, error)) error {
	t.mutex.Lock()
	t.progress, t.notices = &Progress{}, nil
	t.mutex.Unlock()
	value, err := compute()
	t.mutex.Lock()
	t.value, t.err, t.progress, t.due = value, err, nil, false
	t.runs++
	t.mutex.Unlock()
	r.version.Add(1)
	return err
}

func (t *task[T]) result() (T, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.runs == 0 {
		return t.value, ErrNotReady
	}
	return t.value, t.err
}

// demand returns the result, and starts the task on first use.
func (t *task[T]) demand(r *Review, compute func(o *Ontology) (T, error)) (T, error) {
	if _, err := r.proved.result(); err != nil {
		return nil, err
	}
	t.mutex.Lock()
	if t.runs == 0 && !t.due {
		t.due = true
		go func() { _ = t.run(r, func() (T, error) { return compute(r.o.reporting(t.reports(r.o.options))) }) }()
	}
	t.mutex.Unlock()
	return t.result()
}

// reports returns options under which progress and notices go to the task, while it runs.
func (t *task[T]) reports(options LoadOptions) LoadOptions {
	options.Progress = func(p Progress) {
		t.mutex.Lock()
		defer t.mutex.Unlock()
		if t.progress != nil {
			*t.progress = p
		}
	}
	options.Notice = func(message string) {
		t.mutex.Lock()
		defer t.mutex.Unlock()
		if t.progress != nil {
			t.notices = append(t.notices, message)
		}
	}
	return options
}

func (t *task[T]) told() []string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return append([]string{}, t.notices...)
}

func (t *task[T]) work(all []Work, name string) []Work {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if p := t.progress; p != nil {
		all = append(all, Work{name, cmp.Or(p.Stage, "starting"), p.Done, p.Total})
	}
	return all
}
