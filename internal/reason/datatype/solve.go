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
	// Sole is the value that a least number asks for, if its range lists just one.
	Sole *Value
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

// A ValueGroup is Count values of one cell that an individual has for the same properties. Its Index is
// that of a value that some fact names, or else -1.
type ValueGroup struct {
	Point
	Count      Size
	Properties []owl.DataPropertyID
	denied     []owl.DataPropertyID
}

// maxSteps bounds one search for values, at about a second.
const maxSteps = 20_000_000

// Solve looks for data values that give one individual the facts and meet the bounds. It is not sure that there are
// none if ctx has ended or the search has passed its bound.
func Solve(ctx context.Context, properties *Properties, sizes []Size, bounds []Bound, facts []Fact) (values []ValueGroup, found, sure bool) {
	s := solver{ctx: ctx, Properties: properties, bounds: bounds, counts: make([]Size, len(bounds))}
	groupOf := map[Point]int{}
	for _, f := range facts {
		at, ok := groupOf[f.Point]
		if !ok {
			at = len(s.groups)
			groupOf[f.Point] = at
			s.groups = append(s.groups, ValueGroup{Point: f.Point, Count: 1})
		}
		if f.Denied {
			s.groups[at].denied = append(s.groups[at].denied, f.Property)
		}
	}
	for _, f := range facts {
		if group := &s.groups[groupOf[f.Point]]; !f.Denied {
			if !s.admits(group, f.Property) {
				return nil, false, true
			}
			s.count(group, f.Property, 1)
			group.Properties = append(group.Properties, f.Property)
		}
	}
	if s.unmet() >= 0 {
		s.addUnnamed(sizes)
	}
	if !s.search(-1, 0) {
		return nil, false, s.steps <= maxSteps && ctx.Err() == nil
	}
	return slices.DeleteFunc(s.groups, func(l ValueGroup) bool { return l.Count == 0 || l.Properties == nil }), true, true
}

type solver struct {
	*Properties
	ctx    context.Context
	bounds []Bound
	counts []Size // by bound
	groups []ValueGroup
	steps  int
}

// addUnnamed adds a group for the values of each cell that no fact names. An infinite cell makes
// those needless that the bounds do not tell from it.
func (s *solver) addUnnamed(sizes []Size) {
	left := slices.Clone(sizes)
	for _, group := range s.groups {
		if left[group.Cell] != Infinite {
			left[group.Cell]--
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
				s.groups = append(s.groups, ValueGroup{Point: Point{cell, -1}, Count: size})
				if infinite {
					endless = append(endless, cell)
				}
			}
		}
	}
}

// Has reports whether the group's values are values of p.
func (h *Properties) Has(group *ValueGroup, p owl.DataPropertyID) bool {
	return slices.ContainsFunc(group.Properties, func(q owl.DataPropertyID) bool { return h.Supers[q].Has(p) })
}

// gains reports whether giving p to a value of the group makes it count for b.
func (s *solver) gains(group *ValueGroup, p owl.DataPropertyID, b Bound) bool {
	return b.Cells.Has(group.Cell) && s.Supers[p].Has(b.Property) && !s.Has(group, b.Property)
}

// admits reports whether one value of the group can be given to p.
func (s *solver) admits(group *ValueGroup, p owl.DataPropertyID) bool {
	for i, b := range s.bounds {
		if b.AtMost && s.counts[i] >= Size(b.N) && s.gains(group, p, b) {
			return false
		}
	}
	return !s.Disjoint[p].Has(p) && !slices.ContainsFunc(group.Properties, s.Disjoint[p].Has) && !slices.ContainsFunc(group.denied, s.Supers[p].Has)
}

func (s *solver) count(group *ValueGroup, p owl.DataPropertyID, n Size) {
	for i, b := range s.bounds {
		if s.gains(group, p, b) {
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

// search meets the lower bounds in turn. For the bound in hand it takes values from the groups in
// order, from the group first on, and from each as many as it can before it tries fewer.
func (s *solver) search(current, first int) bool {
	at := s.unmet()
	if at < 0 {
		return true
	}
	if at != current {
		first = 0
	}
	b := s.bounds[at]
	need := Size(b.N) - s.counts[at]
	var usable []int
	supply := Size(0)
	for i := first; i < len(s.groups); i++ {
		if group := &s.groups[i]; group.Count > 0 && s.gains(group, b.Property, b) && s.admits(group, b.Property) {
			usable, supply = append(usable, i), supply+group.Count
		}
	}
	for j, limit := range s.bounds {
		free := Size(0) // what can be taken without counting for the limit
		for _, i := range usable {
			if !s.gains(&s.groups[i], b.Property, limit) {
				free += s.groups[i].Count
			}
		}
		if limit.AtMost && free+Size(limit.N)-s.counts[j] < need {
			return false
		}
	}
	for _, i := range usable {
		group := s.groups[i]
		supply -= group.Count
		most := min(need, group.Count)
		for j, limit := range s.bounds {
			if limit.AtMost && s.gains(&group, b.Property, limit) {
				most = min(most, Size(limit.N)-s.counts[j])
			}
		}
		for n := most; n > 0 && n+supply >= need; n-- {
			if s.steps++; s.steps > maxSteps || s.steps > 1000 && s.ctx.Err() != nil {
				return false
			}
			s.count(&group, b.Property, n)
			s.groups[i].Count -= n
			s.groups = append(s.groups, ValueGroup{group.Point, n, append(slices.Clip(group.Properties), b.Property), group.denied})
			if s.search(at, i+1) {
				return true
			}
			s.groups = s.groups[:len(s.groups)-1]
			s.groups[i].Count += n
			s.count(&group, b.Property, -n)
		}
	}
	return false
}
