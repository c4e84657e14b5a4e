package route

import (
	"slices"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/netlist/topo"
)

// A layer is an algorithm on some of a fabric's VCs.
type layer struct {
	Algorithm
	place        field
	below, total int // VCs
}

// stack gives consecutive VCs to one copy of a scheme for each count.
func stack(s Scheme, l *layout, total int, counts ...int) []layer {
	below := 0
	return hdl.Each(len(counts), func(i int) layer {
		a := s.With(counts[i])
		below += a.VCs
		return layer{a, l.wide(a.PositionBits, a.Position), below - a.VCs, total}
	})
}

func (y layer) holds(vc int) bool { return y.below <= vc && vc < y.below+y.VCs }

func (y layer) lift(vcs hdl.Signal) hdl.Signal {
	return hdl.Cat(hdl.Const(y.below, 0), vcs).Resize(y.total)
}

func (y layer) inject(position, address hdl.Signal) hdl.Signal {
	return y.lift(y.Inject(y.place.of(position), address))
}

func (y layer) route(q Query) Choice {
	q.Position, q.From.VC = y.place.of(q.Position), q.From.VC-y.below
	c := y.Route(q)
	c.VCs = hdl.Each(q.Ports, func(p int) hdl.Signal { return y.lift(c.VCs[p]) })
	return c
}

// Detouring lets a packet whose way is busy leave by any other link, once. It makes that hop on a
// VC of its own, and from there the scheme routes it afresh on further VCs. Since it never comes
// back to the VCs that it left, it can neither circle nor close a cycle.
func Detouring(s Scheme) Scheme {
	return Scheme{2*s.Needs + 1, 2*s.Wants + 1, func(vcs int) Algorithm {
		second := min(s.Wants, (vcs-1)/2)
		if second < 1 {
			return s.With(vcs)
		}
		l, hop := &layout{}, vcs-1
		layers := stack(s, l, vcs, hop-second, second)
		before, after := layers[0], layers[1]
		a, g := before.Algorithm, before.Graph
		linked := l.flags(slices.Max(Ports(g)), func(router, p int) bool {
			return p < len(g.Out[router]) && g.Out[router][p] != topo.Absent
		})

		a.VCs, a.Adaptive, a.PositionBits, a.Position, a.Inject = vcs, true, l.bits, l.position, before.inject
		a.Route = func(q Query) Choice {
			if q.From.VC == hop {
				q.From = Lane{q.local(), after.below}
				if g.Levels != nil {
					q.From.Port = 0
				}
			}
			if after.holds(q.From.VC) {
				c := after.route(q)
				c.Detours = hdl.Const(q.Ports, 0)
				return c
			}
			c, links := before.route(q), linked.of(q.Position).Resize(q.Ports)
			others := links.AndNot(c.Ports).Split()
			others[q.From.Port] = hdl.Bool(false)
			c.Detours = hdl.When(links.And(c.Ports).Any(), hdl.Cat(others...))
			for p, usual := range c.VCs {
				c.VCs[p] = hdl.Mux(c.Ports.Bit(p), usual, hdl.Const(vcs, 1<<hop))
			}
			return c
		}
		return a
	}}
}
