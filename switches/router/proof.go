package router

import (
	"github.com/weft-hdl/weft/cells"
	"github.com/weft-hdl/weft/hdl"
)

// Proof implements hdl.Provable.
func (ch *channel) Proof() hdl.Proof {
	lanes, among := cells.ProofSize(ch.Want.Width(), "lanes")
	slots, with := cells.ProofSize(ch.slots, "credits")
	c := *ch.config
	c.Depth, c.Reserve, c.MaxPacket = slots, ch.room > 1, min(ch.room, slots)
	bit := hdl.Bits(1)
	return hdl.Proof{Subject: "router output VC for " + among + " with " + with, Harness: &channelProof{
		Want: hdl.In(hdl.Bits(lanes)), Crosses: hdl.In(bit), Last: hdl.In(bit), Marked: hdl.In(hdl.Bits(width(c.replies()))),
		Feedback: hdl.In(c.feedback(1)), channel: newChannel(&c, false, lanes),
		sender: hdl.NewReg(hdl.Bits(lanes)), owed: hdl.NewReg(hdl.Bits(hdl.IndexBits(slots + 2))),
	}}
}

// channelProof lets lanes want what they like, and the crossbar serve a request when it likes.
type channelProof struct {
	Want, Crosses, Last, Marked hdl.Signal
	Feedback

	channel *channel
	sender  hdl.Reg[hdl.Signal] // the lane whose packet is under way
	owed    hdl.Reg[hdl.Signal] // flits for which no credit has come back

	grantsOne, packetsDoNotInterleave, starvesNone, sendsOnlyOnCredit hdl.Assertion
}

func (p *channelProof) Build() {
	ch, back := p.channel, p.Feedback
	sent := ch.Request.And(p.Crosses)
	back.Credit = back.Credit.And(p.owed.Q.Any())
	hdl.Drive(ch.Want, p.Want)
	hdl.Drive(ch.Sent, sent)
	hdl.Drive(ch.Last, p.Last)
	hdl.Drive(ch.Marked, p.Marked)
	hdl.Drive(ch.Feedback, back)
	p.sender.NextIf(sent, hdl.When(p.Last.Not(), ch.Grant))
	p.owed.Next(count(p.owed.Q, sent, back.Credit))

	p.grantsOne = hdl.Assert(ch.Request.Implies(ch.Grant.Any().And(cells.OneOf(ch.Grant, p.Want))))
	p.packetsDoNotInterleave = hdl.Assert(sent.And(p.sender.Q.Any()).Implies(ch.Grant.Eq(p.sender.Q)))
	p.starvesNone = hdl.Assert(cells.ServedInTurn(p.Want, ch.Grant, sent.And(p.Last)))
	p.sendsOnlyOnCredit = hdl.Assert(p.owed.Q.Below(ch.slots + 1))
}

// count is cells.UpDown in plain arithmetic, so that a proof shares no logic with its subject.
func count(n, up, down hdl.Signal) hdl.Signal {
	return n.Add(up.Resize(n.Width())).Sub(down.Resize(n.Width()))
}

// Proof implements hdl.Provable.
func (b *flitBuffer) Proof() hdl.Proof {
	depth, size := cells.ProofSize(b.config.Depth, "flits")
	c := *b.config
	c.Depth, c.MaxPacket, c.AddressBits = depth, min(c.MaxPacket, depth), 0
	bit, level := hdl.Bits(1), hdl.Bits(hdl.IndexBits(depth+1))
	return hdl.Proof{Subject: "router input VC of " + size, Harness: &bufferProof{
		Push: hdl.In(bit), Pop: hdl.In(bit), Watch: hdl.In(bit), In: hdl.In(c.header()), buffer: newFlitBuffer(&c),
		level: hdl.NewReg(level), place: hdl.NewReg(level), watched: hdl.NewReg(slotted{c.header(), c.slot()}),
	}}
}

// slotted is a header with the slot that its body is kept under.
type slotted struct {
	Header
	Slot hdl.Signal
}

// bufferProof follows one flit, which the prover picks by Watch, through a buffer that is never sent more than it holds.
type bufferProof struct {
	Push, Pop, Watch hdl.Signal
	In               Header

	buffer  *flitBuffer
	level   hdl.Reg[hdl.Signal]
	place   hdl.Reg[hdl.Signal] // of the watched flit, from 1; 0 if there is none
	watched hdl.Reg[slotted]

	losesNothing, inventsNothing, keepsOrder, keepsSlotsApart hdl.Assertion
}

func (p *bufferProof) Build() {
	b, depth := p.buffer, p.buffer.config.Depth
	push, pop := p.Push.And(p.level.Q.Below(depth)), p.Pop.And(b.Valid)
	hdl.Drive(b.Push, push)
	hdl.Drive(b.In, p.In)
	hdl.Drive(b.Pop, pop)
	in, out := slotted{p.In, b.WriteSlot}, slotted{b.Out, b.ReadSlot}
	level, start := count(p.level.Q, push, pop), hdl.AllOf(p.Watch, push, p.place.Q.None())
	p.level.Next(level)
	p.place.Next(hdl.Mux(start, level, count(p.place.Q, hdl.Bool(false), pop.And(p.place.Q.Any()))))
	p.watched.NextIf(start, in)

	due := p.level.Q.Any()
	if b.config.Gather {
		due = p.level.Q.Below(b.config.MaxPacket).Not()
	}
	passing := b.Valid.And(p.level.Q.None())
	p.losesNothing = hdl.Assert(due.Implies(b.Valid))
	p.inventsNothing = hdl.Assert(passing.Implies(push.And(hdl.Pack(out).Eq(hdl.Pack(in)))))
	p.keepsOrder = hdl.Assert(p.place.Q.Is(1).Implies(hdl.Pack(out).Eq(hdl.Pack(p.watched.Q))))
	p.keepsSlotsApart = hdl.Assert(push.And(p.place.Q.Any()).Implies(b.WriteSlot.Ne(p.watched.Q.Slot)))
}
