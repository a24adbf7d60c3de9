package svm

// A Matrix holds sparse vectors as compressed rows. Its zero value is empty and ready for [Matrix.Append].
type Matrix struct {
	// Width is one more than the highest column.
	Width   int
	ends    []int
	columns []int32
	values  []float32
}

// Len returns the number of rows.
func (m *Matrix) Len() int { return len(m.ends) }

// Append adds a row, whose columns are distinct, and returns its number.
func (m *Matrix) Append(columns []int32, values []float32) int32 {
	for _, c := range columns {
		m.Width = max(m.Width, int(c)+1)
	}
	m.columns = append(m.columns, columns...)
	m.values = append(m.values, values[:len(columns)]...)
	m.ends = append(m.ends, len(m.columns))
	return int32(len(m.ends) - 1)
}

// Reset empties the matrix and keeps its memory.
func (m *Matrix) Reset() {
	*m = Matrix{ends: m.ends[:0], columns: m.columns[:0], values: m.values[:0]}
}

// Row returns a row's columns and values, which the caller must not change.
func (m *Matrix) Row(row int32) ([]int32, []float32) {
	start := 0
	if row > 0 {
		start = m.ends[row-1]
	}
	return m.columns[start:m.ends[row]], m.values[start:m.ends[row]]
}

// dot keeps four sums, since one would make each addition wait for the last.
func dot(weights []float64, columns []int32, values []float32) float64 {
	var a, b, c, d float64
	for len(columns) >= 4 && len(values) >= 4 {
		a += weights[columns[0]] * float64(values[0])
		b += weights[columns[1]] * float64(values[1])
		c += weights[columns[2]] * float64(values[2])
		d += weights[columns[3]] * float64(values[3])
		columns, values = columns[4:], values[4:]
	}
	for k, column := range columns {
		a += weights[column] * float64(values[k])
	}
	return a + b + c + d
}

func addScaled(weights []float64, scale float64, columns []int32, values []float32) {
	values = values[:len(columns)]
	for k, column := range columns {
		weights[column] += scale * float64(values[k])
	}
}
