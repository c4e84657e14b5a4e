package lut

import "math/bits"

// MaxInputs is the size of the largest LUT.
const MaxInputs = 6

// keptCuts is the number of cuts kept for each gate.
const keptCuts = 8

// cut is a set of gates through which all paths to some gate pass.
type cut struct {
	leaves    [MaxInputs]int32 // ascending
	size      int32
	flow      float32 // the LUTs behind it, each shared among its users
	signature uint64  // a bit for each leaf, modulo 64
}

func trivial(at int) cut {
	return cut{leaves: [MaxInputs]int32{int32(at)}, size: 1, signature: 1 << (at & 63)}
}

func (c *cut) inputs() []int32 { return c.leaves[:c.size] }

// merge makes c the union of a and b, unless that has more than k leaves.
func (c *cut) merge(a, b *cut, k int) bool {
	if c.signature = a.signature | b.signature; bits.OnesCount64(c.signature) > k {
		return false
	}
	x, y := a.inputs(), b.inputs()
	for c.size = 0; len(x)+len(y) > 0; c.size++ {
		switch {
		case int(c.size) == k:
			return false
		case len(y) == 0 || len(x) > 0 && x[0] < y[0]:
			c.leaves[c.size], x = x[0], x[1:]
		case len(x) == 0 || y[0] < x[0]:
			c.leaves[c.size], y = y[0], y[1:]
		default:
			c.leaves[c.size], x, y = x[0], x[1:], y[1:]
		}
	}
	return true
}

func (c *cut) within(d *cut) bool {
	if c.size > d.size || c.signature&^d.signature != 0 {
		return false
	}
	rest := c.inputs()
	for _, leaf := range d.inputs() {
		if len(rest) > 0 && rest[0] == leaf {
			rest = rest[1:]
		}
	}
	return len(rest) == 0
}

func (c *cut) betterThan(d *cut) bool {
	const noise = 1e-3
	return c.flow < d.flow-noise || c.flow < d.flow+noise && c.size < d.size
}

// insert adds c to a list of at most keptCuts, best first, in which no cut holds another.
func insert(list []cut, c *cut) []cut {
	if len(list) == keptCuts && !c.betterThan(&list[keptCuts-1]) {
		return list
	}
	for i := range list {
		if list[i].within(c) {
			return list
		}
	}
	kept := list[:0]
	for i := range list {
		if !c.within(&list[i]) {
			kept = append(kept, list[i])
		}
	}
	at := min(len(kept), keptCuts-1)
	kept = append(kept[:at], *c)
	for ; at > 0 && c.betterThan(&kept[at-1]); at-- {
		kept[at], kept[at-1] = kept[at-1], kept[at]
	}
	return kept
}
