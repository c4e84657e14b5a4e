package cells

import "github.com/weft-hdl/weft/hdl"

// Skid is a pipeline stage for a stream. It behaves as a FIFO of depth 2, and
// its data too comes straight from a register.
type Skid[T any] struct {
	In, Out hdl.Stream[T]

	front, spare hdl.Reg[T]
	filled       hdl.Reg[hdl.Signal] // front holds a word
	room         hdl.Reg[hdl.Signal] // spare holds none

	frontFillsFirst hdl.Assertion
}

// NewSkid returns a stage for words in a layout.
func NewSkid[T any](layout T) *Skid[T] {
	return &Skid[T]{
		In: hdl.StreamIn(layout), Out: hdl.StreamOut(layout),
		front: hdl.NewDataReg(layout), spare: hdl.NewDataReg(layout),
		filled: hdl.NewReg(hdl.Bits(1)), room: hdl.NewRegInit(hdl.Bool(true)),
	}
}

// Build implements hdl.Cell.
func (s *Skid[T]) Build() {
	advance := s.filled.Q.Implies(s.Out.Ready).Named("advance")
	waiting := s.room.Q.Implies(s.In.Valid).Named("waiting")
	next := hdl.Mux(s.room.Q, s.In.Data, s.spare.Q)
	s.front.NextIf(advance, next)
	s.spare.NextIf(s.room.Q, s.In.Data)
	s.filled.Next(advance.Implies(waiting))
	s.room.Next(waiting.Implies(advance))
	s.frontFillsFirst = hdl.Assert(s.filled.Q.Or(s.room.Q))

	hdl.Drive(s.In.Ready, s.room.Q)
	s.Out.Offer(s.filled.Q, s.front.Q)
}

// Delay passes a stream through each stage in turn, and returns what leaves the last.
func Delay[T any](stream hdl.Stream[T], stages []*Skid[T]) hdl.Stream[T] {
	for _, stage := range stages {
		hdl.Connect(stage.In, stream)
		stream = stage.Out
	}
	return stream
}

// NewSkids returns n stages for Delay.
func NewSkids[T any](layout T, n int) []*Skid[T] {
	return hdl.Each(n, func(int) *Skid[T] { return NewSkid(layout) })
}
