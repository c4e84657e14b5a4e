// Package tokenring is the ring on which only the holder of a token sends.
//
// Beats and the token travel one way, a cycle for each stop, and a packet leaves
// the ring at its destination. The token follows right behind a packet's last
// beat. It cannot overtake, so all that is on the ring lies ahead of the holder
// and drains without it: the ring cannot deadlock.
package tokenring

import (
	"github.com/weft-hdl/weft/cells"
	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/switches"
)

// Ring is the fabric.
type Ring struct {
	switches.Endpoints

	stop        []*stop
	reservation *cells.Lock
}

// New returns a ring. Without a policy, stops take their turns as the token
// comes by, a packet each, and one keeps the token while no other has anything
// to send. With a policy, the token is reserved for the stop that it picks.
func New(s switches.Spec) *Ring {
	r := &Ring{Endpoints: s.Endpoints(s.Ports), stop: hdl.Replicate(newStop(s), s.Ports)}
	if s.Policy != nil {
		r.reservation = cells.NewLock(s.Ports, s.Policy)
	}
	return r
}

// Build implements hdl.Cell.
func (r *Ring) Build() {
	n := len(r.stop)
	wants := hdl.Vector(n, func(i int) hdl.Signal { return r.stop[i].Wants }).Named("wants")
	seize, keep := hdl.Ones(n), cells.AtMostOne(wants).Named("alone").Repeat(n)
	if r.reservation != nil {
		seize = r.reservation.Hold(wants, hdl.Vector(n, func(i int) hdl.Signal { return r.stop[i].Ends }).Any())
		keep = seize
	}
	for i, s := range r.stop {
		r.S[i].Feed(s.S)
		r.M[i].Expose(s.M)
		hdl.Drive(s.Position, hdl.Const(s.Position.Width(), i))
		hdl.Drive(s.Seize, seize.Bit(i))
		hdl.Drive(s.Keep, keep.Bit(i))
		hdl.Connect(r.stop[(i+1)%n].In, s.Out)
	}
}
