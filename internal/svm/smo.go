package svm

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// Parameters steer [Train]. Only C has no default.
type Parameters struct {
	C float64
	// Tolerance is the largest violation of the optimality conditions to accept; 0.001 by default.
	Tolerance float64
	// CacheBytes bounds the stored kernel rows; 64 MiB by default.
	CacheBytes int
}

// A Model decides by the sign of Σ Coefficients[k]·k(x, Support[k]) + Bias.
type Model struct {
	Support      []int32 // ascending
	Coefficients []float64
	Bias         float64
	// Objective is the value of the dual at the solution.
	Objective float64
}

// Decide returns the decision value of one row of the kernel that the model was trained with.
func (m *Model) Decide(k Kernel, row int32) float64 {
	values := make([]float32, len(m.Support))
	k.Values(row, m.Support, values)
	sum := m.Bias
	for i, v := range values {
		sum += m.Coefficients[i] * float64(v)
	}
	return sum
}

// Train solves the dual for any kernel. If all examples are on one side, the model is the constant ±1.
func Train(ctx context.Context, k Kernel, examples []Example, p Parameters) (*Model, error) {
	examples, err := weighted(examples, p.C)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(examples, func(e Example) bool { return e.Positive != examples[0].Positive }) {
		return &Model{Bias: examples[0].sign()}, nil
	}
	s := newSMO(k, examples, p)
	if err := s.solve(ctx); err != nil {
		return nil, err
	}
	return s.model(), nil
}

// smo works on β = y·α, which removes the signs from its inner loops: it maximises Σ yᵢβᵢ − ½ βᵀKβ with
// Σ βᵢ = 0 and low ≤ β ≤ high. At the optimum no βᵢ that can rise has a greater gradient than one that can fall.
type smo struct {
	cache               *rowCache
	sign, low, high     []float64
	beta, diagonal      []float64
	gradient            []float64 // y − Kβ, kept up to date for the first `active` positions
	fromBounded         []float64 // the part of Kβ that is due to the β with α = C·w
	active, steps       int
	tolerance           float64
	restoredNearOptimum bool
}

// minCurvature stands in where two examples coincide in the kernel's space.
const minCurvature = 1e-12

func newSMO(k Kernel, examples []Example, p Parameters) *smo {
	n := len(examples)
	block := make([]float64, 7*n)
	part := func(i int) []float64 { return block[i*n : (i+1)*n] }
	s := &smo{
		sign: part(0), low: part(1), high: part(2), beta: part(3), diagonal: part(4), gradient: part(5), fromBounded: part(6),
		active: n, tolerance: cmp.Or(p.Tolerance, 1e-3),
	}
	rows, one := make([]int32, n), make([]float32, 1)
	for i, e := range examples {
		rows[i], s.sign[i], s.gradient[i] = e.Row, e.sign(), e.sign()
		if e.Positive {
			s.high[i] = p.C * e.Weight
		} else {
			s.low[i] = -p.C * e.Weight
		}
		k.Values(e.Row, rows[i:i+1], one)
		s.diagonal[i] = float64(one[0])
	}
	s.cache = newRowCache(k, rows, cmp.Or(p.CacheBytes, 64<<20))
	return s
}

func (s *smo) solve(ctx context.Context) error {
	n := len(s.beta)
	period := min(n, 1000)
	i := s.steepest()
	for limit := max(10_000_000, 100*n); s.steps < limit; s.steps++ {
		if s.steps%64 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		if s.steps%period == period-1 {
			s.shrink()
			i = s.steepest()
		}
		j := s.partner(i)
		if j < 0 && s.active < n {
			s.restore()
			i = s.steepest()
			if j = s.partner(i); j >= 0 {
				s.shrink()
				i = s.steepest()
				j = s.partner(i)
			}
		}
		if j < 0 {
			break
		}
		i = s.step(i, j)
	}
	s.restore()
	return nil
}

// steepest returns the position with the greatest gradient among those that can rise, or −1.
func (s *smo) steepest() int {
	best, at := math.Inf(-1), -1
	for k, g := range s.gradient[:s.active] {
		if g > best && s.beta[k] < s.high[k] {
			best, at = g, k
		}
	}
	return at
}

// partner returns the position whose fall, against a rise of i, gains most by the second-order estimate
// (gᵢ − gⱼ)² / (kᵢᵢ + kⱼⱼ − 2kᵢⱼ), or −1 at the optimum.
func (s *smo) partner(i int) int {
	if i < 0 {
		return -1
	}
	row := s.cache.row(i, s.active)
	gradient, beta, low, diagonal := s.gradient[:len(row)], s.beta[:len(row)], s.low[:len(row)], s.diagonal[:len(row)]
	top, own := gradient[i], diagonal[i]
	widest, gain, at := 0.0, 0.0, -1
	for k, g := range gradient {
		if gap := top - g; gap > 0 && beta[k] > low[k] {
			if gap > widest {
				widest = gap
			}
			curvature := own + diagonal[k] - 2*float64(row[k])
			if curvature < minCurvature {
				curvature = minCurvature
			}
			if gap*gap > gain*curvature {
				gain, at = gap*gap/curvature, k
			}
		}
	}
	if widest < s.tolerance {
		return -1
	}
	return at
}

