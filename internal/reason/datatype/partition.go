package datatype

import "github.com/ontokern/ontokern/internal/bitset"

// A Cell is a set of values that no range of a Partition tells apart.
type Cell int32

// A Partition cuts all data values into cells.
type Partition struct {
	// Sizes holds the number of values in each cell. A cell can be empty.
	Sizes []Size
	// Ranges holds the cells of each range, in the order given.
	Ranges []bitset.Set[Cell]

	ranges []*Range
	cells  map[string]Cell // by membership in each range
}

// NewPartition returns the coarsest partition in which each range is a union of cells.
func NewPartition(ranges []*Range) (*Partition, error) {
	p := &Partition{ranges: ranges, cells: map[string]Cell{}}
	var marks boundaries
	for _, r := range ranges {
		marks.add(r.marks)
	}
	grow := func(v Value, sample bool, size Size) {
		v.sample = sample
		key := string(p.memberships(&v, nil))
		cell, ok := p.cells[key]
		if !ok {
			cell = Cell(len(p.Sizes))
			p.cells[key], p.Sizes = cell, append(p.Sizes, 0)
		}
		if p.Sizes[cell] != Infinite {
			p.Sizes[cell] = p.Sizes[cell].plus(size)
		}
	}
	if err := marks.regions(func(v Value, size Size) { grow(v, true, size) }); err != nil {
		return nil, err
	}
	moved := map[Identity]bool{}
	for _, v := range marks.enumerated {
		if !moved[v.Identity] {
			moved[v.Identity] = true
			grow(v, true, -1)
			grow(v, false, 1)
		}
	}
	for i := range ranges {
		cells := bitset.New[Cell](len(p.Sizes))
		for key, cell := range p.cells {
			if key[i/8]&(1<<(i%8)) != 0 {
				cells.Add(cell)
			}
		}
		p.Ranges = append(p.Ranges, cells)
	}
	return p, nil
}

func (p *Partition) memberships(v *Value, key []byte) []byte {
	for i, r := range p.ranges {
		if i%8 == 0 {
			key = append(key, 0)
		}
		if r.contains(v) {
			key[i/8] |= 1 << (i % 8)
		}
	}
	return key
}

// CellOf returns the cell that holds v. Only text with characters that XML forbids can lie in none.
func (p *Partition) CellOf(v *Value) (Cell, bool) {
	var buffer [16]byte
	cell, ok := p.cells[string(p.memberships(v, buffer[:0]))]
	return cell, ok
}
