package route

import (
	"slices"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/netlist/topo"
)

// A grid is a graph whose addresses and positions are coordinates.
type grid struct {
	graph *topo.Graph
	radix
	layout
	axes []axis // those with more than one router
}

// An axis is one dimension of a grid.
type axis struct {
	index, size int
	up, down    int // ports; they are the same in a hypercube and on one-way links
	wraps       bool
	place       field
	coordinate  func(router int) int
}

func newGrid(g *topo.Graph) *grid {
	m, stride := &grid{graph: g, radix: g.Shape}, 1
	for i, size := range g.Shape {
		faster := stride
		a := axis{index: i, size: size, up: i, down: i, coordinate: func(router int) int { return router / faster % size }}
		if len(g.Out[0]) > len(g.Shape) {
			a.up, a.down = topo.Forward(i), topo.Backward(i)
		}
		a.wraps = size > 2 && g.In[0][a.down] != topo.Absent
		a.place = m.number(hdl.IndexBits(size), a.coordinate)
		if stride *= size; size > 1 {
			m.axes = append(m.axes, a)
		}
	}
	return m
}

func (m *grid) algorithm(vcs int, route func(Query) Choice) Algorithm {
	return Algorithm{
		Graph: m.graph, VCs: vcs, PositionBits: m.layout.bits, AddressBits: m.radix.bits(),
		Position: m.position, Address: m.address, Inject: m.inject(vcs), Route: route,
	}
}

// ends returns where a packet is and where it is going along an axis.
func (m *grid) ends(q Query, a axis) (here, there hdl.Signal) {
	return a.place.of(q.Position), m.digit(q.Address, a.index)
}

// arrival returns the index in axes of the one along which a packet came, or -1 if it is new.
func (m *grid) arrival(q Query) int {
	return slices.IndexFunc(m.axes, func(a axis) bool { return q.From.Port == a.up || q.From.Port == a.down })
}

// longest returns the most hops that a packet makes along the axis.
func (a axis) longest() int {
	if a.wraps && a.up != a.down {
		return a.size / 2
	}
	return a.size - 1
}

// DimensionOrder routes on a mesh, torus or hypercube, finishing each axis before the next: XY
// routing, or E-cube. A packet keeps the VC on which it enters, except as the datelines of a torus
// demand.
func DimensionOrder(g *topo.Graph) Scheme { return dimensionOrder(g, func(*ordered) {}) }

// ReverseOrder is [DimensionOrder] from the last axis to the first: YX routing.
func ReverseOrder(g *topo.Graph) Scheme {
	return dimensionOrder(g, func(o *ordered) { slices.Reverse(o.axes) })
}

// ordered is dimension-order routing.
type ordered struct {
	*grid
	vcs int
	// upwards has, by the index of each axis that wraps both ways, the test for going up it.
	upwards map[int]func(Query) hdl.Signal
}

func dimensionOrder(g *topo.Graph, adjust func(*ordered)) Scheme {
	needs := 1
	if slices.ContainsFunc(newGrid(g).axes, func(a axis) bool { return a.wraps && a.longest() > 1 }) {
		needs = 2
	}
	return Scheme{needs, needs, func(vcs int) Algorithm {
		o := &ordered{newGrid(g), vcs, map[int]func(Query) hdl.Signal{}}
		for _, a := range o.axes {
			if a.wraps && a.up != a.down {
				o.upwards[a.index] = o.shorterWay(a)
			}
		}
		adjust(o)
		a := o.algorithm(vcs, o.route)
		if len(o.axes) == 2 && !o.axes[0].wraps && !o.axes[1].wraps && vcs <= min(o.axes[0].size, o.axes[1].size) {
			a.Inject = o.byCorner
		}
		return a
	}}
}

// byCorner lets the router at which a packet turns pick its VC. The links of a plane then carry as
// even a mix as when the destination picks, and each crossbar needs that turn on one VC only.
func (o *ordered) byCorner(position, address hdl.Signal) hdl.Signal {
	first, second := o.axes[0], o.axes[1]
	return radix{first.size, second.size}.spread(hdl.Cat(o.digit(address, first.index), second.place.of(position)), o.vcs)
}

func (o *ordered) route(q Query) Choice {
	ports, vcs := q.noPorts(), q.sameVC(o.vcs)
	settled := hdl.Bool(true) // along the axes so far
	arrival := o.arrival(q)
	for i, a := range o.axes {
		if i < arrival || i == arrival && a.longest() == 1 {
			continue
		}
		here, there := o.ends(q, a)
		level := here.Eq(there)
		switch {
		case i == arrival:
			onward := a.up + a.down - q.From.Port
			ports[onward], vcs[onward] = level.Not(), o.onwardVC(q, a)
		case a.up == a.down:
			ports[a.up], vcs[a.up] = settled.AndNot(level), o.oneWayVC(q, a)
		case a.wraps:
			upwards, moves := o.upwards[a.index](q), settled.AndNot(level)
			ports[a.up], ports[a.down] = moves.And(upwards), moves.AndNot(upwards)
			vcs[a.up], vcs[a.down] = o.twoWayVCs(q, a)
		default:
			ports[a.up], ports[a.down] = settled.And(there.Gt(here)), settled.And(there.Lt(here))
		}
		settled = settled.And(level)
	}
	ports[q.local()] = settled
	return Choice{Ports: hdl.Cat(ports...), VCs: vcs}
}

// Systolic routes on a systolic array: along the diagonal while that helps on both axes, and then
// in dimension order. Every path is a shortest one.
func Systolic(g *topo.Graph) Scheme {
	const rising, falling = 4, 5
	return Scheme{1, 1, func(vcs int) Algorithm {
		o := &ordered{grid: newGrid(g), vcs: vcs}
		return o.algorithm(vcs, func(q Query) Choice {
			c := o.route(q)
			if o.arrival(q) >= 0 || len(o.axes) < 2 {
				return c
			}
			x, toX := o.ends(q, o.axes[0])
			y, toY := o.ends(q, o.axes[1])
			diagonals := q.noPorts()
			if q.From.Port != rising {
				diagonals[rising] = toX.Gt(x).And(toY.Gt(y))
			}
			if q.From.Port != falling {
				diagonals[falling] = toX.Lt(x).And(toY.Lt(y))
			}
			c.Ports = hdl.Mux(diagonals[rising].Or(diagonals[falling]), hdl.Cat(diagonals...), c.Ports)
			return c
		})
	}}
}
