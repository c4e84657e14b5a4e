package route

import (
	"math/bits"
	"slices"

	"github.com/weft-hdl/weft/hdl"
)

// A radix gives the range of each digit of an address, the least significant first. Each digit
// has bits of its own, so that no router has to divide.
type radix []int

// binary returns the radix in which an endpoint's address is its number.
func binary(endpoints int) radix { return slices.Repeat(radix{2}, hdl.IndexBits(endpoints)) }

func (r radix) bits() int {
	total := 0
	for _, size := range r {
		total += hdl.IndexBits(size)
	}
	return total
}

// address recodes a number. With digits that range over powers of two, that is mere wiring.
func (r radix) address(number hdl.Signal) hdl.Signal {
	digits := make([]hdl.Signal, len(r))
	for i, size := range r {
		if i == len(r)-1 {
			digits[i] = number.Resize(hdl.IndexBits(size))
		} else {
			number, digits[i] = divide(number, size)
		}
	}
	return hdl.Cat(digits...)
}

func (r radix) digit(address hdl.Signal, i int) hdl.Signal {
	return address.Slice(r[:i].bits(), r[:i+1].bits())
}

// spread returns a bit for each of n VCs, set for the one that the sum of an address's digits
// names. Whichever digits a link's traffic has in common, the others share it out evenly.
func (r radix) spread(address hdl.Signal, n int) hdl.Signal {
	greatest := 0
	for _, size := range r {
		greatest += size - 1
	}
	key := address // where the sum is too small to name every VC
	if greatest >= n-1 {
		key = hdl.Const(hdl.IndexBits(greatest+1), 0)
		if isPowerOfTwo(n) {
			key = key.Resize(hdl.IndexBits(n))
		}
		for i := range r {
			key = key.Add(r.digit(address, i).Resize(key.Width()))
		}
	}
	_, vc := divide(key, n)
	return hdl.Decode(vc, n)
}

// inject is the Inject of an algorithm in which a packet may start on any VC.
func (r radix) inject(vcs int) func(position, address hdl.Signal) hdl.Signal {
	return func(_, address hdl.Signal) hdl.Signal { return r.spread(address, vcs) }
}

func isPowerOfTwo(n int) bool { return n&(n-1) == 0 }

// lutInputs is the widest number for which a table beats arithmetic: a LUT for each bit of the result.
const lutInputs = 6

// divide returns x/k and x%k. Long division brings down as many bits at a time as a LUT takes.
func divide(x hdl.Signal, k int) (quotient, remainder hdl.Signal) {
	width := hdl.IndexBits(k)
	if isPowerOfTwo(k) || x.Width() < width {
		return x.Slice(min(width, x.Width()), x.Width()), x.Resize(width)
	}
	if x.Width() <= lutInputs {
		return lookup(x, func(v int) int { return v / k }), lookup(x, func(v int) int { return v % k }).Resize(width)
	}
	step := max(lutInputs-width, 1)
	high, carried := divide(x.Slice(step, x.Width()), k)
	rest := hdl.Cat(x.Slice(0, step), carried)
	if rest.Width() <= lutInputs {
		quotient, remainder = divide(rest, k)
		return hdl.Cat(quotient.Resize(step), high), remainder
	}
	less := rest.Below(k)
	return hdl.Cat(less.Not(), high), hdl.Mux(less, rest, rest.Plus(-k)).Resize(width)
}

// lookup tabulates a function of a narrow signal.
func lookup(x hdl.Signal, f func(value int) int) hdl.Signal {
	values := hdl.Each(1<<x.Width(), f)
	return hdl.Vector(bits.Len(uint(slices.Max(values))), func(bit int) hdl.Signal {
		return hdl.BigConst(len(values), mask(len(values), func(v int) bool { return values[v]>>bit&1 == 1 })).Index(x)
	})
}
