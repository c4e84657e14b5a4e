package netlist

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/netlist/topo"
)

// Drawing has a part for each router and a wire for each link. A fat tree's endpoints and their
// wires come after those.
func (n *direct) Drawing() Drawing {
	g := *n.plan.Graph
	block := len(g.Layout) // consecutive routers that share a colour
	switch kind := n.description.Kind; {
	case g.Levels != nil:
		g.Layout, block = overEndpoints(&g), len(g.Endpoints)/(len(g.Out[0])/2)
	case kind == "ccc":
		block = g.Shape[0]
	case kind == "custom" || kind == "shuffle":
		g.Layout = g.Relaxed()
	case len(g.Shape) > 2:
		g.Layout, block = oblique(&g), g.Shape[0]*g.Shape[1]
	}
	drawing := graphDrawing(&g)
	for r := range drawing.Parts {
		drawing.Parts[r].Group = r / block
	}
	if n.description.Router == nil {
		for i, link := range g.Links() {
			drawing.Wires[i].Activity = n.linkActivity(link)
		}
	}
	if g.Levels != nil {
		hangEndpoints(&drawing, &g)
	}
	return drawing
}

// hangEndpoints makes a fat tree's routers switches, and adds the endpoints in a row below them.
func hangEndpoints(drawing *Drawing, g *topo.Graph) {
	for r := range drawing.Parts {
		drawing.Parts[r].Kind, drawing.Parts[r].Label = SwitchPart, strconv.Itoa(len(g.Endpoints)+r)
	}
	for e, at := range g.Endpoints {
		leaf := g.Layout[at.Router]
		x, y := float64(e)*endpointPitch, leaf.Y+1.5
		drawing.Wires = append(drawing.Wires, Wire{From: len(drawing.Parts), To: at.Router, X1: x, Y1: y, X2: leaf.X, Y2: leaf.Y})
		drawing.Parts = append(drawing.Parts, Part{Kind: EndpointPart, Label: strconv.Itoa(e), X: x, Y: y})
	}
}

// endpointPitch packs the endpoints of a fat tree closely, or it would be drawn far wider than high.
const endpointPitch = 0.4

// overEndpoints spreads a fat tree out, so that each leaf switch stands over the middle of its endpoints.
func overEndpoints(g *topo.Graph) []topo.Point {
	radix, rise := float64(len(g.Out[0])/2), max(2.5, float64(len(g.Endpoints))*endpointPitch/4)
	return hdl.Each(len(g.Layout), func(r int) topo.Point {
		return topo.Point{X: (g.Layout[r].X*radix + (radix-1)/2) * endpointPitch, Y: g.Layout[r].Y * rise}
	})
}

// oblique sets the planes of a grid apart and out of line, so that the links between them do not
// lie over those within them.
func oblique(g *topo.Graph) []topo.Point {
	const gap, slant = 0.6, 1.5
	lowest := slices.MaxFunc(g.Layout, func(a, b topo.Point) int { return cmp.Compare(a.Y, b.Y) })
	lastRow := math.Floor(lowest.Y / float64(g.Shape[1]))
	return hdl.Each(len(g.Layout), func(r int) topo.Point {
		at := g.Layout[r]
		across, down := math.Floor(at.X/float64(g.Shape[0])), math.Floor(at.Y/float64(g.Shape[1]))
		return topo.Point{X: at.X + gap*across + slant*(lastRow-down), Y: at.Y + gap*down + slant*across}
	})
}

func (n *direct) linkActivity(link topo.Link) activity {
	there := n.activity(link.From)
	if !n.plan.Graph.TwoWay(link) {
		return there
	}
	return either(there, n.activity(link.To))
}
