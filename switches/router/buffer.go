package router

import (
	"github.com/weft-hdl/weft/cells"
	"github.com/weft-hdl/weft/hdl"
)

// flitBuffer queues the headers of one VC. Credits keep it from overflowing, so
// it has no ready. It names the slot of each header that comes and goes, under
// which the body is kept elsewhere. Pop may be set only while Valid is.
// If the buffer falls through, a header is at Out in the cycle of its Push.
type flitBuffer struct {
	Push      hdl.Signal
	In        Header
	WriteSlot hdl.Signal

	Valid, Pop hdl.Signal
	Out        Header
	ReadSlot   hdl.Signal

	config      *Config
	read, write hdl.Reg[hdl.Signal]
	filled      hdl.Reg[hdl.Signal]
	headers     hdl.Mem[Header]
	deep        *cells.RAM[Header]

	flits, tails hdl.Reg[hdl.Signal] // how many it holds
	leaving      hdl.Reg[hdl.Signal] // the packet in front has started to leave

	neverOverflows hdl.Assertion
}

func newFlitBuffer(c *Config) *flitBuffer {
	bit, slot := hdl.Bits(1), c.slot()
	return &flitBuffer{
		Push: hdl.In(bit), In: hdl.In(c.header()), WriteSlot: hdl.Out(slot),
		Valid: hdl.Out(bit), Pop: hdl.In(bit), Out: hdl.Out(c.header()), ReadSlot: hdl.Out(slot),
		config: c, read: hdl.NewReg(slot), write: hdl.NewReg(slot), filled: hdl.NewReg(bit),
	}
}

func (c *Config) slot() hdl.Signal { return hdl.Bits(hdl.IndexBits(c.Depth)) }

// Build implements hdl.Cell.
func (b *flitBuffer) Build() {
	nextRead := b.step(b.read, b.Pop)
	b.step(b.write, b.Push)
	b.filled.NextIf(b.Push.Xor(b.Pop), b.Push.Or(nextRead.Ne(b.write.Q)))
	b.neverOverflows = hdl.Assume(hdl.AllOf(b.Push, b.filled.Q, b.read.Q.Eq(b.write.Q)).Not())
	hdl.Drive(b.WriteSlot, b.write.Q)
	hdl.Drive(b.ReadSlot, b.read.Q)

	valid, oldest := b.filled.Q, b.oldest(nextRead)
	switch {
	case b.config.Gather:
		valid = valid.And(b.gathered())
	case b.config.fallsThrough():
		valid, oldest = valid.Or(b.Push), hdl.Mux(valid, oldest, b.In)
	}
	hdl.Drive(b.Valid, valid)
	hdl.Drive(b.Out, oldest)
}

// oldest stores the headers and returns the one at the read pointer.
func (b *flitBuffer) oldest(nextRead hdl.Signal) Header {
	depth := b.config.Depth
	if storage := b.config.storage(depth); storage == cells.BlockRAM {
		b.deep = cells.NewRAM(b.In, depth, storage)
		b.deep.Store(b.Push, b.write.Q, b.In)
		return b.deep.Fetch(hdl.Mux(b.Pop, nextRead, b.read.Q))
	}
	b.headers = hdl.NewMem(b.In, depth)
	b.headers.Write(b.Push, b.write.Q, b.In)
	return b.headers.Read(b.read.Q)
}

// step moves a pointer on if enable is set, and returns the slot after it. Slots
// can go in any order, so the usual depths have rings of flip-flops, not adders.
func (b *flitBuffer) step(pointer hdl.Reg[hdl.Signal], enable hdl.Signal) hdl.Signal {
	q, depth := pointer.Q, b.config.Depth
	next := cells.Following(q, depth)
	switch {
	case depth == 2 && b.config.LUT4:
		pointer.Next(q.Xor(enable))
		return q.Not()
	case depth == 2:
		other := hdl.NewRegInit(hdl.Bool(true))
		other.NextIf(enable, q)
		pointer.NextIf(enable, other.Q.Named("other_slot"))
		return q.Not()
	case depth == 4:
		next = hdl.Cat(q.Bit(1).Not(), q.Bit(0))
	}
	pointer.NextIf(enable, next)
	return next
}

// gathered is set once the packet in front is whole, or has proved too long to wait for.
func (b *flitBuffer) gathered() hdl.Signal {
	count := hdl.Bits(hdl.IndexBits(b.config.Depth + 1))
	b.flits, b.tails, b.leaving = hdl.NewReg(count), hdl.NewReg(count), hdl.NewReg(hdl.Bits(1))
	b.flits.Next(cells.UpDown(b.flits.Q, b.Push, b.Pop))
	b.tails.Next(cells.UpDown(b.tails.Q, b.Push.And(b.In.Last), b.Pop.And(b.Out.Last)))
	b.leaving.NextIf(b.Pop, b.Out.Last.Not())
	return hdl.AnyOf(b.leaving.Q, b.tails.Q.Any(), b.flits.Q.Below(b.config.MaxPacket).Not())
}

// bodyStore keeps bodies under the slots of their headers. It is told of each
// header that comes or goes, and takes or gives the body a cycle later.
type bodyStore[T any] struct {
	Push, WriteSlot, ReadSlot hdl.Signal
	In, Out                   T

	due     hdl.Reg[hdl.Signal]
	dueSlot hdl.Reg[hdl.Signal]
	ram     *cells.RAM[T]
}

func newBodyStore[T any](layout T, slots int, storage cells.Storage) *bodyStore[T] {
	bit, slot := hdl.Bits(1), hdl.Bits(hdl.IndexBits(slots))
	return &bodyStore[T]{
		Push: hdl.In(bit), WriteSlot: hdl.In(slot), ReadSlot: hdl.In(slot),
		In: hdl.In(layout), Out: hdl.Out(layout),
		due: hdl.NewDataReg(bit), dueSlot: hdl.NewDataReg(slot),
		ram: cells.NewRAM(layout, slots, storage),
	}
}

// connect drives the inputs of a child store.
func (s *bodyStore[T]) connect(push, writeSlot, readSlot hdl.Signal, in T) {
	hdl.Drive(s.Push, push)
	hdl.Drive(s.WriteSlot, writeSlot)
	hdl.Drive(s.ReadSlot, readSlot)
	hdl.Drive(s.In, in)
}

// Build implements hdl.Cell.
func (s *bodyStore[T]) Build() {
	s.due.Next(s.Push)
	s.dueSlot.Next(s.WriteSlot)
	s.ram.Store(s.due.Q, s.dueSlot.Q, s.In)
	hdl.Drive(s.Out, s.ram.Fetch(s.ReadSlot))
}
