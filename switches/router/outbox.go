package router

import (
	"github.com/weft-hdl/weft/cells"
	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/switches"
)

// Tries is how often a packet can be dropped. After that it goes unmarked, and
// waits for its outputs as a worm does, so it cannot starve.
const Tries = 3

// outbox holds each packet until it has ended or passed MaxPacket flits, and
// marks the short ones. Where packets are dropped it keeps a marked packet until
// the reply, and sends it again if that is a refusal. Later packets wait, which keeps their order.
type outbox struct {
	step
	InPayload, OutPayload switches.Payload

	config  *Config
	slots   int
	packets *cells.FIFO[packet]
	lasts   *cells.RAM[hdl.Signal]
	bodies  *bodyStore[switches.Payload]

	// The pointers have a bit more than a slot has, which tells full from empty.
	write, read, oldest hdl.Reg[hdl.Signal]
	length              hdl.Reg[hdl.Signal] // of the packet coming in, so far
	long                hdl.Reg[hdl.Signal] // that packet has passed MaxPacket
	inside              hdl.Reg[hdl.Signal] // the packet going out, past its first flit

	asked, sent, refusal hdl.Reg[hdl.Signal]
	tries                hdl.Reg[hdl.Signal]
}

type packet struct{ Address, Short hdl.Signal }

func newOutbox(c *Config) *outbox {
	slotBits := hdl.IndexBits(c.MaxPacket + 1)
	slots, bit, pointer, payload := 1<<slotBits, hdl.Bits(1), hdl.Bits(slotBits+1), c.Format.Payload()
	packets := c.MaxPacket + 1 // short ones pile up while a longer one ahead of them leaves
	if c.Drop {
		packets = 2 // only one is under way at a time
	}
	return &outbox{
		step: c.step(), InPayload: hdl.In(payload), OutPayload: hdl.Out(payload), config: c, slots: slots,
		packets: cells.NewFIFO(packet{hdl.Bits(c.AddressBits), bit}, packets, c.storage(packets)),
		lasts:   cells.NewRAM(bit, slots, c.storage(slots)), bodies: newBodyStore(payload, slots, c.storage(slots)),
		write: hdl.NewReg(pointer), read: hdl.NewReg(pointer),
		length: hdl.NewReg(hdl.Bits(hdl.IndexBits(c.MaxPacket))), long: hdl.NewReg(bit), inside: hdl.NewReg(bit),
	}
}

// Build implements hdl.Cell.
func (o *outbox) Build() {
	front := o.packets.Out
	valid := front.Valid.And(o.read.Q.Ne(o.write.Q))
	header := Header{o.lasts.Out, front.Data.Short.AndNot(o.inside.Q), front.Data.Address}
	oldest, nextRead := o.read.Q, hdl.Mux(o.Out.Fire(), o.read.Q.Plus(1), o.read.Q)
	done := o.Out.Fire().And(header.Last)
	if o.config.Drop {
		var again hdl.Signal
		done, again = o.awaitReply(done)
		valid, header.Marked = valid.AndNot(o.sent.Q), header.Marked.AndNot(cells.Reached(o.tries.Q, Tries))
		oldest, nextRead = o.oldest.Q, hdl.Mux(again, o.oldest.Q, nextRead)
	}
	o.Out.Offer(valid, header)
	hdl.Drive(front.Ready, done)
	o.inside.NextIf(o.Out.Fire(), header.Last.Not())
	o.read.Next(nextRead)

	o.fill(oldest)
	o.lasts.Store(o.In.Fire(), o.slot(o.write.Q), o.In.Data.Last)
	o.lasts.Fetch(o.slot(nextRead))
	o.bodies.connect(o.In.Fire(), o.slot(o.write.Q), o.slot(o.read.Q), o.InPayload)
	hdl.Drive(o.OutPayload, o.bodies.Out)
}

func (o *outbox) slot(pointer hdl.Signal) hdl.Signal { return pointer.Resize(pointer.Width() - 1) }

// fill takes flits in, and lists each packet once it is known to be short or long.
func (o *outbox) fill(oldest hdl.Signal) {
	full := o.write.Q.Xor(oldest).Is(o.slots)
	hdl.Drive(o.In.Ready, o.packets.In.Ready.AndNot(full))
	push, last := o.In.Fire(), o.In.Data.Last
	known := last.Or(cells.Reached(o.length.Q, o.config.MaxPacket-1)).Named("known")
	o.packets.In.Offer(push.And(known).AndNot(o.long.Q), packet{o.In.Data.Address, last})
	o.write.NextIf(push, o.write.Q.Plus(1))
	o.length.NextIf(push, hdl.When(last.Not(), hdl.Mux(known, o.length.Q, o.length.Q.Plus(1))))
	o.long.NextIf(push, known.AndNot(last))
}

// awaitReply decides, once a packet's tail has gone and any reply has come,
// whether it is done with or must go again.
func (o *outbox) awaitReply(tail hdl.Signal) (done, again hdl.Signal) {
	bit := hdl.Bits(1)
	o.asked, o.sent, o.refusal = hdl.NewReg(bit), hdl.NewReg(bit), hdl.NewReg(bit)
	o.tries, o.oldest = hdl.NewReg(hdl.Bits(hdl.IndexBits(Tries+1))), hdl.NewReg(o.read.Q)
	settled := o.sent.Q.AndNot(o.asked.Q).Named("settled")
	done, again = settled.AndNot(o.refusal.Q), settled.And(o.refusal.Q)

	o.asked.Next(o.Out.Fire().And(o.Out.Data.Marked).Or(o.asked.Q.AndNot(o.Reply)))
	o.sent.Next(tail.Or(o.sent.Q.AndNot(settled)))
	o.refusal.Next(o.Reply.And(o.Refused).Or(o.refusal.Q.AndNot(settled)))
	o.tries.NextIf(settled, hdl.When(again, o.tries.Q.Plus(1)))
	front := o.packets.Out
	o.oldest.NextIf(done.Or(front.Valid.AndNot(front.Data.Short)), o.read.Q)
	return done, again
}
