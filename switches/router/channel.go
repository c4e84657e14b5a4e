package router

import (
	"github.com/weft-hdl/weft/cells"
	"github.com/weft-hdl/weft/hdl"
)

// channel is an output VC. It gives itself to one of the lanes that want it, for
// a whole packet. Request says that the lane in Grant has a flit and that there is
// room for it; Sent, that the flit has crossed, with that Last and Marked.
type channel struct {
	Want, Grant        hdl.Signal // a bit for each lane that has a turn to it
	Request            hdl.Signal
	Sent, Last, Marked hdl.Signal
	Feedback
	Lane []channelState

	config  *Config
	slots   int // of the buffer that it leads to
	room    int // the free slots that a packet needs to start
	credits *cells.Credits
	owner   hdl.Reg[hdl.Signal] // the last lane that was given the channel
	claimed hdl.Reg[hdl.Signal]
	ended   hdl.Reg[hdl.Signal] // a cycle late, as Sent is the last signal to settle
	asked   hdl.Reg[hdl.Signal] // a reply is due

	sendsOnRequest hdl.Assertion
}

func newChannel(c *Config, port, lanes int) *channel {
	slots, room := c.Depth, 1
	if c.Local[port] {
		slots = ReceiverSlots
	} else if c.Reserve {
		room = c.MaxPacket
	}
	bit, each := hdl.Bits(1), hdl.Bits(lanes)
	return &channel{
		Want: hdl.In(each), Grant: hdl.Out(each), Request: hdl.Out(bit),
		Sent: hdl.In(bit), Last: hdl.In(bit), Marked: hdl.In(hdl.Bits(width(c.replies()))),
		Feedback: hdl.In(c.feedback(1)),
		Lane:     hdl.Each(lanes, func(int) channelState { return hdl.Out(c.channelState()) }),
		config:   c, slots: slots, room: room, credits: cells.NewCredits(slots),
		owner: hdl.NewReg(each), claimed: hdl.NewReg(bit), ended: hdl.NewDataReg(bit),
	}
}

// Build implements hdl.Cell.
func (ch *channel) Build() {
	hdl.Drive(ch.credits.Spend, ch.Sent)
	hdl.Drive(ch.credits.Refund, ch.Credit)
	held := ch.claimed.Q.AndNot(ch.ended.Q).Named("held")
	free := ch.credits.Available.AndNot(held)
	if ch.room > 1 {
		free = ch.credits.Used.Below(ch.slots - ch.room + 1).AndNot(held)
	}
	if ch.config.replies() {
		// The owner is the reply's way back, so it stays until that has come.
		ch.asked = hdl.NewReg(hdl.Bits(1))
		ch.asked.Next(ch.Sent.And(ch.Marked).Or(ch.asked.Q.AndNot(ch.Reply)))
		free = free.AndNot(ch.asked.Q)
	}
	free = free.Named("free")

	next := cells.NextInTurn(ch.Want, ch.owner.Q).Named("next")
	claim := free.And(ch.Want.Any()).Named("claim")
	request := claim.Or(hdl.AllOf(held, ch.credits.Available, ch.Want.And(ch.owner.Q).Any()))
	ch.owner.NextIf(claim, next)
	ch.claimed.Next(held.Or(claim))
	ch.ended.Next(ch.Sent.And(ch.Last))
	hdl.Drive(ch.Grant, hdl.Mux(held, ch.owner.Q, next))
	hdl.Drive(ch.Request, request)
	ch.sendsOnRequest = hdl.Assume(ch.Sent.Implies(request))

	for i, state := range ch.Lane {
		hdl.Drive(state, ch.stateFor(ch.owner.Q.Bit(i), free, held))
	}
}

func (ch *channel) stateFor(owns, free, held hdl.Signal) (s channelState) {
	if ch.config.chooses() {
		s.Free, s.Held = free, owns.And(held)
	}
	if ch.config.replies() {
		s.Unanswered = owns.And(ch.asked.Q.AndNot(ch.Reply))
	}
	if ch.config.Drop {
		s.Refused = owns.And(ch.Reply.And(ch.Refused))
	}
	return s
}
