package router

import (
	"fmt"

	"github.com/weft-hdl/weft/cells"
	"github.com/weft-hdl/weft/hdl"
)

// channel is an output VC. It gives itself to the lanes that want it in turn, for
// a whole packet each. Request says that the lane in Grant has a flit and that there
// is room for it; Sent, that the flit crosses, with that Last and Marked. Grant
// means nothing without Request.
type channel struct {
	Want, Grant        hdl.Signal // a bit for each lane that has a turn to it
	Request            hdl.Signal
	Sent, Last, Marked hdl.Signal
	Feedback
	Lane channelState

	config  *Config
	slots   int // of the buffer that it leads to
	room    int // the free slots that a packet needs to start
	credits *cells.Credits
	owner   hdl.Reg[hdl.Signal] // the last lane that was given the channel
	held    hdl.Reg[hdl.Signal] // by that lane's packet
	welcome hdl.Reg[hdl.Signal] // the lanes that may be granted: the owner while held, else all
	asked   hdl.Reg[hdl.Signal] // a reply is due

	sendsOnRequest, keepsPacketsApart hdl.Assertion
}

// channelState is what lanes know of channels. Each signal has a bit for each turn, of a lane or to a channel.
type channelState struct {
	Free       hdl.Signal // a packet can start on it now
	Held       hdl.Signal // by this lane's packet
	Unanswered hdl.Signal // it took a marked flit of this lane, and has had no reply
	Refused    hdl.Signal // its reply to this lane is a refusal
}

func (c *Config) channelState(turns int) channelState {
	choice := hdl.Bits(turns * width(c.chooses()))
	return channelState{choice, choice, hdl.Bits(turns * width(c.replies())), hdl.Bits(turns * width(c.Drop))}
}

func newChannel(c *Config, local bool, lanes int) *channel {
	slots, room := c.Depth, 1
	if local {
		slots = ReceiverSlots
	} else if c.Reserve {
		room = c.MaxPacket
	}
	bit, each := hdl.Bits(1), hdl.Bits(lanes)
	return &channel{
		Want: hdl.In(each), Grant: hdl.Out(each), Request: hdl.Out(bit),
		Sent: hdl.In(bit), Last: hdl.In(bit), Marked: hdl.In(hdl.Bits(width(c.replies()))),
		Feedback: hdl.In(c.feedback(1)),
		Lane:     hdl.Out(c.channelState(lanes)),
		config:   c, slots: slots, room: room, credits: cells.NewCredits(slots), held: hdl.NewReg(bit),
	}
}

// ModuleName tells the channels of a router apart.
func (ch *channel) ModuleName() string { return fmt.Sprintf("channel_%dto1", ch.Want.Width()) }

// Build implements hdl.Cell.
func (ch *channel) Build() {
	hdl.Drive(ch.credits.Spend, ch.Sent)
	hdl.Drive(ch.credits.Refund, ch.Credit)
	held, opens := ch.held.Q, ch.opens()
	tail := ch.Sent.And(ch.Last).Named("tail")
	ch.held.NextIf(ch.Request, tail.Not())

	var owner, wanted hdl.Signal
	if ch.config.encodes(ch.Want.Width()) {
		owner, wanted = ch.grantByNumber()
	} else {
		owner, wanted = ch.grantByMask(tail)
	}
	hdl.Drive(ch.Request, wanted.And(hdl.Mux(held, ch.credits.Available, opens)))
	ch.sendsOnRequest = hdl.Assume(ch.Sent.Implies(ch.Request))
	ch.keepsPacketsApart = hdl.Assert(held.And(ch.Request).Implies(ch.Grant.And(owner).Any()))

	var state channelState
	if ch.config.chooses() {
		state.Free, state.Held = opens.AndNot(held).Repeat(owner.Width()), hdl.When(held, owner)
	}
	if ch.config.replies() {
		state.Unanswered = hdl.When(ch.asked.Q.AndNot(ch.Reply), owner)
	}
	if ch.config.Drop {
		state.Refused = hdl.When(ch.Reply.And(ch.Refused), owner)
	}
	hdl.Drive(ch.Lane, state)
}

// opens is set if a packet could start, were the channel not held.
func (ch *channel) opens() hdl.Signal {
	opens := ch.credits.Available
	if ch.room > 1 {
		opens = ch.credits.Used.Below(ch.slots - ch.room + 1)
	}
	if !ch.config.replies() {
		return opens
	}
	// The owner is the reply's way back, so it stays until that has come.
	ch.asked = hdl.NewReg(hdl.Bits(1))
	ch.asked.Next(ch.Sent.And(ch.Marked).Or(ch.asked.Q.AndNot(ch.Reply)))
	return opens.AndNot(ch.asked.Q)
}

// grantByMask is the arbiter with the fewest levels of logic. It returns the
// owner, one-hot, and whether a lane that may have the channel wants it.
func (ch *channel) grantByMask(tail hdl.Signal) (owner, wanted hdl.Signal) {
	n := ch.Want.Width()
	ch.owner, ch.welcome = hdl.NewRegInit(hdl.Const(n, 1)), hdl.NewRegInit(hdl.Ones(n))
	want := ch.Want.And(ch.welcome.Q)
	hdl.Drive(ch.Grant, want.AndNot(cells.Outranked(want, cells.Above(ch.owner.Q))))
	ch.owner.NextIf(ch.Request, ch.Grant)
	ch.welcome.Next(hdl.Mux(tail, hdl.Ones(n), hdl.Mux(ch.Request, ch.Grant, ch.welcome.Q)))
	return ch.owner.Q, want.Any()
}

// grantByNumber grants the same lanes in the fewest six-input LUTs. Its size
// grows with the square of the lanes.
func (ch *channel) grantByNumber() (owner, wanted hdl.Signal) {
	n := ch.Want.Width()
	bits := hdl.IndexBits(n)
	ch.owner = hdl.NewReg(hdl.Bits(bits))
	first := hdl.Mux(ch.held.Q, ch.owner.Q, cells.Following(ch.owner.Q, n)).Named("first")
	winner := hdl.Select(first, hdl.Each(n, func(start int) hdl.Signal {
		found := hdl.Const(bits, (start+n-1)%n)
		for i := start + n - 2; i >= start; i-- {
			found = hdl.Mux(ch.Want.Bit(i%n), hdl.Const(bits, i%n), found)
		}
		return found
	})...).Named("winner")
	hdl.Drive(ch.Grant, hdl.Vector(n, winner.Is))
	ch.owner.NextIf(ch.Request, winner)
	return hdl.Vector(n, ch.owner.Q.Is), hdl.Mux(ch.held.Q, hdl.Select(ch.owner.Q, ch.Want.Split()...), ch.Want.Any())
}
