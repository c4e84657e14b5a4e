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
	arbiter cells.Arbiter
	serving hdl.Reg[hdl.Signal] // the call to the inlet
	stage   []*cells.Skid[switches.Beat[switches.Payload]]
	moves   hdl.Signal // a beat leaves
}

func newOutlet(s switches.Spec, calls signalling, multicast bool) *outlet {
	words := slices.Repeat([]hdl.Signal{hdl.Bits(hdl.WidthOf(s.Payload()))}, s.Ports)
	return &outlet{
		M: s.Egress(), Wanted: hdl.In(calls.callsLayout()), Heads: hdl.In(statusOf(s.Ports, multicast)), Word: hdl.In(words),
		Serves: hdl.Out(calls.callLayout()), Ready: hdl.Out(hdl.Bits(1)),
		calls: calls, lut4: s.LUT4, arbiter: s.Policy(s.Ports), serving: hdl.NewReg(calls.callLayout()),
		stage: cells.NewSkids(switches.BeatOf(hdl.IndexBits(s.Ports), s.Payload()), s.Stages),
	}
}

// Build implements hdl.Cell.
func (o *outlet) Build() {
	free, serving := hdl.Wire(hdl.Bits(1)).Named("free"), o.serving.Q
	o.serving.NextIf(free, o.calls.callOne(o.arbiter.Arbitrate(o.calls.callers(o.Wanted), free)))
	hdl.Drive(o.Serves, serving)
	busy, source := o.calls.called(serving)
	source = source.Named("source")
	ofSource := func(bits hdl.Signal) hdl.Signal { return o.calls.bitOf(bits, serving) }

	valid, last, ready := ofSource(o.Heads.Valid), ofSource(o.Heads.Last), hdl.Wire(hdl.Bits(1))
	if o.Heads.Moves.Width() == 0 {
		hdl.Drive(free, busy.Implies(hdl.AllOf(valid, last, ready)))
		hdl.Drive(o.Ready, ready)
	} else {
		delivered := hdl.NewReg(hdl.Bits(1)) // the head, which other outlets have yet to take
		valid = valid.AndNot(delivered.Q.Named("delivered"))
		delivered.Next(delivered.Q.Or(valid.And(ready)).AndNot(ofSource(o.Heads.Moves)))
		hdl.Drive(free, busy.Implies(ofSource(o.Heads.Release)))
		hdl.Drive(o.Ready, ready.Or(delivered.Q))
	}
	o.moves = valid.And(ready)

	word := hdl.Select(source, o.Word...)
	if o.lut4 && o.calls.oneHot {
		word = cells.PickByPairs(serving, o.Word)
	}
	beat := switches.Beat[switches.Payload]{Tag: source, Last: last, Body: hdl.Unpack(o.M.Payload, word)}
	o.M.Deliver(cells.Delay(hdl.Stream[switches.Beat[switches.Payload]]{Valid: valid, Ready: ready, Data: beat}, o.stage))
}
