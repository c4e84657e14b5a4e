package main

import (
	"context"

	"github.com/weft-hdl/weft/netlist"
)

var routeVerb = verb{
	name:     "route",
	summary:  "Print paths, multicast trees or switch settings",
	examples: []string{"mesh --size 8x8 --pairs 10:55"},
	needs:    " --pairs 0:1",
	options:  func() action { return new(routeOptions) },
}

type routeOptions struct {
	Pairs     []netlist.Pair `key:"pairs" arg:"S:D,..." min:"0" help:"sources and their destinations"`
	Multicast bool           `key:"multicast" help:"make one tree of the pairs of each source"`
}

func (o *routeOptions) run(ctx context.Context, c *call) error {
	f, err := c.plan(ctx)
	if err != nil {
		return err
	}
	routes, err := f.Route(netlist.RouteRequest{Pairs: o.Pairs, Multicast: o.Multicast})
	if err != nil {
		return err
	}
	return c.print(routes, routes.Facts...)
}
