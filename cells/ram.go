package cells

import "github.com/weft-hdl/weft/hdl"

// RAM is a memory that is told a cycle early what to read. Out is the word
// that ReadNext named in the cycle before, including a write in that cycle.
type RAM[T any] struct {
	Write, WriteAt hdl.Signal
	In             T
	ReadNext       hdl.Signal
	Out            T

	depth   int
	storage Storage
	words   hdl.Mem[T]
	readAt  hdl.Reg[hdl.Signal]
	row     []hdl.Reg[T]
	reader  *Selector[T]
}

// NewRAM returns a memory of depth words in a layout. [Registers] is for a
// device with four-input LUTs and no LUT RAM.
func NewRAM[T any](layout T, depth int, storage Storage) *RAM[T] {
	index := hdl.Bits(hdl.IndexBits(depth))
	return &RAM[T]{
		Write: hdl.In(hdl.Bits(1)), WriteAt: hdl.In(index), In: hdl.In(layout),
		ReadNext: hdl.In(index), Out: hdl.Out(layout),
		depth: depth, storage: storage,
	}
}

// Store drives the write port of a child RAM.
func (m *RAM[T]) Store(enable, at hdl.Signal, word T) {
	hdl.Drive(m.Write, enable)
	hdl.Drive(m.WriteAt, at)
	hdl.Drive(m.In, word)
}

// Fetch drives the read port of a child RAM, and returns the word a cycle later.
func (m *RAM[T]) Fetch(at hdl.Signal) T {
	hdl.Drive(m.ReadNext, at)
	return m.Out
}

// Build implements hdl.Cell.
func (m *RAM[T]) Build() {
	switch m.storage {
	case Registers:
		m.row, m.reader = make([]hdl.Reg[T], m.depth), NewSelector(m.In, m.depth, true)
		hdl.Drive(m.Out, m.reader.Choose(m.ReadNext, hdl.Each(m.depth, func(i int) T {
			m.row[i] = hdl.NewDataReg(m.In)
			m.row[i].NextIf(m.Write.And(m.WriteAt.Is(i)), m.In)
			return m.row[i].Q
		})))
		return
	case BlockRAM:
		m.words = hdl.NewBlockMem(m.In, m.depth)
		hdl.Drive(m.Out, readAhead(m.words, m.ReadNext, m.Write.And(m.WriteAt.Eq(m.ReadNext)), m.In))
	default:
		m.words, m.readAt = hdl.NewMem(m.In, m.depth), hdl.NewDataReg(m.ReadNext)
		m.readAt.Next(m.ReadNext)
		hdl.Drive(m.Out, m.words.Read(m.readAt.Q))
	}
	m.words.Write(m.Write, m.WriteAt, m.In)
}

// readAhead reads a block RAM a cycle early. A word that is only then written is fresh, and goes round the memory.
func readAhead[T any](words hdl.Mem[T], at, fresh hdl.Signal, written T) T {
	fetched, newest, bypass := hdl.NewDataReg(written), hdl.NewDataReg(written), hdl.NewDataReg(fresh)
	fetched.Next(words.Read(at))
	newest.Next(written)
	bypass.Next(fresh)
	return hdl.Mux(bypass.Q.Named("bypass"), hdl.NameAll("newest", newest.Q), hdl.NameAll("fetched", fetched.Q))
}
