package lanes

import "math"

// An Octet has one value for each of eight models that are trained side by side.
type Octet = [8]float32

// The conversions in this file keep the compiler from fusing steps that the vector forms round apart.

// Scatter adds scale · rows[k] to table[index[k]], for each k.
func Scatter(table []Octet, index []int32, rows []Octet, scale float32) {
	if rows = rows[:len(index)]; widest >= avx2 {
		scatterAVX2(table, index, rows, scale)
	} else {
		scatterPortable(table, index, rows, scale)
	}
}

func scatterPortable(table []Octet, index []int32, rows []Octet, scale float32) {
	for k, i := range index {
		for l, x := range &rows[k] {
			table[i][l] += float32(scale * x)
		}
	}
}

// A Pace holds a weight's learning rate, and then the sum of its squared gradients, which must start above 0.
type Pace = [2]Octet

// Descend takes an AdaGrad step on each of weights[k], whose gradient is scale · table[index[k]].
func Descend(weights []Octet, paces []Pace, table []Octet, index []int32, scale float32) {
	if weights, paces = weights[:len(index)], paces[:len(index)]; widest >= avx2 {
		descendAVX2(weights, paces, table, index, scale)
	} else {
		descendPortable(weights, paces, table, index, scale)
	}
}

func descendPortable(weights []Octet, paces []Pace, table []Octet, index []int32, scale float32) {
	for k, i := range index {
		for l, x := range &table[i] {
			g := float32(scale * x)
			paces[k][1][l] += float32(g * g)
			weights[k][l] -= float32(g*paces[k][0][l]) / float32(math.Sqrt(float64(paces[k][1][l])))
		}
	}
}

// Logistic replaces each x by 1 / (1 + exp(−x)), to within 0.01, where exp(y) is taken as (1 + y/64)⁶⁴.
func Logistic(values []Octet) {
	if constants := &[4]float32{-1.0 / 64, 1, 0.75, 1.25}; widest >= avx2 {
		logisticAVX2(values, constants)
	} else {
		logisticPortable(values, constants)
	}
}

func logisticPortable(values []Octet, c *[4]float32) {
	for k := range values {
		for l, x := range &values[k] {
			x = min(max(float32(x*c[0])+c[1], c[2]), c[3])
			for range 6 {
				x = float32(x * x)
			}
			values[k][l] = c[1] / (x + c[1])
		}
	}
}
