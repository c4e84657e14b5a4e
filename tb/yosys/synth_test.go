package yosys_test

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-hdl/weft/cells"
	"github.com/weft-hdl/weft/emit/area"
	"github.com/weft-hdl/weft/emit/verilog"
	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/netlist"
	"github.com/weft-hdl/weft/tb"
	"github.com/weft-hdl/weft/tb/yosys"
	"github.com/weft-hdl/weft/verilator"
	"github.com/weft-hdl/weft/verilator/verilate"
)

func count(t *testing.T, cell hdl.Cell, family yosys.Family) *yosys.Counts {
	t.Helper()
	counts, err := yosys.Count(t.Context(), elaborate(t, cell), family)
	if err != nil {
		t.Fatal(err)
	}
	return counts
}

// buffers is a shallow and a deep one, side by side.
type buffers struct {
	In, Out []hdl.Stream[hdl.Signal]
	queue   []*cells.FIFO[hdl.Signal]
}

const bufferWidth, shallow, deep = 12, 4, 256

func newBuffers() *buffers {
	word := hdl.Bits(bufferWidth)
	return &buffers{
		In:    []hdl.Stream[hdl.Signal]{hdl.StreamIn(word), hdl.StreamIn(word)},
		Out:   []hdl.Stream[hdl.Signal]{hdl.StreamOut(word), hdl.StreamOut(word)},
		queue: []*cells.FIFO[hdl.Signal]{cells.NewFIFO(word, shallow, cells.LUTRAM), cells.NewFIFO(word, deep, cells.BlockRAM)},
	}
}

func (b *buffers) Build() {
	for i, q := range b.queue {
		hdl.Connect(q.In, b.In[i])
		hdl.Connect(b.Out[i], q.Out)
	}
}

func TestBuffersBecomeTheMemoryThatTheyAskFor(t *testing.T) {
	if c := count(t, newBuffers(), yosys.Xilinx); c.Cells["RAM32M"] != bufferWidth/6 || c.BlockRAMs != 1 {
		t.Errorf("xilinx: %s", c.CellList())
	}
	if c := count(t, newBuffers(), yosys.ECP5); c.Cells["TRELLIS_DPR16X4"] != bufferWidth/4 || c.BlockRAMs != 1 {
		t.Errorf("ecp5: %s", c.CellList())
	}
	if c := count(t, newBuffers(), yosys.ICE40); c.FlipFlops < shallow*bufferWidth || c.BlockRAMs != 1 {
		t.Errorf("ice40: %s", c.CellList())
	}
}

// parities registers the parity of each group of four inputs.
type parities struct{ X, Y hdl.Signal }

func newParities(n int) *parities { return &parities{hdl.In(hdl.Bits(4 * n)), hdl.Out(hdl.Bits(n))} }

func (p *parities) Build() {
	r := hdl.NewDataReg(p.Y)
	r.Next(hdl.Vector(p.Y.Width(), func(i int) hdl.Signal { return p.X.Slice(4*i, 4*i+4).Parity() }))
	hdl.Drive(p.Y, r.Q)
}

func TestPortRegistersAreTimedAndNotCounted(t *testing.T) {
	const n = 60 // more port bits than the package has pins
	keep := filepath.Join(t.TempDir(), "a folder; with 'odd' text")
	mapped, err := yosys.Synthesize(t.Context(), elaborate(t, newParities(n)), yosys.ICE40, keep)
	if err != nil {
		t.Fatal(err)
	}
	timing, err := mapped.PlaceAndRoute(t.Context(), 1)
	if mapped.Close(); err != nil {
		t.Fatal(err)
	}
	// One LUT between registers takes 1.5 ns or more, and its wires at most a few.
	if mapped.Logic != n || mapped.FlipFlops != n || timing.MHz < 150 || timing.MHz > 700 {
		t.Errorf("got %s at %v MHz", mapped.CellList(), timing.MHz)
	}
	if path, err := os.ReadFile(filepath.Join(keep, "path.txt")); err != nil || !strings.Contains(string(path), "ns logic") {
		t.Errorf("the critical path: %q, %v", path, err)
	}
}

func TestUnknownFamilyIsRefused(t *testing.T) {
	if _, err := yosys.Count(t.Context(), elaborate(t, newParities(1)), "asic"); err == nil || !strings.Contains(err.Error(), "ecp5") {
		t.Errorf("got %v", err)
	}
}

func TestTheNetlistBehavesAndIsAsLargeAsEstimated(t *testing.T) {
	f, err := netlist.Build(t.Context(), netlist.Description{Kind: "mesh", Size: netlist.Size{3}, Width: 4})
	if err != nil {
		t.Fatal(err)
	}
	mapped, err := yosys.Synthesize(t.Context(), f.Design, yosys.Gates, "")
	if err != nil {
		t.Fatal(err)
	}
	defer mapped.Close()

	estimate, err := area.Estimate(t.Context(), f.Design)
	if err != nil {
		t.Fatal(err)
	}
	off := func(got, want int) float64 { return math.Abs(float64(got)/float64(want) - 1) }
	if off(estimate.Gates, mapped.Total()) > 0.10 || off(estimate.FlipFlops+estimate.MemoryBits, mapped.FlipFlops) > 0.03 {
		t.Errorf("estimated %+v; Yosys has %d gates and %d flip-flops", estimate.Size, mapped.Total(), mapped.FlipFlops)
	}

	text, err := mapped.Verilog()
	if err != nil {
		t.Fatal(err)
	}
	traffic := tb.Rough()
	rtl := &verilate.Source{Top: f.Description.Name, Files: verilog.Files{{Name: "netlist.v", Data: text}}}
	result, err := verilator.Cosim(t.Context(), f, traffic, verilator.Options{RTL: rtl, Cycles: traffic.Cycles})
	if err != nil || result.Err != nil {
		t.Fatalf("%v, %+v", err, result)
	}
}
