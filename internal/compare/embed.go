package compare

import (
	"context"
	"errors"
	"slices"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/similarity"
	"github.com/ontokern/ontokern/internal/sparse"
	"github.com/ontokern/ontokern/internal/spectral"
)

// An Embedding gives items coordinates whose dot products come close to their similarity.
type Embedding struct {
	Items []Item
	// Dimensions is fewer than was asked for where the items need no more. The most telling come first.
	Dimensions int

	s           *Similarity
	items       []similarity.Item
	coordinates spectral.Dense
}

// Embed returns at most so many coordinates for each candidate, and then for each query that is none.
func (s *Similarity) Embed(ctx context.Context, dimensions int) (*Embedding, error) {
	if dimensions < 1 {
		return nil, errors.New("ask for at least one dimension")
	}
	if s.options.Combine == similarity.QueryDirection {
		return nil, errors.New("coordinates need a measure that is the same in both directions")
	}
	s.in.Progress("embedding")(0, 0)
	items := presentSet(slices.Concat(s.targets, s.queries))
	coordinates, err := similarity.Embed(ctx, s.measure, items, dimensions, s.in.Seed)
	if err != nil {
		return nil, err
	}
	if coordinates.Columns == 0 {
		return nil, errors.New("every similarity is 0, so there are no coordinates")
	}
	return &Embedding{s.items(items), coordinates.Columns, s, items, coordinates}, nil
}

// Vector returns the coordinates of Items[i].
func (e *Embedding) Vector(i int) []float64 { return e.coordinates.Row(i) }

// A Point is an item on a map.
type Point struct {
	Item
	X, Y float64
	// Group is the item's first label if there are labels, and otherwise its top-level class. It may be empty.
	Group string
}

// MaxMapPoints is the most items that a map shows.
const MaxMapPoints = 20000

// Map places the items in a plane, so that neighbours lie close together. Long distances mean little.
func (e *Embedding) Map(ctx context.Context) ([]Point, error) {
	s, rows := e.s, sparse.UpTo[int32](len(e.items))
	if rows = fit.Sample(fit.SeedFor(s.in.Seed, "map points"), rows, MaxMapPoints); len(rows) < len(e.items) {
		s.in.Noticef("the map shows a random %d of the %d items", len(rows), len(e.items))
	}
	s.in.Progress("drawing the map")(0, 0)
	places, err := similarity.Layout(ctx, e.coordinates.PickRows(rows), s.in.Seed)
	if err != nil {
		return nil, err
	}
	groups, points := s.groups(e.items), make([]Point, len(rows))
	for i, row := range rows {
		points[i] = Point{e.Items[row], places[i][0], places[i][1], groups[row]}
	}
	return points, nil
}

func (s *Similarity) groups(items []similarity.Item) []string {
	if s.options.Labels == nil && s.options.TestLabels == nil {
		return s.space.groups(items)
	}
	groups := make([]string, len(items))
	for _, l := range []labelling{s.examples, s.tests} {
		for i, item := range items {
			if labels := l.labels[item]; labels != nil {
				groups[i] = l.names[labels[0]]
			}
		}
	}
	return groups
}
