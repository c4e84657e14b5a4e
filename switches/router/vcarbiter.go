package router

import (
	"github.com/weft-hdl/weft/cells"
	"github.com/weft-hdl/weft/hdl"
)

// vcArbiter shares a port among its VCs, flit by flit and round robin. It names
// the losers and not the winner, which takes a level of logic less. Move, which
// needs a request, passes the priority on from the winner.
type vcArbiter struct {
	Request, Move, Outranked hdl.Signal

	after hdl.Reg[hdl.Signal] // which of VCs 1 and up are above the last winner
}

func newVCArbiter(n int) *vcArbiter {
	each := hdl.Bits(n)
	return &vcArbiter{Request: hdl.In(each), Move: hdl.In(hdl.Bits(1)), Outranked: hdl.Out(each), after: hdl.NewReg(hdl.Bits(n - 1))}
}

func (a *vcArbiter) arbitrate(request, move hdl.Signal) hdl.Signal {
	hdl.Drive(a.Request, request)
	hdl.Drive(a.Move, move)
	return a.Outranked
}

// Build implements hdl.Cell.
func (a *vcArbiter) Build() {
	outranked := cells.Outranked(a.Request, hdl.Cat(hdl.Bool(false), a.after.Q))
	after := cells.Above(a.Request.AndNot(outranked)).Slice(1, outranked.Width())
	// Gates and no enable: on an iCE40 an enable beside a reset costs a LUT, and a slow wire.
	a.after.Next(hdl.When(a.Move, after).Or(hdl.When(a.Move.Not(), a.after.Q)))
	hdl.Drive(a.Outranked, outranked)
}
