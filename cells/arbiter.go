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
// request waits for at most n-1 others.
type RoundRobin struct {
	Arbitration
	after hdl.Reg[hdl.Signal] // which of positions 1 and up are above the last winner
}

// NewRoundRobin returns an arbiter for n requesters.
func NewRoundRobin(n int) *RoundRobin {
	return &RoundRobin{Arbitration: newArbitration(n), after: hdl.NewReg(hdl.Bits(n - 1))}
}

// Build implements hdl.Cell.
func (a *RoundRobin) Build() {
	ahead := a.Req.And(hdl.Cat(hdl.Bool(false), a.after.Q)).Named("ahead")
	wraps := ahead.None().Named("wraps")
	hdl.Drive(a.Grant, Lowest(ahead).Or(hdl.When(wraps, Lowest(a.Req))))
	after := Above(ahead).Or(hdl.When(wraps, Above(a.Req)))
	a.after.NextIf(a.Take.And(a.Req.Any()), after.Slice(1, after.Width()))
}
