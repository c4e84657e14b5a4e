package netlist

import (
	"fmt"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/switches"
)

// StreamCell is the top cell of a packet fabric.
type StreamCell interface {
	hdl.Cell
	Streams() switches.Endpoints
}

// StreamCell returns a new top cell of a packet fabric, to hold in a field of a
// cell of your own.
func (f *Fabric) StreamCell() (StreamCell, error) {
	cell, ok := f.Cell().(StreamCell)
	if !ok {
		return nil, fmt.Errorf("this %s has no AXI4-Stream ports; use Cell", f.Description.Kind)
	}
	return cell, nil
}
