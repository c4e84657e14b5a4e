package route

import (
	"math"
	"slices"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/netlist/topo"
)

// A forest lays a tree of paths towards each endpoint in turn, for [Table].
type forest struct {
	graph *topo.Graph
	rank  []int
	load  [][]int // by router and port: the paths that earlier trees laid there

	ways  []way // of the tree in hand
	order []int // its routers, nearest first
}

// A way is a router's path to the endpoint in hand.
type way struct {
	port, hops int
	climbs     int // turns from down to up
	startsUp   int // 1 if the first link leads up, so that a packet that came down must climb
	cost       int // the sum of the squares of its links' loads
}

const unreached = math.MaxInt32

func newForest(g *topo.Graph, rank []int) *forest {
	load := hdl.Each(g.Routers(), func(r int) []int { return make([]int, len(g.Out[r])) })
	return &forest{graph: g, rank: rank, load: load, ways: make([]way, g.Routers())}
}

// via returns the way that takes one link and then follows the next router's.
func (f *forest) via(from topo.Port, next int) way {
	rest := &f.ways[next]
	w := way{from.Index, rest.hops + 1, rest.climbs + rest.startsUp, 0, rest.cost}
	if f.rank[next] < f.rank[from.Router] {
		w.climbs, w.startsUp = rest.climbs, 1
	}
	return w
}

// grow finds short paths with few climbs, breadth first. With two-way links the limit on climbs
// strands no router: the top reaches everything downwards, and going up is free.
func (f *forest) grow(sink topo.Port, limit int) {
	for r := range f.ways {
		f.ways[r].hops = unreached
	}
	f.ways[sink.Router], f.order = way{port: sink.Index}, append(f.order[:0], sink.Router)
	for i := 0; i < len(f.order); i++ {
		next := f.order[i]
		if len(f.order) == len(f.ways) && f.ways[next].hops == f.ways[f.order[len(f.order)-1]].hops {
			return // the farthest routers lead nobody anywhere
		}
		for _, from := range f.graph.In[next] {
			if from == topo.Absent || f.ways[from.Router].hops <= f.ways[next].hops {
				continue
			}
			w, best := f.via(from, next), &f.ways[from.Router]
			if w.climbs <= limit && (w.hops < best.hops || 2*w.climbs+w.startsUp < 2*best.climbs+best.startsUp) {
				if best.hops == unreached {
					f.order = append(f.order, from.Router)
				}
				*best = w
			}
		}
	}
}

// balance moves each router to the least loaded of its equally short ways, as far as the limit on
// climbs still holds for the routers that grow put behind it. It then adds the tree to the load.
func (f *forest) balance(limit int) {
	g, branches := f.graph, f.order[1:]
	behind := make([][2]int, len(f.ways)) // the most climbs up to and at a router, by its startsUp
	for _, r := range slices.Backward(branches) {
		w := f.ways[r]
		next, before := g.Out[r][w.port].Router, behind[r][w.startsUp]
		behind[next] = [2]int{max(behind[next][0], before), max(behind[next][1], before+1-w.startsUp)}
	}
	for _, r := range branches {
		best := &f.ways[r]
		best.cost = math.MaxInt
		for port, to := range g.Out[r] {
			if to == topo.Absent || f.ways[to.Router].hops != best.hops-1 {
				continue
			}
			w, load := f.via(topo.Port{Router: r, Index: port}, to.Router), f.load[r][port]
			if w.cost += load * load; w.cost < best.cost && w.climbs+behind[r][w.startsUp] <= limit {
				*best = w
			}
		}
	}
	passing := make([]int, len(f.ways))
	for _, r := range slices.Backward(branches) {
		port := f.ways[r].port
		f.load[r][port] += 1 + passing[r]
		passing[g.Out[r][port].Router] += 1 + passing[r]
	}
}
