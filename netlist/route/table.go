package route

import (
	"cmp"
	"math"
	"slices"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/netlist/topo"
)

// Table routes on any graph, by a table in each router's position.
//
// The routers are ranked by their distance to a central one, so that each link leads up or down. A
// cycle of channels must somewhere turn from down to up, and a packet that does so climbs to the
// next VC. With the VCs that the scheme wants, every path is a shortest one. With fewer, paths
// have fewer such turns and grow longer, down to up*/down* routing on one VC. One-way links may
// leave no such choice, and a graph that has any needs all it wants.
func Table(g *topo.Graph) Scheme {
	rank := ranks(g)
	shortest := newTables(g, rank, math.MaxInt)
	s := Scheme{Needs: 1, Wants: 1 + shortest.mostClimbs}
	if slices.ContainsFunc(g.Links(), func(l topo.Link) bool { return !g.TwoWay(l) }) {
		s.Needs = s.Wants
	}
	s.With = func(vcs int) Algorithm {
		if s.Needs <= vcs && vcs < s.Wants {
			return newTables(g, rank, vcs-1).algorithm(vcs)
		}
		return shortest.algorithm(vcs)
	}
	return s
}

// ranks numbers the routers from 0 at the top, which is the one nearest to all others.
func ranks(g *topo.Graph) []int {
	distances, order := g.Distances(), hdl.Each(g.Routers(), itself)
	remoteness := make([]int, g.Routers())
	for from := range order {
		for _, at := range g.Endpoints {
			remoteness[from] += distances.Between(from, at.Router)
		}
	}
	top := slices.Index(remoteness, slices.Min(remoteness))
	slices.SortStableFunc(order, func(a, b int) int { return distances.Between(a, top) - distances.Between(b, top) })
	rank := make([]int, len(order))
	for i, router := range order {
		rank[router] = i
	}
	return rank
}

// tables holds the way from each router to each endpoint.
type tables struct {
	graph      *topo.Graph
	rank       []int
	entries    [][]entry // by router, then endpoint
	mostClimbs int
}

type entry struct{ port, climbs int16 }

// A way is the best path found so far from a router to the endpoint in hand.
type way struct {
	port, hops int
	climbs     int
	startsUp   int // 1 if the first link leads up, so that a packet that came down must climb
	load       int // paths already laid over its links
}

func (w way) beats(other way) bool {
	return cmp.Or(w.hops-other.hops, w.climbs-other.climbs, w.startsUp-other.startsUp, w.load-other.load) < 0
}

// newTables grows a tree of paths towards each endpoint in turn. With two-way links no router is
// stranded by the limit on climbs: the top reaches everything downwards, and going up is free.
func newTables(g *topo.Graph, rank []int, limit int) *tables {
	t := &tables{graph: g, rank: rank, entries: hdl.Each(g.Routers(), func(int) []entry { return make([]entry, len(g.Endpoints)) })}
	load := hdl.Each(g.Routers(), func(r int) []int { return make([]int, len(g.Out[r])) })
	ways, senders := make([]way, g.Routers()), make([]int, g.Routers())
	var found []int
	for e, sink := range g.Endpoints {
		for r := range ways {
			ways[r], senders[r] = way{hops: math.MaxInt32}, 1
		}
		ways[sink.Router], found = way{port: sink.Index}, append(found[:0], sink.Router)
		for i := 0; i < len(found); i++ {
			next := found[i]
			rest := ways[next]
			for _, from := range g.In[next] {
				if from == topo.Absent || ways[from.Router].hops <= rest.hops {
					continue
				}
				w := way{from.Index, rest.hops + 1, rest.climbs + rest.startsUp, 0, rest.load + load[from.Router][from.Index]}
				if rank[next] < rank[from.Router] {
					w.climbs, w.startsUp = rest.climbs, 1
				}
				if w.climbs <= limit && w.beats(ways[from.Router]) {
					if ways[from.Router].hops == math.MaxInt32 {
						found = append(found, from.Router)
					}
					ways[from.Router] = w
				}
			}
		}
		for _, r := range slices.Backward(found) {
			w := ways[r]
			t.entries[r][e], t.mostClimbs = entry{int16(w.port), int16(w.climbs)}, max(t.mostClimbs, w.climbs)
			if r != sink.Router {
				load[r][w.port] += senders[r]
				senders[g.Out[r][w.port].Router] += senders[r]
			}
		}
	}
	return t
}

func (t *tables) algorithm(vcs int) Algorithm {
	g, l := t.graph, &layout{}
	endpoints, ports := len(g.Endpoints), slices.Max(Ports(g))
	table := func(values int, value func(router, endpoint int) int) func(position, address hdl.Signal, n int) hdl.Signal {
		columns := hdl.Each(hdl.IndexBits(values), func(bit int) field {
			return l.flags(endpoints, func(router, e int) bool { return value(router, e)>>bit&1 == 1 })
		})
		return func(position, address hdl.Signal, n int) hdl.Signal {
			return hdl.Decode(hdl.Vector(hdl.IndexBits(n), func(bit int) hdl.Signal { return columns[bit].of(position).Index(address) }), n)
		}
	}
	higher := func(side [][]topo.Port) field {
		return l.flags(ports, func(router, p int) bool {
			return p < len(side[router]) && side[router][p] != topo.Absent && t.rank[side[router][p].Router] < t.rank[router]
		})
	}
	port := table(ports, func(router, e int) int { return int(t.entries[router][e].port) })
	firstVC := table(vcs, func(router, e int) int { return scatter(e) % max(vcs-int(t.entries[router][e].climbs), 1) })
	cameDown, leadsUp := higher(g.In), higher(g.Out)

	r := binary(endpoints)
	return Algorithm{
		Graph: g, VCs: vcs, PositionBits: l.bits, AddressBits: r.bits(), Position: l.position, Address: r.address,
		Inject: func(position, address hdl.Signal) hdl.Signal { return firstVC(position, address, vcs) },
		Route: func(q Query) Choice {
			c := Choice{Ports: port(q.Position, q.Address, q.Ports), VCs: q.sameVC(vcs)}
			if q.From.VC < vcs-1 {
				came, leads, next := cameDown.of(q.Position).Bit(q.From.Port), leadsUp.of(q.Position), hdl.Const(vcs, 2<<q.From.VC)
				for p, same := range c.VCs {
					c.VCs[p] = hdl.Mux(came.And(leads.Bit(p)), next, same)
				}
			}
			return c
		},
	}
}

// scatter is Fibonacci hashing, which breaks up the patterns of a regular graph's numbers.
func scatter(n int) int { return int(uint32(n) * 0x9e3779b9 >> 16) }
