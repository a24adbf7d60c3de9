package learn

import (
	"cmp"
	"context"
	"sync/atomic"

	"github.com/ontokern/ontokern/internal/parallel"
)

// Progress is told how much of some work is done. It may be nil.
type Progress func(done, total int)

// Counter returns a function that reports one more of total steps, and that goroutines may share.
func (p Progress) Counter(total int) func() {
	var done atomic.Int64
	return func() {
		if p != nil {
			p(int(done.Add(1)), total)
		}
	}
}

// Each runs n steps that can fail on all cores, and returns the first one's error.
func Each(ctx context.Context, n int, progress Progress, step func(i int) error) error {
	failures, tick := make([]error, n), progress.Counter(n)
	err := parallel.For(ctx, n, func(i int) {
		failures[i] = step(i)
		tick()
	})
	return cmp.Or(err, cmp.Or(failures...))
}
