//go:build amd64 && (unix || windows) && !purego

package plane

import "encoding/binary"

// reg is a general or vector register; the instruction says which.
type reg uint8

// The general registers with a purpose. Go keeps nothing in any across a call.
const (
	result     reg = 0 // RAX
	roundsLeft reg = 1 // RCX
	cursor     reg = 2 // RDX, which a loop moves along a row of planes
	scratch    reg = 3 // RBX
	blocksLeft reg = 5 // RBP
	blockBase  reg = 6 // RSI
	memBase    reg = 7 // RDI
)

const (
	vectorRegs  = 16
	wordBytes   = 8
	vectorBytes = MaxStride * wordBytes
)

// The registers that gates may use. Planes of one word go in the general ones: a
// vector operand would span two, and wait for the stores to both.
var (
	vectorFile  = []reg{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}
	generalFile = []reg{result, roundsLeft, scratch, 8, 9, 10, 11, 12, 13, 14, 15}
)

// operand is a register, memory at a register plus an offset, or a constant.
type operand struct {
	form   operandForm
	reg    reg
	offset int
	value  uint64
}

type operandForm uint8

const (
	inRegister operandForm = iota
	inMemory
	inPool // a 64-bit constant, kept behind the code
)

func direct(r reg) operand               { return operand{reg: r} }
func indirect(r reg, offset int) operand { return operand{form: inMemory, reg: r, offset: offset} }
func constant(value uint64) operand      { return operand{form: inPool, value: value} }

// vexOp is an instruction in the VEX encoding.
type vexOp struct{ prefix, table, wide, code byte }

var (
	vand        = vexOp{1, 1, 0, 0xdb}
	vandn       = vexOp{1, 1, 0, 0xdf} // inverts its register operand
	vor         = vexOp{1, 1, 0, 0xeb}
	vxor        = vexOp{1, 1, 0, 0xef}
	vgreater    = vexOp{1, 2, 0, 0x37} // of signed words
	vshiftWords = vexOp{1, 1, 0, 0x73}
	andNot      = vexOp{0, 2, 1, 0xf2} // inverts its register operand too
	extractBits = vexOp{2, 2, 1, 0xf5} // PEXT
	depositBits = vexOp{3, 2, 1, 0xf5} // PDEP
	rotateRight = vexOp{3, 3, 1, 0xf0} // RORX
)

// Loads, stores, and loads that fill a whole vector with copies, by size in bytes.
var (
	vloads   = map[int]vexOp{8: {2, 1, 0, 0x7e}, 16: {0, 1, 0, 0x10}, 32: {0, 1, 0, 0x10}}
	vstores  = map[int]vexOp{8: {1, 1, 0, 0xd6}, 16: {0, 1, 0, 0x11}, 32: {0, 1, 0, 0x11}}
	vrepeats = map[int]vexOp{8: {1, 2, 0, 0x59}, 16: {1, 2, 0, 0x5a}, 32: {0, 1, 0, 0x10}}
)

// Opcodes of 64-bit instructions between a register and an operand.
const (
	or64    = 0x0b
	and64   = 0x23
	xor64   = 0x33
	store64 = 0x89
	load64  = 0x8b
	lea64   = 0x8d
)

// assembler encodes the few x86-64 instructions that the steps need.
type assembler struct {
	code       []byte
	planeBytes int
	pool       []poolUse
}

type poolUse struct {
	end   int // of the instruction, whose last four bytes lead to the value
	value uint64
}

// vex emits dst = op(src, rm) on vectors of that many bytes, or on general
// registers if 0. Instructions with one source take 0 for src.
func (a *assembler) vex(op vexOp, bytes int, dst, src reg, rm operand) {
	tail := byte(^src&15)<<3 | byte(bytes/32)<<2 | op.prefix
	highDst := byte(^dst&8) << 4
	if op.table == 1 && op.wide == 0 && rm.reg < 8 {
		a.code = append(a.code, 0xc5, highDst|tail, op.code)
	} else {
		a.code = append(a.code, 0xc4, highDst|0x40|byte(^rm.reg&8)<<2|op.table, op.wide<<7|tail, op.code)
	}
	a.operands(dst, rm)
}

func (a *assembler) vload(bytes int, dst reg, src operand) { a.vex(vloads[bytes], bytes, dst, 0, src) }
func (a *assembler) vstore(bytes int, dst operand, src reg) {
	a.vex(vstores[bytes], bytes, src, 0, dst)
}

func (a *assembler) fetch(bytes int, dst reg, src operand) {
	if bytes == wordBytes {
		a.op64(load64, dst, src)
	} else {
		a.vload(bytes, dst, src)
	}
}

func (a *assembler) store(bytes int, dst operand, src reg) {
	if bytes == wordBytes {
		a.op64(store64, src, dst)
	} else {
		a.vstore(bytes, dst, src)
	}
}

