package cells

import "github.com/weft-hdl/weft/hdl"

// Booking is a [Lock] that is asked a cycle early, and so answers from
// registers. At each clock edge where Free is set it passes to one of those in
// Req, or to nobody. Free must be set while it is not Busy.
type Booking struct {
	Req, Free hdl.Signal
	Grant     hdl.Signal // to whom it will pass, if Free
	Busy      hdl.Signal
	Held      hdl.Signal // a bit for each requester
	Holder    hdl.Signal // the number of the holder, or of the last one

	lut4               bool
	arbiter            Arbiter // nil under round robin, for which Holder is all the state
	busy, held, latest hdl.Reg[hdl.Signal]
}

// NewBooking returns the cell for n requesters. Lut4 shapes it for LUTs of four
// inputs, and changes nothing that it does.
func NewBooking(n int, policy Policy, lut4 bool) *Booking {
	all, bit, number := hdl.Bits(n), hdl.Bits(1), hdl.Bits(hdl.IndexBits(n))
	return &Booking{
		Req: hdl.In(all), Free: hdl.In(bit),
		Grant: hdl.Out(all), Busy: hdl.Out(bit), Held: hdl.Out(all), Holder: hdl.Out(number),
		lut4: lut4, arbiter: unlessByTurns(policy(n)),
		busy: hdl.NewReg(bit), held: hdl.NewReg(all), latest: hdl.NewRegInit(hdl.Const(number.Width(), n-1)),
	}
}

// Build implements hdl.Cell.
func (b *Booking) Build() {
	holder := b.latest.Q
	if b.lut4 { // encoding after the register takes a LUT off the path from Req
		holder = hdl.Mux(b.busy.Q, hdl.Encode(b.held.Q), holder).Named("number")
	}
	grant, granted := b.choose(holder)
	b.held.NextIf(b.Free, grant)
	b.busy.NextIf(b.Free, granted)
	if b.lut4 {
		b.latest.Next(holder)
	} else {
		b.latest.NextIf(b.Free.And(granted), hdl.Encode(grant))
	}

	hdl.Drive(b.Grant, grant)
	hdl.Drive(b.Busy, b.busy.Q)
	hdl.Drive(b.Held, b.held.Q)
	hdl.Drive(b.Holder, holder)
}

// choose returns the next holder's bit, and whether there is one.
func (b *Booking) choose(holder hdl.Signal) (grant, granted hdl.Signal) {
	if b.arbiter != nil {
		grant = b.arbiter.Arbitrate(b.Req, b.Free)
		return grant, grant.Any()
	}
	n := b.Req.Width()
	after := hdl.Vector(n, holder.Below).Named("after")
	if b.lut4 && n <= mostByPairs {
		return b.Req.AndNot(outrankedByPairs(b.Req, after)), b.Req.Any()
	}
	if b.lut4 {
		return b.Req.AndNot(Outranked(b.Req, after)), b.Req.Any()
	}
	// A negated number shares only its lowest set bit with itself, and its top
	// bit says that there is one. Beside wide LUTs that takes a carry chain and little else.
	ahead, anywhere := b.Req.And(after).Resize(n+1).Neg().Named("ahead"), b.Req.Resize(n+1).Neg().Named("anywhere")
	return b.Req.And(hdl.Mux(ahead.Bit(n), after.And(ahead.Resize(n)), anywhere.Resize(n))), anywhere.Bit(n)
}

// mostByPairs bounds the requesters of outrankedByPairs, which grows as their square.
const mostByPairs = 8

// outrankedByPairs is [Outranked] with the order of each pair worked out first,
// which leaves the fewest gates behind the requests.
func outrankedByPairs(req, early hdl.Signal) hdl.Signal {
	n := req.Width()
	return hdl.Vector(n, func(i int) hdl.Signal {
		rivals := hdl.Vector(n, func(j int) hdl.Signal {
			if j < i {
				return early.Bit(i).Implies(early.Bit(j))
			}
			return early.Bit(j).AndNot(early.Bit(i))
		})
		return req.And(rivals).Any()
	})
}
