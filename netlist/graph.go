package netlist

import (
	"strconv"

	"github.com/weft-hdl/weft/netlist/topo"
)

// graphInfo returns the properties that follow from a graph alone.
func graphInfo(p topo.Properties) Info {
	return Info{
		Endpoints: p.Endpoints, Links: p.Links, Degree: p.Degree, Diameter: p.Diameter, MeanDistance: p.MeanDistance,
		Bisection: p.Bisection, BisectionExact: p.BisectionExact, Symmetric: p.Symmetric,
	}
}

// graphDrawing returns a part for each router, and a wire for each of g.Links.
func graphDrawing(g *topo.Graph) Drawing {
	var drawing Drawing
	for router, at := range g.Layout {
		drawing.Parts = append(drawing.Parts, Part{Kind: NodePart, Label: strconv.Itoa(router), X: at.X, Y: at.Y})
	}
	for _, link := range g.Links() {
		from, to := g.Layout[link.From.Router], g.Layout[link.To.Router]
		drawing.Wires = append(drawing.Wires, Wire{
			From: link.From.Router, To: link.To.Router, X1: from.X, Y1: from.Y, X2: to.X, Y2: to.Y, OneWay: !g.TwoWay(link),
		})
	}
	return drawing
}
