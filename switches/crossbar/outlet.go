package crossbar

import (
	"slices"

	"github.com/weft-hdl/weft/cells"
	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/switches"
)

// outlet serves one inlet at a time, for a whole packet.
type outlet struct {
	M      switches.Egress
	Wanted calls
	Heads  status
	Word   []hdl.Signal
	Serves hdl.Signal // calls the inlet that is being served
	Ready  hdl.Signal // that inlet's head need not stay for this outlet

	calls   signalling
	lut4    bool
	booking *cells.Booking
	pairs   hdl.Reg[hdl.Signal] // of booking.Held, for lut4
	stage   []*cells.Skid[switches.Beat[switches.Payload]]
	moves   hdl.Signal // a beat leaves
}

func newOutlet(s switches.Spec, calls signalling, multicast bool) *outlet {
	number := hdl.IndexBits(s.Ports)
	words := slices.Repeat([]hdl.Signal{hdl.Bits(hdl.WidthOf(s.Payload()))}, s.Ports)
	return &outlet{
		M: s.Egress(), Wanted: hdl.In(calls.callsLayout()), Heads: hdl.In(statusOf(s.Ports, multicast)), Word: hdl.In(words),
		Serves: hdl.Out(calls.callLayout()), Ready: hdl.Out(hdl.Bits(1)),
		calls: calls, lut4: s.LUT4, booking: cells.NewBooking(s.Ports, s.Policy, s.LUT4),
		stage: cells.NewSkids(switches.BeatOf(number, s.Payload()), s.Stages),
	}
}

// Build implements hdl.Cell.
func (o *outlet) Build() {
	b := o.booking
	hdl.Drive(b.Req, o.calls.callers(o.Wanted))
	if o.calls.oneHot {
		hdl.Drive(o.Serves, b.Held)
	} else {
		hdl.Drive(o.Serves, o.calls.call(b.Busy, b.Holder))
	}

	ofSource := func(bits hdl.Signal) hdl.Signal { return bits.And(b.Held).Any() }
	valid, last, ready := ofSource(o.Heads.Valid), ofSource(o.Heads.Last), hdl.Wire(hdl.Bits(1))
	if o.Heads.Moves.Width() == 0 {
		hdl.Drive(b.Free, b.Busy.Implies(last.And(ready)))
		hdl.Drive(o.Ready, ready)
	} else {
		delivered := hdl.NewReg(hdl.Bits(1)) // the head, which other outlets have yet to take
		valid = valid.AndNot(delivered.Q.Named("delivered"))
		delivered.Next(delivered.Q.Or(valid.And(ready)).AndNot(ofSource(o.Heads.Moves)))
		hdl.Drive(b.Free, b.Busy.Implies(ofSource(o.Heads.Release)))
		hdl.Drive(o.Ready, ready.Or(delivered.Q))
	}
	o.moves = valid.And(ready)

	payload := hdl.Unpack(o.M.Payload, o.word())
	beat := switches.Beat[switches.Payload]{Tag: b.Holder, Last: last, Body: payload}
	o.M.Deliver(cells.Delay(hdl.Stream[switches.Beat[switches.Payload]]{Valid: valid, Ready: ready, Data: beat}, o.stage))
}

// word returns the payload of the inlet that is being served.
func (o *outlet) word() hdl.Signal {
	b := o.booking
	if !o.lut4 || len(o.Word) < 4 {
		return hdl.Select(b.Holder, o.Word...)
	}
	pairs := cells.Pairs(b.Grant)
	o.pairs = hdl.NewDataReg(pairs)
	o.pairs.NextIf(b.Free, pairs)
	return cells.PickByPairs(b.Held, o.pairs.Q, o.Word)
}
