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
	LUT4       bool // the device has four-input LUTs and no LUT RAM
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

// chooses reports whether a packet's way depends on which channels are free.
func (c *Config) chooses() bool { return c.Adaptive || c.Drop || c.Detour }

// holdsAtSender reports whether a sender must know a packet's length before it starts.
func (m Modes) holdsAtSender() bool { return m.Drop || m.Detour }

// hop returns the cycles that a header spends in a router.
func (c *Config) hop() int { return 1 + width(c.Pipelined) }

// fallsThrough reports whether a header can pass an empty buffer and wait, routed,
// in a register. That costs no cycle, and where a buffer is flip-flops it takes
// three levels of logic off the path through the arbiters.
func (c *Config) fallsThrough() bool { return c.LUT4 && !c.Pipelined && !c.Gather }

// encodes reports whether a choice among n is better made as a number than
// one-hot. It is where a LUT has six inputs, and so holds a choice of four.
func (c *Config) encodes(n int) bool { return !c.LUT4 && n <= 6 }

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

// storage says what suits a memory of that many words.
func (c *Config) storage(words int) cells.Storage {
	switch {
	case cells.SuitsBlockRAM(words, c.LUT4):
		return cells.BlockRAM
	case c.LUT4:
		return cells.Registers
	}
	return cells.LUTRAM
}
