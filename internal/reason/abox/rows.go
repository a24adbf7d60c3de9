package abox

import "github.com/ontokern/ontokern/internal/owl"

// Rows holds a list for each individual, in one array.
type Rows[T comparable] struct {
	start []int32
	items []T
}

// Of returns the list of one individual.
func (r *Rows[T]) Of(i owl.IndividualID) []T { return r.items[r.start[i]:r.start[i+1]] }

// NewRows calls each twice: to count the items, and to place them.
func NewRows[T comparable](individuals int, each func(add func(owl.IndividualID, T))) Rows[T] {
	start := make([]int32, individuals+2)
	each(func(i owl.IndividualID, _ T) { start[i+2]++ })
	for i := range individuals {
		start[i+2] += start[i+1]
	}
	items := make([]T, start[individuals+1])
	each(func(i owl.IndividualID, item T) {
		items[start[i+1]] = item
		start[i+1]++
	})
	return Rows[T]{start[:individuals+1], items}
}

// tidy sorts each list, and drops repeats.
func (r *Rows[T]) tidy(sort func([]T)) {
	end, from := int32(0), int32(0)
	for i := range len(r.start) - 1 {
		row := r.items[from:r.start[i+1]]
		sort(row)
		for j, item := range row {
			if j == 0 || item != r.items[end-1] {
				r.items[end] = item
				end++
			}
		}
		from, r.start[i+1] = r.start[i+1], end
	}
}

// A Partition groups things numbered from 0, by union and find. The least member stands for its group.
type Partition[ID ~int32] []ID

// NewPartition returns n groups of one.
func NewPartition[ID ~int32](n int) Partition[ID] {
	p := make(Partition[ID], n)
	for i := range p {
		p[i] = ID(i)
	}
	return p
}

// Find returns the member that stands for i's group.
func (p Partition[ID]) Find(i ID) ID {
	for p[i] != i {
		p[i] = p[p[i]]
		i = p[i]
	}
	return i
}

// Join unites two groups, and reports whether they were two.
func (p Partition[ID]) Join(i, j ID) bool {
	i, j = p.Find(i), p.Find(j)
	p[max(i, j)] = min(i, j)
	return i != j
}

// Flatten makes p[i] equal to Find(i), so that goroutines can read p together.
func (p Partition[ID]) Flatten() {
	for i := range p {
		p[i] = p[p[i]]
	}
}
