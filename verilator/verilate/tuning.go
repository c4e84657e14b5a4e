package verilate

import "github.com/weft-hdl/weft/hdl/ir"

// largeState is about the bits of state at which a design's code outgrows a processor's cache.
const largeState = 50_000

// Tuning returns the options of Verilator under which a design runs fastest.
//
// Verilator optimises across instances, and so ends up with separate code for
// each. In a large design it pays to forgo that, so that equal cells share their code.
func Tuning(d *ir.Design) []string {
	flags := []string{"-O3", "--inline-mult", "2000"}
	if d.StateBits() > largeState {
		flags = append(flags, "-fno-dfg", "-fno-gate")
	}
	return flags
}
