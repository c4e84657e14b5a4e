package netlist

import (
	"errors"
	"fmt"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/netlist/route/multicast"
	"github.com/weft-hdl/weft/netlist/topo"
)

func (n *direct) Route(request RouteRequest) (*Routes, error) {
	if len(request.Pairs) == 0 {
		return nil, errors.New("there are no pairs to route; give sources and destinations, as in --pairs 0:1")
	}
	if err := request.check(len(n.plan.Graph.Endpoints)); err != nil {
		return nil, err
	}
	m := newRouteMap(n.plan.Graph)
	if request.Multicast {
		return n.trees(m, request.Pairs)
	}
	routes, vcs := &Routes{}, [][]int{}
	for _, pair := range request.Pairs {
		routers, used := n.follow(pair)
		path := m.path(pair, routers)
		routes.Paths, vcs = append(routes.Paths, path), append(vcs, used)
		routes.add(m.wires(path))
	}
	if routes.Facts = m.legend(); !n.description.Multicast { // whose senders pick their own VCs
		routes.Facts = append(routes.Facts, Fact{"vcs", vcs})
	}
	if n.plan.Adaptive {
		routes.Facts = append(routes.Facts, Fact{"note", "each path is one of several that a packet may take"})
	}
	return routes, nil
}

// follow returns the routers on a pair's way, and the VC of each link between them.
func (n *direct) follow(pair Pair) (routers, vcs []int) {
	hops := n.plan.Path(pair[0], pair[1])
	routers, vcs = make([]int, len(hops)+1), make([]int, len(hops))
	routers[0] = n.plan.Graph.Endpoints[pair[0]].Router
	for i, hop := range hops {
		routers[i+1], vcs[i] = hop.To.Router, hop.VC
	}
	return routers, vcs
}

func (r *Routes) add(wires []int) {
	r.Links, r.Marks.Paths = r.Links+len(wires), append(r.Marks.Paths, wires)
}

// treeCost measures one tree of a multicast.
type treeCost struct {
	Source int     `json:"source"`
	Tree   string  `json:"tree"`
	Links  int     `json:"links"`
	Steps  int     `json:"steps"`
	Paths  [][]int `json:"paths"`
}

// trees gives the greedy tree of each source as the routes, and other trees beside it as facts.
func (n *direct) trees(m routeMap, pairs []Pair) (*Routes, error) {
	var sources []int
	places := map[int][]int{} // of each source's pairs
	for i, pair := range pairs {
		if places[pair[0]] == nil {
			sources = append(sources, pair[0])
		}
		places[pair[0]] = append(places[pair[0]], i)
	}

	routes, planner := &Routes{Paths: make([][]int, len(pairs)), Facts: m.legend()}, multicast.NewPlanner(m.Graph)
	var costs []treeCost
	var steps, separate int
	var tooLarge error
	for _, source := range sources {
		var destinations []int
		var ordered [][]int
		for _, i := range places[source] {
			routers, _ := n.follow(pairs[i])
			destinations, ordered = append(destinations, pairs[i][1]), append(ordered, routers)
		}
		measure := func(name string, routers [][]int) treeCost {
			cost := treeCost{Source: source, Tree: name}
			for i, way := range routers {
				cost.Paths = append(cost.Paths, m.path(Pair{source, destinations[i]}, way))
				cost.Steps = max(cost.Steps, len(cost.Paths[i])-1)
			}
			cost.Links = len(m.treeWires(cost.Paths))
			costs = append(costs, cost)
			return cost
		}

		tree, err := planner.Greedy(source, destinations)
		if err != nil {
			return nil, err
		}
		greedy := measure("greedy", tree.Paths)
		routes.add(m.treeWires(greedy.Paths))
		for i, path := range greedy.Paths {
			routes.Paths[places[source][i]] = path
			steps, separate = max(steps, greedy.Steps), separate+len(path)-1
		}
		for _, aim := range multicast.Aims {
			if best, err := planner.Best(source, destinations, aim); err == nil {
				measure(aim.String(), best.Paths)
			} else {
				tooLarge = err
			}
		}
		measure(fmt.Sprintf("routing %s, which the hardware follows", n.description.Routing), ordered)
	}
	routes.Facts = append(routes.Facts, Fact{"steps", steps}, Fact{"links_as_separate_packets", separate}, Fact{"trees", costs})
	if tooLarge != nil {
		routes.Facts = append(routes.Facts, Fact{"note", tooLarge.Error()})
	}
	return routes, nil
}

// A routeMap numbers the nodes of paths and finds their wires in the drawing. In a fat tree the
// endpoints are nodes of their own, and the switches are numbered after them.
type routeMap struct {
	*topo.Graph
	first int // the node that router 0 is
	wire  map[Pair]int
}

func newRouteMap(g *topo.Graph) routeMap {
	m := routeMap{Graph: g, wire: map[Pair]int{}}
	if g.Levels != nil {
		m.first = len(g.Endpoints)
	}
	join := func(a, b, wire int) { m.wire[Pair{a, b}], m.wire[Pair{b, a}] = wire, wire }
	links := g.Links()
	for i, l := range links {
		join(m.first+l.From.Router, m.first+l.To.Router, i)
	}
	for e, at := range g.Endpoints[:m.first] {
		join(e, m.first+at.Router, len(links)+e)
	}
	return m
}

func (m routeMap) legend() []Fact {
	if m.first == 0 {
		return nil
	}
	return []Fact{{"first_switch", m.first}}
}

// path returns the nodes on a pair's way through some routers.
func (m routeMap) path(pair Pair, routers []int) []int {
	if m.first == 0 {
		return routers
	}
	nodes := []int{pair[0]}
	for _, r := range routers {
		nodes = append(nodes, m.first+r)
	}
	return append(nodes, pair[1])
}

// wires returns those of a path.
func (m routeMap) wires(path []int) []int {
	return hdl.Each(len(path)-1, func(i int) int { return m.wire[Pair(path[i:])] })
}

// treeWires returns those of the paths of a tree, each once for each direction in which it is used.
func (m routeMap) treeWires(paths [][]int) []int {
	var wires []int
	seen := map[Pair]bool{}
	for _, path := range paths {
		for i := range len(path) - 1 {
			if step := Pair(path[i:]); !seen[step] {
				seen[step], wires = true, append(wires, m.wire[step])
			}
		}
	}
	return wires
}
