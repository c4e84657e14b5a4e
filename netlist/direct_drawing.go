package netlist

import (
	"slices"
	"strconv"

	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/netlist/topo"
)

// Drawing has a part for each router and a wire for each link. A fat tree's endpoints and their
// wires come after those.
func (n *direct) Drawing() Drawing {
	g := n.plan.Graph
	if g.Levels != nil {
		g = overEndpoints(g)
	}
	drawing := graphDrawing(g)
	for i, link := range g.Links() {
		if n.description.Router == nil {
			drawing.Wires[i].Activity = n.linkActivity(link)
		}
	}
	if g.Levels == nil {
		return drawing
	}
	for r, level := range g.Levels {
		part := &drawing.Parts[r]
		part.Kind, part.Label, part.Group = SwitchPart, strconv.Itoa(len(g.Endpoints)+r), level
	}
	for e, at := range g.Endpoints {
		leaf := g.Layout[at.Router]
		x, y := float64(e)*endpointPitch, leaf.Y+1.2
		drawing.Wires = append(drawing.Wires, Wire{From: len(drawing.Parts), To: at.Router, X1: x, Y1: y, X2: leaf.X, Y2: leaf.Y})
		drawing.Parts = append(drawing.Parts, Part{Kind: EndpointPart, Label: strconv.Itoa(e), X: x, Y: y})
	}
	return drawing
}

// endpointPitch packs the endpoints of a fat tree closely, or it would be drawn far wider than high.
const endpointPitch = 0.42

// overEndpoints spreads a fat tree out, so that each leaf switch stands over the middle of its endpoints.
func overEndpoints(g *topo.Graph) *topo.Graph {
	radix := float64(len(g.Out[0]) / 2)
	rise := max(2, float64(len(g.Endpoints))*endpointPitch/4)
	spread := *g
	spread.Layout = nil
	for _, at := range g.Layout {
		spread.Layout = append(spread.Layout, topo.Point{X: (at.X*radix + (radix-1)/2) * endpointPitch, Y: at.Y * rise})
	}
	return &spread
}

func (n *direct) linkActivity(link topo.Link) func(*ir.Design) []ir.Place {
	there := n.activity(link.From)
	if !n.plan.Graph.TwoWay(link) {
		return there
	}
	back := n.activity(link.To)
	return func(d *ir.Design) []ir.Place { return slices.Concat(there(d), back(d)) }
}
