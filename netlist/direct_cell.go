package netlist

import (
	"fmt"
	"slices"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/netlist/topo"
	"github.com/weft-hdl/weft/switches"
	"github.com/weft-hdl/weft/switches/router"
)

// Cell implements Network.
func (n *direct) Cell() hdl.Cell {
	if n.description.Router != nil {
		return n.loneRouter(*n.description.Router)
	}
	endpoints := len(n.plan.Graph.Endpoints)
	return &directFabric{Endpoints: n.description.format(endpoints).Endpoints(endpoints), network: n}
}

// directFabric is the top cell of a direct network: a node for each router, and wires.
type directFabric struct {
	switches.Endpoints

	network *direct
	node    []*router.Node
	token   *router.Token
}

// Build implements hdl.Cell.
func (f *directFabric) Build() {
	g := f.network.plan.Graph
	f.node = make([]*router.Node, g.Routers())
	for _, family := range f.network.routerFamilies() {
		for i, node := range hdl.Replicate(router.NewNode(family.config), len(family.members)) {
			f.node[family.members[i]] = node
			hdl.Drive(node.Place, family.place(i))
		}
	}
	for r, node := range f.node {
		for port := range g.Out[r] {
			if to := g.Out[r][port]; to != topo.Absent {
				router.Join(f.node[to.Router].In[to.Index], node.Out[port])
			} else {
				hdl.Drive(node.Out[port].Feedback, hdl.Zero(node.Out[port].Feedback))
			}
			if g.In[r][port] == topo.Absent {
				hdl.Drive(node.In[port].Flit, hdl.Zero(node.In[port].Flit))
			}
		}
	}
	f.attachEndpoints()
}

func (f *directFabric) attachEndpoints() {
	g := f.network.plan.Graph
	attached := make([]int, g.Routers()) // a router's endpoints are in the order of their ports
	tokens := hdl.Each(len(g.Endpoints), func(e int) router.TokenPort {
		r := g.Endpoints[e].Router
		node, i := f.node[r], attached[r]
		attached[r]++
		hdl.Drive(node.ID[i], hdl.Const(node.ID[i].Width(), e))
		f.S[e].Feed(node.S[i])
		f.M[e].Expose(node.M[i])
		return node.Token
	})
	if f.network.description.Multicast {
		f.token = router.NewToken(len(tokens))
		f.token.Share(tokens)
	}
}

// loneRouter is the top cell that holds one router of a fabric, just as it is there.
type loneRouter struct {
	In, Out []router.Link

	place  router.Place `hdl:"-"`
	router *router.Router
}

func (n *direct) loneRouter(node int) *loneRouter {
	families := n.routerFamilies()
	family := families[slices.IndexFunc(families, func(f *routerFamily) bool { return slices.Contains(f.members, node) })]
	top := &loneRouter{place: family.place(slices.Index(family.members, node)), router: router.New(family.config)}
	top.In, top.Out = family.config.Links()
	return top
}

// Build implements hdl.Cell.
func (l *loneRouter) Build() {
	hdl.Drive(l.router.Place, l.place)
	for port := range l.In {
		router.Join(l.router.In[port], l.In[port])
		router.Join(l.Out[port], l.router.Out[port])
	}
}

// activity finds the signal that is not zero while a flit leaves by a link's port.
func (n *direct) activity(from topo.Port) activity {
	return func(design *ir.Design) []ir.Place {
		ports, name := design.Top().Instances[from.Router].Module.Ports, fmt.Sprintf("out%d_valid", from.Index)
		valid := ports[slices.IndexFunc(ports, func(p ir.Port) bool { return p.Name == name })]
		return []ir.Place{{Path: []int{from.Router}, Node: valid.Node}}
	}
}
