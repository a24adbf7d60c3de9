package main

import (
	avo "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const octetBytes = 32

func broadcast(name string) reg.VecVirtual {
	v := avo.YMM()
	avo.VBROADCASTSS(avo.Load(avo.Param(name), avo.XMM()), v)
	return v
}

func scatter() {
	begin("scatterAVX2", "func(table [][8]float32, index []int32, rows [][8]float32, scale float32)")
	rows, scale, x := base("rows"), broadcast("scale"), avo.YMM()
	gather(octetBytes, func(m operand.Mem) {
		avo.VMULPS(rows, scale, x)
		avo.VADDPS(m, x, x)
		avo.VMOVUPS(x, m)
		advance(rows, octetBytes)
	})
	finish()
}

func descend() {
	begin("descendAVX2", "func(weights [][8]float32, paces [][2][8]float32, table [][8]float32, index []int32, scale float32)")
	weights, paces, scale, g, x := base("weights"), base("paces"), broadcast("scale"), avo.YMM(), avo.YMM()
	gather(octetBytes, func(m operand.Mem) {
		avo.VMULPS(m, scale, g)
		avo.VMULPS(g, g, x)
		avo.VADDPS(paces.Offset(octetBytes), x, x)
		avo.VMOVUPS(x, paces.Offset(octetBytes))
		avo.VSQRTPS(x, x)
		avo.VMULPS(paces, g, g)
		avo.VDIVPS(x, g, g)
		avo.VMOVUPS(weights, x)
		avo.VSUBPS(g, x, x)
		avo.VMOVUPS(x, weights)
		advance(weights, octetBytes)
		advance(paces, 2*octetBytes)
	})
	finish()
}

func logistic() {
	begin("logisticAVX2", "func(values [][8]float32, c *[4]float32)")
	values, constants, x := base("values"), pointer("c"), avo.YMM()
	var c [4]reg.VecVirtual
	for i := range c {
		c[i] = avo.YMM()
		avo.VBROADCASTSS(constants.Offset(4*i), c[i])
	}
	repeat("value", length("values"), func() {
		avo.VMULPS(values, c[0], x)
		avo.VADDPS(c[1], x, x)
		avo.VMAXPS(c[2], x, x)
		avo.VMINPS(c[3], x, x)
		for range 6 {
			avo.VMULPS(x, x, x)
		}
		avo.VADDPS(c[1], x, x)
		avo.VDIVPS(x, c[1], x)
		avo.VMOVUPS(x, values)
		advance(values, octetBytes)
	})
	finish()
}
