package combining

import (
	"github.com/weft-hdl/weft/cells"
	"github.com/weft-hdl/weft/hdl"
)

// Config describes a switch.
type Config struct {
	Format
	Depth       int // of the queues of requests
	Outstanding int // requests on each link that may await their replies
	Storage     func(depth int) cells.Storage
	Separate    bool // never combine
}

// Switch is the combining 2x2 switch. The top bit of an address picks the Down
// link, and is shifted out. Two requests for one address that head their queues
// together go on as one, which has the effect of Up[0]'s followed by Up[1]'s.
//
// Its offers may change until they are taken; [Entry] and [Exit] steady them.
type Switch struct {
	Up, Down [2]Link

	separate bool
	requests [2]*cells.FIFO[Request]
	order    [2]*cells.FIFO[hdl.Signal] // the Down link of each request that awaits its reply
	waits    [2]*cells.FIFO[wait]
	// replies has room for all that are outstanding. Were one to wait on a link,
	// two switches could each hold up a reply that the other must pass on first.
	replies [2]*cells.FIFO[hdl.Signal]
	turn    [2]hdl.Reg[hdl.Signal] // Up[1] goes first
	moves   [2]hdl.Signal          // a request leaves on this Down link
}

// wait is what a switch remembers of a request that it sent down.
type wait struct {
	For hdl.Signal // a bit for each Up link
	// What Up[0]'s request does to the word, before Up[1]'s sees it.
	Stores, Operand hdl.Signal
}

// NewSwitch returns a switch.
func NewSwitch(c Config) *Switch {
	s := &Switch{separate: c.Separate}
	bit, word, deep := hdl.Bits(1), hdl.Bits(c.Data), c.Storage(c.Outstanding)
	for i := range 2 {
		s.Up[i], s.Down[i] = c.Server(), c.Client()
		s.requests[i] = cells.NewFIFO(c.request(), c.Depth, c.Storage(c.Depth))
		s.order[i] = cells.NewFIFO(bit, c.Outstanding, cells.LUTRAM)
		s.waits[i] = cells.NewFIFO(wait{hdl.Bits(2), bit, word}, c.Outstanding, deep)
		s.replies[i] = cells.NewFIFO(word, c.Outstanding, deep)
		s.turn[i] = hdl.NewReg(bit)
	}
	return s
}

// Build implements hdl.Cell.
func (s *Switch) Build() {
	for i := range 2 {
		hdl.Connect(s.requests[i].In, s.Up[i].Req.Stream())
		hdl.Connect(s.replies[i].In, s.Down[i].Rsp)
	}
	s.forward()
	s.reply()
}

func (s *Switch) forward() {
	upper, lower := s.requests[0].Out.Data, s.requests[1].Out.Data
	top := upper.Addr.Width() - 1
	able := hdl.Vector(2, func(i int) hdl.Signal { return s.requests[i].Out.Valid.And(s.order[i].In.Ready) }).Named("able")
	side := hdl.Cat(upper.Addr.Bit(top), lower.Addr.Bit(top)).Named("side")
	same := upper.Addr.Eq(lower.Addr).And(hdl.Bool(!s.separate)).Named("same")

	sent := hdl.Const(2, 0)
	for o, asks := range []hdl.Signal{able.AndNot(side), able.And(side)} {
		yields := hdl.When(asks.All().AndNot(same), hdl.Cat(s.turn[o].Q, s.turn[o].Q.Not()))
		picked := asks.AndNot(yields)
		first, second := hdl.When(picked.Bit(0), upper), hdl.When(picked.Bit(1), lower)
		down, waits := s.Down[o].Req.Stream(), s.waits[o].In
		down.Offer(asks.Any().And(waits.Ready), merge(first, second))
		s.moves[o] = down.Fire()
		waits.Offer(s.moves[o], wait{picked, first.stores(), first.Data})
		s.turn[o].NextIf(s.moves[o], picked.Bit(0))
		sent = sent.Or(hdl.When(s.moves[o], picked))
	}
	for i, moved := range sent.Named("sent").Split() {
		hdl.Drive(s.requests[i].Out.Ready, moved)
		s.order[i].In.Offer(moved, side.Bit(i))
	}
}

// merge returns the request for the next stage that has the effect of two in
// turn. Either may be all zeros, which has no effect.
func merge(first, second Request) Request {
	op, addr := first.Op.Or(second.Op), first.Addr.Or(second.Addr)
	return Request{
		Op:   hdl.Cat(op.Bit(0), op.Bit(1).AndNot(op.Bit(0))),
		Addr: hdl.Cat(hdl.Bool(false), addr.Slice(0, addr.Width()-1)),
		Data: apply(first.Data, second.stores(), second.Data),
	}
}

// apply returns a word after an operand has been stored in it or added to it.
func apply(word, stores, operand hdl.Signal) hdl.Signal {
	return hdl.When(stores.Not(), word).Add(operand)
}

// reply passes a reply on once it is next in order on every link that awaits it.
func (s *Switch) reply() {
	ready := hdl.Vector(2, func(i int) hdl.Signal { return s.Up[i].Rsp.Ready })
	side := hdl.Vector(2, func(i int) hdl.Signal { return s.order[i].Out.Data })
	answered := hdl.Const(2, 0)
	for o, open := range []hdl.Signal{ready.AndNot(side), ready.And(side)} {
		awaiting := s.waits[o].Out.Data.For
		passes := s.replies[o].Out.Valid.And(awaiting.AndNot(open).None())
		hdl.Drive(s.replies[o].Out.Ready, passes)
		hdl.Drive(s.waits[o].Out.Ready, passes)
		answered = answered.Or(hdl.When(passes, awaiting))
	}
	for i, valid := range answered.Named("answered").Split() {
		word := hdl.Select(side.Bit(i), s.replies[0].Out.Data, s.replies[1].Out.Data)
		if i == 1 && !s.separate {
			before := hdl.Select(side.Bit(i), s.waits[0].Out.Data, s.waits[1].Out.Data)
			word = apply(word, before.Stores, before.Operand)
		}
		s.Up[i].Rsp.Offer(valid, word)
		hdl.Drive(s.order[i].Out.Ready, valid)
	}
}
