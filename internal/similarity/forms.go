package similarity

import (
	"cmp"
	"context"
	"fmt"

	"gonum.org/v1/gonum/floats"

	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/spectral"
)

// A Form is a way to turn labels into coordinates.
type Form string

// The forms.
const (
	// KernelForm is the paper's equation 4: eigenvectors on the examples, extended by the representer theorem.
	KernelForm Form = "kernel"
	// GraphForm is its equation 3: eigenvectors on all the items at once.
	GraphForm Form = "graph"
	// RidgeForm regresses on the labels themselves, and keeps the scores that are above each label's mean.
	RidgeForm Form = "ridge"
)

// A Penalty says what the coordinates should be smooth on.
type Penalty string

// The penalties.
const (
	KernelPenalty    Penalty = "kernel"    // K⁺ of the kernel itself
	GaussianPenalty  Penalty = "gaussian"  // K⁺ of the Gaussian kernel on its distance
	LaplacianPenalty Penalty = "laplacian" // the Laplacian M of the graph
	SumPenalty       Penalty = "sum"       // the Gaussian K⁺ + JMJ
)

func (p Penalty) gaussian() bool  { return p == GaussianPenalty || p == SumPenalty }
func (p Penalty) laplacian() bool { return p == LaplacianPenalty || p == SumPenalty }

const (
	// MaxDense is the most items of which a whole matrix is held: 275 MiB.
	MaxDense        = 6000
	graphNeighbours = 10
	graphDimensions = 128
)

// Settings fix one learned metric.
type Settings struct {
	Form       Form
	Penalty    Penalty
	Ridge      float64 // added to the kernel's diagonal before it is inverted
	Smoothness float64 // λ, the weight of the penalty; 0 for the form's default
	Push       float64 // the weight of the loss between examples without a common label
	Neighbours int     // k of the loss matrix
	Dimensions int     // d; 0 for the form's default
	Weight     float64 // of the learned cosine, against 1 − Weight of the kernel
}

// A representer embeds any item x, seen or not, as z(x) = K(x, examples) · coefficients.
type representer struct {
	coefficients spectral.Dense
	gaussian     *gaussian // nil for the kernel itself
	positive     bool
}

// fitRepresenter learns the kernel or the ridge form from the examples' Gram matrix.
func fitRepresenter(ctx context.Context, gram spectral.Dense, examples []Example, s Settings) (*representer, error) {
	r, k := &representer{positive: s.Form == RidgeForm}, gram
	if s.Penalty.gaussian() {
		r.gaussian = newGaussian(gram)
		k = r.gaussian.apply(gram, r.gaussian.selves)
	}
	labels, end := countLabels(examples)
	if s.Form == RidgeForm {
		r.coefficients = spectral.NewDense(len(examples), end)
		for i, e := range examples {
			for _, label := range e.Labels {
				r.coefficients.Row(i)[label] = 1
			}
		}
		r.coefficients.CentreColumns()
		return r, solveRidge(ctx, k, s.Ridge, r.coefficients)
	}
	q, err := inverse(ctx, k, s.Ridge)
	if err != nil {
		return nil, err
	}
	penalty, n := q.Clone(), len(examples)
	if s.Penalty == LaplacianPenalty {
		penalty.Clear()
	}
	if s.Penalty.laplacian() {
		spectral.Adjacency(n, neighbourEdges(gram)).Laplacian().AddTo(penalty, 1)
	}
	loss := prime(spectral.Adjacency(n, lossEdges(gram, examples, s.Neighbours, s.Push)))
	// With two labels one direction is left, and a cosine needs two.
	v, err := solveDense(ctx, loss, penalty, cmp.Or(s.Smoothness, 0.01), cmp.Or(s.Dimensions, max(labels, 2)))
	if err != nil {
		return nil, err
	}
	r.coefficients = spectral.Product(q, v)
	return r, nil
}

// solveDense minimises Tr(Vᵀ(W′/2 + λP)V) under VᵀV = I and Vᵀe = 0. It overwrites the penalty P.
func solveDense(ctx context.Context, loss *spectral.Sparse, penalty spectral.Dense, smoothness float64, d int) (spectral.Dense, error) {
	for i := range penalty.Rows {
		floats.Scale(smoothness, penalty.Row(i))
	}
	loss.AddTo(penalty, 0.5)
	return lowestCentred(ctx, penalty, d)
}

func neighbourEdges(gram spectral.Dense) (edges []spectral.Entry) {
	for i := range gram.Rows {
		for _, n := range nearestInRow(gram, i, graphNeighbours, func(int) bool { return true }) {
			edges = append(edges, spectral.Entry{Row: int32(i), Column: n.Item, Value: n.Score / 2})
		}
	}
	return edges
}

