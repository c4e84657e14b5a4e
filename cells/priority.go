package cells

import "github.com/weft-hdl/weft/hdl"

// Above marks the positions above the lowest set bit. It is a tree of gates:
// on an FPGA a carry chain would hide the logic from the LUT mapper.
func Above(bits hdl.Signal) hdl.Signal {
	n := bits.Width()
	if n < 2 {
		return hdl.Const(n, 0)
	}
	low, high := bits.Slice(0, n/2), bits.Slice(n/2, n)
	return hdl.Cat(Above(low), Above(high).Or(low.Any().Repeat(high.Width())))
}

// Lowest keeps only the lowest set bit.
func Lowest(bits hdl.Signal) hdl.Signal { return bits.AndNot(Above(bits)) }

// AtMostOne is set unless two or more bits are.
func AtMostOne(bits hdl.Signal) hdl.Signal { return bits.And(Above(bits)).None() }

// Following returns the index after i among n, which wraps to 0.
func Following(i hdl.Signal, n int) hdl.Signal {
	if n == 1<<i.Width() {
		return i.Plus(1)
	}
	return hdl.When(i.Is(n-1).Not(), i.Plus(1))
}

// Outranked marks the positions that would lose to another set bit, when the
// positions in early come first, and within each group the lowest. No position's
// mark depends on its own bit. Early must be a run of the highest positions.
func Outranked(bits, early hdl.Signal) hdl.Signal {
	ahead := bits.And(early)
	return Above(ahead).Or(Above(bits).Or(reversed(Above(reversed(ahead)))).AndNot(early))
}

func reversed(bits hdl.Signal) hdl.Signal {
	return hdl.Vector(bits.Width(), func(i int) hdl.Signal { return bits.Bit(bits.Width() - 1 - i) })
}
