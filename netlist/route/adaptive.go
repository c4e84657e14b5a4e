package route

import (
	"slices"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/netlist/topo"
)

// DoubleY allows every shortest path through a mesh. The VCs of the Y links form an eastbound and
// a westbound virtual network, and a packet stays in one. With more axes there is a network for
// each combination of directions along all but the last.
func DoubleY(g *topo.Graph) Scheme { return virtualNetworks(g, 1) }

// Quadrant is like [DoubleY], with a network for each combination of directions along all axes:
// four in a plane, on two VCs.
func Quadrant(g *topo.Graph) Scheme { return virtualNetworks(g, 0) }

// networks is minimal adaptive routing. Packets of one virtual network all move the same way along
// its fixed axes, and never turn back along the other, so their channels can form no cycle.
type networks struct {
	*grid
	vcs   int
	fixed int // the first so many axes
}

func virtualNetworks(g *topo.Graph, free int) Scheme {
	m := newGrid(g)
	needs := 1 << max(len(m.axes)-1, 0)
	return Scheme{needs, needs, func(vcs int) Algorithm {
		a := m.algorithm(vcs, networks{m, vcs, max(len(m.axes)-free, 0)}.route)
		a.Adaptive = true
		a.cut = func(from topo.Port) topo.Port {
			along := m.axes[m.arrival(Query{From: Lane{Port: from.Index}})]
			return topo.Port{Router: along.coordinate(from.Router), Index: from.Index}
		}
		return a
	}}
}

// others returns the fixed axes but one. A link of that axis serves a network for each combination
// of their directions, and the low bits of a VC's number say which.
func (n networks) others(axis int) []int {
	return slices.DeleteFunc(hdl.Each(n.fixed, func(i int) int { return i }), func(i int) bool { return i == axis })
}

// directions returns for each axis a bit that is set if the packet's network leads up it.
func (n networks) directions(q Query) []hdl.Signal {
	upwards := hdl.Each(len(n.axes), func(i int) hdl.Signal {
		here, there := n.ends(q, n.axes[i])
		if q.From.VC>>i&1 == 1 { // a packet that is level can go in either network, so its first VC decides
			return there.Ge(here)
		}
		return there.Gt(here)
	})
	arrival := n.arrival(q)
	if arrival < 0 {
		return upwards
	}
	upwards[arrival] = hdl.Bool(q.From.Port == n.axes[arrival].down)
	if others := n.others(arrival); n.vcs >= 1<<len(others) {
		for bit, i := range others {
			upwards[i] = hdl.Bool(q.From.VC>>bit&1 == 1)
		}
	}
	return upwards
}

func (n networks) route(q Query) Choice {
	ports, vcs := q.noPorts(), q.sameVC(n.vcs)
	upwards, arrived := n.directions(q), hdl.Bool(true)
	for i, a := range n.axes {
		here, there := n.ends(q, a)
		level := here.Eq(there)
		arrived = arrived.And(level)
		ports[a.up], ports[a.down] = upwards[i].AndNot(level), upwards[i].Or(level).Not()

		vcs[a.up] = n.serving(n.others(i), upwards)
		if last := len(n.axes) - 1; i < n.fixed && n.fixed == last {
			// Any of those is safe. But a packet that could turn is held to half of them, so that it
			// does turn when it meets another that goes its way.
			here, there := n.ends(q, n.axes[last])
			vcs[a.up] = hdl.Mux(here.Eq(there), vcs[a.up], n.serving(append(n.others(i), last), upwards))
		}
		vcs[a.down] = vcs[a.up]
	}
	ports[q.local()] = arrived
	return Choice{Ports: hdl.Cat(ports...), VCs: vcs}
}

// serving returns the VCs whose numbers match a packet's directions along some axes. With too few
// VCs the networks share them all, and the check finds the cycle.
func (n networks) serving(axes []int, upwards []hdl.Signal) hdl.Signal {
	if n.vcs < 1<<len(axes) {
		return hdl.Ones(n.vcs)
	}
	network := hdl.Vector(len(axes), func(bit int) hdl.Signal { return upwards[axes[bit]] })
	return hdl.Vector(n.vcs, func(vc int) hdl.Signal { return network.Is(vc % (1 << len(axes))) })
}
