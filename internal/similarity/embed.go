package similarity

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/spectral"
)

const (
	landmarks = 3000
	// rankFloor, times the largest eigenvalue, is where a direction counts as rounding.
	rankFloor = 1e-9
)

// Embed returns at most d coordinates for each of some distinct items, the most telling first. Their dot products
// come as close to the measure as so many dimensions allow.
func Embed(ctx context.Context, m Measure, items []Item, d int, seed uint64) (spectral.Dense, error) {
	metric, learned := m.(*Metric)
	if !learned {
		return principalCoordinates(ctx, m, items, d, seed)
	}
	z, rest := metric.vectorsOf(items), spectral.NewDense(len(items), 0)
	if metric.Weight < 1 {
		var err error
		if rest, err = principalCoordinates(ctx, metric.kernel, items, d, seed); err != nil {
			return rest, err
		}
	}
	both := spectral.NewDense(len(items), z.Columns+rest.Columns)
	for i := range items {
		floats.ScaleTo(both.Row(i)[:z.Columns], math.Sqrt(metric.Weight), z.Row(i))
		floats.ScaleTo(both.Row(i)[z.Columns:], math.Sqrt(1-metric.Weight), rest.Row(i))
	}
	return principalAxes(ctx, both, d)
}

// principalCoordinates takes K = UΛUᵀ on some landmarks, and gives any item x the coordinates K(x, landmarks) U Λ^(−½).
func principalCoordinates(ctx context.Context, m Measure, items []Item, d int, seed uint64) (spectral.Dense, error) {
	chosen := fit.Sample(fit.SeedFor(seed, "landmarks"), items, max(landmarks, d))
	gram, err := Gram(ctx, m, chosen, chosen)
	if err != nil {
		return gram, err
	}
	e, err := leading(ctx, gram, d)
	if err != nil {
		return gram, err
	}
	for i := range e.Vectors.Rows {
		for j, value := range e.Values {
			e.Vectors.Row(i)[j] /= math.Sqrt(value)
		}
	}
	return extend(ctx, m, items, chosen, len(e.Values), func(_ []Item, gram spectral.Dense) spectral.Dense {
		return spectral.Product(gram, e.Vectors)
	})
}

// principalAxes turns the rows of x so that the first d columns hold the most of them, and returns those.
func principalAxes(ctx context.Context, x spectral.Dense, d int) (spectral.Dense, error) {
	e, err := leading(ctx, spectral.Product(x.T(), x), d)
	if err != nil {
		return x, err
	}
	return spectral.Product(x, e.Vectors), nil
}

// leading returns up to d of the largest eigenpairs of a symmetric matrix: those whose value is positive.
func leading(ctx context.Context, a spectral.Dense, d int) (spectral.Eigen, error) {
	e, err := spectral.Largest(ctx, func(_ context.Context, x spectral.Dense) error {
		x.Copy(spectral.Product(a, x))
		return nil
	}, a.Rows, d)
	rank := 0
	for rank < len(e.Values) && e.Values[rank] > rankFloor*math.Abs(e.Values[0]) {
		rank++
	}
	return spectral.Eigen{Values: e.Values[:rank], Vectors: e.Vectors.ColumnRange(0, rank)}, err
}
