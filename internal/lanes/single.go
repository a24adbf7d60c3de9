package lanes

// The functions of this file work in single precision, on lengths that are multiples of Block.
// The conversions keep the compiler from fusing steps that the vector forms round apart.

// Block is the number of single-precision values in four of the widest registers.
const Block = 64

// Multiply sets C to AB. B and C are stored by rows of the given width, and C has a multiple of TileRows of them.
// aRow and aColumn are the steps from one row or column of A to the next.
func Multiply(c, a []float32, aRow, aColumn int, b []float32, width int) {
	rows, depth := len(c)/width, len(b)/width
	_ = a[(rows-1)*aRow+(depth-1)*aColumn]
	tile, columns := multiplyPortable, Block
	switch widest {
	case avx512:
		tile = multiplyAVX512
	case avx2:
		tile, columns = multiplyAVX2, Block/4
	}
	for j := 0; j < width; j += columns {
		for i := 0; i < rows; i += TileRows {
			tile(c[i*width+j:], a[i*aRow:], aRow, aColumn, b[j:], width, depth)
		}
	}
}

func multiplyPortable(c, a []float32, aRow, aColumn int, b []float32, width, depth int) {
	for i := range TileRows {
		sum := c[i*width:][:Block]
		clear(sum)
		for k := range depth {
			addScaledPortable(sum, b[k*width:], a[i*aRow+k*aColumn])
		}
	}
}

// AddScaled adds scale · x to dst.
func AddScaled(dst, x []float32, scale float32) {
	if x = x[:len(dst)]; widest >= avx2 {
		addScaledAVX2(dst, x, scale)
	} else {
		addScaledPortable(dst, x, scale)
	}
}

func addScaledPortable(dst, x []float32, scale float32) {
	for i, v := range x[:len(dst)] {
		dst[i] += float32(scale * v)
	}
}

// Dot returns Σ xᵢyᵢ.
func Dot(x, y []float32) float32 {
	var s [8]float32
	if y = y[:len(x)]; widest >= avx2 {
		dotAVX2(&s, x, y)
	} else {
		dotPortable(&s, x, y)
	}
	return ((s[0] + s[1]) + (s[2] + s[3])) + ((s[4] + s[5]) + (s[6] + s[7]))
}

func dotPortable(sums *[8]float32, x, y []float32) {
	var parts [Block]float32
	for i, v := range x {
		parts[i%Block] += float32(v * y[i])
	}
	for i, v := range parts {
		sums[i%8] += v
	}
}

// Exp replaces each x by about exp(x + shift), taken as (1 + y/256)²⁵⁶ with y between −32 and 32.
func Exp(values []float32, shift float32) {
	if constants := &[4]float32{1.0 / 256, 1 + shift/256, 0.875, 1.125}; widest >= avx2 {
		expAVX2(values, constants)
	} else {
		expPortable(values, constants)
	}
}

func expPortable(values []float32, c *[4]float32) {
	for i, x := range values {
		x = min(max(float32(x*c[0])+c[1], c[2]), c[3])
		for range 8 {
			x = float32(x * x)
		}
		values[i] = x
	}
}
