package cells

import "github.com/weft-hdl/weft/hdl"

// Lookahead behaves as a [FIFO], and also tells what it will offer after the
// coming clock edge: the same unless Advance is set, and else Next if NextValid.
// Whoever reads it can so decide a cycle early. Only Advance depends on Out.Ready.
type Lookahead[T any] struct {
	In, Out            hdl.Stream[T]
	Advance, NextValid hdl.Signal
	Next               T

	filled hdl.Reg[hdl.Signal]
	front  hdl.Reg[T]
	behind *FIFO[T] // nil at depth 1
}

// NewLookahead returns a queue of depth words, 1 or more, in a layout.
func NewLookahead[T any](layout T, depth int, storage Storage) *Lookahead[T] {
	q := &Lookahead[T]{
		In: hdl.StreamIn(layout), Out: hdl.StreamOut(layout),
		Advance: hdl.Out(hdl.Bits(1)), NextValid: hdl.Out(hdl.Bits(1)), Next: hdl.Out(layout),
		filled: hdl.NewReg(hdl.Bits(1)), front: hdl.NewDataReg(layout),
	}
	if depth > 1 {
		q.behind = NewFIFO(layout, depth-1, storage)
	}
	return q
}

// Build implements hdl.Cell.
func (q *Lookahead[T]) Build() {
	advance := q.filled.Q.Implies(q.Out.Ready)
	room := q.filled.Q.Not()
	coming, word := q.In.Valid.And(room), q.In.Data
	if q.behind != nil {
		queued := q.behind.Out
		room, coming, word = q.behind.In.Ready, queued.Valid.Or(q.In.Valid), hdl.Mux(queued.Valid, queued.Data, word)
		q.behind.In.Offer(q.In.Valid.And(advance.Implies(queued.Valid)), q.In.Data)
		hdl.Drive(queued.Ready, advance)
	}
	q.filled.Next(advance.Implies(coming))
	q.front.NextIf(advance, word)

	hdl.Drive(q.In.Ready, room)
	hdl.Drive(q.Advance, advance)
	hdl.Drive(q.NextValid, coming)
	hdl.Drive(q.Next, word)
	q.Out.Offer(q.filled.Q, q.front.Q)
}
