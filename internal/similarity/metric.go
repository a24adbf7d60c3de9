package similarity

import (
	"context"

	"gonum.org/v1/gonum/floats"

	"github.com/ontokern/ontokern/internal/lanes"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/spectral"
)

// A Problem is what a metric is learned from, and for.
type Problem struct {
	// Kernel must be positive semi-definite.
	Kernel   Measure
	Examples []Example
	// Items are those that will be compared.
	Items []Item
	// Links are the edges of the graph form's graph. Without any, each item is joined to its nearest.
	Links [][2]Item
}

func (p *Problem) allItems() []Item { return slice.Set(append(itemsOf(p.Examples), p.Items...)) }

func itemsOf(examples []Example) []Item {
	return slice.Map(examples, func(e Example) Item { return e.Item })
}

// A Metric is Weight · cos(z(a), z(b)) + (1 − Weight) · K(a, b), for the items of its Problem.
type Metric struct {
	Settings
	kernel  Measure
	items   *numbering
	vectors spectral.Dense // z, a unit row for each of items
}

// embedRows is how many items' kernel values against the examples are held at once.
const embedRows = 2048

// extend returns f of the kernel values between some items and others, a part at a time.
func extend(ctx context.Context, kernel Measure, items, others []Item, columns int, f func(part []Item, gram spectral.Dense) spectral.Dense) (spectral.Dense, error) {
	z := spectral.NewDense(len(items), columns)
	for first := 0; first < len(items); first += embedRows {
		part := items[first:min(first+embedRows, len(items))]
		gram, err := Gram(ctx, kernel, part, others)
		if err != nil {
			return z, err
		}
		z.RowRange(first, first+len(part)).Copy(f(part, gram))
	}
	return z, nil
}

func (l *learner) fit(ctx context.Context, s Settings) (*Metric, error) {
	m := &Metric{Settings: s, kernel: l.Kernel, items: newNumbering(l.Items)}
	if s.Weight == 0 {
		m.vectors = spectral.NewDense(len(m.items.items), 0)
		return m, nil
	}
	if s.Form == GraphForm {
		t, err := l.transduction(ctx, s)
		if err != nil {
			return nil, err
		}
		m.items = t.vertices
		m.vectors, err = t.solve(ctx, l.gram, l.Examples, s)
		return m, err
	}
	r, err := fitRepresenter(ctx, l.gram, l.Examples, s)
	if err != nil {
		return nil, err
	}
	m.vectors, err = extend(ctx, l.Kernel, m.items.items, itemsOf(l.Examples), r.coefficients.Columns, func(part []Item, gram spectral.Dense) spectral.Dense {
		return r.embed(gram, slice.Map(part, func(item Item) float64 { return l.Kernel.Pair(item, item) }))
	})
	return m, err
}

// Represent makes the metric serve each item i through same[i], which was among the items of its Problem.
func (m *Metric) Represent(same []Item) {
	places := slice.Map(same, func(representative Item) int32 { return m.items.place(representative) + 1 })
	if same != nil {
		m.items = &numbering{places: places}
	}
}

func (m *Metric) vector(item Item) []float64 { return m.vectors.Row(int(m.items.place(item))) }

func (m *Metric) vectorsOf(items []Item) spectral.Dense {
	return m.vectors.PickRows(m.items.placesOf(items))
}

// Pair implements Measure.
func (m *Metric) Pair(a, b Item) float64 {
	return m.Weight*floats.Dot(m.vector(a), m.vector(b)) + (1-m.Weight)*m.kernel.Pair(a, b)
}

// Scorer implements Measure.
func (m *Metric) Scorer(ctx context.Context, targets []Item) Scorer {
	kernel := m.kernel.Scorer(ctx, targets)
	// Row 0 of the table is a target's kernel values; the others are the queries' coordinates.
	table := make([]lanes.Row, 1+m.vectors.Columns)
	return func(queries []Item) []lanes.Row {
		scores := kernel(queries)
		for l, query := range queries {
			for d, x := range m.vector(query) {
				table[1+d][l] = m.Weight * x
			}
		}
		index, weight := make([]int32, len(table)), make([]float64, len(table))
		for j, target := range targets {
			table[0], index, weight = scores[j], append(index[:0], 0), append(weight[:0], 1-m.Weight)
			for d, x := range m.vector(target) {
				if x != 0 {
					index, weight = append(index, int32(1+d)), append(weight, x)
				}
			}
			lanes.Sum(&scores[j], table, index, weight)
		}
		return scores
	}
}
