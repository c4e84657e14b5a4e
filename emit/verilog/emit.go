// Package verilog writes a design as Verilog-2005, a module to a file.
//
// Each module goes through three steps. A plan decides what is hardware, what
// only assertions need and what is dead, and which values get a wire of their
// own. Naming gives every wire a name that says what it holds or what it is
// for. Printing lays the statements out in 100 columns.
//
// The output needs no lint waiver: bits that nothing reads are gathered in a
// wire called unused, a name that linters know.
package verilog

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weft-hdl/weft/hdl/ir"
)

// Target is an FPGA family. It decides attributes, never behaviour.
type Target string

// The targets. The empty Target is Generic.
const (
	Generic Target = "generic"
	Xilinx  Target = "xilinx"
	Intel   Target = "intel"
	ICE40   Target = "ice40"
)

// Options says what to write besides the circuit.
type Options struct {
	Command string   // what made the design, for every file's header
	Notes   []string // paragraphs for the header of the top module
	Target  Target
}

// Emit returns NAME.v with the top module, a file for each other module, and
// last NAME.f, which lists them. The top module always has a clock and a reset.
func Emit(design *ir.Design, options Options) (Files, error) {
	if !slices.Contains([]Target{"", Generic, Xilinx, Intel, ICE40}, options.Target) {
		return nil, fmt.Errorf("unknown target %q: use generic, xilinx, intel or ice40", options.Target)
	}
	top := design.Top()
	plans := map[*ir.Module]*plan{}
	for _, m := range design.Modules {
		plans[m] = newPlan(settleComparisons(m), plans, m == top)
		plans[m].name(top.Name)
	}

	var files Files
	needs := map[*ir.Module]need{top: hardware}
	for _, m := range slices.Backward(design.Modules) {
		if needs[m] == dead {
			continue
		}
		for i, inst := range m.Instances {
			needs[inst.Module] = max(needs[inst.Module], min(needs[m], plans[m].instances[i].need))
		}
		p := printer{plan: plans[m], target: options.Target}
		p.header(top.Name, options)
		p.file(needs[m])
		files = append(files, File{m.Name + ".v", p.text})
	}
	list := strings.Join(files.Names(), "\n") + "\n"
	return append(files, File{top.Name + ".f", []byte(list)}), nil
}
