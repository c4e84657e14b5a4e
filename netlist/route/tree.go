package route

import (
	"math/bits"
	"slices"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/netlist/topo"
)

// plain returns the algorithm in which a packet keeps the VC that its address picks.
func plain(g *topo.Graph, vcs int, r radix, l *layout, ports func(Query) hdl.Signal) Algorithm {
	return Algorithm{
		Graph: g, VCs: vcs, PositionBits: l.bits, AddressBits: r.bits(),
		Position: l.position, Address: r.address, Inject: r.inject(vcs),
		Route: func(q Query) Choice { return Choice{Ports: ports(q), VCs: q.sameVC(vcs)} },
	}
}

func itself(n int) int { return n }

// Star routes through the hub of a star.
func Star(g *topo.Graph) Scheme {
	r, l := binary(g.Routers()), &layout{}
	self := l.number(r.bits(), itself)
	ports := func(q Query) hdl.Signal {
		if q.Ports != 2 {
			wanted := hdl.Decode(q.Address, q.Ports)
			return hdl.Cat(wanted.Slice(1, q.Ports), wanted.Bit(0))
		}
		arrived := hdl.Bool(true)
		if q.From.Port == q.local() {
			arrived = q.Address.Eq(self.of(q.Position))
		}
		return hdl.Cat(arrived.Not(), arrived)
	}
	return Scheme{1, 1, func(vcs int) Algorithm { return plain(g, vcs, r, l, ports) }}
}

// Tree routes on a binary tree, up to the nearest common ancestor and down again. An address is a
// node's place from left to right, which makes each subtree a range.
func Tree(g *topo.Graph) Scheme {
	const left, right, parent = 0, 1, 2
	height := bits.Len(uint(g.Routers()))
	r, l := binary(1<<height), &layout{}
	reach := func(node int) int { return 1 << (height - bits.Len(uint(node+1))) }
	place := func(node int) int { return (2*node + 3) * reach(node) % (1 << height) }
	self := l.number(height, place)
	first := l.number(height, func(node int) int { return place(node) - reach(node) + 1 })
	last := l.number(height, func(node int) int { return place(node) + reach(node) - 1 })

	address := func(node hdl.Signal) hdl.Signal {
		path := node.Resize(height).Plus(1) // a leading one, then the turns from the root
		at := hdl.Const(height, 1<<(height-1))
		for depth := 1; depth < height; depth++ {
			at = hdl.Mux(path.Bit(depth), hdl.Cat(hdl.Const(height-depth, 1<<(height-depth-1)), path.Slice(0, depth)), at)
		}
		return at
	}
	ports := func(q Query) hdl.Signal {
		to, here := q.Address, self.of(q.Position)
		outside := hdl.Bool(false)
		if q.From.Port != parent {
			outside = to.Lt(first.of(q.Position)).Or(to.Gt(last.of(q.Position)))
		}
		ways := []hdl.Signal{left: to.Lt(here).AndNot(outside), right: to.Gt(here).AndNot(outside), parent: outside, to.Eq(here)}
		return hdl.Cat(ways...)
	}
	return Scheme{1, 1, func(vcs int) Algorithm {
		a := plain(g, vcs, r, l, ports)
		a.Address = address
		return a
	}}
}

// FatTree routes up to a nearest common ancestor and down again. The destination picks the
// ancestor, so that on the way down no two destinations share a link.
func FatTree(g *topo.Graph) Scheme { return fatTree(g, false) }

// AdaptiveFatTree is like [FatTree], but allows any link up and any VC.
func AdaptiveFatTree(g *topo.Graph) Scheme { return fatTree(g, true) }

func fatTree(g *topo.Graph, adaptive bool) Scheme {
	k, levels := len(g.Out[0])/2, slices.Max(g.Levels)+1
	r, l := slices.Repeat(radix{k}, levels), &layout{}
	level := l.flags(levels, func(router, i int) bool { return g.Levels[router] == i })
	above := l.flags(levels, func(router, i int) bool { return g.Levels[router] >= i })
	shared := make([]field, levels) // the digits that all endpoints below a router have, past its level
	for i, weight := 1, 1; i < levels; i, weight = i+1, weight*k {
		shared[i] = l.number(hdl.IndexBits(k), func(router int) int { return router / weight % k })
	}

	ports := func(q Query) hdl.Signal {
		digits := hdl.Each(levels, func(i int) hdl.Signal { return r.digit(q.Address, i) })
		below := hdl.Bool(true)
		for i := 1; i < levels && q.From.Port < k; i++ {
			below = below.And(above.of(q.Position).Bit(i).Or(digits[i].Eq(shared[i].of(q.Position))))
		}
		down := hdl.Decode(hdl.Pick(level.of(q.Position), digits...), k)
		up := down
		if adaptive {
			up = hdl.Ones(k)
		}
		return hdl.Cat(hdl.When(below, down), hdl.When(below.Not(), up))
	}
	return Scheme{1, 1, func(vcs int) Algorithm {
		a := plain(g, vcs, r, l, ports)
		if adaptive {
			a.Adaptive = true
			a.Route = func(q Query) Choice { return Choice{Ports: ports(q), VCs: only(hdl.Ones(vcs), q.Ports)} }
			a.cut = func(from topo.Port) topo.Port {
				return topo.Port{Router: g.Levels[from.Router], Index: from.Index / k}
			}
		}
		return a
	}}
}
