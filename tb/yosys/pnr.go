package yosys

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/tb/tool"
)

// Seeds is the usual number of placements. Their clock rates differ by a tenth or more.
const Seeds = 3

// hx8kCells is the number of logic cells, each a LUT and a flip-flop.
const hx8kCells = 7680

// Timing is the clock rate of a design on an iCE40 HX8K.
type Timing struct {
	MHz  float64   `json:"mhz"`   // the median
	All  []float64 `json:"seeds"` // of each placement
	Path string    `json:"-"`     // nextpnr's report of the median placement's critical path
}

var (
	clockRate    = regexp.MustCompile(`Max frequency for clock [^:]*: ([0-9.]+) MHz`)
	criticalPath = regexp.MustCompile(`(?s)Critical path report for clock.*?ns routing\n`)
)

// CheckFit returns an error if that many LUTs or flip-flops are too many to place.
func CheckFit(cells int) error {
	if cells > hx8kCells {
		return fmt.Errorf("the design needs about %d logic cells and an iCE40 HX8K has %d; time a smaller one, or one router",
			cells, hx8kCells)
	}
	return nil
}

// Time returns the size and the clock rate of a design on an iCE40.
func Time(ctx context.Context, design *ir.Design) (*Counts, *Timing, error) {
	if _, err := tool.NextpnrICE40.Find(); err != nil {
		return nil, nil, err
	}
	n, err := Synthesize(ctx, design, ICE40, "")
	if err != nil {
		return nil, nil, err
	}
	defer n.Close()
	timing, err := n.PlaceAndRoute(ctx, Seeds)
	return &n.Counts, timing, err
}

// PlaceAndRoute times an iCE40 netlist with a register on every port. The
// registers are added after mapping, so they change nothing inside. In a kept
// folder it leaves path.txt, the critical path.
func (n *Netlist) PlaceAndRoute(ctx context.Context, seeds int) (*Timing, error) {
	if n.Family != ICE40 || seeds < 1 {
		return nil, errors.New("place and route takes an ice40 netlist and one seed or more")
	}
	if err := CheckFit(max(n.Logic, n.FlipFlops)); err != nil {
		return nil, err
	}
	if err := n.write("harness.v", registeredPorts(n.design.Top())); err != nil {
		return nil, err
	}
	err := n.yosys(ctx, "harness", "read_rtlil netlist.il", "read_verilog harness.v",
		"hierarchy -top "+n.top+"$timed", "flatten", "delete t:$scopeinfo", "write_json harness.json")
	if err != nil {
		return nil, err
	}
	timing, paths := &Timing{}, map[float64]string{}
	for seed := 1; seed <= seeds; seed++ {
		log, err := n.run(ctx, tool.NextpnrICE40, "--hx8k", "--package", "ct256", "--json", "harness.json",
			"--timing-allow-fail", "--seed", strconv.Itoa(seed))
		if err != nil {
			return nil, err
		}
		rates := clockRate.FindAllStringSubmatch(log, -1)
		if rates == nil {
			return nil, errors.New("nextpnr found no path from a register to a register")
		}
		mhz, err := strconv.ParseFloat(rates[len(rates)-1][1], 64) // the earlier one is before routing
		if err != nil {
			return nil, err
		}
		timing.All, paths[mhz] = append(timing.All, mhz), criticalPath.FindString(log)
	}
	timing.MHz = slices.Sorted(slices.Values(timing.All))[(seeds-1)/2]
	timing.Path = strings.ReplaceAll(paths[timing.MHz], "Info: ", "")
	return timing, n.write("path.txt", timing.Path)
}

// registeredPorts returns a wrapper with three pins, since no package has one
// for each port bit. A shift register feeds the inputs; the outputs are
// registered and then folded into another.
func registeredPorts(top *ir.Module) string {
	connections := ""
	next := [...]int{ir.In: 2, ir.Out: 0}
	for _, p := range top.Ports {
		bus := [...]string{ir.In: "in", ir.Out: "out"}[p.Dir]
		connections += fmt.Sprintf(",\n    .%s(%s[%d +: %d])", p.Name, bus, next[p.Dir], p.Width)
		next[p.Dir] += p.Width
	}
	return fmt.Sprintf(`module %[1]s$timed (input clk, input pin_in, output pin_out);
  localparam I = %[2]d, O = %[3]d;
  wire [I-1:0] in;
  wire [O:0] out, held, mixed, folded;
  assign in[0] = pin_in, folded[0] = 1'b0, pin_out = folded[O];
  genvar i;
  for (i = 1; i < I; i = i + 1) begin : inputs
    SB_DFF shift (.C(clk), .D(in[i-1]), .Q(in[i]));
  end
  for (i = 0; i < O; i = i + 1) begin : outputs
    SB_DFF hold (.C(clk), .D(out[i]), .Q(held[i]));
    SB_LUT4 #(.LUT_INIT(16'h6666)) mix (.I0(held[i]), .I1(folded[i]), .I2(1'b0), .I3(1'b0), .O(mixed[i]));
    SB_DFF fold (.C(clk), .D(mixed[i]), .Q(folded[i+1]));
  end
  %[1]s dut (.%[4]s(clk), .%[5]s(in[1])%[6]s);
endmodule
`, top.Name, next[ir.In], next[ir.Out], ir.Clock, ir.Reset, connections)
}
