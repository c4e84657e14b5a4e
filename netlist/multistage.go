package netlist

import (
	"cmp"
	"context"
	"iter"
	"math/bits"
	"slices"

	"github.com/weft-hdl/weft/cells"
	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/netlist/keys"
	"github.com/weft-hdl/weft/netlist/route/multistage"
	"github.com/weft-hdl/weft/switches"
)

// staged is a multistage network under any control.
type staged struct {
	multistage.Controlled // under packet control, routes are given as under unit control

	description Description // with every default filled in
	ports       Ports
	spec        switches.Spec // under packet control
	in, out     [][]bool      // by stage, the lines that are not pruned
}

// wiredBy gives the wiring of 2^n lines.
type wiredBy func(n int) multistage.Network

var controls = map[Control]multistage.Control{StageControl: multistage.Stage, PartialControl: multistage.Partial}

func planBenes(_ context.Context, d *Description) (Network, error) {
	o := objections{Description: d}
	o.refuse(d.Control != "" && d.Control != UnitControl,
		"control: benes has unit control only; remove it, or use omega, baseline or cube for %s control", d.Control)
	d.Control = UnitControl
	return wiredBy(multistage.Benes).check(&o)
}

func (w wiredBy) plan(_ context.Context, d *Description) (Network, error) {
	return w.check(&objections{Description: d})
}

func (w wiredBy) check(o *objections) (Network, error) {
	o.Control, o.Pipeline = cmp.Or(o.Control, PacketControl), cmp.Or(o.Pipeline, new(1))
	ports := o.Size.Count()
	n := &staged{Controlled: multistage.Controlled{Network: w(ir.AddrBits(ports)), Control: controls[o.Control]}}
	if o.Inverse {
		n.Network = n.Inverse()
	}
	n.in, n.out = n.Used(ports)
	if !o.Combine {
		o.refuseKeys("without combine", combiningKeys...)
	}
	switch {
	case o.Control != PacketControl:
		n.ports = o.controlled()
	case o.Combine:
		n.ports = o.combining()
	default:
		n.spec = o.spec()
		if o.Depth == 2 && (o.Target == Xilinx || o.Target == Intel) {
			n.spec.Storage = cells.Registers
		}
		n.ports = packetPorts(n.spec)
		o.checkForwards(n.way(), "Unless the endpoints alone form a loop, use a crossbar, or endpoints whose paths part in the first stage.")
	}
	n.limitState(o)
	n.description = *o.Description
	return n, o.found.ErrorOrNil()
}

// wholeStages returns the ports of a network that cannot be pruned.
func (o *objections) wholeStages(protocol Protocol, with string) Ports {
	ports := o.ports()
	o.refuse(ports < 2 || bits.OnesCount(uint(ports)) != 1,
		"size: %s %s needs a power of two from 2 up, not %d; use %d", o.Kind, with, ports, 1<<ir.AddrBits(ports))
	return Ports{Protocol: protocol, Endpoints: ports, Shape: Size{ports}, Ordered: true}
}

func (o *objections) controlled() Ports {
	under := "under " + string(o.Control) + " control"
	o.refuseKeys(under+", which carries no packets", "keep", "user", "vcs", "depth", "forwards", "link-stages", "combine")
	o.refuse(*o.Pipeline > 1, "pipeline: %s a stage has one register or none; use 1 or 0", under)
	return o.wholeStages(Controlled, under)
}

// mostExampleWords bounds the time that an example memory takes to clear itself.
const mostExampleWords = 1 << 16

func (o *objections) combining() Ports {
	o.refuseKeys("with combine, which carries memory requests", "keep", "user", "forwards", "link-stages")
	o.refuse(*o.Pipeline != 1, "pipeline: a combining switch takes 1 cycle; remove it")
	o.queues()
	o.Words, o.Outstanding = cmp.Or(o.Words, 256), cmp.Or(o.Outstanding, 8)
	o.refuse(bits.OnesCount(uint(o.Words)) != 1, "words: %d is no power of two; use %d", o.Words, 1<<ir.AddrBits(o.Words))
	o.refuse(o.Memory && o.Words > mostExampleWords,
		"words: %d are above the limit of 65,536 in an example memory; lower it, or leave memory out and attach your own", o.Words)
	return o.wholeStages(Combining, "with combine")
}

func (n *staged) way() wayOf {
	tracer := n.Tracer()
	return func(source, dest int) iter.Seq[holding] {
		return func(yield func(holding) bool) {
			for s, hop := range tracer.Hops(source, dest, 0) {
				if !yield(holding{"stage %d, output line %d", [2]int{s, hop.Out}}) {
					return
				}
			}
		}
	}
}

// limitState refuses a network whose payloads alone are too many, before its switches are made.
func (n *staged) limitState(o *objections) {
	words := o.Depth + 2*o.Outstanding + 2*n.spec.Stages
	total := 0
	for s, used := range n.in {
		total += countSet(used) * (words + 2*o.LinkStages*min(s, 1)) * (o.Width + o.User)
	}
	o.refuse(total > MaxStateBits, "the fabric holds over %s bits of state, above the limit of 2^30; lower its size, width or depth", keys.Grouped(total))
}

func (n *staged) Ports() Ports { return n.ports }

func (n *staged) Cell() hdl.Cell {
	switch n.ports.Protocol {
	case Controlled:
		return n.controlledCell()
	case Combining:
		return n.combiningCell()
	default:
		return n.packetCell()
	}
}

// shape returns how many inputs and outputs of a switch are in use.
func (n *staged) shape(stage, row int) (inputs, outputs int) {
	return countSet(n.in[stage][2*row:][:2]), countSet(n.out[stage][2*row:][:2])
}

func countSet(set []bool) (count int) {
	for _, member := range set {
		if member {
			count++
		}
	}
	return count
}

// Info counts the links from the inputs and to the outputs too, and distances in stages.
func (n *staged) Info() Info {
	d, ports, stages := n.description, n.ports.Endpoints, n.Stages()
	links, count := ports, 0
	for s := range stages {
		for row := range n.Lines() / 2 {
			inputs, outputs := n.shape(s, row)
			links, count = links+outputs, count+min(inputs, 1)
		}
	}
	whole := ports == n.Lines()
	info := Info{
		Endpoints: ports, Links: links, Degree: min(4, 2*ports), Diameter: stages, MeanDistance: float64(stages),
		Bisection: ports / 2, BisectionExact: whole && n.Spare() == 0, Symmetric: whole, Ordered: true,
		Facts: []Fact{{"control", d.Control}, {"stages", stages}, {"switches", count}},
	}
	if n.Spare() > 0 {
		info.Bisection = ports
	}
	switch crossing := stages**d.Pipeline + (stages-1)*d.LinkStages; n.ports.Protocol {
	case Controlled:
		info.Facts = append(info.Facts, Fact{"ctrl_bits", n.Width()}, Fact{"zero_load_latency", crossing})
	case Combining:
		info.Facts = append(info.Facts, Fact{"address_bits", n.memoryFormat().Addr}, Fact{"outstanding", d.Outstanding})
	default:
		info.Facts = slices.Concat(info.Facts, latencyFacts(crossing))
	}
	return info
}
