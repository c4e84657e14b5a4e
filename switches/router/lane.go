package router

import (
	"github.com/weft-hdl/weft/cells"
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
	Channel  []channelState
	Offered  hdl.Signal // under multicast, the turns that Taken serves
	Taken    hdl.Signal

	config *Config
	turns  []Turn
	buffer *flitBuffer
	valid  hdl.Reg[hdl.Signal]
	routed hdl.Reg[routedFlit]
	back   hdl.Reg[Feedback]

	served     hdl.Reg[hdl.Signal] // the turns that have had their copy of the front flit
	discarding hdl.Reg[hdl.Signal]
	owesReply  hdl.Reg[hdl.Signal]

	hasRoute hdl.Assertion
}

// channelState is what a lane knows of the channel at the end of one of its turns.
type channelState struct {
	Free       hdl.Signal // a packet can start on it now
	Held       hdl.Signal // by this lane's packet
	Unanswered hdl.Signal // it took a marked flit of this lane, and has had no reply
	Refused    hdl.Signal // its reply to this lane is a refusal
}

// routedFlit is a header with the turns that it may take.
type routedFlit struct {
	Header
	Slot hdl.Signal
	Choice
}

// chooses reports whether a packet's way depends on which channels are free.
func (c *Config) chooses() bool { return c.Adaptive || c.Drop || c.Detour }

func (c *Config) channelState() channelState {
	choice := hdl.Bits(width(c.chooses()))
	return channelState{choice, choice, hdl.Bits(width(c.replies())), hdl.Bits(width(c.Drop))}
}

func newLane(c *Config, turns []Turn) *lane {
	bit, n := hdl.Bits(1), len(turns)
	own := Routing{PositionBits: c.PositionBits, Turns: turns}
	return &lane{
		Place: hdl.In(own.place()),
		Push:  hdl.In(bit), In: hdl.In(c.header()), WriteSlot: hdl.Out(c.slot()), Feedback: hdl.Out(c.feedback(1)),
		Front: hdl.Out(c.header()), ReadSlot: hdl.Out(c.slot()), Want: hdl.Out(hdl.Bits(n)),
		Channel: hdl.Each(n, func(int) channelState { return hdl.In(c.channelState()) }),
		Offered: hdl.In(hdl.Bits(n * width(c.Multicast))), Taken: hdl.In(bit),
		config: c, turns: turns, buffer: newFlitBuffer(c), back: hdl.NewReg(c.feedback(1)),
	}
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
		want = l.choose(front)
		if c.Drop {
			want, leaves = l.dropIfBlocked(valid, front, want)
		}
	}
	hdl.Drive(l.Want, hdl.When(valid, want))
	hdl.Drive(pop, leaves)

	reply, refused := l.answer(pop, front)
	l.back.Next(Feedback{pop, reply, refused})
	hdl.Drive(l.Feedback, l.back.Q)
}

// fetch returns the front flit, which in a pipelined router has a register of its own.
func (l *lane) fetch(pop hdl.Signal) (hdl.Signal, routedFlit) {
	next := routedFlit{l.buffer.Out, l.buffer.ReadSlot, hdl.NameAll("route", l.route(l.buffer.Out.Address))}
	if !l.config.Pipelined {
		hdl.Drive(l.buffer.Pop, pop)
		return l.buffer.Valid, next
	}
	l.valid, l.routed = hdl.NewReg(hdl.Bits(1)), hdl.NewDataReg(next)
	advance := l.valid.Q.Implies(pop).Named("advance")
	l.valid.NextIf(advance, l.buffer.Valid)
	l.routed.NextIf(advance, next)
	hdl.Drive(l.buffer.Pop, advance.And(l.buffer.Valid))
	return l.valid.Q, l.routed.Q
}

// route returns the routing function's choice with a bit for each of the lane's turns.
func (l *lane) route(address hdl.Signal) Choice {
	optional := l.Turns.Split()
	exists := hdl.Vector(len(l.turns), func(t int) hdl.Signal {
		if !l.turns[t].Optional {
			return hdl.Bool(true)
		}
		bit := optional[0]
		optional = optional[1:]
		return bit
	})
	return hdl.Map(l.config.Route(l.Position, address, l.turns[0].In), func(channels hdl.Signal) hdl.Signal {
		if channels.Width() == 0 {
			return channels
		}
		return exists.And(hdl.Vector(len(l.turns), func(t int) hdl.Signal {
			return channels.Bit(l.turns[t].Out.Port*l.config.VCs + l.turns[t].Out.VC)
		}))
	})
}

// ofChannels gathers one field of the channels' states, a bit for each turn.
func (l *lane) ofChannels(field func(channelState) hdl.Signal) hdl.Signal {
	return hdl.Vector(len(l.turns), func(t int) hdl.Signal { return field(l.Channel[t]) })
}

// choose returns the channel that the packet holds, or else the best free one, if any.
// It asks for its first choice whenever that is free, and so cannot starve.
func (l *lane) choose(front routedFlit) hdl.Signal {
	free := l.ofChannels(func(s channelState) hdl.Signal { return s.Free })
	held := l.ofChannels(func(s channelState) hdl.Signal { return s.Held })
	usable := front.Allowed.And(free)
	if l.config.Detour {
		usable = usable.Or(hdl.When(front.Marked.And(usable.None()), front.Detour.And(free)))
	}
	return held.Or(hdl.When(held.None(), cells.Lowest(usable.Named("usable"))))
}

// dropIfBlocked discards a marked packet that has no channel to ask for.
func (l *lane) dropIfBlocked(valid hdl.Signal, front routedFlit, choice hdl.Signal) (want, leaves hdl.Signal) {
	l.discarding = hdl.NewReg(hdl.Bits(1))
	l.discarding.NextIf(valid, hdl.Mux(l.discarding.Q, front.Last.Not(), front.Marked.And(choice.None())))
	return hdl.When(l.discarding.Q.Not(), choice), l.Taken.Or(valid.And(l.discarding.Q))
}

// copyToAll keeps a flit until each of its branches has taken it.
func (l *lane) copyToAll(front routedFlit) (want, leaves hdl.Signal) {
	l.served = hdl.NewReg(front.Allowed)
	want = front.Allowed.AndNot(l.served.Q)
	complete := want.AndNot(l.Offered).None().Named("complete")
	l.served.NextIf(l.Taken, hdl.When(complete.Not(), l.served.Q.Or(l.Offered)))
	return want, l.Taken.And(complete)
}

// answer replies to a marked flit when all its branches have, or when it is dropped here.
func (l *lane) answer(pop hdl.Signal, front routedFlit) (reply, refused hdl.Signal) {
	if !l.config.replies() {
		return reply, refused
	}
	l.owesReply = hdl.NewReg(hdl.Bits(1))
	unanswered := l.ofChannels(func(s channelState) hdl.Signal { return s.Unanswered }).Any()
	reply = l.owesReply.Q.AndNot(unanswered)
	passed := pop.And(front.Marked)
	if l.config.Drop {
		dropped := passed.And(l.discarding.Q)
		refused = dropped.Or(l.ofChannels(func(s channelState) hdl.Signal { return s.Refused }).Any())
		reply, passed = reply.Or(dropped), passed.AndNot(dropped)
	}
	l.owesReply.Next(passed.Or(l.owesReply.Q.And(unanswered)))
	return reply, refused
}
