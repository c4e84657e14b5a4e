package bus

import (
	"github.com/weft-hdl/weft/cells"
	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/switches"
)

// receiver takes from the buses what is meant for one output of a Medium.
type receiver[T any] struct {
	Number  hdl.Signal
	Carried []transfer[T]
	Out     hdl.Stream[switches.Beat[T]]

	// With several buses, only the sender in Claimed may ask for one to come here.
	Calls, Claimed hdl.Signal
	claim          *cells.Lock

	moves hdl.Signal // a beat leaves
}

func newReceiver[T any](layout transfer[T], senders int, sharing Sharing) *receiver[T] {
	r := &receiver[T]{
		Number: hdl.In(layout.To), Carried: hdl.In(hdl.Each(sharing.Buses, func(int) transfer[T] { return layout })),
		Out: hdl.StreamOut(layout.Beat),
	}
	if sharing.Buses > 1 {
		if sharing.Slotted {
			sharing.Policy = cells.ByTurns
		}
		r.Calls, r.Claimed = hdl.In(hdl.Bits(senders*(layout.To.Width()+1))), hdl.Out(hdl.Bits(senders))
		r.claim = cells.NewLock(senders, sharing.Policy)
	}
	return r
}

// call joins valid to a receiver's number, so that one comparison covers both.
// The receivers then share their gates, as those of a decoder do.
func call(valid, to hdl.Signal) hdl.Signal { return hdl.Cat(to, valid) }

// Build implements hdl.Cell.
func (r *receiver[T]) Build() {
	own := call(hdl.Bool(true), r.Number).Named("own")
	hits := hdl.Vector(len(r.Carried), func(b int) hdl.Signal { return call(r.Carried[b].Valid, r.Carried[b].To).Eq(own) })
	beats := hdl.Each(len(r.Carried), func(b int) switches.Beat[T] { return r.Carried[b].Beat })
	r.Out.Offer(hits.Any(), hdl.Select(hdl.Encode(hits), beats...))
	r.moves = r.Out.Fire()
	if width := own.Width(); r.claim != nil {
		callers := hdl.Vector(r.Claimed.Width(), func(i int) hdl.Signal { return r.Calls.Slice(i*width, (i+1)*width).Eq(own) })
		hdl.Drive(r.Claimed, r.claim.Hold(callers, r.moves.And(r.Out.Data.Last)))
	}
}
