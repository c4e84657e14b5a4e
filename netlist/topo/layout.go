package topo

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// A Point is a place in a drawing, with Y growing downwards. Neither coordinate is negative.
type Point struct{ X, Y float64 }

// Folded returns the same grid laid out with each axis folded back on itself, so that the
// wrap-around links of a torus are as short as the others.
func (g *Graph) Folded() *Graph {
	folded := *g
	if g.Shape != nil {
		folded.Name += ", folded"
		folded.Layout = g.gridLayout(func(x, k int) int { return min(2*x, 2*(k-x)-1) })
	}
	return &folded
}

func inOrder(x, _ int) int { return x }

// gridLayout lays the axes across and down in turn, later ones tiling blocks of earlier ones.
// Router x of an axis of k takes the slot that place returns.
func (g *Graph) gridLayout(place func(x, k int) int) []Point {
	layout := make([]Point, g.Routers())
	for r := range layout {
		at, pitch := [2]int{}, [2]int{1, 1}
		for axis, x := range g.Coordinates(r) {
			at[axis%2] += place(x, g.Shape[axis]) * pitch[axis%2]
			pitch[axis%2] *= g.Shape[axis]
		}
		layout[r] = Point{float64(at[0]), float64(at[1])}
	}
	return layout
}

// circle returns n points one unit apart, clockwise from the top.
func circle(n int) []Point {
	points := make([]Point, n)
	for i := range points {
		points[i] = onRim(radius(n), i, n)
	}
	return points
}

func radius(n int) float64 { return 0.5 / math.Sin(math.Pi/float64(max(n, 2))) }

func onRim(radius float64, i, n int) Point {
	sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(n))
	return Point{radius * (1 + sin), radius * (1 - cos)}
}

// Length returns the straight distance that a link spans in the layout, to two decimals.
func (g *Graph) Length(l Link) float64 {
	a, b := g.Layout[l.From.Router], g.Layout[l.To.Router]
	return math.Round(100*math.Hypot(a.X-b.X, a.Y-b.Y)) / 100
}

// Dot returns the graph in Graphviz's language, each router pinned to its place in the layout.
func (g *Graph) Dot() string {
	var b strings.Builder
	links := g.Links()
	keyword, edge := "graph", "--"
	directed := slices.ContainsFunc(links, func(l Link) bool { return !g.TwoWay(l) })
	if directed {
		keyword, edge = "digraph", "->"
	}
	fmt.Fprintf(&b, "%s %q {\n  layout=neato;\n  node [shape=circle];\n", keyword, g.Name)

	// In a fat tree plain numbers are the endpoints, which hang in a row below the switches.
	prefix, look, spread := "", "", 1.0
	if g.Levels != nil {
		prefix, look, spread = "s", "shape=box, ", float64(len(g.Out[0])/2)
	}
	for r, p := range g.Layout {
		fmt.Fprintf(&b, "  %s%d [%spos=\"%.2f,%.2f!\"];\n", prefix, r, look, p.X*spread+(spread-1)/2, 0-p.Y*spread)
	}
	if g.Levels != nil {
		for e, at := range g.Endpoints {
			fmt.Fprintf(&b, "  %d [pos=\"%d,%.2f!\"];\n  %[1]d -- s%[4]d;\n", e, e, -1-g.Layout[0].Y*spread, at.Router)
		}
	}
	for _, l := range links {
		both := ""
		if directed && g.TwoWay(l) {
			both = " [dir=both]"
		}
		fmt.Fprintf(&b, "  %s%d %s %s%d%s;\n", prefix, l.From.Router, edge, prefix, l.To.Router, both)
	}
	return b.String() + "}\n"
}
