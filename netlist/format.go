package netlist

import (
	"github.com/weft-hdl/weft/cells"
	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/switches"
)

// format returns the widths of the stream ports of a packet fabric.
func (d *Description) format(endpoints int) switches.Format {
	f := switches.Format{Data: d.Width, User: d.User, Dest: ir.AddrBits(endpoints), ID: ir.AddrBits(endpoints)}
	if d.Keep {
		f.Keep = d.Width / 8
	}
	if d.Multicast {
		f.Dest = endpoints
	}
	return f
}

// storage returns what a queue of that depth is best kept in.
func (d *Description) storage(depth int) cells.Storage {
	if cells.SuitsBlockRAM(depth, d.Target == ICE40) {
		return cells.BlockRAM
	}
	return cells.LUTRAM
}
