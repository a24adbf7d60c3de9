//go:build !purego

package lanes

import "golang.org/x/sys/cpu"

var vectors = cpu.X86.HasAVX2 && cpu.X86.HasFMA

//go:noescape
func sumNarrowVector(dst *[Narrow]float64, table []float64, index []int32, weight []float64)

//go:noescape
func sumVector(dst *Row, table []Row, index []int32, weight []float64)

//go:noescape
func maxVector(dst *Row, table []Row, index []int32)

//go:noescape
func addMaxVector(dst *Row, table []Row, index []int32)

//go:noescape
func raiseVector(dst, src []Row)

//go:noescape
func mulTileVector(c []float64, cRow int, a []float64, aRow, aColumn int, b []float64)

//go:noescape
func ratioVector(dst, x, a *Row, scale, b, c float64)

//go:noescape
func aboveVector(x, bar *Row) uint32
