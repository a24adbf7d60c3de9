package parallel

import (
	"context"
	"errors"
	"slices"
	"testing"
)

func TestEachStepRunsOnce(t *testing.T) {
	for _, n := range []int{0, 1, 1000} {
		counts := make([]int, n)
		if err := For(t.Context(), n, func(i int) { counts[i]++ }); err != nil || !slices.Equal(counts, slices.Repeat([]int{1}, n)) {
			t.Errorf("n = %d: %v, %v", n, counts, err)
		}
	}
}

func TestCancelStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	if err := For(ctx, 1<<30, func(int) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
