package cells

import "github.com/weft-hdl/weft/hdl"

// Table is a memory that is told a cycle early what to read. Out is the word
// that ReadNext named in the cycle before, including a write in that cycle.
type Table[T any] struct {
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

// NewTable returns a table of depth words in a layout. [Registers] is for a
// device with four-input LUTs and no LUT RAM.
func NewTable[T any](layout T, depth int, storage Storage) *Table[T] {
	index := hdl.Bits(hdl.IndexBits(depth))
	return &Table[T]{
		Write: hdl.In(hdl.Bits(1)), WriteAt: hdl.In(index), In: hdl.In(layout),
		ReadNext: hdl.In(index), Out: hdl.Out(layout),
		depth: depth, storage: storage,
	}
}

// Store drives the write port of a child table.
func (t *Table[T]) Store(enable, at hdl.Signal, word T) {
	hdl.Drive(t.Write, enable)
	hdl.Drive(t.WriteAt, at)
	hdl.Drive(t.In, word)
}

// Fetch drives the read port of a child table, and returns the word a cycle later.
func (t *Table[T]) Fetch(at hdl.Signal) T {
	hdl.Drive(t.ReadNext, at)
	return t.Out
}

// Build implements hdl.Cell.
func (t *Table[T]) Build() {
	switch t.storage {
	case Registers:
		t.row, t.reader = make([]hdl.Reg[T], t.depth), NewSelector(t.In, t.depth, true)
		hdl.Drive(t.Out, t.reader.Choose(t.ReadNext, hdl.Each(t.depth, func(i int) T {
			t.row[i] = hdl.NewDataReg(t.In)
			t.row[i].NextIf(t.Write.And(t.WriteAt.Is(i)), t.In)
			return t.row[i].Q
		})))
		return
	case BlockRAM:
		t.words = hdl.NewBlockMem(t.In, t.depth)
		hdl.Drive(t.Out, readAhead(t.words, t.ReadNext, t.Write.And(t.WriteAt.Eq(t.ReadNext)), t.In))
	default:
		t.words, t.readAt = hdl.NewMem(t.In, t.depth), hdl.NewDataReg(t.ReadNext)
		t.readAt.Next(t.ReadNext)
		hdl.Drive(t.Out, t.words.Read(t.readAt.Q))
	}
	t.words.Write(t.Write, t.WriteAt, t.In)
}

// readAhead reads a block RAM a cycle early. A word that is only then written is fresh, and goes round the memory.
func readAhead[T any](words hdl.Mem[T], at, fresh hdl.Signal, written T) T {
	fetched, newest, bypass := hdl.NewDataReg(written), hdl.NewDataReg(written), hdl.NewDataReg(fresh)
	fetched.Next(words.Read(at))
	newest.Next(written)
	bypass.Next(fresh)
	return hdl.Mux(bypass.Q.Named("bypass"), hdl.NameAll("newest", newest.Q), hdl.NameAll("fetched", fetched.Q))
}
