package display

import "slices"

// A Range chooses a part of a list. A Limit of 0 means all.
type Range struct{ Offset, Limit int }

// FirstRows is as much as is shown of a list that cannot be paged through.
var FirstRows = Range{Limit: 200}

// A Part is some rows of a list, with the length of the whole.
type Part[T any] struct {
	Total int `json:"total"`
	Rows  []T `json:"rows"`
}

// PartOf shows the rows in a range.
func PartOf[S, T any](all []S, within Range, show func(S) T) Part[T] {
	rest := all[min(max(within.Offset, 0), len(all)):]
	if within.Limit > 0 {
		rest = rest[:min(within.Limit, len(rest))]
	}
	part := Part[T]{len(all), slices.Grow([]T{}, len(rest))}
	for _, row := range rest {
		part.Rows = append(part.Rows, show(row))
	}
	return part
}
