//go:build (unix || windows) && !purego

#include "textflag.h"

// func call(entry uintptr, mem *uint64)
TEXT ·call(SB), NOSPLIT, $8-16
	MOVQ entry+0(FP), AX
	MOVQ mem+8(FP), DI
	CALL AX
	VZEROUPPER
	RET
