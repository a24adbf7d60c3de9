// Package deadline carries the time limit of a whole run in its context.
//
// The limit does not cancel the context. Work that sees it pass stops searching or training, and returns what it
// has. Work that goes on regardless is cancelled a little later, and its result is lost.
package deadline

import (
	"context"
	"errors"
	"sync/atomic"
	"time"
)

// ErrExceeded is the cause of cancelling work that went on past the limit.
var ErrExceeded = errors.New("the time limit came before the work was done")

// grace is the time for turning unfinished work into a result. A run must end within a second of its limit.
const grace = 700 * time.Millisecond

type key struct{}

type limit struct {
	at  time.Time
	cut *atomic.Bool
}

// After returns a context whose limit is d from now.
func After(ctx context.Context, d time.Duration) (context.Context, context.CancelFunc) {
	l := &limit{time.Now().Add(d), new(atomic.Bool)}
	return context.WithDeadlineCause(context.WithValue(ctx, key{}, l), l.at.Add(grace), ErrExceeded)
}

// Share returns a context for one stage, whose limit comes after a share of the time that is left.
func Share(ctx context.Context, share float64) context.Context {
	l, ok := ctx.Value(key{}).(*limit)
	if !ok {
		return ctx
	}
	spared := (1 - share) * float64(max(0, time.Until(l.at)))
	return context.WithValue(ctx, key{}, &limit{l.at.Add(-time.Duration(spared)), l.cut})
}

// Passed reports whether the limit has come. Ask only where true makes you skip work: see [Cut].
func Passed(ctx context.Context) bool { return Within(ctx, 0) }

// Within is [Passed] for a limit that is at most d away. It lets one stage leave time for the next.
func Within(ctx context.Context, d time.Duration) bool {
	l, ok := ctx.Value(key{}).(*limit)
	if !ok || time.Until(l.at) > d {
		return false
	}
	l.cut.Store(true)
	return true
}

// Cut reports whether some work was skipped because of the limit.
func Cut(ctx context.Context) bool {
	l, ok := ctx.Value(key{}).(*limit)
	return ok && l.cut.Load()
}

// Limit returns a context that ends at the limit itself, for work that stops only with its context.
func Limit(ctx context.Context) (limited context.Context, release func()) {
	l, ok := ctx.Value(key{}).(*limit)
	if !ok {
		return ctx, func() {}
	}
	limited, cancel := context.WithDeadline(ctx, l.at)
	return limited, func() {
		Passed(ctx)
		cancel()
	}
}

// Late is [Limit] for quick work that the output needs, which may use half of the time between the limit and the cancelling.
func Late(ctx context.Context) (late context.Context, release func()) {
	if l, ok := ctx.Value(key{}).(*limit); ok {
		return context.WithDeadline(ctx, l.at.Add(grace/2))
	}
	return ctx, func() {}
}
