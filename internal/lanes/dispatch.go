package lanes

// SumNarrow sets dst to Σₖ weight[k] · row index[k] of a table whose rows have Narrow values.
func SumNarrow(dst *[Narrow]float64, table []float64, index []int32, weight []float64) {
	if weight = weight[:len(index)]; vectors {
		sumNarrowVector(dst, table, index, weight)
	} else {
		sumNarrowPortable(dst, table, index, weight)
	}
}

// Sum sets dst to Σₖ weight[k] · table[index[k]].
func Sum(dst *Row, table []Row, index []int32, weight []float64) {
	if weight = weight[:len(index)]; vectors {
		sumVector(dst, table, index, weight)
	} else {
		sumPortable(dst, table, index, weight)
	}
}

// Max sets dst to the greatest of 0 and the rows table[index[k]], lane by lane. It may be one of them.
func Max(dst *Row, table []Row, index []int32) {
	if vectors {
		maxVector(dst, table, index)
	} else {
		maxPortable(dst, table, index)
	}
}

// AddMax adds to dst what Max would set it to.
func AddMax(dst *Row, table []Row, index []int32) {
	if vectors {
		addMaxVector(dst, table, index)
	} else {
		addMaxPortable(dst, table, index)
	}
}

// Raise sets each value of dst to the greater of itself and its counterpart in src.
func Raise(dst, src []Row) {
	if src = src[:len(dst)]; vectors {
		raiseVector(dst, src)
	} else {
		raisePortable(dst, src)
	}
}

// MulTile adds AB to a tile C of TileRows × Narrow values. B has rows of Narrow values, one after another;
// cRow, aRow and aColumn are the steps from one row or column to the next.
func MulTile(c []float64, cRow int, a []float64, aRow, aColumn int, b []float64) {
	_, _ = c[(TileRows-1)*cRow+Narrow-1], a[(TileRows-1)*aRow+(len(b)/Narrow-1)*aColumn]
	if vectors {
		mulTileVector(c, cRow, a, aRow, aColumn, b)
	} else {
		mulTilePortable(c, cRow, a, aRow, aColumn, b)
	}
}

// Ratio sets dst to scale·x/(a + b + c·x), or to 0 where the divisor is not positive. It may be x.
func Ratio(dst, x, a *Row, scale, b, c float64) {
	if vectors {
		ratioVector(dst, x, a, scale, b, c)
	} else {
		ratioPortable(dst, x, a, scale, b, c)
	}
}

// Above returns a bit for each lane in which x is greater than bar.
func Above(x, bar *Row) uint32 {
	if vectors {
		return aboveVector(x, bar)
	}
	return abovePortable(x, bar)
}
