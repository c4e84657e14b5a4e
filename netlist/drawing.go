package netlist

import "github.com/weft-hdl/weft/emit/drawing"

// A network lays itself out in the terms of package drawing.
type (
	Drawing  = drawing.Drawing
	Part     = drawing.Part
	PartKind = drawing.PartKind
	Wire     = drawing.Wire
	Marks    = drawing.Marks
)

// The kinds of part.
const (
	NodePart     = drawing.NodePart
	EndpointPart = drawing.EndpointPart
	SwitchPart   = drawing.SwitchPart
	BusPart      = drawing.BusPart
)

// sketch is a drawing under way.
type sketch struct{ Drawing }

func (s *sketch) part(p Part) int {
	s.Parts = append(s.Parts, p)
	return len(s.Parts) - 1
}

// point is where a wire meets a part.
type point struct {
	part int
	x, y float64
}

func (s *sketch) middle(part int) point { return point{part, s.Parts[part].X, s.Parts[part].Y} }

func (s *sketch) wire(from, to point, busy activity) {
	s.Wires = append(s.Wires, Wire{
		From: from.part, To: to.part, X1: from.x, Y1: from.y, X2: to.x, Y2: to.y, OneWay: true, Activity: busy,
	})
}
