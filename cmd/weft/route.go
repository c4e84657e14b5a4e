package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/weft-hdl/weft/emit/drawing"
	"github.com/weft-hdl/weft/netlist"
	"github.com/weft-hdl/weft/netlist/topo/perm"
)

var routeVerb = verb{
	name:    "route",
	summary: "Print paths, multicast trees or switch settings",
	examples: []string{
		"mesh --size 8x8 --pairs 10:55",
		"hypercube --size 16 --multicast --pairs 5:12,5:7,5:10",
		"omega --size 8 --pairs 0:6,4:7 --svg conflict.svg",
		"benes --size 16 --permutation bitrev",
	},
	needs:   " --pairs 0:1",
	options: func() action { return new(routeOptions) },
}

type routeOptions struct {
	Pairs       []netlist.Pair `key:"pairs" arg:"S:D,..." min:"0" help:"sources and their destinations"`
	Permutation string         `key:"permutation" arg:"NAME" help:"a pair for each source: a function such as bitrev, shuffle or shift:3, a table such as 3,2,1,0, or cycles such as '(0 1)(2 3)'"`
	Multicast   bool           `key:"multicast" help:"make one tree of the pairs of each source"`
	SVG         string         `key:"svg" arg:"[FILE]" help:"draw the paths, switch states and conflicts"`
}

func (o *routeOptions) run(ctx context.Context, c *call) error {
	if (o.Pairs == nil) == (o.Permutation == "") {
		return errors.New("route needs either pairs, as in --pairs 0:1,2:3, or a permutation, as in --permutation bitrev")
	}
	f, err := c.plan(ctx)
	if err != nil {
		return err
	}
	if o.Permutation != "" {
		images, err := perm.Parse(o.Permutation, f.Ports().Endpoints)
		if err != nil {
			return err
		}
		for source, destination := range images {
			o.Pairs = append(o.Pairs, netlist.Pair{source, destination})
		}
	}
	routes, err := f.Route(netlist.RouteRequest{Pairs: o.Pairs, Multicast: o.Multicast})
	if err != nil {
		return err
	}
	if o.SVG != "" {
		overlay := drawing.Overlay{Title: f.Command("route"), Marks: routes.Marks}
		if err := c.write(o.SVG, func(w io.Writer) error { return f.Drawing().WriteSVG(w, overlay) }); err != nil {
			return err
		}
	}
	if !c.JSON && routes.Passes != nil {
		routes.Facts = append(routes.Facts, netlist.Fact{Key: "passes", Value: listPasses(routes.Passes)})
	}
	return c.print(routes, routes.Facts...)
}

// listPasses writes pairs as --pairs takes them.
func listPasses(passes []netlist.Pass) []string {
	lines := make([]string, len(passes))
	for i, pass := range passes {
		pairs := make([]string, len(pass.Pairs))
		for k, pair := range pass.Pairs {
			pairs[k] = fmt.Sprintf("%d:%d", pair[0], pair[1])
		}
		if lines[i] = strings.Join(pairs, ","); pass.Ctrl != "" {
			lines[i] += " with ctrl " + pass.Ctrl
		}
	}
	return lines
}
