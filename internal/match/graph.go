package match

import (
	"context"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/spectral"
)

// A Form is a way to place the terms of all the ontologies in one space.
type Form string

// The forms. With W the anchors and A the ontologies' own edges:
const (
	// Solve finds X with (Lap(W) + 0.1 Lap(A) + 0.05 D) X = R, where R has the same random signs at both ends of an anchor.
	Solve Form = "solve"
	// Eigenvectors takes as X the smallest eigenvectors of Lap(W) + 0.1 Lap(A), as the paper does.
	Eigenvectors Form = "eigenvectors"
	// NoGraph leaves the step out.
	NoGraph Form = "none"
)

const (
	dimensions = 128
	penalty    = 0.1
	damping    = 0.05
	// tolerance is far below the noise of the random signs, which is about 1/√dimensions.
	tolerance = 0.02
)

// An embedding has a unit row for each term: the mean place of its neighbours, so that a pair gets
// little support from being an anchor itself. The row is zero where no anchor is in reach.
type embedding struct {
	spectral.Dense
	// rows holds the row of each term, and −1 for a described individual.
	rows []int32
}

func (u *union) embed(ctx context.Context, form Form, anchors []pair, seed uint64) (embedding, error) {
	rows, size := slices.Repeat([]int32{-1}, len(u.terms)), 0
	for i, t := range u.terms {
		if t.Kind != owl.IndividualKind || !u.described {
			rows[i], size = int32(size), size+1
		}
	}
	var entries []spectral.Entry
	for i, t := range u.terms {
		for _, other := range t.neighbours {
			entries = append(entries, spectral.Entry{Row: rows[i], Column: rows[other], Value: 1})
		}
	}
	a := spectral.NewSparse(size, entries)
	anchors = slices.DeleteFunc(anchors, func(p pair) bool { return rows[p.a] < 0 || rows[p.b] < 0 })
	for i, p := range anchors {
		anchors[i] = pair{termID(rows[p.a]), termID(rows[p.b])}
	}
	if form == NoGraph || len(anchors) == 0 {
		return embedding{}, nil
	}
	w := slice.Map(anchors, func(p pair) spectral.Entry { return spectral.Entry{Row: int32(p.a), Column: int32(p.b), Value: 1} })
	loss := spectral.Adjacency(a.Len(), w).Laplacian().Plus(penalty, a.Laplacian())
	var x spectral.Dense
	var err error
	if form == Eigenvectors {
		x, err = smallestVectors(ctx, loss)
	} else {
		degrees := a.Degrees()
		for i, d := range degrees {
			degrees[i] = max(1, d)
		}
		x, err = spectral.Solve(ctx, loss.Plus(damping, spectral.Diagonal(degrees)), randomSigns(a.Len(), anchors, seed), tolerance)
	}
	if err != nil {
		return embedding{}, err
	}
	x.NormaliseRows()
	y := a.Mul(x)
	y.NormaliseRows()
	return embedding{y, rows}, ctx.Err()
}

func randomSigns(n int, anchors []pair, seed uint64) spectral.Dense {
	r, random := spectral.NewDense(n, dimensions), rand.NewPCG(seed, 0)
	for _, p := range anchors {
		a, b := r.Row(int(p.a)), r.Row(int(p.b))
		var bits uint64
		for j := range dimensions {
			if j%64 == 0 {
				bits = random.Uint64()
			}
			sign := float64(bits>>(j%64)&1)*2 - 1
			a[j], b[j] = a[j]+sign, b[j]+sign
		}
	}
	return r
}

// smallestVectors embeds the largest component, without its constant eigenvector. Each other component
// would only take up a dimension with its own.
func smallestVectors(ctx context.Context, loss *spectral.Sparse) (spectral.Dense, error) {
	var largest []int32
	for _, component := range loss.Components() {
		if len(component) > len(largest) {
			largest = component
		}
	}
	eigen, err := spectral.Smallest(ctx, loss.Restrict(largest), 1+max(1, min(dimensions, len(largest)/8)))
	if err != nil {
		return spectral.Dense{}, err
	}
	x := spectral.NewDense(loss.Len(), eigen.Vectors.Columns-1)
	for i, vertex := range largest {
		for j := range x.Columns {
			x.Row(int(vertex))[j] = eigen.Vectors.At(i, j+1)
		}
	}
	return x, nil
}

// nearness returns the cosine of two terms, or 0 if that is negative. It reports false if one has no place.
func (e embedding) nearness(p pair) (float64, bool) {
	if e.Rows == 0 || e.rows[p.a] < 0 || e.rows[p.b] < 0 {
		return 0, false
	}
	cosine := floats.Dot(e.Row(int(e.rows[p.a])), e.Row(int(e.rows[p.b])))
	return max(0, cosine), cosine != 0
}
