package netlist

import (
	"context"
	"slices"

	"github.com/weft-hdl/weft/netlist/route"
	"github.com/weft-hdl/weft/netlist/topo"
)

// direct is a network of routers whose routing has passed the deadlock check.
type direct struct {
	description Description // with every default filled in
	plan        *route.Plan
}

func (t topology) plan(ctx context.Context, d *Description) (Network, error) {
	o := objections{Description: d}
	o.checkRouter()
	var routings []routing
	g, err := t.graph(d)
	if o.add(err); err == nil {
		routings, err = t.candidates(d, g)
		o.add(err)
		o.checkGraph(g)
	}
	if o.found != nil {
		return nil, o.found
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if d.Folded {
		g = g.Folded()
	}
	if len(d.Size) == 0 {
		d.Size = Size{len(g.Endpoints)}
	}
	plan, err := d.planRouting(ctx, g.Padded(), routings)
	if err != nil {
		return nil, err
	}
	return withMedium(d, &direct{*d, plan})
}

// checkGraph refuses too large a router, and node numbers that the graph lacks, as happens when a size is changed.
func (o *objections) checkGraph(g *topo.Graph) {
	ports := route.Ports(g)
	most := slices.Max(ports)
	o.refuse(most > MaxPorts, "router %d of the %s has %d ports, above the limit of %d on one switch; give it fewer neighbours",
		slices.Index(ports, most), g.Name, most, MaxPorts)
	if o.Router != nil {
		o.refuse(*o.Router >= g.Routers(),
			"router %d is not in the %s, whose routers are 0 to %d; change router or size", *o.Router, g.Name, g.Routers()-1)
	}
	o.limitForwards(len(g.Endpoints))
}

func (n *direct) Ports() Ports {
	endpoints := len(n.plan.Graph.Endpoints)
	ports := Ports{Endpoints: endpoints, Shape: n.description.Size, Format: n.description.format(endpoints), Ordered: !n.plan.Adaptive}
	if n.description.Router != nil {
		ports.Protocol = Flits
	}
	return ports
}

// WaitCycle makes a direct network a [Deadlocker].
func (n *direct) WaitCycle(waiting []Pair) error {
	return n.plan.CheckAmong(waiting, n.description.Forwards)
}

// usualFlits is the length of the packets for which Info gives the latency.
const usualFlits = 4

func (n *direct) Info() Info {
	g := n.plan.Graph
	properties := g.Properties()
	info := graphInfo(properties)
	info.Ordered, info.Graph, info.Under = !n.plan.Adaptive, g, n.under
	if !properties.BisectionExact {
		info.Facts = []Fact{{"bisection_at_least", properties.BisectionAtLeast}}
	}
	uniform := func(int, int) float64 { return 1 / float64(properties.Endpoints) }
	info.Facts = slices.Concat(info.Facts, []Fact{
		{"topology", g.Name}, {"routers", properties.Routers}, {"longest_wire", properties.LongestWire},
		{"routing", n.description.Routing}, {"vcs", n.plan.VCs}, {"traffic", "uniform"},
	}, n.under(uniform, usualFlits))
	return info
}

func (n *direct) under(share func(source, destination int) float64, flits float64) []Fact {
	load := n.plan.Load(share)
	return []Fact{
		{"packet_flits", flits}, {"mean_hops", load.MeanHops},
		{"zero_load_latency", n.latency(load.MeanHops, flits)}, {"throughput_bound", load.Bound},
	}
}
