package netlist

import (
	"fmt"

	"github.com/weft-hdl/weft/emit/verilog"
)

// Verilog returns the files of a fabric that came from Build. Their headers
// hold the command that makes them again.
func (f *Fabric) Verilog() (verilog.Files, error) {
	return verilog.Emit(f.Design, verilog.Options{
		Command: f.Command("gen"),
		Notes:   f.notes(),
		Target:  verilog.Target(f.Description.Target),
	})
}

// notes says what a user of the top module must know.
func (f *Fabric) notes() []string {
	ports := f.Ports()
	if ports.Protocol != Packets {
		return nil
	}
	dest := "tdest is an endpoint's number"
	if f.Description.Multicast {
		dest = "tdest is a mask with a bit for each endpoint"
	}
	order := "Packets between one pair of endpoints arrive in order."
	if !ports.Ordered {
		order = "Packets between one pair of endpoints may arrive OUT OF ORDER."
	}
	if f.Description.Paths > 1 {
		order += fmt.Sprintf(" Bit %d*s + k of fault takes link k of switch s out of service; tie it low if no link can fail. "+
			"Change it on a drained fabric to keep that order.", f.Description.Radix)
	}
	return []string{
		fmt.Sprintf("Endpoint i, from 0 to %d, sends on the AXI4-Stream port s<i>_axis and receives on m<i>_axis. "+
			"%s, read on a packet's first beat, and tid is the sender. "+
			"A packet for no endpoint is consumed, and s<i>_error pulses once.", ports.Endpoints-1, dest),
		order,
	}
}
