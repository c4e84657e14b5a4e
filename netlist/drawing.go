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
