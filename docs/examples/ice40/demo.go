package main

import (
	"context"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/netlist"
	"github.com/weft-hdl/weft/switches"
)

const nodes, width = 4, 8

// generator sends to random nodes, and numbers its beats to each of them. It
// checks that the beats from each node come with their numbers in sequence.
type generator struct {
	Seed       hdl.Signal
	In         switches.Ingress // its tdest is the sender
	Out        switches.Egress  // its tid is the destination
	Beat, Fail hdl.Signal

	noise, dest, failed hdl.Reg[hdl.Signal]
	sent, received      []hdl.Reg[hdl.Signal]
}

func newGenerator(f switches.Format) *generator {
	bit := hdl.Bits(1)
	counters := func() []hdl.Reg[hdl.Signal] {
		return hdl.Each(nodes, func(int) hdl.Reg[hdl.Signal] { return hdl.NewReg(hdl.Bits(width)) })
	}
	return &generator{
		Seed: hdl.In(hdl.Bits(f.ID)), In: f.Ingress(), Out: f.Egress(), Beat: hdl.Out(bit), Fail: hdl.Out(bit),
		noise: hdl.NewRegInit(hdl.Const(15, 1)), dest: hdl.NewReg(hdl.Bits(f.Dest)), failed: hdl.NewReg(bit),
		sent: counters(), received: counters(),
	}
}

func (g *generator) Build() {
	noise, last := g.noise.Q, g.noise.Q.Slice(0, 2).All().Named("last")
	g.noise.NextIf(g.Out.Ready, hdl.Cat(noise.Bit(14).Xor(noise.Bit(13)), noise.Slice(0, 14)))
	g.dest.NextIf(g.Out.Ready.And(last), noise.Slice(7, 7+g.Seed.Width()).Xor(g.Seed))
	hdl.Drive(g.Out.Valid, hdl.Bool(true))
	hdl.Drive(g.Out.Last, last)
	hdl.Drive(g.Out.ID, g.dest.Q)
	hdl.Drive(g.Out.Payload.Data, count(g.sent, g.dest.Q, g.Out.Ready))

	expected := count(g.received, g.In.Dest, g.In.Valid).Named("expected")
	g.failed.NextIf(g.In.Valid.And(g.In.Payload.Data.Ne(expected)), hdl.Bool(true))
	hdl.Drive(g.In.Ready, hdl.Bool(true))
	hdl.Drive(g.In.Error, hdl.Bool(false))
	hdl.Drive(g.Beat, g.In.Valid)
	hdl.Drive(g.Fail, g.failed.Q)
}

// count returns one of the counters, and advances it if step is set.
func count(counters []hdl.Reg[hdl.Signal], which, step hdl.Signal) hdl.Signal {
	value := hdl.Select(which, hdl.Each(nodes, func(i int) hdl.Signal { return counters[i].Q })...)
	for i, counter := range counters {
		counter.NextIf(step.And(which.Is(i)), value.Plus(1))
	}
	return value
}

// demo is a mesh with a generator at every node.
type demo struct {
	Beats  hdl.Signal // how many have arrived at node 0
	Failed hdl.Signal // a bit for each node

	mesh       netlist.StreamCell
	generators []*generator
	total      hdl.Reg[hdl.Signal]
}

func newDemo(ctx context.Context) (*demo, error) {
	f, err := netlist.Plan(ctx, netlist.Description{Kind: "mesh", Size: netlist.Size{2, 2}, Width: width, Target: netlist.ICE40})
	if err != nil {
		return nil, err
	}
	mesh, err := f.StreamCell()
	return &demo{
		Beats: hdl.Out(hdl.Bits(25)), Failed: hdl.Out(hdl.Bits(nodes)),
		mesh: mesh, generators: hdl.Replicate(newGenerator(f.Ports().Format), nodes), total: hdl.NewReg(hdl.Bits(25)),
	}, err
}

func (d *demo) Build() {
	ports := d.mesh.Streams()
	for node, g := range d.generators {
		hdl.Drive(g.Seed, hdl.Const(g.Seed.Width(), node))
		g.Out.Into(ports.S[node])
		ports.M[node].Into(g.In)
	}
	d.total.NextIf(d.generators[0].Beat, d.total.Q.Plus(1))
	hdl.Drive(d.Beats, d.total.Q)
	hdl.Drive(d.Failed, hdl.Vector(nodes, func(node int) hdl.Signal { return d.generators[node].Fail }))
}
