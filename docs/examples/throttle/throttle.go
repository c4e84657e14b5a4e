// Package throttle is the tutorial's first cell.
package throttle

import "github.com/weft-hdl/weft/hdl"

// Throttle passes a stream on, but rests for some cycles after each transfer.
type Throttle[T any] struct {
	In, Out hdl.Stream[T]

	rest    int
	left    hdl.Reg[hdl.Signal] // cycles of rest to go
	bounded hdl.Assertion
}

// New returns a throttle for any bundle.
func New[T any](layout T, rest int) *Throttle[T] {
	return &Throttle[T]{
		In:   hdl.StreamIn(layout),
		Out:  hdl.StreamOut(layout),
		rest: rest,
		left: hdl.NewReg(hdl.Bits(hdl.IndexBits(rest + 1))),
	}
}

// Build relates the ports and the state.
func (t *Throttle[T]) Build() {
	open := t.left.Q.None().Named("open")
	t.Out.Offer(t.In.Valid.And(open), t.In.Data)
	hdl.Drive(t.In.Ready, t.Out.Ready.And(open))

	full := hdl.Const(t.left.Q.Width(), t.rest)
	t.left.NextIf(t.Out.Fire().Or(open.Not()), hdl.Mux(open, full, t.left.Q.Plus(-1)))
	t.bounded = hdl.Assert(t.left.Q.Le(full))
}
