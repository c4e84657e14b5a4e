package netlist

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/netlist/route"
	"github.com/weft-hdl/weft/switches/router"
)

// routerFamily is the routers that share a module: those with links and endpoints at the same ports.
type routerFamily struct {
	plan     *route.Plan
	config   *router.Config
	members  []int
	position func(router int) *big.Int
	turns    []hdl.Signal // by member, its router.Place.Turns
}

func (n *direct) routerFamilies() []*routerFamily {
	g := n.plan.Graph
	ports := route.Ports(g)
	local := hdl.Each(len(ports), func(r int) []bool { return make([]bool, ports[r]) })
	for _, at := range g.Endpoints {
		local[at.Router][at.Index] = true
	}
	var families []*routerFamily
	byPorts := map[string]*routerFamily{}
	for r := range local {
		key := fmt.Sprint(local[r])
		if byPorts[key] == nil {
			c := n.description.routerConfig()
			c.Format, c.Endpoints, c.Local = n.description.format(len(g.Endpoints)), len(g.Endpoints), local[r]
			byPorts[key] = &routerFamily{plan: n.plan, config: c}
			families = append(families, byPorts[key])
		}
		byPorts[key].members = append(byPorts[key].members, r)
	}
	for _, f := range families {
		if f.config.Multicast {
			f.routeByMask()
		} else {
			f.routeByPlan()
		}
		f.listTurns()
	}
	return families
}

// routeByPlan gives the routers the circuit that the deadlock check has seen.
func (f *routerFamily) routeByPlan() {
	p := f.plan
	f.position = p.Position
	f.config.Routing = router.Routing{
		PositionBits: p.PositionBits, AddressBits: p.AddressBits, Adaptive: p.Adaptive,
		Address: p.Address, Inject: p.Inject,
		Route: func(position, address hdl.Signal, in router.Channel) router.Choice {
			c := p.Route(route.Query{Ports: len(f.config.Local), From: route.Lane(in), Position: position, Address: address})
			return router.Choice{Allowed: f.channels(c.Ports, c.VCs), Detour: f.channels(c.Detours, c.VCs)}
		},
	}
}

// channels spreads a set of ports over their VCs.
func (f *routerFamily) channels(ports hdl.Signal, vcs []hdl.Signal) hdl.Signal {
	return hdl.Vector(ports.Width(), func(port int) hdl.Signal {
		if f.config.Local[port] {
			return ports.Bit(port).Resize(f.config.VCs)
		}
		return hdl.When(ports.Bit(port), vcs[port])
	})
}

// routeByMask routes multicasts along the plan's paths. An address is the mask of
// a packet's destinations. A position is the mask of those that lie beyond each
// port, and then the one VC of the router's own packets: were the destination to
// pick it, a unicast could overtake a multicast.
func (f *routerFamily) routeByMask() {
	endpoints, ports, vcs := f.config.Endpoints, len(f.config.Local), f.config.VCs
	f.position = func(r int) *big.Int {
		position := big.NewInt(1 << f.ownVC(r))
		for _, mask := range slices.Backward(f.plan.Fanout(r)) {
			position.Lsh(position, uint(endpoints)).Or(position, mask)
		}
		return position
	}
	narrow := func(position, mask hdl.Signal, port int) hdl.Signal {
		return mask.And(position.Slice(port*endpoints, (port+1)*endpoints))
	}
	f.config.Routing = router.Routing{
		PositionBits: ports*endpoints + vcs, AddressBits: endpoints, Narrow: narrow,
		Address: func(mask hdl.Signal) hdl.Signal { return mask },
		Inject:  func(position, _ hdl.Signal) hdl.Signal { return position.Slice(ports*endpoints, position.Width()) },
		Route: func(position, mask hdl.Signal, in router.Channel) router.Choice {
			branches := hdl.Vector(ports, func(port int) hdl.Signal { return narrow(position, mask, port).Any() })
			return router.Choice{Allowed: f.channels(branches, slices.Repeat([]hdl.Signal{hdl.Const(vcs, 1<<in.VC)}, ports))}
		},
	}
}

func (f *routerFamily) ownVC(r int) int { return r % f.config.VCs }

// place returns the constants of one member.
func (f *routerFamily) place(member int) router.Place {
	return router.Place{Position: hdl.BigConst(f.config.PositionBits, f.position(f.members[member])), Turns: f.turns[member]}
}
