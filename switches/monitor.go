package switches

import "github.com/weft-hdl/weft/hdl"

// Monitor watches the stream ports of a packet fabric, for a proof. It has an
// input for each port of [Endpoints], under the same name.
type Monitor struct {
	S []Ingress
	M []Egress

	sendersHoldOffers, offersHold, packetsDoNotInterleave, sendersExist hdl.Assertion
}

// Monitor returns the monitor of n endpoints.
func (f Format) Monitor(n int) *Monitor {
	ports := hdl.In(f.Endpoints(n))
	return &Monitor{S: ports.S, M: ports.M}
}

// Build implements hdl.Cell.
func (m *Monitor) Build() {
	holds := func(valid, ready, last, tag hdl.Signal, payload Payload) hdl.Signal {
		return hdl.Stream[Beat[Payload]]{Valid: valid, Ready: ready, Data: Beat[Payload]{tag, last, payload}}.Holds()
	}
	var kept, held, whole, known []hdl.Signal
	for _, s := range m.S {
		kept = append(kept, holds(s.Valid, s.Ready, s.Last, s.Dest, s.Payload))
	}
	for _, out := range m.M {
		inside, sender := hdl.NewReg(hdl.Bits(1)), hdl.NewReg(out.ID)
		fire := out.Valid.And(out.Ready)
		inside.NextIf(fire, out.Last.Not())
		sender.NextIf(fire, out.ID)
		held = append(held, holds(out.Valid, out.Ready, out.Last, out.ID, out.Payload))
		whole = append(whole, out.Valid.And(inside.Q.Named("inside")).Implies(out.ID.Eq(sender.Q.Named("sender"))))
		known = append(known, out.Valid.Implies(out.ID.Below(len(m.S))))
	}
	m.sendersHoldOffers = hdl.Assume(hdl.AllOf(kept...))
	m.offersHold = hdl.Assert(hdl.AllOf(held...))
	m.packetsDoNotInterleave = hdl.Assert(hdl.AllOf(whole...))
	m.sendersExist = hdl.Assert(hdl.AllOf(known...))
}
