package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"sync"
	"time"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/deadline"
)

// lastGrace is how long cancelled work may take to notice. One that waits for input never does.
const lastGrace = 150 * time.Millisecond

// runInTime runs the command with --timeout as one deadline for reading, reasoning and learning.
func (c *command) runInTime(ctx context.Context, r *run) (err error) {
	if r.options.Timeout == 0 || c.endless {
		return c.run(ctx, r)
	}
	ctx, cancel := deadline.After(ctx, r.options.Timeout)
	defer cancel()
	r.out = startingOutput{r.out, &r.start}
	done := make(chan error, 1)
	go func() { done <- c.run(ctx, r) }()
	select {
	case err = <-done:
	case <-ctx.Done():
		select {
		case err = <-done:
		case <-time.After(lastGrace):
			if err = ctx.Err(); !r.start.abandon() {
				err = <-done
			}
		}
	}
	switch {
	case ctx.Err() != nil && (errors.Is(err, context.DeadlineExceeded) || errors.Is(err, deadline.ErrExceeded)):
		stage := cmp.Or(r.console.stage.Load(), new("starting"))
		return fmt.Errorf("%w: %w; it was still %s after %v, so allow a longer --timeout", ontokern.ErrUndecided, deadline.ErrExceeded, *stage, r.options.Timeout)
	case err == nil && deadline.Cut(ctx):
		return fmt.Errorf("%w: the time limit was reached, so the results come from the work that was done by then", ontokern.ErrUndecided)
	}
	return err
}

// A start settles whether a command begins its output, and is then waited for, or is abandoned before that.
type start struct {
	once      sync.Once
	abandoned bool
}

// begin ends the goroutine of a command that was abandoned.
func (s *start) begin() {
	if s.once.Do(func() {}); s.abandoned {
		runtime.Goexit()
	}
}

func (s *start) abandon() bool {
	s.once.Do(func() { s.abandoned = true })
	return s.abandoned
}

type startingOutput struct {
	io.Writer
	start *start
}

func (w startingOutput) Write(p []byte) (int, error) {
	w.start.begin()
	return w.Writer.Write(p)
}
