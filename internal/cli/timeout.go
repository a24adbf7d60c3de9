package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/ontokern/ontokern"
	"github.com/ontokern/ontokern/internal/deadline"
)

// runInTime runs the command with --timeout as one deadline for reading, reasoning and learning.
func (c *command) runInTime(ctx context.Context, r *run) error {
	if r.options.Timeout == 0 || c.endless {
		return c.run(ctx, r)
	}
	ctx, cancel := deadline.After(ctx, r.options.Timeout)
	defer cancel()
	err := c.run(ctx, r)
	switch {
	case ctx.Err() != nil && (errors.Is(err, context.DeadlineExceeded) || errors.Is(err, deadline.ErrExceeded)):
		return fmt.Errorf("%w: %w", ontokern.ErrUndecided, deadline.ErrExceeded)
	case err == nil && deadline.Cut(ctx):
		return fmt.Errorf("%w: the time limit was reached, so the results come from the work that was done by then", ontokern.ErrUndecided)
	}
	return err
}
