package tb

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-hdl/weft/emit/verilog"
	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/netlist"
	"github.com/weft-hdl/weft/tb/tool"
)

func inIcarus(t *testing.T, fault cellFault) string {
	f, dir := buildMedium(t, medium(netlist.Corner, 3, 5, 3)), t.TempDir()
	fault(f.Design.Modules[0])
	files, err := verilog.Emit(f.Design, verilog.Options{})
	if err != nil {
		t.Fatal(err)
	}
	bench, err := filepath.Abs("testdata/barrier_x.v")
	if err = errors.Join(err, files.Write(dir)); err != nil {
		t.Fatal(err)
	}
	if _, err := tool.Icarus.Run(t.Context(), dir, "-g2005", "-o", "bench", "-f", "weft_barrier.f", bench); err != nil {
		t.Fatal(err)
	}
	output, err := tool.VVP.Run(t.Context(), dir, "bench")
	if err != nil {
		t.Fatal(err)
	}
	return output
}

func TestBarrierResetLeavesNoX(t *testing.T) {
	const want = "unknown 0, dones 18, errors 6" // three nodes give six commands, two of them bad
	if got := inIcarus(t, func(*ir.Module) {}); !strings.Contains(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := inIcarus(t, stick("clearing", 0)); strings.Contains(got, "unknown 0") {
		t.Errorf("with the ring not cleared, got %q", got)
	}
}
