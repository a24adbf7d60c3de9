package spectral

import (
	"context"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"github.com/ontokern/ontokern/internal/lanes"
	"github.com/ontokern/ontokern/internal/parallel"
)

// A Dense is a matrix stored by rows, or a view of one. Copies share their values.
type Dense struct {
	Rows, Columns int
	data          []float64
	rowStep       int
	columnStep    int // 1 unless it is a transposed view
}

// NewDense returns a matrix of zeros.
func NewDense(rows, columns int) Dense { return DenseOf(rows, columns, make([]float64, rows*columns)) }

// DenseOf returns the matrix whose rows follow one another in data.
func DenseOf(rows, columns int, data []float64) Dense {
	return Dense{rows, columns, data[:rows*columns], columns, 1}
}

// Identity returns I.
func Identity(n int) Dense {
	m := NewDense(n, n)
	m.AddDiagonal(1)
	return m
}

// At returns one value.
func (m Dense) At(i, j int) float64 { return m.data[i*m.rowStep+j*m.columnStep] }

// Row returns a row's values, which may be changed. A transposed view has none.
func (m Dense) Row(i int) []float64 {
	if m.columnStep != 1 {
		panic("spectral: row of a transposed view")
	}
	return m.data[min(i*m.rowStep, len(m.data)):][:m.Columns]
}

// T returns the transposed view.
func (m Dense) T() Dense { return Dense{m.Columns, m.Rows, m.data, m.columnStep, m.rowStep} }

// RowRange returns the view of the rows from first up to, but without, end.
func (m Dense) RowRange(first, end int) Dense {
	m.Rows, m.data = end-first, m.data[min(first*m.rowStep, len(m.data)):]
	return m
}

// ColumnRange is RowRange for columns.
func (m Dense) ColumnRange(first, end int) Dense { return m.T().RowRange(first, end).T() }

// Clone returns a copy that is stored by rows.
func (m Dense) Clone() Dense {
	c := NewDense(m.Rows, m.Columns)
	c.Copy(m)
	return c
}

// PickRows returns a copy of some rows, in the given order.
func (m Dense) PickRows(rows []int32) Dense {
	picked := NewDense(len(rows), m.Columns)
	for i, row := range rows {
		copy(picked.Row(i), m.Row(int(row)))
	}
	return picked
}

// Copy sets m to src.
func (m Dense) Copy(src Dense) {
	for i := range m.Rows {
		row := m.Row(i)
		if src.columnStep == 1 {
			copy(row, src.Row(i))
			continue
		}
		for j := range row {
			row[j] = src.At(i, j)
		}
	}
}

// Clear sets m to zero.
func (m Dense) Clear() {
	for i := range m.Rows {
		clear(m.Row(i))
	}
}

// AddDiagonal adds xI.
func (m Dense) AddDiagonal(x float64) {
	for i := range m.Rows {
		m.Row(i)[i] += x
	}
}

// NormaliseRows gives each row but those of zeros the length 1.
func (m Dense) NormaliseRows() {
	for i := range m.Rows {
		if square := floats.Dot(m.Row(i), m.Row(i)); square > 0 {
			floats.Scale(1/math.Sqrt(square), m.Row(i))
		}
	}
}

// CentreColumns subtracts from each column its mean, which is to multiply by J = I − E/n, and returns the means.
func (m Dense) CentreColumns() []float64 {
	mean := make([]float64, m.Columns)
	for i := range m.Rows {
		floats.AddScaled(mean, 1/float64(m.Rows), m.Row(i))
	}
	for i := range m.Rows {
		floats.Sub(m.Row(i), mean)
	}
	return mean
}

func randomise(values []float64, random *rand.Rand) {
	for i := range values {
		values[i] = random.Float64() - 0.5
	}
}

// Product returns AB.
func Product(a, b Dense) Dense {
	c := NewDense(a.Rows, b.Columns)
	c.AddProduct(1, a, b)
	return c
}

// A product is cut so that a panel of B stays in the first-level cache and a block of A in the second.
const (
	panelDepth   = 256
	blockRows    = 128
	parallelWork = 1 << 19 // multiply-adds below which a second core does not pay
)

// AddProduct adds αAB to m, which must not overlap A or B.
func (m Dense) AddProduct(alpha float64, a, b Dense) {
	if a.Columns != b.Rows || m.Rows != a.Rows || m.Columns != b.Columns || m.columnStep != 1 {
		panic("spectral: shapes of a product do not fit")
	}
	if m.Rows*m.Columns*a.Columns < parallelWork {
		m.addProduct(alpha, a, b)
		return
	}
	height := min(blockRows, roundUp((m.Rows+1)/2, lanes.Narrow))
	_ = parallel.For(context.Background(), (m.Rows+height-1)/height, func(block int) {
		first, end := block*height, min((block+1)*height, m.Rows)
		m.RowRange(first, end).addProduct(alpha, a.RowRange(first, end), b)
	})
}

func (m Dense) addProduct(alpha float64, a, b Dense) {
	var buffer [panelDepth * lanes.Narrow]float64
	for k := 0; k < b.Rows; k += panelDepth {
		depth := min(panelDepth, b.Rows-k)
		for j := 0; j < m.Columns; j += lanes.Narrow {
			width := min(lanes.Narrow, m.Columns-j)
			panel := b.panel(buffer[:depth*lanes.Narrow], alpha, k, j, width)
			for i := 0; i < m.Rows; i += lanes.TileRows {
				height := min(lanes.TileRows, m.Rows-i)
				c, left := m.data[i*m.rowStep+j:], a.data[i*a.rowStep+k*a.columnStep:]
				if height == lanes.TileRows && width == lanes.Narrow {
					lanes.MulTile(c, m.rowStep, left, a.rowStep, a.columnStep, panel)
					continue
				}
				for r := range height { // at an edge each row goes through a spare tile
					var tile [lanes.TileRows * lanes.Narrow]float64
					row := c[r*m.rowStep:][:width]
					copy(tile[:], row)
					lanes.MulTile(tile[:], lanes.Narrow, left[r*a.rowStep:], 0, a.columnStep, panel)
					copy(row, tile[:])
				}
			}
		}
	}
}

// panel returns α times the values from (k, j) on, in rows of Narrow, using buffer if they are not stored so.
func (m Dense) panel(buffer []float64, alpha float64, k, j, width int) []float64 {
	if alpha == 1 && m.columnStep == 1 && m.rowStep == lanes.Narrow && width == lanes.Narrow {
		return m.data[k*m.rowStep:][:len(buffer)]
	}
	for r := range len(buffer) / lanes.Narrow {
		from, to := m.data[(k+r)*m.rowStep+j*m.columnStep:], buffer[r*lanes.Narrow:][:width]
		for l := range to {
			to[l] = alpha * from[l*m.columnStep]
		}
	}
	return buffer
}

func roundUp(n, step int) int { return (n + step - 1) / step * step }
