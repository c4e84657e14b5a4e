package hdl

import (
	"math/big"

	"github.com/weft-hdl/weft/hdl/ir"
)

// Reg is a register holding a bundle. Call Next or NextIf on it exactly once.
type Reg[T any] struct {
	Q T `hdl:",inline"` // the present value
}

// NewReg declares a register that reset clears.
func NewReg[T any](layout T) Reg[T] {
	r := NewDataReg(layout)
	for _, q := range Signals(r.Q) {
		if q.n != nil {
			q.n.value = new(big.Int)
		}
	}
	return r
}

// NewRegInit declares a register that reset sets to a constant.
func NewRegInit[T any](initial T) Reg[T] {
	r := NewDataReg(initial)
	eachPair("NewRegInit", r.Q, initial, func(q, value Signal) {
		if value.n.kind == operator && value.n.op == ir.Const {
			q.n.value = value.n.value
		} else if value.n.kind != mistaken {
			blame(q, value, "NewRegInit: %v is no constant; use Const, BigConst, Ones or Bool", value)
		}
	})
	return r
}

// NewDataReg declares a register without reset, which is smaller. Until its
// first write it holds an unspecified value.
func NewDataReg[T any](layout T) Reg[T] { return Reg[T]{declare(register, layout)} }

// Next sets the value that the register takes at every clock edge.
func (r Reg[T]) Next(value T) { r.next("Next", Signal{}, value) }

// NextIf sets the value that the register takes at edges where the bit enable is set.
func (r Reg[T]) NextIf(enable Signal, value T) { r.next("NextIf", needBit("NextIf", enable), value) }

func (r Reg[T]) next(call string, enable Signal, value T) {
	at := here()
	eachPair(call, r.Q, value, func(q, s Signal) {
		if q.n.kind != register {
			blame(q, s, "%s: %v is no register; make one with NewReg", call, q)
			return
		}
		q.n.drive(call, s, at)
		q.n.enable = enable.n
	})
}

// Mem is a memory of bundles with clocked writes and immediate reads. It has no
// reset: a word that was never written, or is past the end, reads as an
// unspecified value.
type Mem[T any] struct {
	words  *memory `hdl:",inline"`
	layout T       `hdl:"-"`
}

type memory struct {
	width, depth int
	style        ir.MemStyle
	writes       []write
	name         string
	declared     *site
	owner        *scope
	index        int // among the owner's memories, once it is read
}

type write struct{ enable, addr, data *node }

// MaxMemBits is the most bits of one memory.
const MaxMemBits = 1 << 30

// NewMem declares a memory of depth words. Addresses have IndexBits(depth) bits.
func NewMem[T any](layout T, depth int) Mem[T] {
	return Mem[T]{&memory{width: WidthOf(layout), depth: depth, declared: here(), index: -1}, layout}
}

// NewBlockMem is NewMem for a memory meant for block RAM. Each of its reads
// should feed nothing but a register without reset.
func NewBlockMem[T any](layout T, depth int) Mem[T] {
	m := NewMem(layout, depth)
	m.words.style = ir.BlockRAM
	return m
}

// Read returns the word at addr, as it is before the next clock edge.
func (m Mem[T]) Read(addr Signal) T {
	switch {
	case m.words == nil || m.words.depth < 1:
		return spoil(m.layout, "Read: the memory has no words; make it with NewMem and a depth of 1 or more")
	case m.words.width == 0:
		return m.layout
	case m.words.depth > MaxMemBits/m.words.width:
		return spoil(m.layout, "Read: %d words of %d bits are past the limit of 2^30 bits in one memory", m.words.depth, m.words.width)
	}
	word := &node{kind: memoryRead, width: m.words.width, mem: m.words, args: []*node{m.words.address("Read", addr)}}
	return Unpack(m.layout, Signal{word})
}

// Write stores data at addr at edges where the bit enable is set. Of two writes
// to one word, the later call wins.
func (m Mem[T]) Write(enable, addr Signal, data T) {
	if m.words == nil || m.words.width == 0 {
		return
	}
	word := Pack(combine("Write", m.layout, data, func(want, s Signal) Signal {
		if want.Width() != s.Width() {
			return wrong(want.Width(), "Write: %v has %d bits, the memory holds %d", s, s.Width(), want.Width())
		}
		return s
	}))
	m.words.writes = append(m.words.writes, write{needBit("Write", enable).n, m.words.address("Write", addr), word.n})
}

func (m *memory) address(call string, addr Signal) *node {
	if need := IndexBits(m.depth); addr.Width() != need {
		addr = wrong(need, "%s: %v has %d bits, an address of %d words has %d", call, addr, addr.Width(), m.depth, need)
	}
	return addr.Resize(ir.AddrBits(m.depth)).n
}
