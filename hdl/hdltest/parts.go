package hdltest

import "github.com/weft-hdl/weft/hdl"

// State adds its outputs to the values at once, and returns a function that
// drives the rest from whatever values there are in the end.

func (c *Cell) addRegister() func() {
	width := c.width()
	r := hdl.NewRegInit(hdl.BigConst(width, Value(c.rng, width)))
	value, enable := r.Q, hdl.Wire(hdl.Bits(1))
	if c.rng.IntN(3) == 0 {
		r = hdl.NewDataReg(value)
		written := hdl.NewReg(hdl.Bits(1))
		written.NextIf(enable, hdl.Bool(true))
		value = c.onceSpecified(written.Q, r.Q)
	}
	c.values = append(c.values, value)
	return func() {
		if c.rng.IntN(2) == 0 {
			hdl.Drive(enable, c.pick(1))
			r.NextIf(enable, c.pick(width))
			return
		}
		hdl.Drive(enable, hdl.Bool(true))
		if c.rng.IntN(4) == 0 {
			r.Next(hdl.Cat(value.Slice(1, width), value.Bit(0)))
		} else {
			r.Next(c.pick(width))
		}
	}
}

func (c *Cell) addMemory() func() {
	width, depth := c.width(), []int{1, 2, 3, 4, 8, 14, 30, 70}[c.rng.IntN(8)]
	addrBits := hdl.IndexBits(depth)
	mem, written := hdl.NewMem(hdl.Bits(width), depth), hdl.NewReg(hdl.Bits(depth))
	// Crowded addresses, so that reads meet writes.
	address := func() hdl.Signal {
		return hdl.Mux(c.pick(1), c.pick(addrBits), c.pick(min(addrBits, 2)).Resize(addrBits))
	}
	for range 1 + c.rng.IntN(2) {
		addr := address()
		c.values = append(c.values, c.onceSpecified(written.Q.Index(addr), mem.Read(addr)))
	}
	return func() {
		now := written.Q
		for range 1 + c.rng.IntN(2) {
			enable, addr := c.pick(1), address()
			mem.Write(enable, addr, c.pick(width))
			now = now.Or(hdl.When(enable, hdl.Decode(addr, depth)))
		}
		written.Next(now)
	}
}

func (c *Cell) onceSpecified(specified, value hdl.Signal) hdl.Signal {
	if c.options.Unspecified {
		return value
	}
	return hdl.Mux(specified, value, hdl.Zero(value))
}

// addRow adds equal children, each fed by its parent or by one before it in a
// random order, and so by a combinational path through any number of the others.
func (c *Cell) addRow() {
	count := 1 + c.rng.IntN(3)
	if c.depth == 0 {
		count = 1 + c.rng.IntN(c.options.Copies)
	}
	row := hdl.Replicate(newCell(c.rng.Uint64(), c.options, c.depth+1), count)
	c.children = append(c.children, row...)
	order := c.rng.Perm(count)
	if c.rng.IntN(2) == 0 {
		order = hdl.Each(count, func(i int) int { return i })
	}
	reach := 1 + c.rng.IntN(count)
	shared := hdl.Map(row[0].In, func(in hdl.Signal) hdl.Signal { return c.pick(in.Width()) })
	for i, index := range order {
		for port, in := range row[index].In {
			switch {
			case port == 0 && i >= reach:
				hdl.Drive(in, row[order[i-reach]].Out[0])
			case port == 1:
				hdl.Drive(in, shared[port])
			case port == 2:
				hdl.Drive(in, hdl.BigConst(in.Width(), Value(c.rng, in.Width())))
			default:
				hdl.Drive(in, c.pick(in.Width()))
			}
		}
	}
	for port, sum := range row[0].Out {
		for _, child := range row[1:] {
			sum = sum.Xor(child.Out[port])
		}
		c.values = append(c.values, sum, row[c.rng.IntN(count)].Out[port])
	}
}
