package netlist

import (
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
