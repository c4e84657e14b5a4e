package switches

import (
	"math/big"

	"github.com/weft-hdl/weft/cells"
	"github.com/weft-hdl/weft/hdl"
)

// Distribution describes a crossbar made of small ones, in which every path crosses one switch.
type Distribution struct {
	Format Format
	// Radix is the number of ports on a switch. Only the first Loops of them can send to themselves.
	Radix, Loops int
	// Endpoints[e] lists the links of endpoint e; all endpoints have as many.
	Endpoints [][]Attachment
	// Switches[s][k] is the endpoint on port k of switch s, or negative if there is none.
	Switches [][]int
	// Faults adds the input that takes links out of service. Without it, no two of an endpoint's
	// links may be Usable for the same peer.
	Faults bool

	Depth      int // of the queue at each input
	Storage    cells.Storage
	LinkStages int
}

// Attachment is the link between an endpoint and one port of a switch.
type Attachment struct {
	Switch, Port int
	Usable       *big.Int // the ports of the switch to send to this way, a bit for each
}

// Distributed is a packet fabric of terminals and small crossbars. Since no link is shared
// between endpoints, packets for different endpoints never wait for one another on the way.
type Distributed struct {
	Endpoints
	// Fault has a bit for each port of each switch. A packet takes the first link whose bit, and
	// that of the link to its destination, is clear when its first beat is accepted. If there
	// is none it is refused, like a packet for no endpoint.
	Fault hdl.Signal

	plan     Distribution
	terminal []*Terminal
	switches []*Crossbar[Payload] `hdl:"switch"`
}

// NewDistributed returns the fabric.
func NewDistributed(plan Distribution) *Distributed {
	d := &Distributed{Endpoints: plan.Format.Endpoints(len(plan.Endpoints)), plan: plan}
	if plan.Faults {
		d.Fault = hdl.In(hdl.Bits(len(plan.Switches) * plan.Radix))
	}
	return d
}

// Build implements hdl.Cell.
func (d *Distributed) Build() {
	radix := d.plan.Radix
	crossbar := NewCrossbar(d.plan.Format.Payload(), radix, radix, cells.ByTurns)
	loops := d.plan.Loops
	crossbar.Omit = func(in, out int) bool { return in == out && in >= loops }
	d.switches = hdl.Replicate(crossbar, len(d.plan.Switches))
	d.terminal = hdl.Replicate(newTerminal(d.plan), len(d.plan.Endpoints))

	peers := hdl.Each(len(d.switches), func(s int) hdl.Signal {
		return hdl.Cat(hdl.Each(radix, func(k int) hdl.Signal { return hdl.Const(d.plan.Format.Dest, max(d.plan.Switches[s][k], 0)) })...)
	})
	for e, t := range d.terminal {
		d.S[e].Feed(t.S)
		d.M[e].Expose(t.M)
		for i, at := range d.plan.Endpoints[e] {
			link, first := t.Link[i], at.Switch*radix
			hdl.Connect(d.switches[at.Switch].In[at.Port], link.Up)
			hdl.Connect(link.Down, d.switches[at.Switch].Out[at.Port])
			hdl.Drive(link.Peers, peers[at.Switch])
			hdl.Drive(link.Usable, hdl.BigConst(radix, at.Usable))
			if d.plan.Faults {
				hdl.Drive(link.Fault, d.Fault.Bit(first+at.Port))
				hdl.Drive(link.PeerFault, d.Fault.Slice(first, first+radix))
			}
		}
	}
	for s, crossbar := range d.switches {
		for port, endpoint := range d.plan.Switches[s] {
			if endpoint < 0 {
				crossbar.In[port].Offer(hdl.Bool(false), hdl.Zero(crossbar.In[port].Data))
				hdl.Drive(crossbar.Out[port].Ready, hdl.Bool(false))
			}
		}
	}
}
