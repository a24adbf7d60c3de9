package main

import (
	avo "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	countSignature = "func(out []float32, outRow int, rows [][2][4]uint32, panels [][2][16]uint32, count int, weights *[3]float32)"
	rowWordBytes   = 2 * tileRows * 4
	panelWordBytes = 2 * 16 * 4
)

// weigh stores (w₀·known + w₁·opposed) + w₂, rounding each step as the portable form does.
func (s isa) weigh(weights operand.Mem, known, opposed reg.VecVirtual, out operand.Mem) {
	w := s.vector()
	for i, count := range []reg.VecVirtual{known, opposed} {
		avo.VCVTDQ2PS(count, count)
		avo.VBROADCASTSS(weights.Offset(4*i), w)
		avo.VMULPS(w, count, count)
	}
	avo.VADDPS(opposed, known, known)
	avo.VBROADCASTSS(weights.Offset(8), w)
	avo.VADDPS(w, known, known)
	avo.VMOVUPS(known, out)
}

// countAVX512 keeps the counts of a whole tile in registers, so a panel is read once for four rows.
func countAVX512() {
	begin("countAVX512", countSignature)
	out, panel, weights := strided(base("out"), "outRow", 4), base("panels"), pointer("weights")
	repeat("panel", integer("count"), func() {
		known, opposed, rows := avx512.row(tileRows*64), avx512.row(tileRows*64), base("rows")
		repeat("word", length("rows"), func() {
			set, sign := avo.ZMM(), avo.ZMM()
			avo.VMOVDQU32(panel, set)
			avo.VMOVDQU32(panel.Offset(64), sign)
			for i := range tileRows {
				both, differ := avo.ZMM(), avo.ZMM()
				avo.VPANDD_BCST(rows.Offset(4*i), set, both)
				avo.VPBROADCASTD(rows.Offset(4*(tileRows+i)), differ)
				avo.VPTERNLOGD(operand.U8(0x28), both, sign, differ) // (differ ⊕ sign) ∧ both
				avo.VPOPCNTD(both, both)
				avo.VPOPCNTD(differ, differ)
				avo.VPADDD(both, known[i], known[i])
				avo.VPADDD(differ, opposed[i], opposed[i])
			}
			advance(rows, rowWordBytes)
			advance(panel, panelWordBytes)
		})
		for i := range tileRows {
			avx512.weigh(weights, known[i], opposed[i], out[i])
		}
		advance(out[0], 64)
	})
	finish()
}

// countAVX2 counts bits by looking up each half of a byte, for one row and panel at a time.
func countAVX2() {
	table := avo.GLOBL("nibbleCounts", avo.RODATA|avo.NOPTR)
	for i, word := range []uint64{0x0302020102010100, 0x0403030203020201, 0x0001_0101_0F0F_0F0F} {
		avo.DATA(8*i, operand.U64(word))
	}
	begin("countAVX2", countSignature)
	counts, low, byteOnes, wordOnes := avo.YMM(), avo.YMM(), avo.YMM(), avo.YMM()
	avo.VBROADCASTI128(table, counts)
	avo.VPBROADCASTB(table.Offset(16), low)
	avo.VPBROADCASTB(table.Offset(20), byteOnes)
	avo.VPBROADCASTW(table.Offset(22), wordOnes)
	addCount := func(v, total reg.VecVirtual) {
		high := avo.YMM()
		avo.VPSRLW(operand.U8(4), v, high)
		for _, half := range []reg.VecVirtual{v, high} {
			avo.VPAND(low, half, half)
			avo.VPSHUFB(half, counts, half)
		}
		avo.VPADDB(high, v, v)
		avo.VPMADDUBSW(byteOnes, v, v)
		avo.VPMADDWD(wordOnes, v, v)
		avo.VPADDD(v, total, total)
	}
	out, first, weights := strided(base("out"), "outRow", 4), base("panels"), pointer("weights")
	panel := operand.Mem{Base: avo.GP64()}
	repeat("panel", integer("count"), func() {
		for i := range tileRows {
			known, opposed, rows := avx2.row(64), avx2.row(64), base("rows")
			avo.MOVQ(first.Base, panel.Base)
			repeat("word"+string(rune('A'+i)), length("rows"), func() {
				set, sign := avo.YMM(), avo.YMM()
				avo.VPBROADCASTD(rows.Offset(4*i), set)
				avo.VPBROADCASTD(rows.Offset(4*(tileRows+i)), sign)
				for half := range known {
					both, differ := avo.YMM(), avo.YMM()
					avo.VPAND(panel.Offset(32*half), set, both)
					avo.VPXOR(panel.Offset(64+32*half), sign, differ)
					avo.VPAND(both, differ, differ)
					addCount(both, known[half])
					addCount(differ, opposed[half])
				}
				advance(rows, rowWordBytes)
				advance(panel, panelWordBytes)
			})
			for half := range known {
				avx2.weigh(weights, known[half], opposed[half], out[i].Offset(32*half))
			}
		}
		avo.MOVQ(panel.Base, first.Base)
		advance(out[0], 64)
	})
	finish()
}
