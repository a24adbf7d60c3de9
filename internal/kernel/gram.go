package kernel

import (
	"context"
	"math"

	"github.com/ontokern/ontokern/internal/lanes"
	"github.com/ontokern/ontokern/internal/parallel"
	"github.com/ontokern/ontokern/internal/sparse"
	"github.com/ontokern/ontokern/internal/svm"
)

// Gram fills out with the matrix that SVMs train on, for some rows of a kernel, on all cores.
func Gram(ctx context.Context, k Kernel, rows []int32, out []float32) (svm.Dense, error) {
	n := len(rows)
	dl, ok := k.(DL)
	if !ok {
		err := parallel.For(ctx, n, func(i int) { k.Values(rows[i], rows[:i+1], out[i*n:][:i+1]) })
		for i := range n {
			for j := range i {
				out[j*n+i] = out[i*n+j]
			}
		}
		return svm.Dense{N: n, Entries: out}, err
	}
	// Σ σᵖ = (known − opposed) + 2⁻ᵖ (features − known)
	half, m := math.Exp2(-dl.P), dl.terms()
	weights := [3]float32{float32((1 - half) / m), float32(-1 / m), float32(half * float64(dl.features) / m)}
	columns := dl.panels(rows)
	return svm.Dense{N: n, Entries: out}, parallel.For(ctx, (n+band-1)/band, func(b int) {
		some := rows[b*band : min(n, (b+1)*band)]
		columns.count(some, weights, out[b*band*n:])
		for i := 0; i < len(some) && dl.Identity != nil; i++ {
			for j, column := range rows {
				if dl.Identity[some[i]] == dl.Identity[column] {
					out[(b*band+i)*n+j] += float32(1 / m)
				}
			}
		}
	})
}

// Rows calls visit with the published values among the first n rows of a kernel, one row at a time.
func Rows(ctx context.Context, k Kernel, n int, visit func(row int, values []float64) error) error {
	all := sparse.UpTo[int32](n)
	fill := func(rows []int32, out []float64) {
		for at := range out {
			out[at] = k.Value(rows[at/n], int32(at%n))
		}
	}
	if dl, ok := k.(DL); ok {
		fill = dl.panels(all).values
	}
	const step, steps = 4 * lanes.TileRows, 8
	values := make([]float64, min(n, step*steps)*n)
	for first := 0; first < n; first += step * steps {
		rows := all[first:min(n, first+step*steps)]
		err := parallel.For(ctx, (len(rows)+step-1)/step, func(s int) {
			end := min(len(rows), (s+1)*step)
			fill(rows[s*step:end], values[s*step*n:end*n])
		})
		for i := 0; i < len(rows) && err == nil; i++ {
			err = visit(first+i, values[i*n:][:n])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// The matrix is worked through in blocks: a band of rows against as many panels as the second-level cache holds.
const (
	band       = 128
	blockBytes = 256 << 10
)

// panels holds the vectors of a Gram matrix's columns in the layout of [lanes.Count].
type panels struct {
	DL
	n     int
	words []lanes.PanelWord
}

// halves calls visit with each 32 features of a row.
func (p *Planes) halves(row int32, visit func(word int, set, sign uint32)) {
	bits := p.row(row)
	for w := range 2 * p.words {
		visit(w, uint32(bits[w/2]>>(w%2*32)), uint32(bits[p.words+w/2]>>(w%2*32)))
	}
}

func (k DL) panels(columns []int32) panels {
	words := make([]lanes.PanelWord, (len(columns)+lanes.Panel-1)/lanes.Panel*2*k.words)
	for j, column := range columns {
		k.halves(column, func(w int, set, sign uint32) {
			word := &words[j/lanes.Panel*2*k.words+w]
			word[0][j%lanes.Panel], word[1][j%lanes.Panel] = set, sign
		})
	}
	return panels{k, len(columns), words}
}

// count writes w₀·known + w₁·opposed + w₂ for some rows and all columns.
func (p panels) count(rows []int32, weights [3]float32, out []float32) {
	const high, wide = lanes.TileRows, lanes.Panel
	depth := 2 * p.Planes.words
	tiles := make([]lanes.TileWord, (len(rows)+high-1)/high*depth)
	for i, row := range rows {
		p.halves(row, func(w int, set, sign uint32) {
			word := &tiles[i/high*depth+w]
			word[0][i%high], word[1][i%high] = set, sign
		})
	}
	block := wide * max(1, blockBytes/(8*wide*max(1, depth)))
	for first := 0; first < p.n; first += block {
		end := min(p.n, first+block)
		for i := 0; i < len(rows); i += high {
			tile, j := tiles[i/high*depth:][:depth], first
			if whole := (end - j) / wide; i+high <= len(rows) && whole > 0 {
				lanes.Count(out[i*p.n+j:], p.n, tile, p.words[j/wide*depth:], whole, &weights)
				j += whole * wide
			}
			for ; j < end; j += wide { // the tiles that hang over an edge
				var edge [high * wide]float32
				lanes.Count(edge[:], wide, tile, p.words[j/wide*depth:], 1, &weights)
				for r := range min(high, len(rows)-i) {
					copy(out[(i+r)*p.n:][j:end], edge[r*wide:][:wide])
				}
			}
		}
	}
}

// values writes what [DL.Value] gives, for some rows and the first columns. Counts are exact in a float32.
func (p panels) values(rows []int32, out []float64) {
	agreed, unknown, half := make([]float32, len(out)), make([]float32, len(out)), math.Exp2(-p.P)
	p.count(rows, [3]float32{1, -1, 0}, agreed)
	p.count(rows, [3]float32{-1, 0, float32(p.features)}, unknown)
	for i, row := range rows {
		for j := range p.n {
			at := i*p.n + j
			out[at] = p.publish(p.total(row, int32(j), float64(agreed[at]), half*float64(unknown[at])))
		}
	}
}
