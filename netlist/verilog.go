package netlist

import (
	"errors"
	"fmt"

	"github.com/weft-hdl/weft/emit/verilog"
)

// Verilog returns the files of a fabric that came from Build. Their headers
// hold the command that makes them again.
func (f *Fabric) Verilog() (verilog.Files, error) {
	if f.Design == nil {
		return nil, errors.New("this fabric is only planned, and has no hardware yet; make it with Build")
	}
	return verilog.Emit(f.Design, verilog.Options{
		Command: f.Command("gen"),
		Notes:   f.notes(),
		Target:  f.Description.Target,
	})
}

// notes says what a user of the top module must know.
func (f *Fabric) notes() []string {
	ports := f.Ports()
	var notes []string
	switch ports.Protocol {
	case Packets:
		notes = f.streamNotes(ports)
	case Controlled:
		notes = []string{"Hold ctrl steady while data passes from in<i>_data to out<i>_data. weft route prints its value for a set of pairs."}
	case Combining:
		notes = []string{"Processor i sends on p<i>_req: op 0 loads, 1 stores and 2 fetches and adds, and the low bits of addr pick the memory. " +
			"Each request gets one reply, the word as it was before. On every port, replies keep the order of the requests."}
	case Flits:
		notes = []string{"On each link, valid and credit have a bit for each VC. A flit's tdata and source follow a cycle after its valid, " +
			fmt.Sprintf("last and address. A sender starts with %d credits for each VC, and spends one on every flit.", f.Description.Depth)}
	}
	if ports.Medium != nil {
		notes = append(notes, fmt.Sprintf("Node i gives one barrier command at a time on n<i>_cmd: op 0 arrives, 1 joins and 2 leaves, "+
			"and id is layer * %d + virtual layer. n<i>_done pulses when it completes, with n<i>_error if it was refused.", f.Description.Virtual))
	}
	return notes
}

func (f *Fabric) streamNotes(ports Ports) []string {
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