var (
	vectorOps  = [...]vexOp{And: vand, AndNot: vandn, Or: vor, Xor: vxor}
	generalOps = [...]byte{And: and64, Or: or64, Xor: xor64}
)

// gate sets dst to op of rm and src, in that order.
func (a *assembler) gate(op Op, bytes int, dst, src reg, rm operand) {
	switch {
	case bytes > wordBytes:
		a.vex(vectorOps[op], bytes, dst, src, rm)
	case op == AndNot:
		a.vex(andNot, 0, dst, src, rm)
	case rm == direct(dst):
		a.op64(generalOps[op], dst, direct(src))
	default:
		if dst != src {
			a.op64(load64, dst, direct(src))
		}
		a.op64(generalOps[op], dst, rm)
	}
}

// vrepeat fills a whole vector with copies of a plane.
func (a *assembler) vrepeat(dst reg, src operand) {
	a.vex(vrepeats[a.planeBytes], vectorBytes, dst, 0, src)
}

// vshift shifts each word of r to the left, or by a negative distance to the right.
func (a *assembler) vshift(bytes int, r reg, left int) {
	const toLeft, toRight reg = 6, 2 // these complete the opcode
	if left == 0 {
		return
	}
	way := toLeft
	if left < 0 {
		way = toRight
	}
	a.vex(vshiftWords, bytes, way, r, direct(r))
	a.code = append(a.code, byte(max(left, -left)))
}

func (a *assembler) op64(code byte, r reg, rm operand) {
	a.code = append(a.code, 0x48|byte(r&8)>>1|byte(rm.reg&8)>>3, code)
	a.operands(r, rm)
}

func (a *assembler) operands(r reg, rm operand) {
	fields := byte(r&7)<<3 | byte(rm.reg&7)
	switch {
	case rm.form == inRegister:
		a.code = append(a.code, 0xc0|fields)
	case rm.form == inPool:
		a.code = append(a.code, fields|5, 0, 0, 0, 0)
		a.pool = append(a.pool, poolUse{len(a.code), rm.value})
	case rm.offset == int(int8(rm.offset)):
		a.code = append(a.code, 0x40|fields, byte(rm.offset))
	default:
		a.code = append(a.code, 0x80|fields)
		a.int32(rm.offset)
	}
}

func (a *assembler) int32(v int) { a.code = binary.LittleEndian.AppendUint32(a.code, uint32(v)) }

func (a *assembler) rotateLeft(dst reg, src operand, distance int) {
	a.vex(rotateRight, 0, dst, 0, src)
	a.code = append(a.code, byte(-distance&63))
}

// spreadSign copies the top bit of r to all others.
func (a *assembler) spreadSign(r reg) {
	a.op64(0xc1, 7, direct(r))
	a.code = append(a.code, 63)
}

// repeat runs body count times, with pointer going from start in steps of stride bytes.
func (a *assembler) repeat(counter, pointer reg, start operand, count, stride int, body func()) {
	a.op64(lea64, pointer, start)
	if count == 1 {
		body()
		return
	}
	a.op64(0xc7, 0, direct(counter)) // MOV
	a.int32(count)
	top := len(a.code)
	body()
	a.op64(lea64, pointer, indirect(pointer, stride))
	a.op64(0xff, 1, direct(counter))    // DEC
	a.code = append(a.code, 0x0f, 0x85) // JNZ
	a.int32(top - len(a.code) - 4)
}

func (a *assembler) eachBlock(b Blocks, body func()) {
	a.repeat(blocksLeft, blockBase, indirect(memBase, b.Base*8), b.Count, b.Size*8, body)
}

// alongPlanes runs body for each vector in that many planes, with cursor going
// from start. Narrower vectors take what is left at the end.
func (a *assembler) alongPlanes(start operand, planes int, body func(bytes int)) {
	for left, bytes := planes*a.planeBytes, vectorBytes; left > 0; bytes /= 2 {
		if count := left / bytes; count > 0 {
			a.repeat(roundsLeft, cursor, start, count, bytes, func() { body(bytes) })
			left, start.offset = left-count*bytes, start.offset+count*bytes
		}
	}
}

// plane returns the operand for a location, with base at the start of its block.
func (a *assembler) plane(base reg, l Loc) operand {
	if l < 0 {
		return indirect(memBase, int(^l)*a.planeBytes)
	}
	return indirect(base, int(l)*a.planeBytes)
}

// finish returns the function, followed by its constants.
func (a *assembler) finish() []byte {
	const ret, cacheLine = 0xc3, 64
	a.code = append(a.code, ret)
	a.code = append(a.code, make([]byte, -len(a.code)&(cacheLine-1))...)
	placed := map[uint64]int{}
	for _, use := range a.pool {
		if _, ok := placed[use.value]; !ok {
			placed[use.value] = len(a.code)
			a.code = binary.LittleEndian.AppendUint64(a.code, use.value)
		}
		binary.LittleEndian.PutUint32(a.code[use.end-4:], uint32(placed[use.value]-use.end))
	}
	return a.code
}
