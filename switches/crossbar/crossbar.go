// Package crossbar is the packet crossbar with AXI4-Stream ports.
//
// Each endpoint has an inlet, which queues what it sends, and an outlet, which
// serves one inlet at a time. An inlet calls the outlet of a packet from the
// cycle before that reaches the head of its queue. The outlet so arbitrates a
// cycle early, and its wide multiplexer is steered by registers; yet a beat
// crosses in one cycle, and no cycle is lost between packets.
package crossbar

import (
	"github.com/weft-hdl/weft/cells"
	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/switches"
)

// Crossbar is the fabric.
type Crossbar struct {
	switches.Endpoints

	calls  signalling
	inlet  []*inlet
	outlet []*outlet
	token  *cells.Lock // under multicast
}

// New returns a crossbar. With multicast, a destination is a mask.
func New(s switches.Spec, multicast bool) *Crossbar {
	calls := signalling{ports: s.Ports, oneHot: multicast || s.Ports <= mostOneHot}
	c := &Crossbar{
		Endpoints: s.Endpoints(s.Ports), calls: calls,
		inlet:  hdl.Replicate(newInlet(s, calls, multicast), s.Ports),
		outlet: hdl.Replicate(newOutlet(s, calls, multicast), s.Ports),
	}
	if multicast {
		c.token = cells.NewLock(s.Ports, cells.ByTurns)
	}
	return c
}

// Build implements hdl.Cell.
func (c *Crossbar) Build() {
	n := len(c.inlet)
	ofInlets := func(name string, bit func(*inlet) hdl.Signal) hdl.Signal {
		return hdl.Vector(n, func(i int) hdl.Signal { return bit(c.inlet[i]) }).Named(name)
	}
	heads := status{
		Valid:   ofInlets("valid", func(in *inlet) hdl.Signal { return in.Head.Valid }),
		Last:    ofInlets("last", func(in *inlet) hdl.Signal { return in.Head.Last }),
		Release: ofInlets("releasing", func(in *inlet) hdl.Signal { return in.Head.Release }),
		Moves:   ofInlets("moves", func(in *inlet) hdl.Signal { return in.Head.Moves }),
	}
	words := hdl.Each(n, func(i int) hdl.Signal { return c.inlet[i].Word })
	ready := hdl.Vector(n, func(o int) hdl.Signal { return c.outlet[o].Ready }).Named("ready")
	wants := c.calls.wire("wants", hdl.Each(n, func(i int) hdl.Signal { return c.inlet[i].Wants }))
	serves := c.calls.wire("serves", hdl.Each(n, func(o int) hdl.Signal { return c.outlet[o].Serves }))

	for i, in := range c.inlet {
		c.S[i].Feed(in.S)
		hdl.Drive(in.Served, serves[i])
		hdl.Drive(in.Ready, ready)
	}
	for o, out := range c.outlet {
		c.M[o].Expose(out.M)
		hdl.Drive(out.Wanted, wants[o])
		hdl.Drive(out.Heads, heads)
		hdl.Drive(out.Word, words)
	}
	if c.token != nil {
		deferred := ofInlets("deferred", func(in *inlet) hdl.Signal { return in.Deferred })
		c.token.Hold(deferred, c.token.Held.AndNot(deferred).Any())
		for i, in := range c.inlet {
			hdl.Drive(in.Token, c.token.Held.Bit(i))
		}
	}
}

// status is what the outlets need to know of an inlet, or a bit each of all inlets.
type status struct {
	Valid   hdl.Signal // the head may be offered
	Last    hdl.Signal // it ends a packet
	Moves   hdl.Signal // under multicast: every outlet has taken it
	Release hdl.Signal // under multicast: the outlets are free after this cycle
}

func statusOf(inlets int, multicast bool) status {
	s := status{Valid: hdl.Bits(inlets), Last: hdl.Bits(inlets)}
	if multicast {
		s.Moves, s.Release = hdl.Bits(inlets), hdl.Bits(inlets)
	}
	return s
}
