package router

import (
	"fmt"

	"github.com/weft-hdl/weft/hdl"
)

// lane is an input VC. It routes the flit at the front of its buffer, and wants
// channels for it until Taken says that the crossbar has served it.
type lane struct {
	Place
	Push      hdl.Signal
	In        Header
	WriteSlot hdl.Signal
	Feedback

	Front    Header
	ReadSlot hdl.Signal
	Want     hdl.Signal // a bit for each of the lane's turns
	Channel  channelState
	Offered  hdl.Signal // under multicast, the turns that Taken serves
	Taken    hdl.Signal

	config *Config
	turns  []Turn
	buffer *flitBuffer
	valid  hdl.Reg[hdl.Signal]
	front  hdl.Reg[storedFlit]
	routed hdl.Reg[Choice]
	answer hdl.Reg[Answer]

	lostOnce   hdl.Reg[hdl.Signal] // the front flit has asked for a channel and is still here
	served     hdl.Reg[hdl.Signal] // the turns that have had their copy of the front flit
	discarding hdl.Reg[hdl.Signal]
	owesReply  hdl.Reg[hdl.Signal]

	hasRoute hdl.Assertion
}

// storedFlit is a header with the slot of its body.
type storedFlit struct {
	Header
	Slot hdl.Signal
}

// routedFlit is a flit with the turns that it may take, which are none if there is no flit.
type routedFlit struct {
	storedFlit
	Choice
}

func newLane(c *Config, turns []Turn) *lane {
	bit, n := hdl.Bits(1), len(turns)
	own := Routing{PositionBits: c.PositionBits, Turns: turns}
	return &lane{
		Place: hdl.In(own.place()),
		Push:  hdl.In(bit), In: hdl.In(c.header()), WriteSlot: hdl.Out(c.slot()), Feedback: hdl.Out(c.feedback(1)),
		Front: hdl.Out(c.header()), ReadSlot: hdl.Out(c.slot()), Want: hdl.Out(hdl.Bits(n)),
		Channel: hdl.In(c.channelState(n)),
		Offered: hdl.In(hdl.Bits(n * width(c.Multicast))), Taken: hdl.In(bit),
		config: c, turns: turns, buffer: newFlitBuffer(c), answer: hdl.NewReg(c.feedback(1).Answer),
	}
}

// ModuleName tells the lanes of a router apart, as each has its own routing logic.
func (l *lane) ModuleName() string {
	return fmt.Sprintf("lane_port%d_vc%d", l.turns[0].In.Port, l.turns[0].In.VC)
}

// Build implements hdl.Cell.
func (l *lane) Build() {
	hdl.Drive(l.buffer.Push, l.Push)
	hdl.Drive(l.buffer.In, l.In)
	hdl.Drive(l.WriteSlot, l.buffer.WriteSlot)

	pop := hdl.Wire(hdl.Bits(1)).Named("pop")
	valid, front := l.fetch(pop)
	hdl.Drive(l.Front, front.Header)
	hdl.Drive(l.ReadSlot, front.Slot)
	l.hasRoute = hdl.Assume(valid.Implies(front.Allowed.Any()))

	want, leaves := front.Allowed, l.Taken
	switch c := l.config; {
	case c.Multicast:
		want, leaves = l.copyToAll(front)
	case c.chooses():
		want = hdl.When(valid, l.choose(front, pop))
		if c.Drop {
			want, leaves = l.dropIfBlocked(valid, front, want)
		}
	}
	hdl.Drive(l.Want, want)
	hdl.Drive(pop, leaves)

	l.answer.Next(l.reply(pop, front))
	hdl.Drive(l.Feedback, Feedback{pop, l.answer.Q})
}

// fetch routes the oldest flit and returns it, from a register if the router has one for it.
func (l *lane) fetch(pop hdl.Signal) (hdl.Signal, routedFlit) {
	coming, header := l.buffer.Valid, l.buffer.Out
	next := routedFlit{storedFlit{header, l.buffer.ReadSlot}, hdl.NameAll("route", hdl.When(coming, l.route(header.Address)))}
	if !l.config.Pipelined && !l.config.fallsThrough() {
		hdl.Drive(l.buffer.Pop, pop)
		return coming, next
	}
	l.valid, l.front, l.routed = hdl.NewReg(coming), hdl.NewDataReg(next.storedFlit), hdl.NewReg(next.Choice)
	advance := l.valid.Q.Implies(pop).Named("advance")
	l.valid.NextIf(advance, coming)
	l.front.NextIf(advance, next.storedFlit)
	l.routed.NextIf(advance, next.Choice)
	hdl.Drive(l.buffer.Pop, advance.And(coming))
	return l.valid.Q, routedFlit{l.front.Q, l.routed.Q}
}

// route returns the routing function's choice with a bit for each of the lane's turns.
func (l *lane) route(address hdl.Signal) Choice {
	optional, always := l.Turns.Split(), hdl.Bool(true)
	exists := hdl.Vector(len(l.turns), func(t int) hdl.Signal {
		if !l.turns[t].Optional {
			return always
		}
		bit := optional[0]
		optional = optional[1:]
		return bit
	})
	return mapPresent(l.config.Route(l.Position, address, l.turns[0].In), func(channels hdl.Signal) hdl.Signal {
		return exists.And(hdl.Vector(len(l.turns), func(t int) hdl.Signal {
			return channels.Bit(l.turns[t].Out.Port*l.config.VCs + l.turns[t].Out.VC)
		}))
	})
}
