package router

import (
	"github.com/weft-hdl/weft/cells"
	"github.com/weft-hdl/weft/switches"
)

// Config describes a router. What is switched off costs no gates.
type Config struct {
	Routing
	Modes
	Format    switches.Format
	Endpoints int    // of the whole fabric
	Local     []bool // for each port, whether it leads to an endpoint and not to a router

	VCs, Depth int
	Speedup    bool // a crossbar input for each VC, not for each port
	Pipelined  bool // route in a cycle of its own
	LinkStages int  // registers on each link, in both directions
	BlockRAM   int  // the words from which a memory is a block RAM; 0 for never
}

// Modes say when a packet moves on, and what becomes of one that cannot. With
// none set the router is a wormhole router that blocks. Circuit goes with none
// of the next four; Drop, Detour and Multicast exclude each other.
type Modes struct {
	Circuit bool // a probe reserves the path before the data leaves its sender
	Reserve bool // a packet enters only a buffer with room for MaxPacket flits
	Gather  bool // a packet leaves a buffer only when all of it, or MaxPacket flits, are there
	Drop    bool // a blocked packet is dropped, and sent again
	Detour  bool // a blocked packet takes one of Choice.Detour
	// Multicast copies a packet to all of Choice.Allowed. The routing must be
	// dimension order, and the nodes must share a [Token].
	Multicast bool
	MaxPacket int // the longest packet that is dropped or detoured, or sure to be held whole
}

// replies reports whether marked flits are answered.
func (m Modes) replies() bool { return m.Circuit || m.Drop || m.Multicast }

// holdsAtSender reports whether a sender must know a packet's length before it starts.
func (m Modes) holdsAtSender() bool { return m.Drop || m.Detour }

// hop returns the cycles that a header spends in a router.
func (c *Config) hop() int { return 1 + width(c.Pipelined) }

// RoundTrip returns the cycles from spending a credit to spending it again: the
// depth at which one VC carries a flit in every cycle.
func (c *Config) RoundTrip() int { return c.hop() + 1 + 2*c.LinkStages }

// Latency returns the cycles from a packet's offer to the delivery of its last
// beat, over that many links of an idle fabric with buffers of RoundTrip flits or
// more. The packet is for one endpoint, and no longer than any MaxPacket.
func (c *Config) Latency(links, flits float64) float64 {
	routers, wires, tail := links+1, links*float64(c.LinkStages), flits-1
	head := routers*float64(c.hop()) + wires
	total := head + receiverCycles + tail
	if c.Gather {
		total += routers * tail
	}
	if c.holdsAtSender() {
		total += flits
	}
	if c.Circuit {
		reply := routers + wires + 1
		total += head + reply + 1
	}
	return total
}

// outputVCs returns the number of channels that a port sends on.
func (c *Config) outputVCs(port int) int {
	if c.Local[port] {
		return 1
	}
	return c.VCs
}

func (c *Config) storage(words int) cells.Storage {
	if c.BlockRAM > 0 && words >= c.BlockRAM {
		return cells.BlockRAM
	}
	return cells.LUTRAM
}

// width returns the width of an optional bit.
func width(present bool) int {
	if present {
		return 1
	}
	return 0
}
