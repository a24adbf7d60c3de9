package spectral

import (
	"context"
	"fmt"

	"github.com/ontokern/ontokern/internal/lanes"
)

// Solve returns X with AX = B, for a symmetric positive definite A, or a semidefinite one whose range holds B.
// Each column's residual is at most tolerance times the length of that column of B.
func Solve(ctx context.Context, a *Sparse, b Dense, tolerance float64) (Dense, error) {
	scale := a.diagonal()
	for i, d := range scale {
		if scale[i] = 1; d > 0 {
			scale[i] = 1 / d
		}
	}
	x := b.Clone()
	return x, eachStrip(ctx, x, func(strip Dense) error { return conjugateGradients(ctx, a, scale, strip, tolerance) })
}

// conjugateGradients replaces the strip x by A⁻¹x. Each lane is a solve of its own, and rests once it has converged.
func conjugateGradients(ctx context.Context, a *Sparse, scale []float64, x Dense, tolerance float64) error {
	type perLane = [lanes.Narrow]float64
	n := a.Len()
	residual, direction, image := x.Clone(), newStrip(n), newStrip(n)
	x.Clear()
	var step, goal, previous perLane
	limit := 1000 + 2*n // n steps would do in exact arithmetic
	for iteration := range limit {
		var square, energy, keep, curvature perLane // rᵀr, rᵀM⁻¹r, β and pᵀAp
		for i := range n {
			xi, r, p, q := x.lanes(i), residual.lanes(i), direction.lanes(i), image.lanes(i)
			for l := range lanes.Narrow {
				xi[l] += step[l] * p[l]
				r[l] -= step[l] * q[l]
				square[l] += r[l] * r[l]
				energy[l] += r[l] * r[l] * scale[i]
			}
		}
		var active [lanes.Narrow]bool
		for l := range lanes.Narrow {
			if iteration == 0 {
				goal[l] = tolerance * tolerance * square[l]
			}
			if active[l] = !(square[l] <= goal[l]); active[l] && iteration > 0 {
				keep[l] = energy[l] / previous[l]
			}
		}
		if previous = energy; active == [lanes.Narrow]bool{} || ctx.Err() != nil {
			return ctx.Err()
		}
		for i := range n {
			r, p := residual.lanes(i), direction.lanes(i)
			for l := range lanes.Narrow {
				p[l] = scale[i]*r[l] + keep[l]*p[l]
			}
		}
		a.mulRows(image, direction, 0, n)
		for i := range n {
			p, q := direction.lanes(i), image.lanes(i)
			for l := range lanes.Narrow {
				curvature[l] += p[l] * q[l]
			}
		}
		for l := range lanes.Narrow {
			if step[l] = 0; active[l] && !(curvature[l] > 0) {
				return fmt.Errorf("conjugate gradients %w: %w", ErrNotConverged, ErrNotPositive)
			} else if active[l] {
				step[l] = energy[l] / curvature[l]
			}
		}
	}
	return fmt.Errorf("conjugate gradients %w in %d steps", ErrNotConverged, limit)
}
