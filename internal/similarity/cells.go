package similarity

import (
	"context"
	"math"

	"github.com/ontokern/ontokern/internal/fit"
	"github.com/ontokern/ontokern/internal/slice"
)

const (
	// ExactPairs is the number of comparisons up to which a search should make them all: some seconds' work.
	ExactPairs int64 = 1 << 30
	// cellsPerTarget is how many cells hold each target, so that a neighbour across a border is still found.
	cellsPerTarget = 8
)

// rankInCells is rank in about n^1.5 steps, and may miss a neighbour. It draws 2√n of the targets as centres, puts
// each target in the cells of its nearest centres, and compares a query with the cell of its own nearest.
func (s Search) rankInCells(ctx context.Context, queries, targets []Item) ([][]Neighbour, error) {
	centres := newNumbering(fit.Sample(fit.SeedFor(0, "cells"), targets, int(2*math.Sqrt(float64(len(targets))))))
	coarse := Search{Measure: s.Measure, Top: cellsPerTarget - 1, Progress: func(int) {}}
	homes, err := coarse.rank(ctx, targets, centres.items)
	if err != nil {
		return nil, err
	}
	// One more cell, with all the targets, takes the queries whose own has too few.
	whole := len(centres.items)
	cells, asking := append(make([][]Item, whole), targets), make([][]int, whole+1)
	for j, near := range homes {
		for _, centre := range near {
			cells[centres.place(centre.Item)] = append(cells[centres.place(centre.Item)], targets[j])
		}
	}
	coarse.Top = 0
	if homes, err = coarse.rank(ctx, queries, centres.items); err != nil {
		return nil, err
	}
	for i, near := range homes {
		cell := int(centres.place(near[0].Item))
		if len(cells[cell]) <= 2*s.Top {
			cell = whole
		}
		asking[cell] = append(asking[cell], i)
	}
	found := make([][]Neighbour, len(queries))
	for cell, places := range asking {
		items := slice.Map(places, func(i int) Item { return queries[i] })
		near, err := s.rank(ctx, items, cells[cell])
		if err != nil {
			return nil, err
		}
		for k, i := range places {
			found[i] = near[k]
		}
	}
	return found, nil
}
