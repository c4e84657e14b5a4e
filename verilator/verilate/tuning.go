package verilate

import "github.com/weft-hdl/weft/hdl/ir"

// largeState is about the bits of state at which a design's code outgrows a processor's cache.
const largeState = 40_000

// Tuning returns the options of Verilator under which a design runs fastest.
func Tuning(d *ir.Design) []string {
	if d.StateBits() > largeState {
		return Compact()
	}
	return optimised()
}

// Compact returns the options under which a design has the least code, and so builds soonest.
//
// Verilator optimises across instances, and so ends up with separate code for
// each. These forgo that, so that equal cells share their code.
func Compact() []string { return append(optimised(), "-fno-dfg", "-fno-gate") }

func optimised() []string { return []string{"-O3", "--inline-mult", "2000"} }
