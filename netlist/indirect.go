package netlist

import (
	"cmp"

	"github.com/weft-hdl/weft/cells"
	"github.com/weft-hdl/weft/netlist/route/multistage"
	"github.com/weft-hdl/weft/switches"
)

func streamKeys(more ...string) []string {
	return append([]string{"size", "width", "keep", "user", "vcs", "depth", "forwards"}, more...)
}

func multistageKeys(more ...string) []string {
	return streamKeys(append(more, "control", "inverse", "pipeline", "link-stages")...)
}

// combiningKeys mean something only with combine.
var combiningKeys = []string{"words", "memory", "outstanding", "separate"}

var indirectKinds = []Kind{
	{
		Name: "omega", Summary: "Stages of 2x2 switches with a perfect shuffle before each", Example: "--size 16",
		Keys: multistageKeys(append([]string{"combine"}, combiningKeys...)...), plan: wiredBy(multistage.Omega).plan,
	},
	{
		Name: "baseline", Summary: "Stages of 2x2 switches, each feeding two networks of half the size", Example: "--size 16",
		Keys: multistageKeys(), plan: wiredBy(multistage.Baseline).plan,
	},
	{
		Name: "cube", Summary: "Stages of 2x2 switches, one for each address bit, as in STARAN", Example: "--size 16",
		Keys: multistageKeys(), plan: wiredBy(multistage.Cube).plan,
	},
	{
		Name: "benes", Summary: "Stages of 2x2 switches that pass any permutation, set by a ctrl word", Example: "--size 16",
		Keys: []string{"size", "width", "control", "pipeline"}, plan: planBenes,
	},
	{
		Name: "crossbar", Summary: "One switch that makes any set of connections at once", Example: "--size 8",
		Keys: streamKeys("arbiter", "multicast", "pipeline"), plan: planCrossbar,
	},
	{
		Name: "bus", Summary: "A shared bus, several in parallel, or clusters bridged to a global one", Example: "--size 8",
		Keys: streamKeys("arbiter", "buses", "cluster", "pipeline"), plan: planBus,
	},
	{
		Name: "tokenring", Summary: "A one-way ring on which only the holder of a token sends", Example: "--size 8",
		Keys: streamKeys("arbiter", "link-stages"), plan: planTokenRing,
	},
}

// ports returns the size, which is one number.
func (o *objections) ports() int {
	o.refuse(len(o.Size) > 1, "size: %s has a number of ports and no shape; write %d in place of %v", o.Kind, o.Size.Count(), o.Size)
	return o.Size.Count()
}

// queues checks the keys on buffering, and fills in their defaults.
func (o *objections) queues() {
	o.refuse(o.VCs > 1, "vcs: %s has one channel on each link, not %d; raise depth, or use a fattree for virtual channels", o.Kind, o.VCs)
	o.VCs, o.Depth = 1, cmp.Or(o.Depth, 2)
}

// spec checks what packet fabrics share, and fills in its defaults.
func (o *objections) spec() switches.Spec {
	ports := o.ports()
	o.queues()
	s := switches.Spec{
		Format: o.format(ports), Ports: ports, Depth: o.Depth, Storage: o.storage(o.Depth),
		Policy: policies[cmp.Or(o.Arbiter, RoundRobin)], LUT4: o.Target == ICE40,
	}
	if s.LUT4 && s.Depth == 2 {
		s.Storage = cells.Registers
	}
	if o.Pipeline != nil {
		o.refuse(*o.Pipeline == 0, "pipeline: a packet waits in a queue, so it takes 1 cycle or more; 0 is for networks set by a ctrl word")
		s.Stages = *o.Pipeline - 1
	}
	o.limitForwards(ports)
	return s
}

var policies = map[Arbiter]cells.Policy{
	RoundRobin: cells.ByTurns, Fixed: cells.ByPriority, Slots: cells.BySlots, LRU: cells.ByLeastRecent, FCFS: cells.ByArrival,
}

func packetPorts(s switches.Spec) Ports {
	return Ports{Protocol: Packets, Endpoints: s.Ports, Shape: Size{s.Ports}, Format: s.Format, Ordered: true}
}

// latencyFacts returns the latency of a usual packet on an idle fabric that its first beat crosses in so many cycles.
func latencyFacts(crossing int) []Fact {
	return []Fact{{"packet_flits", usualFlits}, {"zero_load_latency", crossing + usualFlits - 1}}
}
