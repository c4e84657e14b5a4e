package verilog

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weft-hdl/weft/hdl/ir"
)

// The deepest memories that are kept out of block RAM, of which a fabric's many
// shallow buffers would use up a device's supply. Synthesis decides on deeper ones.
const (
	maxLUTRAMDepth   = 64
	maxRegisterDepth = 16
)

// memoryAttribute asks only for what the target can honour, since Yosys rejects anything else.
func (p *printer) memoryAttribute(i int) string {
	mem := &p.Mems[i]
	if len(mem.Writes) != 1 || mem.Depth == 1 {
		return ""
	}
	switch lut := mem.Style == ir.LUTRAM; {
	case !lut && (p.target == Xilinx || p.target == ICE40) && p.readsAreRegistered(i):
		return `(* ram_style = "block" *)`
	case lut && p.target == Xilinx && mem.Depth <= maxLUTRAMDepth:
		return `(* ram_style = "distributed" *)`
	case lut && p.target == Intel && mem.Depth <= maxLUTRAMDepth:
		return `(* ramstyle = "MLAB, no_rw_check" *)`
	case lut && p.target == ICE40 && mem.Depth <= maxRegisterDepth:
		return `(* ram_style = "registers" *)`
	}
	return ""
}

// readsAreRegistered reports whether each read of a memory feeds nothing but
// the registers, without reset, of one process.
func (p *printer) readsAreRegistered(mem int) bool {
	readOf := func(id ir.ID) ir.ID {
		for p.Nodes[id].Op == ir.Slice {
			id = p.Nodes[id].Args[0]
		}
		if n := &p.Nodes[id]; n.Op == ir.MemRead && n.Ref == mem {
			return id
		}
		return ir.None
	}
	otherUses := int32(0)
	for id, v := range p.values {
		if v.need != dead && readOf(ir.ID(id)) != ir.None {
			otherUses += v.uses
			if p.Nodes[id].Op == ir.Slice {
				otherUses--
			}
		}
	}
	takenBy := map[ir.ID]trigger{}
	for _, g := range p.processes {
		for _, r := range g.regs {
			read := readOf(r.Next)
			if first, taken := takenBy[read]; read != ir.None && !g.resets && (!taken || first == g.trigger) {
				takenBy[read] = g.trigger
				otherUses--
			}
		}
	}
	return otherUses == 0
}

// maxBusList is the longest list of interfaces, for Icarus reads no longer
// string. Without one, Vivado gives every interface to the clock named aclk.
const maxBusList = 16000

var streamSignals = []string{"tvalid", "tready", "tdata", "tstrb", "tkeep", "tlast", "tid", "tdest", "tuser"}

// interfaceAttributes tells Vivado, by port name, what the top module's ports are.
func (p *printer) interfaceAttributes() map[string][]string {
	if !p.top || p.target == Intel || p.target == ICE40 {
		return nil
	}
	info := func(kind, name, signal string) string {
		return `(* X_INTERFACE_INFO = "xilinx.com:` + kind + ":1.0 " + name + " " + signal + `" *)`
	}
	parameter := func(text string) string { return fmt.Sprintf("(* X_INTERFACE_PARAMETER = %q *)", text) }

	attributes := map[string][]string{}
	var buses []string
	isBus := map[string]bool{}
	for _, name := range p.ports {
		if bus, ok := strings.CutSuffix(name, "_tvalid"); ok {
			buses, isBus[bus] = append(buses, bus), true
		}
	}
	for _, name := range p.ports {
		cut := strings.LastIndexByte(name, '_')
		if cut > 0 && isBus[name[:cut]] && slices.Contains(streamSignals, name[cut+1:]) {
			attributes[name] = []string{info("interface:axis", name[:cut], strings.ToUpper(name[cut+1:]))}
		}
	}
	associated := "ASSOCIATED_RESET " + ir.Reset
	if list := strings.Join(buses, ":"); list != "" && len(list) <= maxBusList {
		associated = "ASSOCIATED_BUSIF " + list + ", " + associated
	}
	attributes[ir.Clock] = []string{info("signal:clock", ir.Clock, "CLK"), parameter(associated)}
	attributes[ir.Reset] = []string{info("signal:reset", ir.Reset, "RST"), parameter("POLARITY ACTIVE_LOW")}
	return attributes
}
