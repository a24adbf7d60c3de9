// Package cluster groups individuals by kernel k-means, with the cosine kernel on grown features.
//
// That kernel is the product of explicit unit vectors, so centres are vectors too, and no Gram matrix is needed.
// The number of groups is the one with the greatest mean silhouette.
package cluster

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/learn/feature"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/parallel"
	"github.com/ontokern/ontokern/internal/sparse"
)

const (
	// maxSample bounds the individuals that the centres are fitted to.
	maxSample   = 4000
	maxFeatures = 2000
	// MaxGroups bounds the number of groups that can be asked for.
	MaxGroups = 1000
	// maxChosen is the greatest number of groups that is tried unless one is given.
	maxChosen = 12
	restarts  = 4
	maxRounds = 30
)

// A Grouping gives each individual a group. The largest group is the first.
type Grouping struct {
	Of     []int
	Groups []Group
	// Silhouette is between −1 and 1, and higher where the groups are tight and far apart.
	Silhouette float64
}

// A Group is described by the features that set it apart.
type Group struct {
	Size   int
	Traits []Trait
}

// A geometry maps individuals to unit vectors.
type geometry struct {
	space  *feature.Space
	kept   []feature.ID
	scales []float64 // by place in kept
}

type point struct {
	items []int32
	scale float64 // 1 over the length
}

func (g *geometry) points(ctx context.Context, individuals []owl.IndividualID) ([]point, error) {
	vectors, err := g.space.Vectors(ctx, individuals)
	points := make([]point, len(vectors))
	for i, items := range feature.Project(vectors, g.kept, g.space.Len()) {
		squared := 0.0
		for _, item := range items {
			squared += g.scales[item] * g.scales[item]
		}
		points[i] = point{items, 1 / math.Sqrt(cmp.Or(squared, 1))}
	}
	return points, err
}

func newGeometry(ctx context.Context, graph *feature.Graph, sample []owl.IndividualID) (*geometry, error) {
	space, err := feature.Grow(ctx, graph, sample, feature.Options{OwnTypes: true, MinSupport: 2})
	if err != nil {
		return nil, err
	}
	vectors, err := space.Vectors(ctx, sample)
	g := &geometry{space: space, kept: space.Best(feature.Varied(vectors, space.Len()), vectors, maxFeatures)}
	for _, id := range g.kept {
		// There are far more long features than short ones, which would drown without this.
		g.scales = append(g.scales, 1/float64(2+space.Size(id)))
	}
	return g, err
}

// A centre is the mean of some points.
type centre struct {
	// coordinates are scaled, so that a product with a point is a plain sum.
	coordinates []float64
	squared     float64 // its length squared
	size        int
}

func (c centre) product(p point) float64 {
	sum := 0.0
	for _, item := range p.items {
		sum += c.coordinates[item]
	}
	return sum * p.scale
}

func (g *geometry) centres(points []point, of []int, k int) []centre {
	centres := make([]centre, k)
	for i := range centres {
		centres[i].coordinates = make([]float64, len(g.kept))
	}
	for i, p := range points {
		centres[of[i]].size++
		for _, item := range p.items {
			centres[of[i]].coordinates[item] += p.scale * g.scales[item]
		}
	}
	for i, c := range centres {
		floats.Scale(1/float64(max(c.size, 1)), c.coordinates)
		centres[i].squared = floats.Dot(c.coordinates, c.coordinates)
		floats.Mul(c.coordinates, g.scales)
	}
	return centres
}

// nearest returns the closest centre that has members, and the squared distance to it.
func nearest(centres []centre, p point) (at int, distance float64) {
	distance = math.Inf(1)
	for i, c := range centres {
		if d := float64(min(len(p.items), 1)) + c.squared - 2*c.product(p); c.size > 0 && d < distance {
			at, distance = i, d
		}
	}
	return at, max(distance, 0)
}

// A solution is the outcome of k-means.
type solution struct {
	centres          []centre
	of               []int
	cost, silhouette float64
}

