package committee

import (
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/bitset"
	"github.com/ontokern/ontokern/internal/kernel"
	"github.com/ontokern/ontokern/internal/learn"
	"github.com/ontokern/ontokern/internal/learn/feature"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/slice"
)

// A Family is a kernel whose rows are the individuals, in versions that each lack some classes.
type Family struct {
	// Without returns the kernel that cannot see some equivalent classes; the whole one for none.
	Without func(ctx context.Context, hidden []owl.ClassID) (kernel.Kernel, error)
	// Cost is the C of an SVM that suits the range of the kernel's values.
	Cost float64
}

// DL returns the kernel on a committee. With identity, it has the feature σ₀ on the classes of equal individuals
// that the function gives.
func DL(k *learn.Knowledge, members []Member, p float64, identity func(owl.IndividualID) owl.IndividualID) Family {
	whole := kernel.DL{Planes: kernel.NewPlanes(k.Graph.Len(), len(members)), P: p}
	for f, m := range members {
		for u := range m.In.All() {
			whole.Set(int32(u), f, true)
		}
		for u := range m.Out.All() {
			if !m.In.Has(u) {
				whole.Set(int32(u), f, false)
			}
		}
	}
	if identity != nil {
		for u := range owl.IndividualID(k.Graph.Len()) {
			whole.Identity = append(whole.Identity, int32(identity(u)))
		}
	}
	without := func(_ context.Context, hidden []owl.ClassID) (kernel.Kernel, error) {
		var gone []int
		for f, m := range members {
			if slices.ContainsFunc(hidden, func(c owl.ClassID) bool { return m.restates(k, c) }) {
				gone = append(gone, f)
			}
		}
		if gone == nil {
			return whole, nil
		}
		return kernel.DL{Planes: whole.Without(gone), P: p, Identity: whole.Identity}, nil
	}
	// A feature moves the kernel by at most 1/m.
	return Family{without, 4 * float64(max(1, len(members)))}
}

// restates reports whether a member is a class, or an expression with the very answers of it or its complement.
func (m Member) restates(k *learn.Knowledge, c owl.ClassID) bool {
	if class, named := m.Expression.(owl.Class); named {
		return class == k.Ontology.Classes.At(c)
	}
	column := k.Table[c]
	return m.Out != nil && (slices.Equal(m.In, column.Yes) && slices.Equal(m.Out, column.No) ||
		slices.Equal(m.In, column.No) && slices.Equal(m.Out, column.Yes))
}

// ALC returns the kernel on most specific concepts, whose primitives are the proved classes.
func ALC(k *learn.Knowledge, depth int, lambda float64) Family {
	g := k.Graph
	without := func(ctx context.Context, hidden []owl.ClassID) (kernel.Kernel, error) {
		concepts := kernel.Concepts{Rows: g.Len()}
		if g.Len() <= kernel.MaxALCRows {
			concepts.Fillers = forwardFillers(g)
		}
		for c := range owl.ClassID(g.Ontology.Classes.Len()) {
			if !slices.Contains(hidden, c) {
				concepts.Primitives = append(concepts.Primitives, bitset.Set[int32](g.Members(c)))
			}
		}
		return kernel.NewALC(ctx, concepts, depth, lambda)
	}
	return Family{without, 100}
}

// forwardFillers lists the links of each named property, since ALC has no inverses.
func forwardFillers(g *feature.Graph) [][][]int32 {
	byProperty := make([][][]int32, g.Ontology.ObjectProperties.Len())
	for u := range owl.IndividualID(g.Len()) {
		for r, fillers := range g.Links(u) {
			if g.Property(r).Inverse {
				continue
			}
			if byProperty[r/2] == nil {
				byProperty[r/2] = make([][]int32, g.Len())
			}
			for _, v := range fillers {
				byProperty[r/2][u] = append(byProperty[r/2][u], int32(v))
			}
		}
	}
	return slices.DeleteFunc(byProperty, func(fillers [][]int32) bool { return fillers == nil })
}

// Weights say what one common class, property value and data value count for.
type Weights struct{ Classes, Links, Values float64 }

// Assertions returns the kernel that counts what two individuals have in common.
func Assertions(k *learn.Knowledge, w Weights) Family {
	type item struct {
		data            bool
		property, value int32
	}
	g := k.Graph
	weights, items := slices.Repeat([]float64{w.Classes}, g.Ontology.Classes.Len()), map[item]int32{}
	rows := make([][]int32, g.Len())
	for u := range owl.IndividualID(g.Len()) {
		add := func(it item, weight float64) {
			if _, ok := items[it]; !ok {
				items[it], weights = int32(len(weights)), append(weights, weight)
			}
			rows[u] = append(rows[u], items[it])
		}
		for _, c := range g.Types(u) {
			rows[u] = append(rows[u], int32(c))
		}
		for r, fillers := range g.Links(u) {
			for _, v := range fillers {
				if !g.Property(r).Inverse {
					add(item{false, int32(r), int32(v)}, w.Links)
				}
			}
		}
		for _, v := range g.Values(u) {
			add(item{true, int32(v.Property), int32(v.Literal)}, w.Values)
		}
		rows[u] = slice.Set(rows[u])
	}
	without := func(_ context.Context, hidden []owl.ClassID) (kernel.Kernel, error) {
		seen := slices.Clone(weights)
		for _, c := range hidden {
			seen[c] = 0
		}
		return kernel.NewSets(rows, seen), nil
	}
	return Family{without, 1 / max(w.Classes, w.Links, w.Values, 1e-9)}
}
