package netlist

import (
	"slices"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/netlist/route/multistage"
	"github.com/weft-hdl/weft/switches"
	"github.com/weft-hdl/weft/switches/combining"
)

// weave is the one multistage builder. It leads the lines from the inputs
// through every stage, and returns those at the outputs. Enter joins a line to
// a port of a switch, and leave returns the line that starts at one.
func weave[L any](n *staged, lines []L, enter func(stage, row, port int, line L), leave func(stage, row, port int) L) []L {
	for s := range n.Stages() {
		next := make([]L, n.Lines())
		for from, to := range n.Wiring[s] {
			if n.in[s][to] {
				enter(s, to/2, to%2, lines[from])
			}
			if n.out[s][to] {
				next[to] = leave(s, to/2, to%2)
			}
		}
		lines = next
	}
	back := n.Wiring[n.Stages()].Inverse()
	return hdl.Each(n.ports.Endpoints, func(port int) L { return lines[back[port]] })
}

// inStages returns a switch for every place, all of them one module.
func inStages[C hdl.Cell](n *staged, cell C) [][]C {
	rows := n.Lines() / 2
	return slices.Collect(slices.Chunk(hdl.Replicate(cell, n.Stages()*rows), rows))
}

// tagFor orders the bits of a destination as the switches read them, the first stage's on top.
func (n *staged) tagFor() func(dest hdl.Signal) hdl.Signal {
	places := n.DestBits()
	return func(dest hdl.Signal) hdl.Signal {
		return hdl.Vector(len(places), func(i int) hdl.Signal { return dest.Bit(places[len(places)-1-i]) })
	}
}

type packetStages struct {
	switches.Endpoints

	network *staged `hdl:"-"`
	entry   []*switches.Entry
	stage   [][]*switches.PacketSwitch
}

func (n *staged) packetCell() hdl.Cell {
	c := &packetStages{
		Endpoints: n.spec.Endpoints(n.spec.Ports), network: n,
		entry: hdl.Replicate(switches.NewEntry(n.spec, n.tagFor()), n.spec.Ports),
	}
	type variant struct{ inputs, outputs, stages int }
	first := map[variant]*switches.PacketSwitch{}
	for s := range n.Stages() {
		spec := n.spec
		if s < n.Stages()-1 {
			spec.Stages += n.description.LinkStages
		}
		c.stage = append(c.stage, hdl.Each(n.Lines()/2, func(row int) *switches.PacketSwitch {
			inputs, outputs := n.shape(s, row)
			v := variant{inputs, outputs, spec.Stages}
			if first[v] != nil {
				return hdl.Replicate(first[v], 2)[1]
			}
			if inputs > 0 {
				first[v] = switches.NewPacketSwitch(spec, inputs, outputs)
			}
			return first[v]
		}))
	}
	return c
}

func (c *packetStages) Build() {
	type line = hdl.Stream[switches.Beat[switches.Payload]]
	inputs := hdl.Each(len(c.S), func(i int) line {
		c.S[i].Feed(c.entry[i].S)
		return c.entry[i].Out
	})
	outputs := weave(c.network, inputs,
		func(s, row, port int, l line) { hdl.Connect(c.stage[s][row].In[port], l) },
		func(s, row, port int) line { return c.stage[s][row].Out[port] })
	places := c.network.SourceBits()
	for i, out := range outputs {
		tag := out.Data.Tag
		out.Data.Tag = hdl.Vector(len(places), func(bit int) hdl.Signal { return tag.Bit(len(places) - 1 - slices.Index(places, bit)) })
		c.M[i].Deliver(out)
	}
}

type dataPort struct{ Data hdl.Signal }

type controlledStages struct {
	Ctrl    hdl.Signal
	In, Out []dataPort

	network *staged `hdl:"-"`
	stage   [][]*switches.FourFunction
}

func (n *staged) controlledCell() hdl.Cell {
	d := n.description
	ports := slices.Repeat([]dataPort{{hdl.Bits(d.Width)}}, n.Lines())
	return &controlledStages{
		Ctrl: hdl.In(hdl.Bits(n.Width())), In: hdl.In(ports), Out: hdl.Out(ports),
		network: n, stage: inStages(n, switches.NewFourFunction(d.Width, *d.Pipeline == 1)),
	}
}

func (c *controlledStages) Build() {
	n, bits := c.network, 1
	if n.Control == multistage.Unit {
		bits = 2
	}
	for s, rows := range c.stage {
		for row, cell := range rows {
			field := n.Field(s, row)
			hdl.Drive(cell.State, c.Ctrl.Slice(field, field+bits).Resize(2))
		}
	}
	hdl.Drive(c.Out, weave(n, c.In,
		func(s, row, port int, l dataPort) { hdl.Drive(c.stage[s][row].In[port], l.Data) },
		func(s, row, port int) dataPort { return dataPort{c.stage[s][row].Out[port]} }))
}

type combiningStages struct {
	P   []combining.Link
	Mem []combining.Link // nil with example memories

	network *staged `hdl:"-"`
	entry   []*combining.Entry
	stage   [][]*combining.Switch
	exit    []*combining.Exit
	memory  []*combining.Memory
}

// memoryFormat is that of a processor's port. The low bits of an address pick the memory.
func (n *staged) memoryFormat() combining.Format {
	return combining.Format{Addr: n.Stages() + hdl.IndexBits(n.description.Words), Data: n.description.Width}
}

func (n *staged) combiningCell() hdl.Cell {
	d, whole, count := n.description, n.memoryFormat(), n.Lines()
	bank := combining.Format{Addr: whole.Addr - n.Stages(), Data: d.Width}
	c := &combiningStages{
		P: hdl.Each(count, func(int) combining.Link { return whole.Server() }), network: n,
		entry: hdl.Replicate(combining.NewEntry(whole), count), exit: hdl.Replicate(combining.NewExit(bank), count),
		stage: inStages(n, combining.NewSwitch(combining.Config{
			Format: whole, Depth: d.Depth, Outstanding: d.Outstanding, Storage: d.storage, Separate: d.Separate,
		})),
	}
	if d.Memory {
		c.memory = hdl.Replicate(combining.NewMemory(bank), count)
	} else {
		c.Mem = hdl.Each(count, func(int) combining.Link { return bank.Client() })
	}
	return c
}

func (c *combiningStages) Build() {
	bankBits, tagFor := c.network.Stages(), c.network.tagFor()
	word := func(addr hdl.Signal) hdl.Signal { return addr.Slice(bankBits, addr.Width()) }
	inputs := hdl.Each(len(c.P), func(i int) combining.Link {
		combining.Join(c.entry[i].Up, c.P[i])
		l := c.entry[i].Down
		l.Req.Addr = hdl.Cat(word(l.Req.Addr), tagFor(l.Req.Addr))
		return l
	})
	outputs := weave(c.network, inputs,
		func(s, row, port int, l combining.Link) { combining.Join(c.stage[s][row].Up[port], l) },
		func(s, row, port int) combining.Link { return c.stage[s][row].Down[port] })
	for i, l := range outputs {
		l.Req.Addr = word(l.Req.Addr)
		combining.Join(c.exit[i].Up, l)
		if c.memory != nil {
			combining.Join(c.memory[i].Link, c.exit[i].Down)
		} else {
			combining.Join(c.Mem[i], c.exit[i].Down)
		}
	}
}
