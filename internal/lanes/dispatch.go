package lanes

//go:generate go run ./gen -pkg lanes -out vector_amd64.s -stubs vector_amd64.go

// An isa is the widest instruction set in use.
type isa uint8

const (
	portable isa = iota
	avx2
	avx512
)

// SumNarrow sets dst to Σₖ weight[k] · row index[k] of a table whose rows have Narrow values.
func SumNarrow(dst *[Narrow]float64, table []float64, index []int32, weight []float64) {
	if weight = weight[:len(index)]; widest >= avx2 {
		sumNarrowAVX2(dst, table, index, weight)
	} else {
		sumNarrowPortable(dst, table, index, weight)
	}
}

// Sum sets dst to Σₖ weight[k] · table[index[k]].
func Sum(dst *Row, table []Row, index []int32, weight []float64) {
	switch weight = weight[:len(index)]; widest {
	case avx512:
		sumAVX512(dst, table, index, weight)
	case avx2:
		sumAVX2(dst, table, index, weight)
	default:
		sumPortable(dst, table, index, weight)
	}
}

// Max sets dst to the greatest of 0 and the rows table[index[k]], lane by lane. It may be one of them.
func Max(dst *Row, table []Row, index []int32) {
	switch widest {
	case avx512:
		maxAVX512(dst, table, index)
	case avx2:
		maxAVX2(dst, table, index)
	default:
		maxPortable(dst, table, index)
	}
}

// AddMax adds to dst what Max would set it to.
func AddMax(dst *Row, table []Row, index []int32) {
	switch widest {
	case avx512:
		addMaxAVX512(dst, table, index)
	case avx2:
		addMaxAVX2(dst, table, index)
	default:
		addMaxPortable(dst, table, index)
	}
}

// Raise sets each value of dst to the greater of itself and its counterpart in src.
func Raise(dst, src []Row) {
	switch src = src[:len(dst)]; widest {
	case avx512:
		raiseAVX512(dst, src)
	case avx2:
		raiseAVX2(dst, src)
	default:
		raisePortable(dst, src)
	}
}

// MulTile adds AB to a tile C of TileRows × Narrow values. B has rows of Narrow values, one after another;
// cRow, aRow and aColumn are the steps from one row or column to the next.
func MulTile(c []float64, cRow int, a []float64, aRow, aColumn int, b []float64) {
	_, _ = c[(TileRows-1)*cRow+Narrow-1], a[(TileRows-1)*aRow+(len(b)/Narrow-1)*aColumn]
	if widest >= avx2 {
		mulTileAVX2(c, cRow, a, aRow, aColumn, b)
	} else {
		mulTilePortable(c, cRow, a, aRow, aColumn, b)
	}
}

// Ratio sets dst to scale·x/(a + b + c·x), or to 0 where the divisor is not positive. It may be x.
func Ratio(dst, x, a *Row, scale, b, c float64) {
	if widest >= avx2 {
		ratioAVX2(dst, x, a, scale, b, c)
	} else {
		ratioPortable(dst, x, a, scale, b, c)
	}
}

// Above returns a bit for each lane in which x is greater than bar.
func Above(x, bar *Row) uint32 {
	if widest >= avx2 {
		return aboveAVX2(x, bar)
	}
	return abovePortable(x, bar)
}

// Count compares TileRows three-valued vectors with each vector of count panels, which lie one after
// another. For each pair it counts the places where neither is 0, and those of them where the signs
// differ, and writes (w₀·known + w₁·opposed) + w₂. The rows of out lie outRow apart.
func Count(out []float32, outRow int, rows []TileWord, panels []PanelWord, count int, w *[3]float32) {
	switch out, panels = out[:(TileRows-1)*outRow+count*Panel], panels[:count*len(rows)]; widest {
	case avx512:
		countAVX512(out, outRow, rows, panels, count, w)
	case avx2:
		countAVX2(out, outRow, rows, panels, count, w)
	default:
		countPortable(out, outRow, rows, panels, count, w)
	}
}
