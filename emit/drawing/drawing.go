// Package drawing holds the layout of a fabric, and draws it as SVG.
package drawing

import "github.com/weft-hdl/weft/hdl/ir"

// Drawing is a fabric laid out in the plane, as plain data. Neighbouring parts
// are about one unit apart, and y grows downwards.
type Drawing struct {
	Parts []Part
	Wires []Wire
	// Caption is a sentence on how to read the picture. It may be empty.
	Caption string
}

// PartKind says what a part of a drawing stands for.
type PartKind uint8

// The kinds of part.
const (
	NodePart     PartKind = iota // a router or barrier cell with its endpoint
	EndpointPart                 // an endpoint alone
	SwitchPart                   // a switch with no endpoint
	BusPart                      // a bar from X to X+Width
)

// Part is a router, switch, bus or endpoint.
type Part struct {
	Kind          PartKind
	Label         string
	X, Y          float64 // the middle, except for a bus's X
	Width, Height float64 // 0 for the usual size
	Group         int     // parts of one stage, level or barrier front share a colour
}

// Wire is a link between two parts.
type Wire struct {
	From, To       int // indexes into Parts
	X1, Y1, X2, Y2 float64
	OneWay         bool
	// Activity lists signals that are not zero in each cycle in which a flit
	// crosses the link, one for each direction. It may be nil.
	Activity func(*ir.Design) []ir.Place
}

// Marks is what a route adds to a Drawing.
type Marks struct {
	Paths     [][]int        // for each path or tree, indexes into Wires
	States    map[int]string // by index into Parts: straight, exchange, upper or lower
	Conflicts []int          // indexes into Parts
}
