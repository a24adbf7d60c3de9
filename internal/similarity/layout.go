package similarity

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/sparse"
	"github.com/ontokern/ontokern/internal/spectral"
)

const (
	layoutEpochs    = 200
	layoutRepulsion = 5    // random items that push an item away for each neighbour that pulls it
	layoutSpread    = 10   // the extent of the start
	layoutGravity   = 0.02 // keeps groups without common neighbours from drifting apart
	layoutMaxMove   = 4
)

// Layout places the rows of some coordinates in a plane, so that near rows are near. It starts from the two principal
// axes, and descends on the likelihood 1/(1 + d²) that two points are neighbours. Long distances mean little.
func Layout(ctx context.Context, coordinates spectral.Dense, seed uint64) ([][2]float64, error) {
	n, random := coordinates.Rows, fit.SeedFor(seed, "layout").Rand()
	items := sparse.UpTo[Item](n)
	unit := coordinates.Clone()
	unit.NormaliseRows()
	cosine := &Metric{Settings{Weight: 1}, Pairwise(func(Item, Item) float64 { return 0 }), newNumbering(items), unit}
	var edges [][2]Item
	err := Nearest(ctx, Search{Measure: cosine, Queries: items, Targets: items, Top: graphNeighbours}, func(item Item, near []Neighbour) error {
		for _, neighbour := range near {
			if neighbour.Similarity >= near[0].Similarity/2 { // a small group has fewer true neighbours
				edges = append(edges, [2]Item{item, neighbour.Item})
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	unit.CentreColumns()
	axes, err := principalAxes(ctx, unit, 2)
	if err != nil {
		return nil, err
	}
	points := make([][2]float64, n)
	for i := range points {
		points[i] = [2]float64{0.01 * random.NormFloat64(), 0.01 * random.NormFloat64()}
		for axis, x := range axes.Row(i) {
			points[i][axis] += layoutSpread * x
		}
	}
	for epoch := 0; epoch < layoutEpochs && ctx.Err() == nil; epoch++ {
		rate := 1 - float64(epoch)/layoutEpochs
		for i := range points {
			floats.Scale(1-rate*layoutGravity, points[i][:])
		}
		for _, edge := range edges {
			a, b := &points[edge[0]], &points[edge[1]]
			move(a, *b, rate, true)
			move(b, *a, rate, true)
			for range layoutRepulsion {
				move(a, points[random.IntN(n)], rate, false)
			}
		}
	}
	return points, ctx.Err()
}

// move takes one step of p towards a neighbour, or away from another point.
func move(p *[2]float64, other [2]float64, rate float64, neighbour bool) {
	dx, dy := p[0]-other[0], p[1]-other[1]
	square := dx*dx + dy*dy
	force := -2 / (1 + square)
	if !neighbour {
		force /= -(0.001 + square)
	}
	if length := math.Abs(force) * math.Sqrt(square); length > layoutMaxMove {
		force *= layoutMaxMove / length
	}
	p[0], p[1] = p[0]+rate*force*dx, p[1]+rate*force*dy
}
