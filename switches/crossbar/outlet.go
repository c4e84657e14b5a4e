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
	arbiter cells.Arbiter
	busy    hdl.Reg[hdl.Signal]
	source  hdl.Reg[hdl.Signal] // the inlet's number
	serving hdl.Reg[hdl.Signal] // a bit for each inlet, where calls are one-hot
	word    *cells.Selector[hdl.Signal]
	stage   []*cells.Skid[switches.Beat[switches.Payload]]
	moves   hdl.Signal // a beat leaves
}

func newOutlet(s switches.Spec, calls signalling, multicast bool) *outlet {
	number := hdl.IndexBits(s.Ports)
	words := slices.Repeat([]hdl.Signal{hdl.Bits(hdl.WidthOf(s.Payload()))}, s.Ports)
	return &outlet{
		M: s.Egress(), Wanted: hdl.In(calls.callsLayout()), Heads: hdl.In(statusOf(s.Ports, multicast)), Word: hdl.In(words),
		Serves: hdl.Out(calls.callLayout()), Ready: hdl.Out(hdl.Bits(1)),
		calls: calls, arbiter: s.Policy(s.Ports),
		busy: hdl.NewReg(hdl.Bits(1)), source: hdl.NewDataReg(hdl.Bits(number)),
		word:  cells.NewSelector(words[0], s.Ports, s.LUT4),
		stage: cells.NewSkids(switches.BeatOf(number, s.Payload()), s.Stages),
	}
}

// Build implements hdl.Cell.
func (o *outlet) Build() {
	free := hdl.Wire(hdl.Bits(1)).Named("free")
	grant := o.arbiter.Arbitrate(o.calls.callers(o.Wanted), free)
	o.busy.NextIf(free, grant.Any())
	source := hdl.Mux(free, hdl.Encode(grant), o.source.Q)
	o.source.Next(source)
	ofSource := func(bits hdl.Signal) hdl.Signal { return o.busy.Q.And(bits.Index(o.source.Q)) }
	serves := o.calls.call(o.busy.Q, o.source.Q)
	if o.calls.oneHot {
		o.serving = hdl.NewReg(grant)
		o.serving.NextIf(free, grant)
		serves = o.serving.Q
		ofSource = func(bits hdl.Signal) hdl.Signal { return bits.And(serves).Any() }
	}
	hdl.Drive(o.Serves, serves)

	valid, last, ready := ofSource(o.Heads.Valid), ofSource(o.Heads.Last), hdl.Wire(hdl.Bits(1))
	if o.Heads.Moves.Width() == 0 {
		hdl.Drive(free, o.busy.Q.Implies(last.And(ready)))
		hdl.Drive(o.Ready, ready)
	} else {
		delivered := hdl.NewReg(hdl.Bits(1)) // the head, which other outlets have yet to take
		valid = valid.AndNot(delivered.Q.Named("delivered"))
		delivered.Next(delivered.Q.Or(valid.And(ready)).AndNot(ofSource(o.Heads.Moves)))
		hdl.Drive(free, o.busy.Q.Implies(ofSource(o.Heads.Release)))
		hdl.Drive(o.Ready, ready.Or(delivered.Q))
	}
	o.moves = valid.And(ready)

	payload := hdl.Unpack(o.M.Payload, o.word.Choose(source, o.Word))
	beat := switches.Beat[switches.Payload]{Tag: o.source.Q, Last: last, Body: payload}
	o.M.Deliver(cells.Delay(hdl.Stream[switches.Beat[switches.Payload]]{Valid: valid, Ready: ready, Data: beat}, o.stage))
}
