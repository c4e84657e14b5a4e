package router

import (
	"fmt"

	"github.com/weft-hdl/weft/cells"
	"github.com/weft-hdl/weft/hdl"
)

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
	Passed          hdl.Signal // over: it would lose to another lane
}

func newInput(c *Config, lanes int) *input {
	bit := hdl.Bits(1)
	return &input{
		Lane: hdl.Each(lanes, func(int) inputLane {
			return inputLane{
				Push: hdl.In(bit), WriteSlot: hdl.In(c.slot()), Front: hdl.In(c.header()), ReadSlot: hdl.In(c.slot()),
				Offered: hdl.In(bit), Taken: hdl.Out(bit), Passed: hdl.Out(hdl.Bits(width(lanes > 1))),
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
		passed := in.arbiter.arbitrate(taken, taken.Any())
		taken = taken.AndNot(passed)
		for i, l := range in.Lane {
			hdl.Drive(l.Passed, passed.Bit(i))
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

// output is a column of the crossbar. It chooses among the channels of its port,
// and passes on the header of the selected input, and a cycle later its body.
type output struct {
	Request, Chosen hdl.Signal // a bit for each channel
	Sent            hdl.Signal
	From            []outputSource
	Header          Header
	Body            Body

	config  *Config
	arbiter *vcArbiter
	bodies  *cells.Selector[Body]
}

// outputSource is an output's ports for one of the inputs that feed it.
type outputSource struct {
	Select hdl.Signal
	Header
	Body
}

type outputShape struct{ channels, sources int }

func newOutput(c *Config, shape outputShape) *output {
	bit, channels, sources := hdl.Bits(1), shape.channels, shape.sources
	return &output{
		Request: hdl.In(hdl.Bits(channels)), Chosen: hdl.Out(hdl.Bits(channels)), Sent: hdl.In(bit),
		From:   hdl.Each(sources, func(int) outputSource { return hdl.In(outputSource{bit, c.header(), c.body()}) }),
		Header: hdl.Out(c.header()), Body: hdl.Out(c.body()),
		config: c, bodies: cells.NewSelector(c.body(), sources, c.LUT4),
	}
}

// ModuleName tells the outputs of a router apart.
func (out *output) ModuleName() string { return fmt.Sprintf("output_%dto1", len(out.From)) }

// Build implements hdl.Cell.
func (out *output) Build() {
	chosen := out.Request
	if n := chosen.Width(); n > 1 {
		out.arbiter = newVCArbiter(n)
		moves := out.Sent
		if out.config.VCs == 2 {
			// Of two lanes, the one that lost its input wins it next time, so there is no need to wait for Sent.
			moves = out.Request.Any()
		}
		chosen = chosen.AndNot(out.arbiter.arbitrate(out.Request, moves))
	}
	hdl.Drive(out.Chosen, chosen)

	n := len(out.From)
	source := hdl.Vector(n, func(i int) hdl.Signal { return out.From[i].Select })
	headers := hdl.Each(n, func(i int) Header { return out.From[i].Header })
	if n > 2 && !out.config.encodes(n) {
		hdl.Drive(out.Header, hdl.Pick(source, headers...))
	} else {
		hdl.Drive(out.Header, hdl.Select(hdl.Encode(source), headers...))
	}
	hdl.Drive(out.Body, out.bodies.Choose(hdl.Encode(source), hdl.Each(n, func(i int) Body { return out.From[i].Body })))
}

// vcArbiter shares a port among its VCs, flit by flit and round robin. It names
// the losers and not the winner, which takes a level of logic less. Move, which
// needs a request, passes the priority on from the winner.
type vcArbiter struct {
	Request, Move, Outranked hdl.Signal

	after hdl.Reg[hdl.Signal] // which of VCs 1 and up are above the last winner
}

func newVCArbiter(n int) *vcArbiter {
	each := hdl.Bits(n)
	return &vcArbiter{Request: hdl.In(each), Move: hdl.In(hdl.Bits(1)), Outranked: hdl.Out(each), after: hdl.NewReg(hdl.Bits(n - 1))}
}

func (a *vcArbiter) arbitrate(request, move hdl.Signal) hdl.Signal {
	hdl.Drive(a.Request, request)
	hdl.Drive(a.Move, move)
	return a.Outranked
}

// Build implements hdl.Cell.
func (a *vcArbiter) Build() {
	outranked := cells.Outranked(a.Request, hdl.Cat(hdl.Bool(false), a.after.Q))
	after := cells.Above(a.Request.AndNot(outranked)).Slice(1, outranked.Width())
	a.after.Next(hdl.When(a.Move, after).Or(hdl.When(a.Move.Not(), a.after.Q)))
	hdl.Drive(a.Outranked, outranked)
}
