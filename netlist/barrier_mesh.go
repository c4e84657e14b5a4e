package netlist

import (
	"fmt"
	"slices"

	"github.com/weft-hdl/weft/barrier"
	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/netlist/keys"
	"github.com/weft-hdl/weft/switches"
)

// withMedium returns a mesh with the barrier medium that d asks for, if any.
func withMedium(d *Description, mesh Network) (Network, error) {
	if !d.Barrier {
		for _, key := range keys.Used(d) {
			if slices.Contains(mediumKeys, key) {
				return nil, fmt.Errorf("%s means nothing for a mesh with no barrier medium; add barrier, or remove it", key)
			}
		}
		return mesh, nil
	}
	if d.Router != nil {
		return nil, fmt.Errorf("router %d builds one router, which has no barrier medium; remove router or barrier", *d.Router)
	}
	medium, err := planMedium(d)
	return barrierMesh{mesh, medium}, err
}

// barrierMesh is a packet mesh beside a medium. They share only clock and reset.
type barrierMesh struct {
	Network
	medium *Medium
}

func (n barrierMesh) Cell() hdl.Cell {
	ports := n.Ports()
	return &barrierMeshCell{
		Endpoints: ports.Format.Endpoints(ports.Endpoints), N: n.medium.Ports(),
		packets: n.Network.Cell().(StreamCell), barriers: barrier.NewMedium(n.medium.Config),
	}
}

func (n barrierMesh) Ports() Ports {
	ports := n.Network.Ports()
	ports.Medium = n.medium
	return ports
}

func (n barrierMesh) Info() Info {
	info := n.Network.Info()
	info.Facts = slices.Concat(info.Facts, n.medium.facts())
	return info
}

// WaitCycle is the mesh's.
func (n barrierMesh) WaitCycle(waiting []Pair) error {
	return n.Network.(Deadlocker).WaitCycle(waiting)
}

// Drawing is the mesh's, with its signals one level further down.
func (n barrierMesh) Drawing() Drawing {
	drawing := n.Network.Drawing()
	for i, wire := range drawing.Wires {
		if wire.Activity == nil {
			continue
		}
		drawing.Wires[i].Activity = func(d *ir.Design) []ir.Place {
			mesh := slices.Index(d.Modules, d.Top().Instances[0].Module)
			places := wire.Activity(&ir.Design{Modules: d.Modules[:mesh+1]})
			for j, place := range places {
				places[j].Path = slices.Concat([]int{0}, place.Path)
			}
			return places
		}
	}
	return drawing
}

type barrierMeshCell struct {
	switches.Endpoints
	N []barrier.Port

	packets  StreamCell
	barriers *barrier.Medium
}

func (c *barrierMeshCell) Build() {
	inner := c.packets.Streams()
	for node := range c.N {
		c.S[node].Feed(inner.S[node])
		c.M[node].Expose(inner.M[node])
		c.N[node].Feed(c.barriers.N[node])
	}
}
