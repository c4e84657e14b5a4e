package router

import "github.com/weft-hdl/weft/hdl"

// input is a row of the crossbar. It takes a flit from one of the lanes that
// have an offer, and keeps the bodies of all of them in one memory.
type input struct {
	Lane   []inputLane
	In     Body
	Header Header
	Body   Body

	depth   int
	arbiter *vcArbiter
	bodies  *bodyStore[Body]
}

// inputLane is an input's ports for one of its lanes.
type inputLane struct {
	Push, WriteSlot hdl.Signal
	Front           Header
	ReadSlot        hdl.Signal
	Offered, Taken  hdl.Signal
	Outranked       hdl.Signal // by another lane with an offer
}

func newInput(c *Config, lanes int) *input {
	bit := hdl.Bits(1)
	return &input{
		Lane: hdl.Each(lanes, func(int) inputLane {
			return inputLane{
				Push: hdl.In(bit), WriteSlot: hdl.In(c.slot()), Front: hdl.In(c.header()), ReadSlot: hdl.In(c.slot()),
				Offered: hdl.In(bit), Taken: hdl.Out(bit), Outranked: hdl.Out(hdl.Bits(width(lanes > 1))),
			}
		}),
		In: hdl.In(c.body()), Header: hdl.Out(c.header()), Body: hdl.Out(c.body()),
		depth: c.Depth, bodies: newBodyStore(c.body(), lanes*c.Depth, c.storage(lanes*c.Depth)),
	}
}

// connect joins a child input to its lanes and its link.
func (in *input) connect(lanes []*lane, body Body) {
	hdl.Drive(in.In, body)
	for i, l := range lanes {
		hdl.Drive(in.Lane[i].Push, l.Push)
		hdl.Drive(in.Lane[i].WriteSlot, l.WriteSlot)
		hdl.Drive(in.Lane[i].Front, l.Front)
		hdl.Drive(in.Lane[i].ReadSlot, l.ReadSlot)
		hdl.Drive(l.Taken, in.Lane[i].Taken)
	}
}

// Build implements hdl.Cell.
func (in *input) Build() {
	n := len(in.Lane)
	pushes := hdl.Vector(n, func(i int) hdl.Signal { return in.Lane[i].Push })
	taken := hdl.Vector(n, func(i int) hdl.Signal { return in.Lane[i].Offered })
	if n > 1 {
		in.arbiter = newVCArbiter(n)
		outranked := in.arbiter.arbitrate(taken, taken.Any())
		taken = taken.AndNot(outranked)
		for i, l := range in.Lane {
			hdl.Drive(l.Outranked, outranked.Bit(i))
		}
	}
	for i, l := range in.Lane {
		hdl.Drive(l.Taken, taken.Bit(i))
	}
	writer, reader := hdl.Encode(pushes), hdl.Encode(taken).Named("reader")
	from, to := hdl.Select(reader, in.Lane...), hdl.Select(writer, in.Lane...)
	hdl.Drive(in.Header, from.Front)
	in.bodies.connect(pushes.Any(), in.word(writer, to.WriteSlot), in.word(reader, from.ReadSlot), in.In)
	hdl.Drive(in.Body, in.bodies.Out)
}

// word returns where a lane's slot is among those of all the lanes.
func (in *input) word(lane, slot hdl.Signal) hdl.Signal {
	n := len(in.Lane)
	switch {
	case in.depth == 1<<slot.Width():
		return hdl.Cat(slot, lane)
	case n == 1<<lane.Width():
		return hdl.Cat(lane, slot)
	}
	bits := hdl.IndexBits(n * in.depth)
	first := hdl.Select(lane, hdl.Each(n, func(i int) hdl.Signal { return hdl.Const(bits, i*in.depth) })...)
	return first.Add(slot.Resize(bits))
}
