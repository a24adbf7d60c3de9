package main

import (
	"math/bits"

	avo "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const wideBytes, narrowBytes = 256, 64

// A row lives in registers.
type row []reg.VecVirtual

func (s isa) row(bytes int) (r row) {
	for range bytes / s.bytes {
		r = append(r, s.zero())
	}
	return r
}

// each pairs the registers with their places in a row in memory.
func (r row) each(m operand.Mem, emit func(operand.Mem, reg.VecVirtual)) {
	for i, v := range r {
		emit(m.Offset(i*int(v.Size())), v)
	}
}

func load(m operand.Mem, v reg.VecVirtual)    { avo.VMOVUPD(m, v) }
func store(m operand.Mem, v reg.VecVirtual)   { avo.VMOVUPD(v, m) }
func greater(m operand.Mem, v reg.VecVirtual) { avo.VMAXPD(m, v, v) }

// gather loops over the rows of the parameter table that the parameter index names.
func gather(rowBytes int, body func(operand.Mem)) {
	table, index, at := base("table"), base("index"), avo.GP64()
	repeat("row", length("index"), func() {
		avo.MOVL(index, at.As32())
		advance(index, 4)
		avo.SHLQ(operand.U8(bits.TrailingZeros(uint(rowBytes))), at)
		avo.ADDQ(table.Base, at)
		body(operand.Mem{Base: at})
	})
}

func (s isa) sum(name, first string, rowBytes int) {
	begin(name+s.name, "func("+first+", index []int32, weight []float64)")
	total, weights, weight := s.row(rowBytes), base("weight"), s.vector()
	gather(rowBytes, func(m operand.Mem) {
		avo.VBROADCASTSD(weights, weight)
		advance(weights, 8)
		total.each(m, func(m operand.Mem, v reg.VecVirtual) { avo.VFMADD231PD(m, weight, v) })
	})
	total.each(pointer("dst"), store)
	finish()
}

func (s isa) max(name string, add bool) {
	begin(name+s.name, "func(dst *[32]float64, table [][32]float64, index []int32)")
	most, dst := s.row(wideBytes), pointer("dst")
	gather(wideBytes, func(m operand.Mem) { most.each(m, greater) })
	if add {
		most.each(dst, func(m operand.Mem, v reg.VecVirtual) { avo.VADDPD(m, v, v) })
	}
	most.each(dst, store)
	finish()
}

func (s isa) raise() {
	begin("raise"+s.name, "func(dst, src [][32]float64)")
	r, dst, src := s.row(wideBytes), base("dst"), base("src")
	repeat("row", length("dst"), func() {
		r.each(dst, load)
		r.each(src, greater)
		r.each(dst, store)
		advance(dst, wideBytes)
		advance(src, wideBytes)
	})
	finish()
}

const tileRows = 4

// strided returns the starts of a tile's rows, which lie a parameter's number of elements apart.
func strided(first operand.Mem, step string, elementBytes uint8) (starts [tileRows]operand.Mem) {
	one, three := integer(step), avo.GP64()
	avo.SHLQ(operand.U8(bits.TrailingZeros8(elementBytes)), one)
	avo.LEAQ(operand.Mem{Base: one, Index: one, Scale: 2}, three)
	return [tileRows]operand.Mem{first, first.Idx(one, 1), first.Idx(one, 2), first.Idx(three, 1)}
}

func mulTile() {
	begin("mulTileAVX2", "func(c []float64, cRow int, a []float64, aRow, aColumn int, b []float64)")
	c, a, b := strided(base("c"), "cRow", 8), strided(base("a"), "aRow", 8), base("b")
	column, depth := integer("aColumn"), length("b")
	avo.SHLQ(operand.U8(3), column)
	avo.SHRQ(operand.U8(3), depth)
	var tile [tileRows]row
	for i := range tile {
		tile[i] = avx2.row(narrowBytes)
		tile[i].each(c[i], load)
	}
	right, left := avx2.row(narrowBytes), avo.YMM()
	repeat("step", depth, func() {
		right.each(b, load)
		for i, sums := range tile {
			avo.VBROADCASTSD(a[i], left)
			for j, sum := range sums {
				avo.VFMADD231PD(right[j], left, sum)
			}
		}
		avo.ADDQ(column, a[0].Base)
		advance(b, narrowBytes)
	})
	for i := range tile {
		tile[i].each(c[i], store)
	}
	finish()
}

const less = operand.U8(1) // a predicate of VCMPPD

func ratio() {
	begin("ratioAVX2", "func(dst, x, a *[32]float64, scale, b, c float64)")
	spread := func(name string) reg.VecVirtual {
		v := avo.YMM()
		avo.VBROADCASTSD(avo.Load(avo.Param(name), avo.XMM()), v)
		return v
	}
	scale, b, c, zero := spread("scale"), spread("b"), spread("c"), avx2.zero()
	dst, x, a := pointer("dst"), pointer("x"), pointer("a")
	for at := 0; at < wideBytes; at += avx2.bytes {
		value, below := avo.YMM(), avo.YMM()
		load(x.Offset(at), value)
		avo.VADDPD(a.Offset(at), b, below)
		avo.VFMADD231PD(value, c, below)
		avo.VMULPD(value, scale, value)
		avo.VDIVPD(below, value, value)
		avo.VCMPPD(less, below, zero, below)
		avo.VANDPD(below, value, value)
		store(dst.Offset(at), value)
	}
	finish()
}

func above() {
	begin("aboveAVX2", "func(x, bar *[32]float64) uint32")
	x, bar, set := pointer("x"), pointer("bar"), avo.GP32()
	avo.XORL(set, set)
	for at := 0; at < wideBytes; at += avx2.bytes {
		v, part := avo.YMM(), avo.GP32()
		load(bar.Offset(at), v)
		avo.VCMPPD(less, x.Offset(at), v, v)
		avo.VMOVMSKPD(v, part)
		avo.SHLL(operand.U8(at/8), part)
		avo.ORL(part, set)
	}
	avo.Store(set, avo.ReturnIndex(0))
	finish()
}