// kMeans seeds by k-means++, and then moves points and centres in turn.
func (g *geometry) kMeans(ctx context.Context, points []point, k int, random *rand.Rand) solution {
	s := solution{of: make([]int, len(points))}
	distances := slices.Repeat([]float64{4}, len(points))
	for len(s.centres) < k && floats.Sum(distances) > 1e-9 && ctx.Err() == nil {
		cumulative := floats.CumSum(make([]float64, len(points)), distances)
		at, _ := slices.BinarySearch(cumulative, (1-random.Float64())*cumulative[len(points)-1])
		seed := g.centres(points[at:at+1], []int{0}, 1)
		s.centres = append(s.centres, seed...)
		for i, p := range points {
			_, d := nearest(seed, p)
			distances[i] = min(distances[i], d)
		}
	}
	for round, moved := 0, true; moved && round < maxRounds && ctx.Err() == nil; round++ {
		moved, s.cost = round == 0, 0
		for i, p := range points {
			at, d := nearest(s.centres, p)
			moved, s.of[i], s.cost = moved || at != s.of[i], at, s.cost+d
		}
		s.centres = g.centres(points, s.of, len(s.centres))
	}
	return s
}

// measure sets the mean silhouette under the distance 1 − cosine, whose mean over a group is 1 − ⟨x, centre⟩.
func (s *solution) measure(points []point) {
	for i, p := range points {
		own, other := s.centres[s.of[i]], math.Inf(1)
		for at, c := range s.centres {
			if at != s.of[i] && c.size > 0 {
				other = min(other, 1-c.product(p))
			}
		}
		if n := float64(own.size); n > 1 && other < 2 && len(p.items) > 0 {
			within := (1 - own.product(p)) * n / (n - 1)
			s.silhouette += (other - within) / max(other, within, 1e-9) / float64(len(points))
		}
	}
}

// Cluster makes up to k groups of some individuals, or chooses their number if k is 0.
func Cluster(ctx context.Context, graph *feature.Graph, individuals []owl.IndividualID, k int, seed uint64, progress parallel.Progress) (*Grouping, error) {
	sample := fit.Sample(fit.SeedFor(seed, "cluster sample"), individuals, maxSample)
	g, err := newGeometry(ctx, graph, sample)
	if err != nil {
		return nil, err
	}
	points, err := g.points(ctx, sample)
	if err != nil {
		return nil, err
	}
	from, to := k, k
	if k == 0 {
		from, to = 2, max(2, min(maxChosen, len(sample)/3))
	}
	solutions := make([]solution, to-from+1)
	tick := progress.Counter(len(solutions))
	err = parallel.For(ctx, len(solutions), func(i int) {
		random := fit.SeedFor(seed, "centres").At(from + i).Rand()
		for run := range restarts {
			if s := g.kMeans(ctx, points, from+i, random); run == 0 || s.cost < solutions[i].cost {
				solutions[i] = s
			}
		}
		if tick(); ctx.Err() == nil {
			solutions[i].measure(points)
		}
	})
	if err != nil {
		return nil, err
	}
	return g.assign(ctx, individuals, slices.MaxFunc(solutions, func(a, b solution) int { return cmp.Compare(a.silhouette, b.silhouette) }))
}

// assign puts every individual into its nearest group, and counts the features of each group.
func (g *geometry) assign(ctx context.Context, individuals []owl.IndividualID, s solution) (*Grouping, error) {
	result := &Grouping{Silhouette: s.silhouette}
	sizes, counts := make([]int, len(s.centres)), make([][]int, len(s.centres))
	for at := range counts {
		counts[at] = make([]int, len(g.kept))
	}
	for part := range slices.Chunk(individuals, 20_000) {
		points, err := g.points(ctx, part)
		if err != nil {
			return nil, err
		}
		for _, p := range points {
			at, _ := nearest(s.centres, p)
			result.Of = append(result.Of, at)
			sizes[at]++
			for _, item := range p.items {
				counts[at][item]++
			}
		}
	}
	rank := make([]int, len(sizes))
	for place, at := range sparse.Order(len(sizes), func(a, b int) int { return cmp.Compare(sizes[b], sizes[a]) }) {
		if rank[at] = place; sizes[at] > 0 {
			result.Groups = append(result.Groups, Group{sizes[at], g.traits(at, sizes, counts)})
		}
	}
	for i, at := range result.Of {
		result.Of[i] = rank[at]
	}
	return result, nil
}
