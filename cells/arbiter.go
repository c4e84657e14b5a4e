package cells

import "github.com/weft-hdl/weft/hdl"

// Arbitration is the ports of an arbiter. Grant follows Req within the cycle
// and has at most one bit set, a requester's. Take says that the grant, if there
// is one, is used, and moves the priorities on. An arbiter does not hold its
// grant; a [Lock] does.
type Arbitration struct {
	Req, Take, Grant hdl.Signal
}

func newArbitration(n int) Arbitration {
	return Arbitration{Req: hdl.In(hdl.Bits(n)), Take: hdl.In(hdl.Bits(1)), Grant: hdl.Out(hdl.Bits(n))}
}

// Arbitrate drives the inputs of a child arbiter and returns its grant.
func (a Arbitration) Arbitrate(req, take hdl.Signal) hdl.Signal {
	hdl.Drive(a.Req, req)
	hdl.Drive(a.Take, take)
	return a.Grant
}

// RoundRobin grants the first requester after the last winner, so a steady
// request waits for at most n-1 others. A Take that nobody wants starts the
// round afresh.
type RoundRobin struct {
	Arbitration
	// winner takes the grant as it is. The priorities are worked out from it a
	// cycle later, which keeps them off the path from Req.
	winner hdl.Reg[hdl.Signal]
}

// NewRoundRobin returns an arbiter for n requesters.
func NewRoundRobin(n int) *RoundRobin {
	return &RoundRobin{Arbitration: newArbitration(n), winner: hdl.NewReg(hdl.Bits(n))}
}

// Build implements hdl.Cell.
func (a *RoundRobin) Build() {
	grant := a.Req.AndNot(Outranked(a.Req, Above(a.winner.Q).Named("after")))
	a.winner.NextIf(a.Take, grant)
	hdl.Drive(a.Grant, grant)
}

// unlessByTurns returns nil for a RoundRobin, which a cell that knows its last winner anyway can do without.
func unlessByTurns(a Arbiter) Arbiter {
	if _, turns := a.(*RoundRobin); turns {
		return nil
	}
	return a
}
