package sparse

import (
	"cmp"
	"math"
	"slices"
)

// Scored is an item with its score.
type Scored[T any] struct {
	Item  T
	Score float64
}

// A Top keeps the k items with the highest scores. Among equals the one that was offered first wins.
// Call [Top.Reset] before its first use.
type Top[T any] struct {
	k     int
	bar   float64
	items []Scored[T]
}

// maxInserted is the greatest k for which items are kept in order. Past it, moving them costs more than
// gathering 2k and keeping the better half.
const maxInserted = 128

// Reset empties the list and sets its length.
func (t *Top[T]) Reset(k int) {
	if t.k, t.bar, t.items = k, math.Inf(-1), t.items[:0]; k <= 0 {
		t.bar = math.Inf(1)
	}
}

// Bar returns the score that an item must exceed to be kept.
func (t *Top[T]) Bar() float64 { return t.bar }

// Offer keeps an item if it is among the best so far.
func (t *Top[T]) Offer(item T, score float64) {
	if score > t.bar {
		t.keep(Scored[T]{item, score})
	}
}

func (t *Top[T]) keep(s Scored[T]) {
	if t.k > maxInserted {
		if t.items = append(t.items, s); len(t.items) == 2*t.k {
			t.bar = t.Best()[t.k-1].Score
		}
		return
	}
	if len(t.items) < t.k {
		t.items = append(t.items, s)
	}
	at := len(t.items) - 1
	for ; at > 0 && t.items[at-1].Score < s.Score; at-- {
		t.items[at] = t.items[at-1]
	}
	if t.items[at] = s; len(t.items) == t.k {
		t.bar = t.items[t.k-1].Score
	}
}

// Best returns the items that are kept, best first. They are valid until the list next changes.
func (t *Top[T]) Best() []Scored[T] {
	if t.k > maxInserted {
		slices.SortStableFunc(t.items, func(a, b Scored[T]) int { return cmp.Compare(b.Score, a.Score) })
		t.items = t.items[:min(t.k, len(t.items))]
	}
	return t.items
}
