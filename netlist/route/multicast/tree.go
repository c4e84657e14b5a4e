// Package multicast plans trees that carry one packet to several endpoints of any graph.
//
// A tree costs the links that it uses and takes as many steps as its longest path; both count
// links between routers. [Planner.Greedy] is quick at any size and always takes the fewest steps.
// [Planner.Best] solves a Steiner tree problem exactly, and so suits small sets only.
package multicast

import (
	"fmt"
	"slices"

	"github.com/weft-hdl/weft/netlist/topo"
)

// A Tree is the route of one multicast.
type Tree struct {
	// Links come in an order in which each leaves the source's router or one already reached.
	Links []topo.Link
	// Paths[i] lists the routers from the source to destination i.
	Paths [][]int
	Steps int
}

// A Planner finds trees in one graph, and keeps the distances that it measures for the next. It is
// not safe for concurrent use.
type Planner struct {
	graph     *topo.Graph
	distances *topo.Distances
}

// NewPlanner returns a planner for a graph.
func NewPlanner(g *topo.Graph) Planner { return Planner{g, g.Distances()} }

// A request is a multicast in terms of routers.
type request struct {
	Planner
	root    int
	sinks   []int // one for each destination
	targets []int // the sinks other than the root, each once
}

func (p Planner) newRequest(source int, destinations []int) (*request, error) {
	g := p.graph
	for _, e := range append([]int{source}, destinations...) {
		if e < 0 || e >= len(g.Endpoints) {
			return nil, fmt.Errorf("the %s has no endpoint %d: use 0 to %d", g.Name, e, len(g.Endpoints)-1)
		}
	}
	r := &request{Planner: p, root: g.Endpoints[source].Router}
	for _, e := range destinations {
		r.sinks = append(r.sinks, g.Endpoints[e].Router)
	}
	distinct := slices.Compact(slices.Sorted(slices.Values(r.sinks)))
	r.targets = slices.DeleteFunc(distinct, func(router int) bool { return router == r.root })
	return r, nil
}

func (r *request) link(router, port int) topo.Link {
	return topo.Link{From: topo.Port{Router: router, Index: port}, To: r.graph.Out[router][port]}
}

func (r *request) tree(links []topo.Link) Tree {
	t, parent := Tree{Links: links}, make([]int, r.graph.Routers())
	for _, l := range links {
		parent[l.To.Router] = l.From.Router
	}
	for _, router := range r.sinks {
		path := []int{router}
		for router != r.root {
			router = parent[router]
			path = append(path, router)
		}
		slices.Reverse(path)
		t.Paths, t.Steps = append(t.Paths, path), max(t.Steps, len(path)-1)
	}
	return t
}

// Greedy returns the tree in which each router sends first through the port that brings the
// most remaining destinations nearer, the lowest such port on a tie. On a hypercube that is the
// dimension in which the most of them differ. Every path is a shortest one.
func (p Planner) Greedy(source int, destinations []int) (Tree, error) {
	r, err := p.newRequest(source, destinations)
	if err != nil {
		return Tree{}, err
	}
	return r.greedy(), nil
}

func (r *request) greedy() Tree {
	var links []topo.Link
	var spread func(router int, targets []int)
	spread = func(router int, targets []int) {
		targets = slices.DeleteFunc(targets, func(t int) bool { return t == router })
		ports := r.graph.Out[router]
		nearer := func(port, target int) bool {
			return ports[port] != topo.Absent && r.distances.Between(ports[port].Router, target) < r.distances.Between(router, target)
		}
		votes := make([]int, len(ports))
		vote := func(target, weight int) {
			for port := range ports {
				if nearer(port, target) {
					votes[port] += weight
				}
			}
		}
		for _, t := range targets {
			vote(t, 1)
		}
		for len(targets) > 0 {
			port := slices.Index(votes, slices.Max(votes))
			var taken, left []int
			for _, t := range targets {
				if nearer(port, t) {
					taken = append(taken, t)
					vote(t, -1)
				} else {
					left = append(left, t)
				}
			}
			links, targets = append(links, r.link(router, port)), left
			spread(ports[port].Router, taken)
		}
	}
	spread(r.root, slices.Clone(r.targets))
	return r.tree(links)
}
