package spectral

import (
	"container/heap"
	"context"
	"errors"
	"slices"

	"github.com/ontokern/ontokern/internal/lanes"
)

const (
	coreDensity = 12   // the rest counts as dense once every vertex is joined to one in so many of the others
	maxCore     = 4096 // vertices, or 128 MiB
	maxFill     = 1000 // steps of elimination for each entry of the matrix
)

var errTooDense = errors.New("elimination fills the matrix")

// An elimination is A = LDLᵀ for the vertices of low degree, and a dense factor of what they leave: the core.
type elimination struct {
	order   []int32 // the eliminated vertices, then those of the core
	pivots  []float64
	lower   *Sparse // by vertex: its multipliers for the vertices that went before it
	upper   *Sparse // the transpose
	core    *Cholesky
	scratch Dense
}

type neighbour struct {
	vertex int32
	value  float64
}

// eliminate factors A + shift·I, always taking a vertex of least degree next.
func eliminate(ctx context.Context, a *Sparse, shift float64) (*elimination, error) {
	n := a.Len()
	diagonal, rows, queue := a.diagonal(), make([][]neighbour, n), make(degreeQueue, n)
	for i := range rows {
		columns, values := a.Row(i)
		rows[i] = make([]neighbour, 0, len(columns))
		for k, j := range columns {
			if int(j) != i {
				rows[i] = append(rows[i], neighbour{j, values[k]})
			}
		}
		diagonal[i] += shift
		queue[i] = degreeKey(len(rows[i]), int32(i))
	}
	heap.Init(&queue)
	e, gone, budget := &elimination{}, make([]bool, n), maxFill*len(a.Values())
	var multipliers []Entry
	var merged []neighbour
	for len(queue) > 0 {
		v, left := int32(queue[0]), n-len(e.order)
		if gone[v] {
			heap.Pop(&queue)
			continue
		}
		if key := degreeKey(len(rows[v]), v); key != queue[0] {
			queue[0] = key
			heap.Fix(&queue, 0)
			continue
		}
		if len(rows[v])*coreDensity > left || budget < 0 || (left > maxCore && len(rows[v])*coreDensity > maxCore/4) {
			break
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if !(diagonal[v] > 0) {
			return nil, ErrNotPositive
		}
		for _, u := range rows[v] {
			factor, before := u.value/diagonal[v], len(rows[u.vertex])
			multipliers = append(multipliers, Entry{u.vertex, v, factor})
			diagonal[u.vertex] -= factor * u.value
			merged = subtractRow(merged[:0], rows[u.vertex], factor, rows[v], u.vertex, v)
			rows[u.vertex] = append(rows[u.vertex][:0], merged...)
			if budget -= len(merged); len(merged) < before { // a degree that rose is corrected when it comes first
				heap.Push(&queue, degreeKey(len(merged), u.vertex))
			}
		}
		gone[v], rows[v] = true, nil
		e.order, e.pivots = append(e.order, v), append(e.pivots, diagonal[v])
	}
	e.lower = NewSparse(n, multipliers)
	for k, m := range multipliers {
		multipliers[k].Row, multipliers[k].Column = m.Column, m.Row
	}
	e.upper = NewSparse(n, multipliers)
	return e, e.factorCore(ctx, rows, diagonal, gone)
}

// subtractRow appends row − factor·pivot, without the columns self and eliminated.
func subtractRow(out, row []neighbour, factor float64, pivot []neighbour, self, eliminated int32) []neighbour {
	i := 0
	for _, p := range pivot {
		for ; i < len(row) && row[i].vertex < p.vertex; i++ {
			out = append(out, row[i])
		}
		if i < len(row) && row[i].vertex == p.vertex {
			out = append(out, neighbour{p.vertex, row[i].value - factor*p.value})
			i++
		} else if p.vertex != self {
			out = append(out, neighbour{p.vertex, -factor * p.value})
		}
	}
	out = append(out, row[i:]...)
	at, _ := slices.BinarySearchFunc(out, eliminated, func(x neighbour, v int32) int { return int(x.vertex - v) })
	return slices.Delete(out, at, at+1)
}

func (e *elimination) factorCore(ctx context.Context, rows [][]neighbour, diagonal []float64, gone []bool) (err error) {
	size, place := len(rows)-len(e.order), make([]int, len(rows))
	if size > maxCore {
		return errTooDense
	}
	for v := range rows {
		if !gone[v] {
			place[v], e.order = len(e.order)-len(e.pivots), append(e.order, int32(v))
		}
	}
	core := NewDense(size, size)
	for i, v := range e.order[len(e.pivots):] {
		core.Row(i)[i] = diagonal[v]
		for _, u := range rows[v] {
			core.Row(i)[place[u.vertex]] = u.value
		}
	}
	e.scratch = newStrip(size)
	e.core, err = NewCholesky(ctx, core)
	return err
}

// solve replaces the strip x by A⁻¹x.
func (e *elimination) solve(ctx context.Context, x Dense) error {
	substitute := func(triangle *Sparse, v int32, scale float64) {
		var sum [lanes.Narrow]float64
		columns, values := triangle.Row(int(v))
		lanes.SumNarrow(&sum, x.data, columns, values)
		row := x.lanes(int(v))
		for l := range row {
			row[l] = scale*row[l] - sum[l]
		}
	}
	for _, v := range e.order {
		substitute(e.lower, v, 1)
	}
	core := e.order[len(e.pivots):]
	for i, v := range core {
		*e.scratch.lanes(i) = *x.lanes(int(v))
	}
	err := e.core.Solve(ctx, e.scratch)
	for i, v := range core {
		*x.lanes(int(v)) = *e.scratch.lanes(i)
	}
	for i, pivot := range slices.Backward(e.pivots) {
		substitute(e.upper, e.order[i], 1/pivot)
	}
	return err
}

// A degreeQueue is a heap of vertices by degree. It may hold keys that are out of date.
type degreeQueue []int64

func degreeKey(degree int, vertex int32) int64 { return int64(degree)<<32 | int64(vertex) }

func (q degreeQueue) Len() int           { return len(q) }
func (q degreeQueue) Less(i, j int) bool { return q[i] < q[j] }
func (q degreeQueue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *degreeQueue) Push(key any)      { *q = append(*q, key.(int64)) }

func (q *degreeQueue) Pop() any {
	key := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return key
}
