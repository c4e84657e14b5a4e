package netlist

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/netlist/topo/blockdesign"
	"github.com/weft-hdl/weft/switches"
)

var blockDesignKinds = []Kind{{
	Name:    "blockdesign",
	Summary: "A crossbar distributed over small switches, wired by a block design",
	Example: "--radix 4",
	Keys:    []string{"radix", "paths", "levels", "offsets", "exhaustive", "width", "keep", "user", "depth", "link-stages"},
	plan:    planBlockDesign,
}}

// distributed is a crossbar wired by a block design.
type distributed struct {
	wiring *blockdesign.Wiring
	plan   switches.Distribution
}

func planBlockDesign(ctx context.Context, d *Description) (Network, error) {
	d.Radix, d.Paths, d.Levels, d.Depth = cmp.Or(d.Radix, len(d.Offsets)), cmp.Or(d.Paths, 1), cmp.Or(d.Levels, 1), cmp.Or(d.Depth, 2)
	design, err := d.blockDesign(ctx)
	if err != nil {
		return nil, err
	}
	wiring, err := design.Wire(d.Levels)
	if err != nil {
		return nil, err
	}
	return &distributed{wiring, switches.Distribution{
		Format: d.format(wiring.Endpoints), Radix: d.Radix, Loops: d.Paths, Switches: wiring.Switches, Faults: d.Paths > 1,
		Depth: d.Depth, Storage: d.storage(d.Depth), LinkStages: d.LinkStages,
	}}, nil
}

// blockDesign verifies the given offsets, or else searches.
func (d *Description) blockDesign(ctx context.Context) (blockdesign.Design, error) {
	var none blockdesign.Design
	switch {
	case d.Radix == 0:
		return none, errors.New("blockdesign needs a radix, the ports of each switch, as in: blockdesign --radix 4")
	case len(d.Offsets) == 0:
		return blockdesign.Search(ctx, d.Radix, d.Paths, blockdesign.Options{Exhaustive: d.Exhaustive, Progress: func(p blockdesign.Progress) {
			task := fmt.Sprintf("searching for a design: %d endpoints so far, %d larger sizes open", p.Best, len(p.Open))
			ReportProgress(ctx, Progress{Task: task, Done: p.Work, Total: p.Limit})
		}})
	case d.Exhaustive:
		return none, errors.New("exhaustive asks for a search, and offsets replace it: remove one of them")
	case len(d.Offsets) != d.Radix:
		return none, fmt.Errorf("radix %d needs as many offsets, not %d: correct them, or leave the radix out", d.Radix, len(d.Offsets))
	}
	return blockdesign.FromOffsets(d.Offsets, d.Paths)
}

// attachments returns the links of an endpoint in the order that it prefers them. With one path
// nothing can be out of service, so only the first way to each peer is usable.
func (n *distributed) attachments(endpoint int) []switches.Attachment {
	var links []switches.Attachment
	reached := make([]bool, n.wiring.Endpoints)
	for _, link := range n.wiring.Links[endpoint] {
		usable := new(big.Int)
		for port, peer := range n.wiring.Switches[link.Switch] {
			if peer != blockdesign.Unused && (n.plan.Faults || !reached[peer]) && (port != link.Port || port < n.plan.Loops) {
				usable.SetBit(usable, port, 1)
				reached[peer] = true
			}
		}
		links = append(links, switches.Attachment{Switch: link.Switch, Port: link.Port, Usable: usable})
	}
	return links
}

func (n *distributed) Cell() hdl.Cell {
	plan := n.plan
	plan.Endpoints = hdl.Each(n.wiring.Endpoints, n.attachments)
	return switches.NewDistributed(plan)
}

func (n *distributed) Ports() Ports {
	return Ports{Protocol: Packets, Endpoints: n.wiring.Endpoints, Shape: Size{n.wiring.Endpoints}, Format: n.plan.Format, Ordered: true}
}
