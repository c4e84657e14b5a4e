package route

import (
	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/netlist/topo"
)

// Barrel routes on a barrel shifter, taking each stride at most once, the shortest first. It
// clears the lowest set bit of the remaining distance in the direction that clears the next bit
// too. That is the distance's non-adjacent form, which has the fewest terms.
func Barrel(g *topo.Graph) Scheme {
	r, l := binary(g.Routers()), &layout{}
	self := l.number(r.bits(), itself)
	ports := func(q Query) hdl.Signal {
		first := 0
		if q.From.Port != q.local() {
			first = q.From.Port/2 + 1
		}
		distance := q.Address.Slice(first, len(r)).Sub(self.of(q.Position).Slice(first, len(r))).Split()
		ways, settled := q.noPorts(), hdl.Bool(true)
		for i, bit := range distance {
			forward, moves := 2*(first+i), settled.And(bit)
			ways[forward], settled = moves, settled.AndNot(bit)
			if i+1 < len(distance) {
				ways[forward], ways[forward+1] = moves.AndNot(distance[i+1]), moves.And(distance[i+1])
			}
		}
		ways[q.local()] = settled
		return hdl.Cat(ways...)
	}
	return Scheme{1, 1, func(vcs int) Algorithm { return plain(g, vcs, r, l, ports) }}
}
