package netlist

import (
	"fmt"
	"slices"

	"github.com/weft-hdl/weft/netlist/route"
	"github.com/weft-hdl/weft/netlist/topo"
)

// A topology is a kind of fabric made of routers: a graph, and the ways to route on it.
type topology struct {
	name, summary, example string
	keys                   []string // besides routerKeys
	graph                  func(d *Description) (*topo.Graph, error)
	routings               []routing // the best first; tables come after them all
}

// A routing is a value of the key routing, with its meaning for one topology.
type routing struct {
	name   Routing
	scheme func(*topo.Graph) route.Scheme
	suits  func(*topo.Graph) bool // nil if it suits any size
}

var routerKeys = []string{
	"size", "width", "keep", "user", "vcs", "depth", "speedup", "routing", "switching", "conflict",
	"max-packet", "pipeline", "link-stages", "router", "forwards",
}

var (
	inOrder = routing{name: DimensionOrder, scheme: route.DimensionOrder}
	reverse = routing{name: YX, scheme: route.ReverseOrder}
	byTable = routing{name: Table, scheme: route.Table}
)

var directKinds = kindsOf([]topology{
	{
		"mesh", "A grid of routers, in any number of dimensions", "--size 4x4",
		slices.Concat([]string{"multicast", "barrier"}, mediumKeys), shaped(topo.Mesh),
		[]routing{inOrder, reverse, {name: Adaptive, scheme: route.DoubleY}, {name: Quadrant, scheme: route.Quadrant}},
	},
	{
		"torus", "A mesh whose axes wrap around: the k-ary n-cube", "--size 4x4",
		[]string{"folded", "unidirectional"}, eitherWay(shaped(topo.Torus), shaped(topo.OneWayTorus)), []routing{inOrder, reverse},
	},
	{
		"illiac", "A torus whose rows join end to end in one spiral", "--size 8x8", nil, shaped(topo.Illiac),
		[]routing{{DimensionOrder, route.Illiac, func(g *topo.Graph) bool { return slices.Min(g.Shape) > 2 }}},
	},
	{
		"systolic", "A mesh with a diagonal across each square", "--size 4x4", nil, shaped(topo.Systolic),
		[]routing{{name: DimensionOrder, scheme: route.Systolic}},
	},
	{"line", "Routers in a row", "--size 8", nil, counted(topo.Line), []routing{inOrder}},
	{
		"ring", "Routers in a circle", "--size 8",
		[]string{"unidirectional"}, eitherWay(counted(topo.Ring), counted(topo.OneWayRing)), []routing{inOrder},
	},
	{
		"chordal", "A ring with a chord at every node", "--size 16", []string{"chord"},
		func(d *Description) (*topo.Graph, error) {
			return counted(func(n int) (*topo.Graph, error) { return topo.Chordal(n, d.Chord) })(d)
		}, nil,
	},
	{
		"barrel", "A ring with links across every power of two", "--size 16", nil, counted(topo.Barrel),
		[]routing{{name: DimensionOrder, scheme: route.Barrel}},
	},
	{"star", "A hub, node 0, linked to every other node", "--size 8", nil, counted(topo.Star), []routing{{name: NCA, scheme: route.Star}}},
	{"tree", "A binary tree with an endpoint at every node", "--size 15", nil, counted(topo.Tree), []routing{{name: NCA, scheme: route.Tree}}},
	{
		"fattree", "The k-ary n-tree, with its endpoints at the leaves", "--size 16", []string{"radix"},
		func(d *Description) (*topo.Graph, error) {
			return counted(func(n int) (*topo.Graph, error) { return topo.FatTree(n, d.Radix) })(d)
		},
		[]routing{{name: NCA, scheme: route.FatTree}, {name: Adaptive, scheme: route.AdaptiveFatTree}},
	},
	{"hypercube", "The binary n-cube", "--size 16", []string{"multicast"}, counted(topo.Hypercube), []routing{inOrder, reverse}},
	{"ccc", "Cube-connected cycles: a k-cube with a ring of k at each corner", "--size 24", nil, counted(topo.CubeConnectedCycles), nil},
	{"shuffle", "The shuffle-exchange network", "--size 16", nil, counted(topo.Shuffle), nil},
	{"custom", "Any graph, from a list of links", "--links 0:1,1:2,2:0,2:3", []string{"links", "unidirectional"}, customGraph, nil},
})

func kindsOf(topologies []topology) []Kind {
	var kinds []Kind
	for _, t := range topologies {
		kinds = append(kinds, Kind{Name: t.name, Summary: t.summary, Example: t.example, Keys: slices.Concat(routerKeys, t.keys), plan: t.plan})
	}
	return kinds
}

type graphOf = func(*Description) (*topo.Graph, error)

func shaped(graph func(shape ...int) (*topo.Graph, error)) graphOf {
	return func(d *Description) (*topo.Graph, error) { return graph(d.Size...) }
}

func counted(graph func(n int) (*topo.Graph, error)) graphOf {
	return func(d *Description) (*topo.Graph, error) {
		if len(d.Size) > 1 {
			return nil, fmt.Errorf("the size of a %s is a number of endpoints, not a shape; for %v use %d", d.Kind, d.Size, d.Size.Count())
		}
		return graph(d.Size.Count())
	}
}

func eitherWay(twoWay, oneWay graphOf) graphOf {
	return func(d *Description) (*topo.Graph, error) {
		if d.Unidirectional {
			return oneWay(d)
		}
		return twoWay(d)
	}
}

func customGraph(d *Description) (*topo.Graph, error) {
	twoWay, oneWay := d.Links, [][2]int(nil)
	if d.Unidirectional {
		twoWay, oneWay = nil, d.Links
	}
	if len(d.Size) == 0 {
		return topo.Custom(0, twoWay, oneWay)
	}
	return counted(func(n int) (*topo.Graph, error) { return topo.Custom(n, twoWay, oneWay) })(d)
}
