package main

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/weft-hdl/weft/tb"
)

var infoVerb = verb{
	name:     "info",
	summary:  "Print the properties of the topology and its routing",
	examples: []string{"torus --size 4x4", "mesh --size 8x8 --traffic transpose", "ccc --size 24 --dot", "blockdesign --radix 4 --json"},
	options:  func() action { return &infoOptions{Seed: tb.Clean().Seed} },
}

type infoOptions struct {
	Pattern string     `key:"traffic" arg:"PATTERN" help:"the pattern for the zero-load latency and the throughput bound (default: uniform)"`
	Packet  tb.Lengths `key:"packet" arg:"FLITS" help:"the length of its packets (default: 4)"`
	Seed    uint64     `key:"seed" help:"the seed of randperm (default: 1)"`
	Dot     string     `key:"dot" arg:"[FILE]" help:"write the graph for Graphviz"`
}

func (o *infoOptions) run(ctx context.Context, c *call) error {
	f, err := c.plan(ctx)
	if err != nil {
		return err
	}
	info, usual := f.Info(), tb.Clean()
	if c.flagged("traffic") || c.flagged("packet") || info.Under != nil && (o.Pattern != "" || o.Packet.Max > 0) {
		flits := cmp.Or(float64(o.Packet.Min+o.Packet.Max)/2, float64(usual.MaxFlits))
		facts, err := f.FactsUnder(info, cmp.Or(o.Pattern, usual.Pattern), flits, o.Seed)
		if err != nil {
			return err
		}
		info.Facts = append(info.Facts, facts...)
	}
	if o.Dot != "" {
		if err := c.write(o.Dot, func(w io.Writer) error {
			if info.Graph != nil {
				_, err := fmt.Fprint(w, info.Graph.Dot())
				return err
			}
			return f.Drawing().WriteDot(w, f.Description.Name)
		}); err != nil {
			return err
		}
	}
	return c.print(info, info.Facts...)
}
