// Package parallel spreads independent steps over the cores.
package parallel

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// For calls step(0) to step(n-1), in any order and at once. It starts no step after ctx is cancelled.
func For(ctx context.Context, n int, step func(i int)) error {
	return Workers(ctx, n, func() func(int) { return step })
}

// Workers is For where each goroutine first calls start, to get a step function with scratch space of its own.
func Workers(ctx context.Context, n int, start func() (step func(i int))) error {
	var next atomic.Int64
	work := func() {
		var step func(int)
		for i := int(next.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
			if step == nil {
				step = start()
			}
			step(i)
		}
	}
	var others sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
	return ctx.Err()
}

// Each runs n steps that can fail on all cores, and returns the first one's error.
func Each(ctx context.Context, n int, progress Progress, step func(i int) error) error {
	failures, tick := make([]error, n), progress.Counter(n)
	err := For(ctx, n, func(i int) {
		failures[i] = step(i)
		tick()
	})
	return cmp.Or(err, cmp.Or(failures...))
}
