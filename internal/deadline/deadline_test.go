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

func TestAShareEndsBeforeTheWholeAndCutsIt(t *testing.T) {
	ctx, cancel := After(t.Context(), time.Hour)
	defer cancel()
	half := Share(ctx, 0.5)
	if Within(ctx, 40*time.Minute) || Within(half, 20*time.Minute) || Passed(Share(t.Context(), 0)) || Cut(ctx) {
		t.Error("a limit came early")
	}
	if !Within(half, 40*time.Minute) || !Cut(ctx) {
		t.Error("half an hour is within 40 minutes, and work skipped for it is cut from the whole run")
	}
}
