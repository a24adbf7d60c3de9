// Package sparse holds lists of lists in compressed rows, works on sorted lists and partitions, and picks the best few
// of many scored items.
package sparse

import "slices"

// Rows hold one list for each row, end to end in one slice. The zero value is empty and ready for [Rows.Append].
type Rows[T any] struct {
	starts []uint32 // of each row, and then the end of the last; half the memory of ints, and room for 4 billion items
	items  []T
}

// Gather files items under n rows, each in the order given. It calls pairs twice, to allocate once.
func Gather[ID ~int32 | ~int, T any](n int, pairs func(add func(row ID, item T))) Rows[T] {
	starts := make([]uint32, n+2)
	pairs(func(row ID, _ T) { starts[row+2]++ })
	for i := 2; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	items := make([]T, starts[n+1])
	pairs(func(row ID, item T) {
		items[starts[row+1]] = item
		starts[row+1]++
	})
	return Rows[T]{starts[:n+1], items}
}

// Len returns the number of rows.
func (r *Rows[T]) Len() int { return max(0, len(r.starts)-1) }

// Row returns one list. Its items may be changed in place; appending to it makes a copy.
func (r *Rows[T]) Row(i int) []T { return r.items[r.starts[i]:r.starts[i+1]:r.starts[i+1]] }

// Span returns where a row lies in [Rows.Items], and so in any slice that runs beside them.
func (r *Rows[T]) Span(i int) (start, end int) { return int(r.starts[i]), int(r.starts[i+1]) }

// Items returns the items of all rows, in order.
func (r *Rows[T]) Items() []T { return r.items }

// Append adds a row.
func (r *Rows[T]) Append(row ...T) {
	if len(r.starts) == 0 {
		r.starts = append(r.starts, 0)
	}
	r.items = append(r.items, row...)
	r.starts = append(r.starts, uint32(len(r.items)))
}

// SortRows sorts each row, and drops its repeats.
func SortRows[T comparable](r *Rows[T], sort func([]T)) {
	var end, from uint32
	for i := range r.Len() {
		row := r.items[from:r.starts[i+1]]
		sort(row)
		end += uint32(copy(r.items[end:], slices.Compact(row)))
		from, r.starts[i+1] = r.starts[i+1], end
	}
	r.items = r.items[:end]
}

// Grow makes room for so many more rows and items.
func (r *Rows[T]) Grow(rows, items int) {
	r.starts, r.items = slices.Grow(r.starts, rows+1), slices.Grow(r.items, items)
}

// Reset removes all rows and keeps their memory.
func (r *Rows[T]) Reset() { r.starts, r.items = r.starts[:0], r.items[:0] }

// A Matrix is [Rows] of columns, with a value beside each column.
type Matrix[V float32 | float64] struct {
	// Width is one more than the highest column.
	Width   int
	columns Rows[int32]
	values  []V
}

// Len returns the number of rows.
func (m *Matrix[V]) Len() int { return m.columns.Len() }

// Row returns a row's columns and values.
func (m *Matrix[V]) Row(i int) ([]int32, []V) {
	start, end := m.columns.starts[i], m.columns.starts[i+1]
	return m.columns.items[start:end], m.values[start:end]
}

// Values returns the values of all rows, in order.
func (m *Matrix[V]) Values() []V { return m.values }

// WithValues returns a matrix with the same columns and other [Matrix.Values].
func (m *Matrix[V]) WithValues(values []V) Matrix[V] { return Matrix[V]{m.Width, m.columns, values} }

// Append adds a row, whose columns are distinct, and returns its number.
func (m *Matrix[V]) Append(columns []int32, values []V) int32 {
	for _, c := range columns {
		m.Width = max(m.Width, int(c)+1)
	}
	m.columns.Append(columns...)
	m.values = append(m.values, values[:len(columns)]...)
	return int32(m.Len() - 1)
}
