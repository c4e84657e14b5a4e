// Package topo describes networks of routers as plain graphs, with no hardware in them.
//
// A constructor such as [Mesh], [Hypercube] or [Custom] returns a [Graph]: the routers, where
// each of their ports leads, and where the endpoints attach. Every graph is connected, no link
// joins a router to itself, and no two links join the same routers in the same direction.
//
// In a regular graph all routers have the same number of ports, and a port number means the same
// direction on each of them; a port with nothing in that direction is [Absent]. Each constructor
// documents its numbering. [Graph.Properties] measures a graph and [Graph.Dot] draws it.
package topo

import (
	"fmt"
	"iter"
	"slices"
)

// MaxEndpoints is the size of the largest graph that a constructor builds.
const MaxEndpoints = 4096

// A Port is one numbered connection of a router. It has an input and an output side.
type Port struct{ Router, Index int }

// Absent stands at the far end of a port that has no link.
var Absent = Port{-1, -1}

// A Link joins the output side of From to the input side of To.
type Link struct{ From, To Port }

// A Graph is a network of routers. Treat its fields as read-only.
type Graph struct {
	// Name says what the graph is, such as "4x4 mesh".
	Name string
	// Out[r][p] is the port that router r sends to through its port p, and In[r][p] the port it
	// hears from there. They differ only where links are one-way.
	Out, In [][]Port
	// Endpoints[e] is where endpoint e attaches. Except in a fat tree that is router e, at the
	// port after its last link port, len(Out[e]).
	Endpoints []Port
	// Shape gives the routers along each axis, fastest first, if they form a grid.
	Shape []int
	// Levels[r] is the height of router r above the leaves of a fat tree; nil in any other graph.
	Levels []int
	// Layout places each router in the plane, neighbours in a row one unit apart.
	Layout []Point
}

// newGraph returns n unlinked routers with the given number of ports and an endpoint each.
func newGraph(name string, n, ports int) *Graph {
	g := &Graph{Name: name}
	for r := range n {
		g.addRouter(ports)
		g.Endpoints = append(g.Endpoints, Port{r, ports})
	}
	return g
}

func (g *Graph) addRouter(ports int) {
	g.Out = append(g.Out, slices.Repeat([]Port{Absent}, ports))
	g.In = append(g.In, slices.Repeat([]Port{Absent}, ports))
}

// point adds a one-way link, unless it would be a loop or repeat a link. Leaving those out
// here is what makes every constructor right at its smallest sizes.
func (g *Graph) point(from, to Port) {
	if from.Router != to.Router && g.PortTo(from.Router, to.Router) < 0 {
		g.Out[from.Router][from.Index], g.In[to.Router][to.Index] = to, from
	}
}

// join adds a two-way link, on the same terms as point.
func (g *Graph) join(a, b Port) {
	g.point(a, b)
	g.point(b, a)
}

// Routers returns the number of routers.
func (g *Graph) Routers() int { return len(g.Out) }

// PortTo returns the port through which router from sends to router to, or -1 if there is none.
func (g *Graph) PortTo(from, to int) int {
	return slices.IndexFunc(g.Out[from], func(p Port) bool { return p.Router == to })
}

// Channels yields every link, a two-way link once in each direction, by router and port.
func (g *Graph) Channels() iter.Seq[Link] {
	return func(yield func(Link) bool) {
		for r, ports := range g.Out {
			for p, to := range ports {
				if to != Absent && !yield(Link{Port{r, p}, to}) {
					return
				}
			}
		}
	}
}

// Links returns the links between routers, a two-way link once.
func (g *Graph) Links() []Link {
	var links []Link
	for l := range g.Channels() {
		if l.From.Router < l.To.Router || !g.TwoWay(l) {
			links = append(links, l)
		}
	}
	return links
}

// TwoWay reports whether the link also carries traffic back.
func (g *Graph) TwoWay(l Link) bool { return g.Out[l.To.Router][l.To.Index] == l.From }

// checkSize refuses a number of endpoints that no graph can have.
func checkSize(kind string, n int) error {
	if n < 1 || n > MaxEndpoints {
		return fmt.Errorf("%s size %d is out of range: use 1 to %d endpoints", kind, n, MaxEndpoints)
	}
	return nil
}

// orderOf returns the k ≥ 0 for which size(k) is n. The error states the rule that sizes follow
// and names the nearest that do.
func orderOf(kind string, n int, rule string, size func(k int) int) (int, error) {
	if err := checkSize(kind, n); err != nil {
		return 0, err
	}
	k := 0
	for size(k) < n {
		k++
	}
	if size(k) == n {
		return k, nil
	}
	nearest := fmt.Sprint(size(k))
	if k > 0 && size(k) > MaxEndpoints {
		nearest = fmt.Sprint(size(k - 1))
	} else if k > 0 {
		nearest = fmt.Sprint(size(k-1), " or ", size(k))
	}
	return 0, fmt.Errorf("%s size %d is not %s: use %s", kind, n, rule, nearest)
}

func log2Size(kind string, n int) (int, error) {
	return orderOf(kind, n, "a power of two", func(k int) int { return 1 << k })
}
