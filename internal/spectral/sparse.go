package spectral

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/ontokern/ontokern/internal/lanes"
	"github.com/ontokern/ontokern/internal/parallel"
	"github.com/ontokern/ontokern/internal/sparse"
)

// An Entry is a value of a sparse matrix, or a weighted edge.
type Entry struct {
	Row, Column int32
	Value       float64
}

// A Sparse is a square matrix in compressed rows. It never changes.
type Sparse struct{ sparse.Matrix[float64] }

// NewSparse returns the n × n matrix with the given entries, in order in each row. Those at one place are added up.
func NewSparse(n int, entries []Entry) *Sparse {
	byRow := sparse.Gather(n, func(add func(int32, Entry)) {
		for _, e := range entries {
			add(e.Row, e)
		}
	})
	s := &Sparse{}
	var columns []int32
	var values []float64
	for i := range n {
		row := byRow.Row(i)
		// Sorting by value too makes each sum independent of the order of the entries.
		slices.SortFunc(row, func(a, b Entry) int { return cmp.Or(int(a.Column-b.Column), cmp.Compare(a.Value, b.Value)) })
		columns, values = columns[:0], values[:0]
		for k, e := range row {
			if k > 0 && e.Column == row[k-1].Column {
				values[len(values)-1] += e.Value
			} else {
				columns, values = append(columns, e.Column), append(values, e.Value)
			}
		}
		s.Append(columns, values)
	}
	return s
}

// Adjacency returns the symmetric matrix of an undirected graph. Weights of repeated edges are added up.
func Adjacency(n int, edges []Entry) *Sparse {
	entries := append(make([]Entry, 0, 2*len(edges)), edges...)
	for _, e := range edges {
		entries = append(entries, Entry{e.Column, e.Row, e.Value})
	}
	return NewSparse(n, entries)
}

// Diagonal returns diag(values).
func Diagonal(values []float64) *Sparse {
	entries := make([]Entry, len(values))
	for i, x := range values {
		entries[i] = Entry{int32(i), int32(i), x}
	}
	return NewSparse(len(values), entries)
}

func (s *Sparse) diagonal() []float64 {
	diagonal := make([]float64, s.Len())
	for i := range diagonal {
		columns, values := s.Row(i)
		if k, ok := slices.BinarySearch(columns, int32(i)); ok {
			diagonal[i] = values[k]
		}
	}
	return diagonal
}

// Degrees returns Ae, the sum of each row.
func (s *Sparse) Degrees() []float64 {
	degrees := make([]float64, s.Len())
	for i := range degrees {
		_, values := s.Row(i)
		for _, x := range values {
			degrees[i] += x
		}
	}
	return degrees
}

// Map returns the matrix with f of each entry in its place.
func (s *Sparse) Map(f func(Entry) float64) *Sparse {
	values := make([]float64, len(s.Values()))
	for k, e := range s.entries() {
		values[k] = f(e)
	}
	return &Sparse{s.WithValues(values)}
}

func (s *Sparse) entries() []Entry {
	entries := make([]Entry, 0, len(s.Values()))
	for i := range s.Len() {
		columns, values := s.Row(i)
		for k, j := range columns {
			entries = append(entries, Entry{int32(i), j, values[k]})
		}
	}
	return entries
}

// Plus returns A + αB.
func (s *Sparse) Plus(alpha float64, b *Sparse) *Sparse {
	scaled := b.Map(func(e Entry) float64 { return alpha * e.Value })
	return NewSparse(s.Len(), append(s.entries(), scaled.entries()...))
}

// Laplacian returns diag(Ae) − A.
func (s *Sparse) Laplacian() *Sparse { return Diagonal(s.Degrees()).Plus(-1, s) }

// AddTo adds αA to a dense matrix.
func (s *Sparse) AddTo(m Dense, alpha float64) {
	for _, e := range s.entries() {
		m.Row(int(e.Row))[e.Column] += alpha * e.Value
	}
}

// Mul returns AX.
func (s *Sparse) Mul(x Dense) Dense {
	y := x.Clone()
	_ = eachStrip(context.Background(), y, func(strip Dense) error {
		s.mulRows(strip, strip.Clone(), 0, s.Len())
		return nil
	})
	return y
}

// mulRows sets some rows of the strip y to those of AX.
func (s *Sparse) mulRows(y, x Dense, first, end int) {
	for i := first; i < end; i++ {
		columns, values := s.Row(i)
		lanes.SumNarrow(y.lanes(i), x.data, columns, values)
	}
}

// A strip is a matrix of Narrow columns with no gap between its rows.
func newStrip(n int) Dense { return NewDense(n, lanes.Narrow) }

func (m Dense) lanes(i int) *[lanes.Narrow]float64 {
	return (*[lanes.Narrow]float64)(m.data[i*lanes.Narrow:])
}

// eachStrip lets change work on the columns of m, a strip at a time and on all cores. The last is filled up with zeros.
func eachStrip(ctx context.Context, m Dense, change func(strip Dense) error) error {
	return parallel.Each(ctx, roundUp(m.Columns, lanes.Narrow)/lanes.Narrow, nil, func(i int) error {
		part, strip := m.ColumnRange(i*lanes.Narrow, min((i+1)*lanes.Narrow, m.Columns)), newStrip(m.Rows)
		strip.Copy(part)
		err := change(strip)
		part.Copy(strip)
		return err
	})
}

// Components returns the vertices of each connected component of a symmetric matrix, all in order.
func (s *Sparse) Components() [][]int32 {
	var components [][]int32
	seen := make([]bool, s.Len())
	for root := range seen {
		if seen[root] {
			continue
		}
		seen[root] = true
		members := []int32{int32(root)}
		for next := 0; next < len(members); next++ {
			columns, values := s.Row(int(members[next]))
			for k, j := range columns {
				if !seen[j] && values[k] != 0 {
					seen[j], members = true, append(members, j)
				}
			}
		}
		slices.Sort(members)
		components = append(components, members)
	}
	return components
}

// Restrict returns the rows and columns of some sorted vertices.
func (s *Sparse) Restrict(vertices []int32) *Sparse {
	part := &Sparse{}
	var places []int32
	var kept []float64
	for _, i := range vertices {
		places, kept = places[:0], kept[:0]
		columns, values := s.Row(int(i))
		for k, j := range columns {
			if place, ok := slices.BinarySearch(vertices, j); ok {
				places, kept = append(places, int32(place)), append(kept, values[k])
			}
		}
		part.Append(places, kept)
	}
	return part
}

// bounds returns Gershgorin's interval, which holds every eigenvalue.
func (s *Sparse) bounds() (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	sums := s.Map(func(e Entry) float64 { return math.Abs(e.Value) }).Degrees()
	for i, centre := range s.diagonal() {
		radius := sums[i] - math.Abs(centre)
		low, high = min(low, centre-radius), max(high, centre+radius)
	}
	return low, high
}
