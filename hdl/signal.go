package hdl

import (
	"math/big"
	"math/bits"

	"github.com/weft-hdl/weft/hdl/ir"
)

// Signal is an unsigned value of a fixed width. The zero Signal has no bits.
type Signal struct{ n *node }

// kind tells the things a signal can be apart.
type kind uint8

const (
	operator kind = iota // or a constant
	layoutOnly
	input
	output
	wire
	register
	memoryRead
	mistaken // the result of a call that was wrong
)

// node is a vertex of the expression graph. Building one touches no shared
// state, so designs can be built concurrently.
type node struct {
	kind  kind
	op    ir.Op
	width int
	low   int // of a slice
	args  []*node
	value *big.Int // of a constant, or of a register after reset
	name  string
	mem   *memory

	declared *site
	driver   *node
	enable   *node // of a register
	driven   *site
	mistakes []mistake

	original Cell   // of a port: the cell that its own cell replicates
	owner    *scope // set by Elaborate
	port     int    // index among the owner's ports
}

// Width returns the number of bits.
func (s Signal) Width() int {
	if s.n == nil {
		return 0
	}
	return s.n.width
}

// Named returns the same value under a name for the Verilog and the waveforms.
func (s Signal) Named(name string) Signal {
	if s.n == nil {
		return s
	}
	if err := ir.CheckSpelling(name); err != nil {
		return wrong(s.Width(), "Named: %v", err)
	}
	switch s.n.kind {
	case wire, register:
		if s.n.name == "" {
			s.n.name = name
		}
		return s
	default:
		return Signal{&node{kind: wire, width: s.n.width, name: name, driver: s.n}}
	}
}

// MaxWidth is the most bits of one signal.
const MaxWidth = 1 << 24

func badWidth(call string, width int) Signal {
	return wrong(1, "%s: a width of %d is out of range; a signal has 0 to %d bits", call, width, MaxWidth)
}

// Bits returns the layout of a signal of that width.
func Bits(width int) Signal {
	switch {
	case width < 0 || width > MaxWidth:
		return badWidth("Bits", width)
	case width == 0:
		return Signal{}
	}
	return Signal{&node{kind: layoutOnly, width: width}}
}

// IndexBits returns the width that tells n things apart, which is 0 for one thing.
func IndexBits(n int) int { return bits.Len(uint(max(n, 1) - 1)) }

// Const returns a constant, which must fit the width.
func Const(width, value int) Signal { return BigConst(width, big.NewInt(int64(value))) }

// BigConst is Const for values of any size.
func BigConst(width int, value *big.Int) Signal {
	switch {
	case width < 0 || width > MaxWidth:
		return badWidth("Const", width)
	case value == nil:
		return wrong(width, "BigConst: the value is nil")
	case value.Sign() < 0:
		return wrong(width, "Const: %v is negative, and signals are unsigned; use Neg, or Plus to subtract", value)
	case value.BitLen() > width:
		return wrong(width, "Const: %v does not fit %d bits", value, width)
	case width == 0:
		return Signal{}
	}
	return Signal{&node{op: ir.Const, width: width, value: new(big.Int).Set(value)}}
}

// Ones returns a constant with every bit set.
func Ones(width int) Signal { return BigConst(width, ir.Ones(min(max(width, 0), MaxWidth))) }

// Bool returns a one-bit constant.
func Bool(b bool) Signal {
	if b {
		return Const(1, 1)
	}
	return Const(1, 0)
}

// apply makes an operator node of arguments that are known to fit.
func apply(op ir.Op, width int, args ...Signal) Signal {
	if width == 0 {
		return Signal{}
	} else if width > MaxWidth {
		return badWidth(op.String(), width)
	}
	n := &node{op: op, width: width, args: make([]*node, len(args))}
	for i, arg := range args {
		n.args[i] = arg.n
	}
	return Signal{n}
}
