// Command gen writes the vector forms of package lanes. Run it with go generate.
package main

import (
	avo "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// An isa is an instruction set, with the size of its vectors in bytes.
type isa struct {
	name   string
	bytes  int
	vector func() reg.VecVirtual
}

var (
	avx2   = isa{"AVX2", 32, avo.YMM}
	avx512 = isa{"AVX512", 64, avo.ZMM}
)

func main() {
	avo.ConstraintExpr("!purego")
	for _, set := range []isa{avx2, avx512} {
		set.sum("sum", "dst *[32]float64, table [][32]float64", wideBytes)
		set.max("max", false)
		set.max("addMax", true)
		set.raise()
	}
	// These gain nothing from wider vectors: their rows are one cache line, or they are rarely run.
	avx2.sum("sumNarrow", "dst *[8]float64, table []float64", narrowBytes)
	mulTile()
	ratio()
	above()
	scatter()
	descend()
	logistic()
	countAVX2()
	countAVX512()
	avx2.multiply(blockBytes / 4)
	avx512.multiply(blockBytes)
	addScaled()
	dot()
	exp()
	prefetch()
	avo.Generate()
}

func begin(name, signature string) {
	avo.TEXT(name, avo.NOSPLIT, signature)
	avo.Pragma("noescape")
}

func finish() {
	avo.VZEROUPPER()
	avo.RET()
}

func integer(name string) reg.Register { return avo.Load(avo.Param(name), avo.GP64()) }
func pointer(name string) operand.Mem  { return operand.Mem{Base: integer(name)} }
func length(name string) reg.Register  { return avo.Load(avo.Param(name).Len(), avo.GP64()) }
func base(name string) operand.Mem {
	return operand.Mem{Base: avo.Load(avo.Param(name).Base(), avo.GP64())}
}

func advance(m operand.Mem, bytes int) { avo.ADDQ(operand.U32(bytes), m.Base) }

// repeat emits a loop that counts a register down to zero.
func repeat(name string, count reg.Register, body func()) {
	avo.Label(name)
	avo.DECQ(count)
	avo.JS(operand.LabelRef(name + "Done"))
	body()
	avo.JMP(operand.LabelRef(name))
	avo.Label(name + "Done")
}

func (s isa) zero() reg.VecVirtual {
	v := s.vector()
	avo.VXORPD(v, v, v)
	return v
}
