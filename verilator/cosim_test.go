package verilator_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/netlist"
	"github.com/weft-hdl/weft/tb"
	"github.com/weft-hdl/weft/verilator"
)

// Both models come from one circuit, so a fault of the design is for the scoreboard to find.
func TestEquallyBrokenModelsFail(t *testing.T) {
	t.Parallel()
	f := must(netlist.Build(t.Context(), netlist.Description{Kind: "line", Size: netlist.Size{2}, Width: 4}))
	ports := f.Design.Top().Ports
	for i, p := range ports {
		if signal, ok := strings.CutPrefix(p.Name, "m0_"); ok && p.Dir == ir.Out {
			j := slices.IndexFunc(ports, func(p ir.Port) bool { return p.Name == "m1_"+signal })
			ports[i].Node, ports[j].Node = ports[j].Node, ports[i].Node
		}
	}
	r, err := verilator.Cosim(t.Context(), f, tb.Clean(), verilator.Options{})
	if err != nil || r.Mismatches != 0 || r.Errors == 0 || r.Err == nil || r.Waveform == nil || r.Compared > 256 {
		t.Errorf("got %+v, %v; want errors, a waveform that shows the first packet, and no mismatch", r, err)
	}
}
