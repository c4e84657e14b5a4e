package cells

import (
	"slices"

	"github.com/weft-hdl/weft/hdl"
)

// Storage says what a FIFO keeps its words in. All behave alike.
type Storage uint8

// The kinds of storage.
const (
	// LUTRAM is a memory with an immediate read: the smallest for a few words,
	// and flip-flops on a device that has no such memory.
	LUTRAM Storage = iota
	// Registers shows every word in the FIFO's [Bank].
	Registers
	// BlockRAM suits deep queues.
	BlockRAM
)

// SuitsBlockRAM reports whether a memory is deep enough to be worth a block. That
// comes sooner with lut4, on a device that has no LUT RAM.
func SuitsBlockRAM(words int, lut4 bool) bool { return words >= 128 || lut4 && words >= 32 }

// FIFO is a queue. A word that enters at one clock edge can leave at the next.
// In.Ready and Out.Valid come from registers, so a full queue refuses a word
// even while one leaves: depth 1 passes a word every second cycle, any other
// depth a word every cycle. The sender may withdraw an offer.
type FIFO[T any] struct {
	In, Out hdl.Stream[T]
	Bank    Bank[T] // only with Registers; use [FIFO.Unread]

	depth       int
	storage     Storage
	read, write hdl.Reg[hdl.Signal]
	filled      hdl.Reg[hdl.Signal] // holds a word or more
	room        hdl.Reg[hdl.Signal]
	words       hdl.Mem[T]
	slot        []hdl.Reg[T]

	pointersMeetAtEnds, fullIsFilled hdl.Assertion
}

// Bank is the head of a queue before its read multiplexer. Whoever chooses
// between two queues of depth 2 can choose between their banks and read
// afterwards: that takes one LUT6 for each bit, and reading first takes two.
type Bank[T any] struct {
	Head  hdl.Signal
	Words []T
}

// Read returns the word at the head.
func (b Bank[T]) Read() T { return hdl.Select(b.Head, b.Words...) }

// NewFIFO returns a queue of depth words, 1 or more, in a layout.
func NewFIFO[T any](layout T, depth int, storage Storage) *FIFO[T] {
	pointer := hdl.Bits(hdl.IndexBits(depth))
	f := &FIFO[T]{
		In: hdl.StreamIn(layout), Out: hdl.StreamOut(layout),
		depth: depth, storage: storage,
		filled: hdl.NewReg(hdl.Bits(1)), room: hdl.NewRegInit(hdl.Bool(true)),
	}
	if depth == 1 {
		f.storage = Registers
	} else if storage == Registers {
		f.Bank = hdl.Out(Bank[T]{pointer, slices.Repeat([]T{layout}, depth)})
	}
	return f
}

// Unread returns a child FIFO's Out.Data as a bank, of one word unless it has Registers.
func (f *FIFO[T]) Unread() Bank[T] {
	if f.Bank.Words == nil {
		return Bank[T]{Words: []T{f.Out.Data}}
	}
	return f.Bank
}

// Build implements hdl.Cell.
func (f *FIFO[T]) Build() {
	push, pop := f.In.Valid.And(f.room.Q).Named("push"), f.Out.Ready.And(f.filled.Q).Named("pop")
	hdl.Drive(f.In.Ready, f.room.Q)
	if f.depth == 2 && f.storage == Registers {
		f.count(push, pop, f.room.Q, f.filled.Q)
		f.Out.Offer(f.filled.Q, f.shifting(push))
		return
	}
	pointer := hdl.Bits(hdl.IndexBits(f.depth))
	f.read, f.write = hdl.NewReg(pointer), hdl.NewReg(pointer)
	nextRead, nextWrite := Following(f.read.Q, f.depth), Following(f.write.Q, f.depth)
	oneWord, oneGap := nextRead.Eq(f.write.Q), nextWrite.Eq(f.read.Q)
	if f.depth == 2 {
		// A bit that toggles is one LUT; one with an enable and a reset is two on an iCE40.
		oneWord, oneGap = f.room.Q, f.filled.Q
		f.read.Next(f.read.Q.Xor(pop))
		f.write.Next(f.write.Q.Xor(push))
	} else {
		f.read.NextIf(pop, nextRead)
		f.write.NextIf(push, nextWrite)
	}
	f.count(push, pop, oneWord, oneGap)
	f.pointersMeetAtEnds = hdl.Assert(hdl.Mux(f.read.Q.Eq(f.write.Q), f.filled.Q.Xor(f.room.Q), f.filled.Q.And(f.room.Q)))

	switch f.storage {
	case Registers:
		f.Out.Offer(f.filled.Q, f.inRegisters())
	case BlockRAM:
		f.Out.Offer(f.filled.Q, f.inBlockRAM(push, hdl.Mux(pop, nextRead, f.read.Q)))
	default:
		f.words = hdl.NewMem(f.In.Data, f.depth)
		f.words.Write(push, f.write.Q, f.In.Data)
		f.Out.Offer(f.filled.Q, f.words.Read(f.read.Q))
	}
}

// count keeps the flags, given whether one word is left and whether one slot is.
func (f *FIFO[T]) count(push, pop, oneWord, oneGap hdl.Signal) {
	f.filled.Next(push.Or(f.filled.Q.AndNot(pop.And(oneWord))))
	f.room.Next(pop.Or(f.room.Q.AndNot(push.And(oneGap))))
}

// shifting keeps two words with no pointer: each push moves the newer into the older's slot.
func (f *FIFO[T]) shifting(push hdl.Signal) T {
	f.slot = []hdl.Reg[T]{hdl.NewDataReg(f.In.Data), hdl.NewDataReg(f.In.Data)}
	older, newer := f.slot[0], f.slot[1]
	older.NextIf(push, newer.Q)
	newer.NextIf(push, f.In.Data)
	f.fullIsFilled = hdl.Assert(f.room.Q.Or(f.filled.Q))
	bank := Bank[T]{f.room.Q, []T{older.Q, newer.Q}}
	hdl.Drive(f.Bank, bank)
	return bank.Read()
}

// inRegisters lets the free slot follow the input, which keeps In.Valid off its enable.
func (f *FIFO[T]) inRegisters() T {
	f.slot = make([]hdl.Reg[T], f.depth)
	bank := Bank[T]{f.read.Q, hdl.Each(f.depth, func(i int) T {
		f.slot[i] = hdl.NewDataReg(f.In.Data)
		f.slot[i].NextIf(f.room.Q.And(f.write.Q.Is(i)), f.In.Data)
		return f.slot[i].Q
	})}
	if f.Bank.Words != nil {
		hdl.Drive(f.Bank, bank)
	}
	return bank.Read()
}

// inBlockRAM reads a cycle early, and takes a word that was only then written round the memory.
func (f *FIFO[T]) inBlockRAM(push, head hdl.Signal) T {
	f.words = hdl.NewBlockMem(f.In.Data, f.depth)
	f.words.Write(push, f.write.Q, f.In.Data)
	return readAhead(f.words, head, push.And(head.Eq(f.write.Q)), f.In.Data)
}
