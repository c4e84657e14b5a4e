package netlist

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/weft-hdl/weft/barrier"
	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/netlist/topo"
)

// mediumKeys are the keys of a barrier medium, alone or beside a mesh.
var mediumKeys = []string{"layers", "virtual", "root", "program"}

var barrierKinds = []Kind{{
	Name:    "barrier",
	Summary: "A medium that synchronises any groups of a mesh's nodes",
	Example: "--size 8x8 --layers 4 --virtual 8",
	Keys:    slices.Concat([]string{"size"}, mediumKeys),
	plan:    planBarrier,
}}

// Medium is a fabric's barrier medium.
type Medium struct {
	barrier.Config
	Mapping *barrier.Mapping // of the description's program; nil without one
}

func planMedium(d *Description) (*Medium, error) {
	d.Layers, d.Virtual, d.Root = cmp.Or(d.Layers, 4), cmp.Or(d.Virtual, 4), cmp.Or(d.Root, Center)
	m := &Medium{Config: barrier.Config{Shape: d.Size, Layers: d.Layers, Virtual: d.Virtual, Corner: d.Root == Corner}}
	err := m.Check()
	if err == nil && len(d.Program) > 0 {
		m.Mapping, err = barrier.Map(d.Program, m.Config)
	}
	return m, err
}

func (m *Medium) facts() []Fact {
	facts := []Fact{
		{"barriers", m.Barriers()}, {"layers", m.Layers}, {"virtual", m.Virtual},
		{"root", m.Root()}, {"radius", m.Radius()}, {"barrier_cycles", m.Latency()},
	}
	if m.Mapping != nil {
		facts = append(facts, Fact{"layers_needed", m.Mapping.Needed}, Fact{"program", m.Mapping})
	}
	return facts
}

// barrierNetwork is a medium alone.
type barrierNetwork struct {
	medium *Medium
	mesh   *topo.Graph
}

func planBarrier(_ context.Context, d *Description) (Network, error) {
	medium, err := planMedium(d)
	if err != nil {
		return nil, err
	}
	mesh, err := topo.Mesh(d.Size...)
	return barrierNetwork{medium, mesh}, err
}

func (n barrierNetwork) Cell() hdl.Cell { return barrier.NewMedium(n.medium.Config) }

func (n barrierNetwork) Ports() Ports {
	return Ports{Protocol: Barriers, Endpoints: n.medium.Nodes(), Shape: n.medium.Shape, Medium: n.medium}
}

func (n barrierNetwork) Info() Info {
	info := graphInfo(n.mesh.Properties())
	info.Ordered, info.Facts = true, n.medium.facts()
	return info
}

func (barrierNetwork) Route(RouteRequest) (*Routes, error) {
	return nil, errors.New("a barrier medium has no routes, as every wave visits every node; info and report show its fronts")
}

// Drawing colours the nodes by front.
func (n barrierNetwork) Drawing() Drawing {
	drawing := graphDrawing(n.mesh)
	for node := range drawing.Parts {
		drawing.Parts[node].Group = n.medium.Distance(node)
		if n.medium.Distance(node) == 0 {
			drawing.Parts[node].Kind = SwitchPart
		}
	}
	drawing.Caption = "The square is the root; a colour marks a front, the cells at one distance from it."
	return drawing
}
