package learn

import (
	"cmp"
	"context"

	"github.com/ontokern/ontokern/internal/parallel"
)

// Progress is told how much of some work is done. It may be nil.
type Progress = parallel.Progress

// Each runs n steps that can fail on all cores, and returns the first one's error.
func Each(ctx context.Context, n int, progress Progress, step func(i int) error) error {
	failures, tick := make([]error, n), progress.Counter(n)
	err := parallel.For(ctx, n, func(i int) {
		failures[i] = step(i)
		tick()
	})
	return cmp.Or(err, cmp.Or(failures...))
}
