//go:build (unix || windows) && !purego

#include "textflag.h"

// These are toLanes, toPlanes and transposeSquares of transpose.go, four words at
// a time. DI holds the words and CX the side.

// SIDE_MASK sets Y15 to CX low bits in each word.
#define SIDE_MASK \
	MOVQ $-1, AX; \
	BZHIQ CX, AX, AX; \
	VMOVQ AX, X15; \
	VPBROADCASTQ X15, Y15

// SWAP_WITHIN exchanges bits between the words of Y0 that order pairs up. The
// mask covers the upper word of each pair.
#define SWAP_WITHIN(order, half, mask) \
	VPERMQ $order, Y0, Y1; \
	VPSRLQ $half, Y0, Y2; \
	VPXOR Y1, Y2, Y2; \
	VPAND mask, Y2, Y2; \
	VPSLLQ $half, Y2, Y1; \
	VPERMQ $order, Y2, Y2; \
	VPXOR Y1, Y0, Y0; \
	VPXOR Y2, Y0, Y0

// SWAP exchanges bits between the words of two vectors.
#define SWAP(upper, lower, half, mask) \
	VPSRLQ half, upper, Y4; \
	VPXOR lower, Y4, Y4; \
	VPAND mask, Y4, Y4; \
	VPXOR Y4, lower, lower; \
	VPSLLQ half, Y4, Y4; \
	VPXOR Y4, upper, upper

// SWAP_FOUR does two rounds on the vectors Y0 to Y3.
#define SWAP_FOUR(near, nearMask, far, farMask) \
	SWAP(Y0, Y1, $near, nearMask); \
	SWAP(Y2, Y3, $near, nearMask); \
	SWAP(Y0, Y2, $far, farMask); \
	SWAP(Y1, Y3, $far, farMask)

// HALVES loads two words from each of two vectors in memory.
#define HALVES(at, x, y) \
	VMOVDQU (at)(DI)(AX*8), x; \
	VINSERTI128 $1, (at+64)(DI)(AX*8), y, y

// INTERLEAVE ends a transposition of the words in Y4 to Y7, into Y0 to Y3.
#define INTERLEAVE \
	VPUNPCKLQDQ Y5, Y4, Y0; \
	VPUNPCKHQDQ Y5, Y4, Y1; \
	VPUNPCKLQDQ Y7, Y6, Y2; \
	VPUNPCKHQDQ Y7, Y6, Y3

TEXT transposeSquares<>(SB), NOSPLIT, $0
	LEAQ ·lowHalves(SB), R8
	XORQ AX, AX
	CMPQ CX, $16
	JLT small

	// Sixteen words go through four rounds in registers. For the first two they are
	// transposed as words, since a swap within a vector takes twice as long.
	VPBROADCASTQ (R8), Y11
	VPBROADCASTQ 8(R8), Y12
	VPBROADCASTQ 16(R8), Y13
	VPBROADCASTQ 24(R8), Y14
sixteen:
	HALVES(0, X4, Y4)
	HALVES(32, X5, Y5)
	HALVES(16, X6, Y6)
	HALVES(48, X7, Y7)
	INTERLEAVE
	SWAP_FOUR(1, Y11, 2, Y12)
	VPERM2I128 $0x20, Y2, Y0, Y4
	VPERM2I128 $0x20, Y3, Y1, Y5
	VPERM2I128 $0x31, Y2, Y0, Y6
	VPERM2I128 $0x31, Y3, Y1, Y7
	INTERLEAVE
	SWAP_FOUR(4, Y13, 8, Y14)
	VMOVDQU Y0, (DI)(AX*8)
	VMOVDQU Y1, 32(DI)(AX*8)
	VMOVDQU Y2, 64(DI)(AX*8)
	VMOVDQU Y3, 96(DI)(AX*8)
	ADDQ $16, AX
	CMPQ AX, CX
	JLT sixteen
	ADDQ $16, R8
	MOVQ $16, BX
	JMP round

small:
	VMOVQ (R8), X14
	VPERMQ $0x44, Y14, Y14
	VPBROADCASTQ 8(R8), X13
within:
	VMOVDQU (DI)(AX*8), Y0
	SWAP_WITHIN(0xb1, 1, Y14)
	SWAP_WITHIN(0x4e, 2, Y13)
	VMOVDQU Y0, (DI)(AX*8)
	ADDQ $4, AX
	CMPQ AX, CX
	JLT within

	MOVQ $4, BX // half
round:
	CMPQ BX, CX
	JGE done
	VPBROADCASTQ 16(R8), Y14
	VMOVQ BX, X13
	LEAQ (DI)(BX*8), DX
	XORQ AX, AX
pair:
	VMOVDQU (DI)(AX*8), Y0
	VMOVDQU (DX)(AX*8), Y1
	SWAP(Y0, Y1, X13, Y14)
	VMOVDQU Y0, (DI)(AX*8)
	VMOVDQU Y1, (DX)(AX*8)
	LEAQ 4(AX)(BX*1), AX
	ANDNQ AX, BX, AX
	CMPQ AX, CX
	JLT pair
	ADDQ BX, BX
	ADDQ $8, R8
	JMP round
done:
	RET

// func toLanesAVX2(lanes *[64]uint64, side int)
TEXT ·toLanesAVX2(SB), NOSPLIT, $8-16
	MOVQ lanes+0(FP), DI
	MOVQ side+8(FP), CX
	CALL transposeSquares<>(SB)
	CMPQ CX, $64
	JEQ whole
	SIDE_MASK
	VMOVQ CX, X14
	XORQ AX, AX
word:
	VMOVDQU (DI)(AX*8), Y0
	MOVQ AX, BX
lane:
	VPAND Y15, Y0, Y1
	VMOVDQU Y1, (DI)(BX*8)
	VPSRLQ X14, Y0, Y0
	ADDQ CX, BX
	CMPQ BX, $64
	JLT lane
	ADDQ $4, AX
	CMPQ AX, CX
	JLT word
whole:
	VZEROUPPER
	RET

// func toPlanesAVX2(planes, lanes *[64]uint64, side int)
TEXT ·toPlanesAVX2(SB), NOSPLIT, $8-24
	MOVQ planes+0(FP), DI
	MOVQ lanes+8(FP), SI
	MOVQ side+16(FP), CX
	SIDE_MASK
	VMOVQ CX, X14
	XORQ AX, AX
word:
	VPXOR Y0, Y0, Y0
	LEAQ 64(AX), BX
	SUBQ CX, BX
lane:
	VPSLLQ X14, Y0, Y0
	VPAND (SI)(BX*8), Y15, Y1
	VPOR Y1, Y0, Y0
	SUBQ CX, BX
	JGE lane
	VMOVDQU Y0, (DI)(AX*8)
	ADDQ $4, AX
	CMPQ AX, CX
	JLT word
	CALL transposeSquares<>(SB)
	VZEROUPPER
	RET
