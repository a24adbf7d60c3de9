// Package lanes holds the inner loops that work on many problems at once, one in each lane of a short row.
//
// Each has a portable form, and generated ones for AVX2 and AVX-512 that are chosen at run time. All round
// alike, so they give the same bits. The vector forms do not check bounds: every index must lie in the table.
package lanes

import (
	"math"
	"math/bits"
)

// The number of lanes in each kind of row.
const (
	Narrow = 8  // one cache line
	Wide   = 32 // half of the vector registers
)

// A Row has one value for each of Wide problems.
type Row = [Wide]float64

// TileRows is the height of the tile that MulTile works on. Its width is Narrow.
const TileRows = 4

func sumNarrowPortable(dst *[Narrow]float64, table []float64, index []int32, weight []float64) {
	var sum [Narrow]float64
	for k, i := range index {
		for l, x := range table[int(i)*Narrow:][:Narrow] {
			sum[l] = math.FMA(weight[k], x, sum[l])
		}
	}
	*dst = sum
}

func sumPortable(dst *Row, table []Row, index []int32, weight []float64) {
	var sum Row
	for k, i := range index {
		for l, x := range &table[i] {
			sum[l] = math.FMA(weight[k], x, sum[l])
		}
	}
	*dst = sum
}

func maxPortable(dst *Row, table []Row, index []int32) {
	var most Row
	for _, i := range index {
		for l, x := range &table[i] {
			most[l] = max(most[l], x)
		}
	}
	*dst = most
}

func addMaxPortable(dst *Row, table []Row, index []int32) {
	var most Row
	maxPortable(&most, table, index)
	for l, x := range &most {
		dst[l] += x
	}
}

func raisePortable(dst, src []Row) {
	for i := range dst {
		for l, x := range &src[i] {
			dst[i][l] = max(dst[i][l], x)
		}
	}
}

func mulTilePortable(c []float64, cRow int, a []float64, aRow, aColumn int, b []float64) {
	for i := range TileRows {
		sum := (*[Narrow]float64)(c[i*cRow:])
		for k := range len(b) / Narrow {
			x := a[i*aRow+k*aColumn]
			for l, y := range b[k*Narrow:][:Narrow] {
				sum[l] = math.FMA(x, y, sum[l])
			}
		}
	}
}

func ratioPortable(dst, x, a *Row, scale, b, c float64) {
	for l := range Wide {
		if below := math.FMA(c, x[l], a[l]+b); below > 0 {
			dst[l] = scale * x[l] / below
		} else {
			dst[l] = 0
		}
	}
}

func abovePortable(x, bar *Row) (set uint32) {
	for l := range Wide {
		if x[l] > bar[l] {
			set |= 1 << l
		}
	}
	return set
}

// Panel is the number of vectors that Count compares with at once.
const Panel = 16

// A word holds 32 places of several three-valued vectors: the bits that say "not 0", then those that say "+1".
type (
	TileWord  = [2][TileRows]uint32
	PanelWord = [2][Panel]uint32
)

func countPortable(out []float32, outRow int, rows []TileWord, panels []PanelWord, count int, w *[3]float32) {
	for p := range count {
		panel := panels[p*len(rows):][:len(rows)]
		for i := range TileRows {
			for l := range Panel {
				known, opposed := 0, 0
				for k := range rows {
					both := rows[k][0][i] & panel[k][0][l]
					known += bits.OnesCount32(both)
					opposed += bits.OnesCount32(both & (rows[k][1][i] ^ panel[k][1][l]))
				}
				// The conversions keep the compiler from fusing the steps.
				out[i*outRow+p*Panel+l] = float32(w[0]*float32(known)) + float32(w[1]*float32(opposed)) + w[2]
			}
		}
	}
}
