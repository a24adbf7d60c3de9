package deadline

import (
	"context"
	"errors"
	"testing"
	"time"
)

func TestTheLimitComesBeforeTheContextEnds(t *testing.T) {
	ctx, cancel := After(t.Context(), 0)
	defer cancel()
	limited, release := Limit(ctx)
	if limited.Err() == nil || Cut(ctx) {
		t.Errorf("at the limit: %v, cut: %v", limited.Err(), Cut(ctx))
	}
	if release(); !Cut(ctx) {
		t.Error("work that ended with the limit does not count as cut")
	}
	if <-ctx.Done(); !errors.Is(context.Cause(ctx), ErrExceeded) {
		t.Errorf("the cause is %v", context.Cause(ctx))
	}
}

func TestADistantLimitCutsNothing(t *testing.T) {
	ctx, cancel := After(t.Context(), time.Hour)
	defer cancel()
	if Passed(ctx) || Passed(t.Context()) || Cut(ctx) || !Within(ctx, 2*time.Hour) {
		t.Error("an hour has not passed, and is within two")
	}
}
