package abox

import (
	"cmp"
	"iter"
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason/datatype"
	"github.com/ontokern/ontokern/internal/reason/rules"
	"github.com/ontokern/ontokern/internal/sparse"
)

// A Value is a stated data value of a property that some axiom constrains. The points of one family
// are numbered from 0 within each cell.
type Value struct {
	datatype.Point
	Property owl.DataPropertyID
}

// Opaque is the cell of a literal whose datatype is unknown: all that it says is that there is a value.
const Opaque datatype.Cell = -1

type subjectValue struct {
	subject owl.IndividualID
	Value
}

// Points numbers the data values of each family within their cells.
type Points struct {
	stated *Points // that these add to, or nil
	points map[familyValue]datatype.Point
	values map[familyPoint]*datatype.Value // only of the families that keys or rules compare
	used   map[familyPoint]int32           // by cell, with the index 0
}

type familyValue struct {
	family int32
	datatype.Identity
}

type familyPoint struct {
	family int32
	datatype.Point
}

// Extended returns a numbering that starts from p and leaves it as it is. P may be nil.
func (p *Points) Extended() *Points {
	return &Points{p, map[familyValue]datatype.Point{}, map[familyPoint]*datatype.Value{}, map[familyPoint]int32{}}
}

// Point returns the point of a value, which is new if the value is.
func (p *Points) Point(family *rules.Family, v datatype.Value) datatype.Point {
	key := familyValue{family.ID, v.Identity}
	for known := p; known != nil; known = known.stated {
		if point, ok := known.points[key]; ok {
			return point
		}
	}
	cell, ok := family.Partition.CellOf(&v)
	if !ok {
		return datatype.Point{Cell: Opaque}
	}
	point := datatype.Point{Cell: cell}
	first := familyPoint{family.ID, point}
	for known := p; known != nil; known = known.stated {
		point.Index += known.used[first]
	}
	p.points[key] = point
	if p.used[first]++; family.Compared {
		p.values[familyPoint{family.ID, point}] = new(v)
	}
	return point
}

// At returns the value of a point, or nil if no literal has it.
func (p *Points) At(family *rules.Family, point datatype.Point) *datatype.Value {
	if v := p.values[familyPoint{family.ID, point}]; v != nil || p.stated == nil {
		return v
	}
	return p.stated.At(family, point)
}

// ImpliedBy yields the atoms that a value gives its subject.
func ImpliedBy(r *rules.Rules, p owl.DataPropertyID, point datatype.Point) iter.Seq[rules.Atom] {
	return func(yield func(rules.Atom) bool) {
		for _, test := range r.Families[p].ValueTests {
			if r.Properties.Supers[p].Has(test.Property) && (test.Cells == nil || test.Cells.Has(point.Cell)) && !yield(test.Atom) {
				return
			}
		}
	}
}

// readValues places the stated values in their cells, and returns the atoms that they imply.
func (a *ABox) readValues() (implied []rules.Membership) {
	a.Points = a.Points.Extended()
	for _, f := range a.Values {
		family, point := a.Rules.Families[f.Property], datatype.Point{Cell: Opaque}
		if family.Partition != nil {
			if v, err := datatype.Parse(a.o.Literals[f.Value]); err == nil {
				point = a.Points.Point(family, v)
			}
			a.values = append(a.values, subjectValue{f.Subject, Value{point, f.Property}})
		}
		for atom := range ImpliedBy(a.Rules, f.Property, point) {
			implied = append(implied, rules.Membership{Individual: f.Subject, Literal: atom.Literal()})
		}
	}
	return implied
}

func (a *ABox) buildData() {
	a.Data = NewRows(a.Individuals, func(add func(owl.IndividualID, Value)) {
		for _, v := range a.values {
			add(a.Same[v.subject], v.Value)
		}
	})
	families := a.Rules.Families
	sparse.SortRows(&a.Data.Rows, func(row []Value) {
		slices.SortFunc(row, func(v, w Value) int {
			return cmp.Or(cmp.Compare(families[v.Property].ID, families[w.Property].ID),
				cmp.Compare(v.Cell, w.Cell), cmp.Compare(v.Index, w.Index), cmp.Compare(v.Property, w.Property))
		})
	})
}
