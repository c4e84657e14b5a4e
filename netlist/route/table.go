package route

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/netlist/topo"
)

// worthwhileVCs is the most that a table wants. The few paths that would climb further are made a
// little longer, which costs far less than more buffers in every router.
const worthwhileVCs = 4

// Table routes on any graph, by a table in each router's position.
//
// The routers are ranked by their distance to a central one, so that each link leads up or down. A
// cycle of channels must somewhere turn from down to up, and a packet that does so climbs to the
// next VC. With enough VCs every path is a shortest one. With fewer, paths have fewer such turns and
// grow longer, down to up*/down* routing on one VC. One-way links may leave no such choice, so a
// graph that has any needs enough for shortest paths.
func Table(g *topo.Graph) Scheme {
	rank, enough := ranks(g), 1
	oneWay := slices.ContainsFunc(g.Links(), func(l topo.Link) bool { return !g.TwoWay(l) })
	for e, f := 0, newForest(g, rank); e < len(g.Endpoints) && (oneWay || enough < worthwhileVCs); e++ {
		f.grow(g.Endpoints[e], math.MaxInt)
		for _, w := range f.ways {
			enough = max(enough, 1+w.climbs)
		}
	}
	s := Scheme{Needs: 1, Wants: min(enough, worthwhileVCs)}
	if oneWay {
		s.Needs, s.Wants = enough, enough
	}
	s.With = func(vcs int) Algorithm { return newTables(g, rank, max(vcs, s.Needs)-1).algorithm(vcs) }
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
	graph   *topo.Graph
	rank    []int
	entries [][]entry // by router, then endpoint
}

type entry struct{ port, climbs int16 }

func newTables(g *topo.Graph, rank []int, limit int) *tables {
	t := &tables{g, rank, hdl.Each(g.Routers(), func(int) []entry { return make([]entry, len(g.Endpoints)) })}
	f := newForest(g, rank)
	// A fixed shuffle balances better than filling one neighbourhood after another.
	for _, e := range rand.New(rand.NewPCG(1, 1)).Perm(len(g.Endpoints)) {
		f.grow(g.Endpoints[e], limit)
		f.balance(limit)
		for r, w := range f.ways {
			t.entries[r][e] = entry{int16(w.port), int16(w.climbs)}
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
