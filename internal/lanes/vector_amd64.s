//go:build !purego

#include "textflag.h"

// A wide row lives in Y0 to Y7. EACH applies an operation to each register and its offset in the row.
#define EACH(OP) OP(0, Y0); OP(32, Y1); OP(64, Y2); OP(96, Y3); OP(128, Y4); OP(160, Y5); OP(192, Y6); OP(224, Y7)
#define ZERO(at, y) VXORPD y, y, y
#define FMA(at, y) VFMADD231PD at(AX), Y8, y
#define MAX(at, y) VMAXPD at(AX), y, y
#define LOAD(at, y) VMOVUPD at(DI), y
#define ADD(at, y) VADDPD at(DI), y, y
#define STORE(at, y) VMOVUPD y, at(DI)

// NEXT points AX at the next row of the table in SI that the CX indexes at BX name, or jumps to done.
#define NEXT(shift) \
	DECQ CX;           \
	JS   done;         \
	MOVL (BX), AX;     \
	ADDQ $4, BX;       \
	SHLQ $shift, AX;   \
	ADDQ SI, AX

TEXT ·sumNarrowVector(SB), NOSPLIT, $0-80
	MOVQ dst+0(FP), DI
	MOVQ table_base+8(FP), SI
	MOVQ index_base+32(FP), BX
	MOVQ index_len+40(FP), CX
	MOVQ weight_base+56(FP), DX
	ZERO(0, Y0)
	ZERO(32, Y1)

loop:
	NEXT(6)
	VBROADCASTSD (DX), Y8
	ADDQ         $8, DX
	FMA(0, Y0)
	FMA(32, Y1)
	JMP          loop

done:
	STORE(0, Y0)
	STORE(32, Y1)
	VZEROUPPER
	RET

TEXT ·sumVector(SB), NOSPLIT, $0-80
	MOVQ dst+0(FP), DI
	MOVQ table_base+8(FP), SI
	MOVQ index_base+32(FP), BX
	MOVQ index_len+40(FP), CX
	MOVQ weight_base+56(FP), DX
	EACH(ZERO)

loop:
	NEXT(8)
	VBROADCASTSD (DX), Y8
	ADDQ         $8, DX
	EACH(FMA)
	JMP          loop

done:
	EACH(STORE)
	VZEROUPPER
	RET

TEXT ·maxVector(SB), NOSPLIT, $0-56
	MOVQ dst+0(FP), DI
	MOVQ table_base+8(FP), SI
	MOVQ index_base+32(FP), BX
	MOVQ index_len+40(FP), CX
	EACH(ZERO)

loop:
	NEXT(8)
	EACH(MAX)
	JMP loop

done:
	EACH(STORE)
	VZEROUPPER
	RET

TEXT ·addMaxVector(SB), NOSPLIT, $0-56
	MOVQ dst+0(FP), DI
	MOVQ table_base+8(FP), SI
	MOVQ index_base+32(FP), BX
	MOVQ index_len+40(FP), CX
	EACH(ZERO)

loop:
	NEXT(8)
	EACH(MAX)
	JMP loop

done:
	EACH(ADD)
	EACH(STORE)
	VZEROUPPER
	RET

TEXT ·raiseVector(SB), NOSPLIT, $0-48
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ src_base+24(FP), AX

loop:
	DECQ CX
	JS   done
	EACH(LOAD)
	EACH(MAX)
	EACH(STORE)
	ADDQ $256, DI
	ADDQ $256, AX
	JMP  loop

done:
	VZEROUPPER
	RET

// Each row of the tile takes two registers. TILE applies an operation to each row of C.
#define TILE(OP) OP((DI), 32(DI), Y0, Y1); OP((DI)(R8*1), 32(DI)(R8*1), Y2, Y3); OP((DI)(R8*2), 32(DI)(R8*2), Y4, Y5); OP((DI)(R11*1), 32(DI)(R11*1), Y6, Y7)
#define LOADROW(m0, m1, y0, y1) VMOVUPD m0, y0; VMOVUPD m1, y1
#define STOREROW(m0, m1, y0, y1) VMOVUPD y0, m0; VMOVUPD y1, m1
#define MULROW(m, y0, y1) VBROADCASTSD m, Y10; VFMADD231PD Y8, Y10, y0; VFMADD231PD Y9, Y10, y1

TEXT ·mulTileVector(SB), NOSPLIT, $0-96
	MOVQ c_base+0(FP), DI
	MOVQ cRow+24(FP), R8
	MOVQ a_base+32(FP), SI
	MOVQ aRow+56(FP), R9
	MOVQ aColumn+64(FP), R10
	MOVQ b_base+72(FP), BX
	MOVQ b_len+80(FP), CX
	SHRQ $3, CX
	SHLQ $3, R8
	SHLQ $3, R9
	SHLQ $3, R10
	LEAQ (R8)(R8*2), R11
	LEAQ (R9)(R9*2), R12
	TILE(LOADROW)

loop:
	VMOVUPD (BX), Y8
	VMOVUPD 32(BX), Y9
	MULROW((SI), Y0, Y1)
	MULROW((SI)(R9*1), Y2, Y3)
	MULROW((SI)(R9*2), Y4, Y5)
	MULROW((SI)(R12*1), Y6, Y7)
	ADDQ    R10, SI
	ADDQ    $64, BX
	DECQ    CX
	JG      loop
	TILE(STOREROW)
	VZEROUPPER
	RET

#define RATIO(at, y) \
	VMOVUPD     at(SI), y;        \
	VADDPD      at(AX), Y9, Y12;  \
	VFMADD231PD y, Y10, Y12;      \
	VMULPD      y, Y8, y;         \
	VDIVPD      Y12, y, y;        \
	VCMPPD      $1, Y12, Y11, Y12; \
	VANDPD      Y12, y, y

TEXT ·ratioVector(SB), NOSPLIT, $0-48
	MOVQ         dst+0(FP), DI
	MOVQ         x+8(FP), SI
	MOVQ         a+16(FP), AX
	VBROADCASTSD scale+24(FP), Y8
	VBROADCASTSD b+32(FP), Y9
	VBROADCASTSD c+40(FP), Y10
	ZERO(0, Y11)
	EACH(RATIO)
	EACH(STORE)
	VZEROUPPER
	RET

#define ABOVE(at, y) VCMPPD $1, at(SI), y, y; VMOVMSKPD y, BX; SHLL $(at/8), BX; ORL BX, AX

TEXT ·aboveVector(SB), NOSPLIT, $0-20
	MOVQ x+0(FP), SI
	MOVQ bar+8(FP), DI
	XORL AX, AX
	EACH(LOAD)
	EACH(ABOVE)
	MOVL AX, ret+16(FP)
	VZEROUPPER
	RET