// embed returns unit vectors for the items whose kernel values against the examples, and with themselves, are given.
func (r *representer) embed(gram spectral.Dense, selves []float64) spectral.Dense {
	if r.gaussian != nil {
		gram = r.gaussian.apply(gram, selves)
	}
	z := spectral.Product(gram, r.coefficients)
	for i := 0; i < z.Rows && r.positive; i++ {
		for j, x := range z.Row(i) {
			z.Row(i)[j] = max(0, x)
		}
	}
	z.NormaliseRows()
	return z
}

// A transduction is the graph form's fixed part: the items and the penalty on them.
type transduction struct {
	vertices *numbering
	graph    *spectral.Sparse // the adjacency
	inverse  spectral.Dense   // K⁺, unless the penalty is the Laplacian alone
}

// newTransduction takes the graph of the problem, or else joins each item to its nearest.
func newTransduction(ctx context.Context, p *Problem, s Settings) (*transduction, error) {
	t := &transduction{vertices: newNumbering(p.allItems())}
	edges := make([]spectral.Entry, 0, len(p.Links))
	for _, link := range p.Links {
		edges = append(edges, spectral.Entry{Row: t.vertices.add(link[0]), Column: t.vertices.add(link[1]), Value: 1})
	}
	items := t.vertices.items
	if len(p.Links) == 0 {
		err := Nearest(ctx, Search{Measure: p.Kernel, Queries: items, Targets: items, Top: graphNeighbours}, func(item Item, near []Neighbour) error {
			for _, n := range near {
				edges = append(edges, spectral.Entry{Row: t.vertices.place(item), Column: t.vertices.place(n.Item), Value: n.Similarity / 2})
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	if t.graph = spectral.Adjacency(len(items), edges); s.Penalty == LaplacianPenalty {
		return t, nil
	}
	if len(items) > MaxDense {
		return nil, fmt.Errorf("the graph form takes the %s penalty for at most %d items, and there are %d; choose the Laplacian", s.Penalty, MaxDense, len(items))
	}
	k, err := Gram(ctx, p.Kernel, items, items)
	if err != nil {
		return nil, err
	}
	if s.Penalty.gaussian() {
		k = newGaussian(k).apply(k, diagonalOf(k))
	}
	t.inverse, err = inverse(ctx, k, s.Ridge)
	return t, err
}

// solve returns a unit vector for each vertex, given the examples and their Gram matrix.
func (t *transduction) solve(ctx context.Context, gram spectral.Dense, examples []Example, s Settings) (v spectral.Dense, err error) {
	edges := lossEdges(gram, examples, s.Neighbours, s.Push)
	for i, e := range edges {
		edges[i].Row, edges[i].Column = t.vertices.place(examples[e.Row].Item), t.vertices.place(examples[e.Column].Item)
	}
	loss := prime(spectral.Adjacency(t.graph.Len(), edges))
	smoothness, d := cmp.Or(s.Smoothness, 0.1), cmp.Or(s.Dimensions, min(graphDimensions, max(2, t.graph.Len()/4)))
	if s.Penalty == LaplacianPenalty {
		v, err = solveSparse(ctx, loss.Plus(smoothness, prime(t.graph)), d)
	} else {
		penalty := t.inverse.Clone()
		if s.Penalty.laplacian() {
			t.graph.Laplacian().AddTo(penalty, 1)
		}
		v, err = solveDense(ctx, loss, penalty, smoothness, d)
	}
	v.NormaliseRows()
	return v, err
}

// solveSparse returns the d lowest eigenvectors but the constant one, in d + 1 columns: centring removes that
// direction wherever it lies, which in a disconnected graph is in no one vector. An isolated vertex stays at 0.
func solveSparse(ctx context.Context, a *spectral.Sparse, d int) (spectral.Dense, error) {
	var joined []int32
	components := 0
	for _, vertices := range a.Components() {
		if len(vertices) > 1 {
			joined, components = append(joined, vertices...), components+1
		}
	}
	joined = slice.Set(joined)
	// Each further component brings one more eigenvalue 0, which tells nothing about the inside of any.
	e, err := spectral.Smallest(ctx, a.Restrict(joined), d+max(1, min(components, d)))
	if err != nil {
		return spectral.Dense{}, err
	}
	e.Vectors.CentreColumns()
	v := spectral.NewDense(a.Len(), e.Vectors.Columns)
	for i, vertex := range joined {
		copy(v.Row(int(vertex)), e.Vectors.Row(i))
	}
	return v, nil
}
