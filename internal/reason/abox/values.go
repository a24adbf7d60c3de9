package abox

import (
	"cmp"
	"slices"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/reason/datatype"
	"github.com/ontokern/ontokern/internal/reason/rules"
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

// readValues places the stated values in their cells, and returns the atoms that they imply.
func (a *ABox) readValues() (implied []rules.Membership) {
	type familyValue struct {
		family int32
		datatype.Identity
	}
	points, used := map[familyValue]datatype.Point{}, map[[2]int32]int32{}
	for _, f := range a.Values {
		family, point := a.Rules.Families[f.Property], datatype.Point{Cell: Opaque}
		if family.Partition != nil {
			if v, err := datatype.Parse(a.o.Literals[f.Value]); err == nil {
				known, ok := points[familyValue{family.ID, v.Identity}]
				if ok {
					point = known
				} else if cell, ok := family.Partition.CellOf(&v); ok {
					point = datatype.Point{Cell: cell, Index: used[[2]int32{family.ID, int32(cell)}]}
					points[familyValue{family.ID, v.Identity}] = point
					used[[2]int32{family.ID, int32(cell)}]++
				}
			}
			a.values = append(a.values, subjectValue{f.Subject, Value{point, f.Property}})
		}
		for _, w := range family.ValueTests {
			if a.Rules.Properties.Supers[f.Property].Has(w.Property) && (w.Cells == nil || w.Cells.Has(point.Cell)) {
				implied = append(implied, rules.Membership{Individual: f.Subject, Literal: w.Atom.Literal()})
			}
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
	a.Data.tidy(func(row []Value) {
		slices.SortFunc(row, func(v, w Value) int {
			return cmp.Or(cmp.Compare(families[v.Property].ID, families[w.Property].ID),
				cmp.Compare(v.Cell, w.Cell), cmp.Compare(v.Index, w.Index), cmp.Compare(v.Property, w.Property))
		})
	})
}
