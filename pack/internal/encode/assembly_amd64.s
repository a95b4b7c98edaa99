#include "textflag.h"

#define EACH_ROW(DO) \
	DO(0, Z16); DO(1, Z17); DO(2, Z18); DO(3, Z19); DO(4, Z20); DO(5, Z21); DO(6, Z22); DO(7, Z23); \
	DO(8, Z24); DO(9, Z25); DO(10, Z26); DO(11, Z27); DO(12, Z28); DO(13, Z29); DO(14, Z30); DO(15, Z31)
#define CLEAR(row, sum) VPXORD sum, sum, sum
#define ADD(row, sum) VPDPBUSD.BCST (4*row)(DX), Z0, sum
#define STORE(row, sum) VCVTDQ2PS sum, sum; VMOVUPS sum, (64*row)(DI)

// func productVNNI(out *float32, quads *int32, tile *byte, steps int)
TEXT ·productVNNI(SB), NOSPLIT, $0-32
	MOVQ out+0(FP), DI
	MOVQ quads+8(FP), SI
	MOVQ tile+16(FP), DX
	MOVQ steps+24(FP), CX
	EACH_ROW(CLEAR)

step:
	VMOVDQU32  (SI), Z0
	PREFETCHT0 1024(DX)
	EACH_ROW(ADD)
	ADDQ       $64, SI
	ADDQ       $64, DX
	DECQ       CX
	JNZ        step
	EACH_ROW(STORE)
	VZEROUPPER
	RET

// AVX2 has registers for four rows at a time, each in two halves. The weights
// are too small for VPMADDUBSW to saturate.
#define FOUR_ROWS(DO) DO(0, Y0, Y1); DO(1, Y2, Y3); DO(2, Y4, Y5); DO(3, Y6, Y7)
#define CLEAR_HALVES(row, low, high) VPXOR low, low, low; VPXOR high, high, high
#define ADD_HALF(bytes, sum) VPMADDUBSW Y10, bytes, Y11; VPMADDWD Y12, Y11, Y11; VPADDD Y11, sum, sum
#define ADD_HALVES(row, low, high) VPBROADCASTD (4*row)(DX)(AX*1), Y10; ADD_HALF(Y8, low); ADD_HALF(Y9, high)
#define STORE_HALVES(row, low, high) \
	VCVTDQ2PS low, low; VMOVUPS low, (64*row)(DI); VCVTDQ2PS high, high; VMOVUPS high, (64*row+32)(DI)

// func productAVX2(out *float32, quads *int32, tile *byte, steps int)
TEXT ·productAVX2(SB), NOSPLIT, $0-32
	MOVQ     out+0(FP), DI
	MOVQ     quads+8(FP), SI
	MOVQ     tile+16(FP), DX
	MOVQ     steps+24(FP), CX
	SHLQ     $6, CX
	VPCMPEQW Y12, Y12, Y12
	VPSRLW   $15, Y12, Y12
	MOVQ     $4, BX

rows:
	FOUR_ROWS(CLEAR_HALVES)
	XORQ AX, AX

step:
	VMOVDQU (SI)(AX*1), Y8
	VMOVDQU 32(SI)(AX*1), Y9
	FOUR_ROWS(ADD_HALVES)
	ADDQ    $64, AX
	CMPQ    AX, CX
	JB      step
	FOUR_ROWS(STORE_HALVES)
	ADDQ    $256, DI
	ADDQ    $16, DX
	DECQ    BX
	JNZ     rows
	VZEROUPPER
	RET

// A product is rounded before it is added, as in mix.
#define EIGHT_ROWS(DO, a, b, c, d, e, f, g, h) DO(0, a); DO(1, b); DO(2, c); DO(3, d); DO(4, e); DO(5, f); DO(6, g); DO(7, h)
#define ZMM_ROWS(DO) EIGHT_ROWS(DO, Z0, Z1, Z2, Z3, Z4, Z5, Z6, Z7)
#define YMM_ROWS(DO) EIGHT_ROWS(DO, Y0, Y1, Y2, Y3, Y4, Y5, Y6, Y7)
#define ZERO(row, sum) VXORPS sum, sum, sum
#define MIX_WHOLE(row, sum) VMULPS.BCST (4*row)(DX), Z8, Z9; VADDPS Z9, sum, sum
#define MIX_HALF(row, sum) VBROADCASTSS (4*row)(DX), Y9; VMULPS Y9, Y8, Y9; VADDPS Y9, sum, sum
#define PUT(row, sum) VMOVUPS sum, (64*row)(DI)
#define NEXT_STEP ADDQ $64, SI; LEAQ (DX)(BX*4), DX; DECQ CX

// func mixAVX512(out, x, weights *float32, steps, stride int)
TEXT ·mixAVX512(SB), NOSPLIT, $0-40
	MOVQ out+0(FP), DI
	MOVQ x+8(FP), SI
	MOVQ weights+16(FP), DX
	MOVQ steps+24(FP), CX
	MOVQ stride+32(FP), BX
	ZMM_ROWS(ZERO)

step:
	VMOVUPS (SI), Z8
	ZMM_ROWS(MIX_WHOLE)
	NEXT_STEP
	JNZ     step
	ZMM_ROWS(PUT)
	VZEROUPPER
	RET

// func mixAVX2(out, x, weights *float32, steps, stride int)
TEXT ·mixAVX2(SB), NOSPLIT, $0-40
	MOVQ out+0(FP), DI
	XORQ AX, AX

half:
	MOVQ x+8(FP), SI
	MOVQ weights+16(FP), DX
	MOVQ steps+24(FP), CX
	MOVQ stride+32(FP), BX
	YMM_ROWS(ZERO)

step:
	VMOVUPS (SI)(AX*1), Y8
	YMM_ROWS(MIX_HALF)
	NEXT_STEP
	JNZ     step
	YMM_ROWS(PUT)
	ADDQ    $32, DI
	XORQ    $32, AX
	JNZ     half
	VZEROUPPER
	RET
