package netlist

import (
	"cmp"

	"github.com/weft-hdl/weft/switches/router"
)

const (
	routerDepth      = 4
	defaultMaxPacket = 8
	maxDepth         = 1024
)

// checkRouter fills in the router's options, and refuses those that cannot go together.
func (o *objections) checkRouter() {
	d := o.Description
	d.Switching, d.Conflict = cmp.Or(d.Switching, Wormhole), cmp.Or(d.Conflict, Block)
	d.Pipeline = cmp.Or(d.Pipeline, new(1))
	// Under `buffer` the room for a packet is added to the depth.
	depthHoldsPacket := (d.Switching == CutThrough || d.Switching == StoreForward) && d.Conflict != Buffer
	wholePackets := depthHoldsPacket || d.Conflict != Block

	o.refuse(*d.Pipeline != 1 && *d.Pipeline != 2,
		"pipeline: a router takes 1 or 2 cycles, not %d; add further cycles with link-stages", *d.Pipeline)
	o.refuse(d.Speedup && d.VCs == 1, "speedup gives each VC a crossbar input, which changes nothing with one VC; remove it or raise vcs")
	o.refuse(d.MaxPacket != 0 && !wholePackets,
		"max-packet changes nothing under %s switching that blocks; remove it, or choose a switching or conflict mode that holds whole packets", d.Switching)
	o.refuse(depthHoldsPacket && d.Depth != 0 && d.Depth < d.MaxPacket,
		"%s switching holds whole packets, and depth %d is less than max-packet %d; raise the one or lower the other", d.Switching, d.Depth, d.MaxPacket)
	o.refuse(d.Switching == Circuit && d.Conflict != Block,
		"a circuit's data waits at its sender until the path is reserved, so there is no packet to %s; use conflict block", d.Conflict)
	o.refuse(d.Multicast && (d.Conflict == Drop || d.Conflict == Detour),
		"a multicast cannot %s one branch while the others deliver; use conflict block or buffer", d.Conflict)

	if wholePackets && d.MaxPacket == 0 {
		d.MaxPacket = defaultMaxPacket
		if depthHoldsPacket && d.Depth != 0 {
			d.MaxPacket = min(d.MaxPacket, d.Depth)
		}
	}
	if d.Depth == 0 {
		d.Depth = d.fullRateDepth(depthHoldsPacket)
	}
}

// fullRateDepth returns a depth at which an uncontended flow never waits for a credit.
func (d *Description) fullRateDepth(holdsPacket bool) int {
	depth := d.routerConfig().RoundTrip()
	if holdsPacket {
		depth += d.MaxPacket
	}
	return min(max(depth, routerDepth), maxDepth)
}

// routerConfig returns what a description says of its routers, whatever the graph.
func (d *Description) routerConfig() *router.Config {
	c := &router.Config{
		Modes: router.Modes{
			Circuit: d.Switching == Circuit,
			Reserve: d.Switching == CutThrough || d.Conflict == Buffer,
			Gather:  d.Switching == StoreForward,
			Drop:    d.Conflict == Drop, Detour: d.Conflict == Detour,
			Multicast: d.Multicast, MaxPacket: d.MaxPacket,
		},
		VCs: d.VCs, Depth: d.Depth, Speedup: d.Speedup,
		Pipelined: *d.Pipeline == 2, LinkStages: d.LinkStages, LUT4: d.Target == ICE40,
	}
	if d.Conflict == Buffer {
		c.Depth += d.MaxPacket
	}
	return c
}

// latency returns the cycles from a packet's creation to its last beat on an idle fabric.
func (n *direct) latency(hops, flits float64) float64 {
	return n.description.routerConfig().Latency(hops, flits)
}
