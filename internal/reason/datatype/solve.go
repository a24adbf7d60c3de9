package datatype

import (
	"context"
	"slices"

	"github.com/ontokern/ontokern/internal/bitset"
	"github.com/ontokern/ontokern/internal/owl"
)

// Properties is the hierarchy of data properties.
type Properties struct {
	// Supers holds each property's super-properties, itself included.
	Supers []bitset.Set[owl.DataPropertyID]
	// Disjoint holds those that share no value with each property. It is closed under sub-properties.
	Disjoint []bitset.Set[owl.DataPropertyID]
}

// A Bound says that an individual has at least, or at most, N values of a property in some cells.
// "Only in these cells" is at most 0 in the others.
type Bound struct {
	AtMost   bool
	N        int
	Property owl.DataPropertyID
	Cells    bitset.Set[Cell]
}

// A Point is one value: a cell, and a number that tells it from the cell's others.
type Point struct {
	Cell  Cell
	Index int32
}

// A Fact says that an individual has a value or, if Denied, does not have it.
type Fact struct {
	Point
	Property owl.DataPropertyID
	Denied   bool
}

// A Lot is Count values of one cell that an individual has for the same properties. Its Index is
// that of a value that some fact names, or else -1.
type Lot struct {
	Point
	Count      Size
	Properties []owl.DataPropertyID
	denied     []owl.DataPropertyID
}

// Solve looks for data values that give one individual the facts and meet the bounds. When ctx ends,
// it reports that there are none: callers must then check ctx.
func Solve(ctx context.Context, properties *Properties, sizes []Size, bounds []Bound, facts []Fact) ([]Lot, bool) {
	s := solver{ctx: ctx, Properties: properties, bounds: bounds, counts: make([]Size, len(bounds))}
	lotOf := map[Point]int{}
	for _, f := range facts {
		at, ok := lotOf[f.Point]
		if !ok {
			at = len(s.lots)
			lotOf[f.Point] = at
			s.lots = append(s.lots, Lot{Point: f.Point, Count: 1})
		}
		if f.Denied {
			s.lots[at].denied = append(s.lots[at].denied, f.Property)
		}
	}
	for _, f := range facts {
		if lot := &s.lots[lotOf[f.Point]]; !f.Denied {
			if !s.admits(lot, f.Property) {
				return nil, false
			}
			s.count(lot, f.Property, 1)
			lot.Properties = append(lot.Properties, f.Property)
		}
	}
	if s.unmet() >= 0 {
		s.addUnnamed(sizes)
	}
	if !s.search(-1, 0) {
		return nil, false
	}
	return slices.DeleteFunc(s.lots, func(l Lot) bool { return l.Count == 0 || l.Properties == nil }), true
}

type solver struct {
	*Properties
	ctx    context.Context
	bounds []Bound
	counts []Size // by bound
	lots   []Lot
	steps  int
}

// addUnnamed adds a lot for the values of each cell that no fact names. An infinite cell makes
// those needless that the bounds do not tell from it.
func (s *solver) addUnnamed(sizes []Size) {
	left := slices.Clone(sizes)
	for _, lot := range s.lots {
		if left[lot.Cell] != Infinite {
			left[lot.Cell]--
		}
	}
	var endless []Cell
	for _, infinite := range []bool{true, false} {
		for i, size := range left {
			cell := Cell(i)
			alike := func(other Cell) bool {
				return !slices.ContainsFunc(s.bounds, func(b Bound) bool { return b.Cells.Has(cell) != b.Cells.Has(other) })
			}
			if size > 0 && (size == Infinite) == infinite && !slices.ContainsFunc(endless, alike) {
				s.lots = append(s.lots, Lot{Point: Point{cell, -1}, Count: size})
				if infinite {
					endless = append(endless, cell)
				}
			}
		}
	}
}

// Has reports whether the lot's values are values of p.
func (h *Properties) Has(lot *Lot, p owl.DataPropertyID) bool {
	return slices.ContainsFunc(lot.Properties, func(q owl.DataPropertyID) bool { return h.Supers[q].Has(p) })
}

// gains reports whether giving p to a value of the lot makes it count for b.
func (s *solver) gains(lot *Lot, p owl.DataPropertyID, b Bound) bool {
	return b.Cells.Has(lot.Cell) && s.Supers[p].Has(b.Property) && !s.Has(lot, b.Property)
}

// admits reports whether one value of the lot can be given to p.
func (s *solver) admits(lot *Lot, p owl.DataPropertyID) bool {
	for i, b := range s.bounds {
		if b.AtMost && s.counts[i] >= Size(b.N) && s.gains(lot, p, b) {
			return false
		}
	}
	return !s.Disjoint[p].Has(p) && !slices.ContainsFunc(lot.Properties, s.Disjoint[p].Has) && !slices.ContainsFunc(lot.denied, s.Supers[p].Has)
}

func (s *solver) count(lot *Lot, p owl.DataPropertyID, n Size) {
	for i, b := range s.bounds {
		if s.gains(lot, p, b) {
			s.counts[i] += n
		}
	}
}

func (s *solver) unmet() int {
	for i, b := range s.bounds {
		if !b.AtMost && s.counts[i] < Size(b.N) {
			return i
		}
	}
	return -1
}

// search meets the lower bounds in turn. For the bound in hand it takes values from the lots in
// order, from the lot first on, and from each as many as it can before it tries fewer.
func (s *solver) search(inHand, first int) bool {
	at := s.unmet()
	if at < 0 {
		return true
	}
	if at != inHand {
		first = 0
	}
	b := s.bounds[at]
	need := Size(b.N) - s.counts[at]
	var usable []int
	supply := Size(0)
	for i := first; i < len(s.lots); i++ {
		if lot := &s.lots[i]; lot.Count > 0 && s.gains(lot, b.Property, b) && s.admits(lot, b.Property) {
			usable, supply = append(usable, i), supply+lot.Count
		}
	}
	for j, limit := range s.bounds {
		free := Size(0) // what can be taken without counting for the limit
		for _, i := range usable {
			if !s.gains(&s.lots[i], b.Property, limit) {
				free += s.lots[i].Count
			}
		}
		if limit.AtMost && free+Size(limit.N)-s.counts[j] < need {
			return false
		}
	}
	for _, i := range usable {
		lot := s.lots[i]
		supply -= lot.Count
		most := min(need, lot.Count)
		for j, limit := range s.bounds {
			if limit.AtMost && s.gains(&lot, b.Property, limit) {
				most = min(most, Size(limit.N)-s.counts[j])
			}
		}
		for n := most; n > 0 && n+supply >= need; n-- {
			if s.steps++; s.steps > 1000 && s.ctx.Err() != nil {
				return false
			}
			s.count(&lot, b.Property, n)
			s.lots[i].Count -= n
			s.lots = append(s.lots, Lot{lot.Point, n, append(slices.Clip(lot.Properties), b.Property), lot.denied})
			if s.search(at, i+1) {
				return true
			}
			s.lots = s.lots[:len(s.lots)-1]
			s.lots[i].Count += n
			s.count(&lot, b.Property, -n)
		}
	}
	return false
}