// step moves βᵢ up and βⱼ down as far as pays, and finds the next steepest position in the same pass.
func (s *smo) step(i, j int) int {
	rowI, rowJ := s.cache.row(i, s.active), s.cache.row(j, s.active)
	curvature := max(s.diagonal[i]+s.diagonal[j]-2*float64(rowI[j]), minCurvature)
	roomI, roomJ := s.high[i]-s.beta[i], s.beta[j]-s.low[j]
	move := min((s.gradient[i]-s.gradient[j])/curvature, roomI, roomJ)
	boundedI, boundedJ := s.bounded(i), s.bounded(j)
	s.beta[i] += move
	s.beta[j] -= move
	if move == roomI {
		s.beta[i] = s.high[i]
	}
	if move == roomJ {
		s.beta[j] = s.low[j]
	}

	gradient, beta, high := s.gradient[:len(rowI)], s.beta[:len(rowI)], s.high[:len(rowI)]
	rowJ = rowJ[:len(rowI)]
	best, next := math.Inf(-1), -1
	for k := range gradient {
		g := gradient[k] - move*(float64(rowI[k])-float64(rowJ[k]))
		gradient[k] = g
		if g > best && beta[k] < high[k] {
			best, next = g, k
		}
	}
	s.noteBounded(i, boundedI)
	s.noteBounded(j, boundedJ)
	return next
}

// bounded returns βᵢ if α is at its upper bound there, and 0 otherwise.
func (s *smo) bounded(i int) float64 {
	if s.beta[i] == s.low[i]+s.high[i] {
		return s.beta[i]
	}
	return 0
}

func (s *smo) noteBounded(i int, before float64) {
	if change := s.bounded(i) - before; change != 0 {
		for k, v := range s.cache.row(i, len(s.beta)) {
			s.fromBounded[k] += change * float64(v)
		}
	}
}

// extremes returns the greatest gradient that can rise and the least that can fall.
func (s *smo) extremes() (rise, fall float64) {
	rise, fall = math.Inf(-1), math.Inf(1)
	for k, g := range s.gradient[:s.active] {
		if g > rise && s.beta[k] < s.high[k] {
			rise = g
		}
		if g < fall && s.beta[k] > s.low[k] {
			fall = g
		}
	}
	return rise, fall
}

// shrink moves behind the active positions those at a bound that are in no violating pair.
func (s *smo) shrink() {
	rise, fall := s.extremes()
	if !s.restoredNearOptimum && rise-fall <= 10*s.tolerance {
		s.restoredNearOptimum = true
		s.restore()
		rise, fall = s.extremes()
	}
	idle := func(k int) bool {
		return s.beta[k] == s.high[k] && s.gradient[k] > rise || s.beta[k] == s.low[k] && s.gradient[k] < fall
	}
	var pairs [][2]int32
	for k := 0; k < s.active; k++ {
		if !idle(k) {
			continue
		}
		for s.active--; s.active > k && idle(s.active); {
			s.active--
		}
		if last := s.active; last > k {
			for _, column := range [...][]float64{s.sign, s.low, s.high, s.beta, s.diagonal, s.gradient, s.fromBounded} {
				column[k], column[last] = column[last], column[k]
			}
			pairs = append(pairs, [2]int32{int32(k), int32(last)})
		}
	}
	s.cache.swap(pairs)
}

// restore brings the gradient of the shrunk positions up to date and makes them active again.
func (s *smo) restore() {
	n := len(s.beta)
	if s.active == n {
		return
	}
	for k := s.active; k < n; k++ {
		s.gradient[k] = s.sign[k] - s.fromBounded[k]
	}
	for i, b := range s.beta[:s.active] {
		if b > s.low[i] && b < s.high[i] {
			for k, v := range s.cache.row(i, n)[s.active:] {
				s.gradient[s.active+k] -= b * float64(v)
			}
		}
	}
	s.active = n
}

func (s *smo) model() *Model {
	m := &Model{}
	var support []int
	free := 0
	for k, b := range s.beta {
		if b != 0 {
			support = append(support, k)
			m.Objective -= b * (s.sign[k] + s.gradient[k]) / 2
		}
		if b > s.low[k] && b < s.high[k] {
			m.Bias += s.gradient[k]
			free++
		}
	}
	if free > 0 {
		m.Bias /= float64(free)
	} else {
		rise, fall := s.extremes()
		m.Bias = (rise + fall) / 2
	}
	slices.SortStableFunc(support, func(a, b int) int { return cmp.Compare(s.cache.rows[a], s.cache.rows[b]) })
	for _, k := range support {
		m.Support = append(m.Support, s.cache.rows[k])
		m.Coefficients = append(m.Coefficients, s.beta[k])
	}
	return m
}
