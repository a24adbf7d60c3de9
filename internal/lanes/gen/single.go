package main

import (
	avo "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const blockBytes = 256

// multiply works on a tile whose rows have so many bytes.
func (s isa) multiply(rowBytes int) {
	begin("multiply"+s.name, "func(c, a []float32, aRow, aColumn int, b []float32, width, depth int)")
	a, b, column, width := strided(base("a"), "aRow", 4), base("b"), integer("aColumn"), integer("width")
	avo.SHLQ(operand.U8(2), column)
	avo.SHLQ(operand.U8(2), width)
	var tile [tileRows]row
	for i := range tile {
		tile[i] = s.row(rowBytes)
	}
	right, left, product := s.row(rowBytes), s.vector(), s.vector()
	repeat("step", integer("depth"), func() {
		right.each(b, load)
		for i, sums := range tile {
			avo.VBROADCASTSS(a[i], left)
			for j, sum := range sums {
				avo.VMULPS(right[j], left, product)
				avo.VADDPS(product, sum, sum)
			}
		}
		avo.ADDQ(column, a[0].Base)
		avo.ADDQ(width, b.Base)
	})
	for i, c := range strided(base("c"), "width", 4) {
		tile[i].each(c, store)
	}
	finish()
}

// blocks loops over the blocks of a parameter, and moves some addresses along.
func blocks(name string, body func(), moving ...operand.Mem) {
	count := length(name)
	avo.SHRQ(operand.U8(6), count)
	repeat("block", count, func() {
		body()
		for _, m := range moving {
			advance(m, blockBytes)
		}
	})
}

func addScaled() {
	begin("addScaledAVX2", "func(dst, x []float32, scale float32)")
	dst, x, scale, v := base("dst"), base("x"), avo.YMM(), avo.YMM()
	avo.VBROADCASTSS(avo.Load(avo.Param("scale"), avo.XMM()), scale)
	blocks("dst", func() {
		for at := 0; at < blockBytes; at += avx2.bytes {
			avo.VMULPS(x.Offset(at), scale, v)
			avo.VADDPS(dst.Offset(at), v, v)
			store(dst.Offset(at), v)
		}
	}, dst, x)
	finish()
}

func dot() {
	begin("dotAVX2", "func(sums *[8]float32, x, y []float32)")
	x, y, parts, v := base("x"), base("y"), avx2.row(blockBytes), avo.YMM()
	blocks("x", func() {
		for i, part := range parts {
			load(x.Offset(i*avx2.bytes), v)
			avo.VMULPS(y.Offset(i*avx2.bytes), v, v)
			avo.VADDPS(v, part, part)
		}
	}, x, y)
	for _, part := range parts[1:] {
		avo.VADDPS(part, parts[0], parts[0])
	}
	store(pointer("sums"), parts[0])
	finish()
}

func exp() {
	begin("expAVX2", "func(values []float32, c *[4]float32)")
	values, constants, c, xs := base("values"), pointer("c"), avx2.row(4*avx2.bytes), avx2.row(blockBytes)
	for i, v := range c {
		avo.VBROADCASTSS(constants.Offset(4*i), v)
	}
	blocks("values", func() {
		xs.each(values, func(m operand.Mem, x reg.VecVirtual) {
			avo.VMULPS(m, c[0], x)
			avo.VADDPS(c[1], x, x)
			avo.VMAXPS(c[2], x, x)
			avo.VMINPS(c[3], x, x)
		})
		for range 8 {
			for _, x := range xs {
				avo.VMULPS(x, x, x)
			}
		}
		xs.each(values, store)
	}, values)
	finish()
}
