package table

import (
	"encoding/binary"
	"fmt"
	"math"
	"strings"
)

// AppendNPYHeader starts a NumPy file, version 1.0, of a matrix of float64 that is stored by rows.
func AppendNPYHeader(b []byte, rows, columns int) []byte {
	const magic, alignment = "\x93NUMPY\x01\x00", 64
	header := fmt.Sprintf("{'descr': '<f8', 'fortran_order': False, 'shape': (%d, %d), }", rows, columns)
	header += strings.Repeat(" ", alignment-1-(len(magic)+2+len(header))%alignment) + "\n"
	return append(binary.LittleEndian.AppendUint16(append(b, magic...), uint16(len(header))), header...)
}

// AppendNPYRow appends the next row of such a matrix.
func AppendNPYRow(b []byte, row []float64) []byte {
	for _, x := range row {
		b = binary.LittleEndian.AppendUint64(b, math.Float64bits(x))
	}
	return b
}
